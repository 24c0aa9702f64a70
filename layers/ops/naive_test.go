package ops_test

import "math"

// The references of the primitives: plain loops that share no code with them.

func zeros(rows, cols int) matrix {
	return matrix{Rows: rows, Cols: cols, Data: make([]float64, rows*cols)}
}

func tabulate(rows, cols int, f func(i, j int) float64) matrix {
	m := zeros(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Data[i*cols+j] = f(i, j)
		}
	}
	return m
}

// at repeats a single row or column.
func at(m matrix, i, j int) float64 { return m.Data[min(i, m.Rows-1)*m.Cols+min(j, m.Cols-1)] }

func mapped(m matrix, f func(float64) float64) matrix {
	return tabulate(m.Rows, m.Cols, func(i, j int) float64 { return f(at(m, i, j)) })
}

// zipped has the shape of a.
func zipped(a, b matrix, f func(a, b float64) float64) matrix {
	return tabulate(a.Rows, a.Cols, func(i, j int) float64 { return f(at(a, i, j), at(b, i, j)) })
}

func plus(a, b float64) float64  { return a + b }
func minus(a, b float64) float64 { return a - b }
func times(a, b float64) float64 { return a * b }
func over(a, b float64) float64  { return a / b }
func relu(v float64) float64     { return max(v, 0) }
func sigmoid(v float64) float64  { return 1 / (1 + math.Exp(-v)) }

func total(n int, term func(int) float64) (sum float64) {
	for i := range n {
		sum += term(i)
	}
	return sum
}

func dot(a, b matrix) float64 {
	return total(len(a.Data), func(i int) float64 { return a.Data[i] * b.Data[i] })
}

func rowDot(a matrix, i int, b matrix, j int) (sum float64) {
	for c, v := range a.Row(i) {
		sum += v * b.Data[j*b.Cols+c]
	}
	return sum
}

func transposed(m matrix) matrix {
	return tabulate(m.Cols, m.Rows, func(i, j int) float64 { return at(m, j, i) })
}

func product(a, b matrix) matrix {
	bT := transposed(b)
	return tabulate(a.Rows, b.Cols, func(i, j int) float64 { return rowDot(a, i, bT, j) })
}

func rowSums(m matrix) matrix {
	return tabulate(m.Rows, 1, func(i, _ int) float64 { return total(m.Cols, func(j int) float64 { return at(m, i, j) }) })
}

func columnSums(m matrix) matrix { return transposed(rowSums(transposed(m))) }

func rowMeans(m matrix) matrix {
	return mapped(rowSums(m), func(sum float64) float64 { return sum / float64(max(m.Cols, 1)) })
}

func softmax(m matrix) matrix {
	e := mapped(m, math.Exp)
	return zipped(e, rowSums(e), over)
}

const epsilon = 1e-2

func standardRows(m matrix) matrix {
	centred := zipped(m, rowMeans(m), minus)
	return zipped(centred, rowMeans(zipped(centred, centred, times)), func(v, variance float64) float64 { return v / math.Sqrt(variance+epsilon) })
}

func sideBySide(a, b matrix) matrix {
	return tabulate(a.Rows, a.Cols+b.Cols, func(i, j int) float64 {
		if j < a.Cols {
			return at(a, i, j)
		}
		return at(b, i, j-a.Cols)
	})
}

func addRow(dst matrix, i int, weight float64, src matrix, j int) {
	for c, v := range src.Row(j) {
		dst.Row(i)[c] += weight * v
	}
}

// The ends of an entry of the pattern, and the entry itself.
func rowOf(s *stage, e int) int    { return s.entries[e][0] }
func columnOf(s *stage, e int) int { return s.entries[e][1] }
func entry(_ *stage, e int) int    { return e }

// moveRows adds, for each entry e, w[e] times the row from(e) of x to the row to(e).
func moveRows(s *stage, rows int, to, from func(*stage, int) int, w, x matrix) matrix {
	y := zeros(rows, x.Cols)
	for e := range s.entries {
		addRow(y, to(s, e), at(w, e, 0), x, from(s, e))
	}
	return y
}

var unit = matrix{Rows: 1, Cols: 1, Data: []float64{1}}

func counts(s *stage) matrix {
	y := zeros(s.rowsA(), 1)
	for _, e := range s.entries {
		y.Data[e[0]]++
	}
	return y
}

func rowMaxima(m matrix) matrix {
	return tabulate(m.Rows, 1, func(i, _ int) (largest float64) {
		for j, v := range m.Row(i) {
			if j == 0 || v > largest {
				largest = v
			}
		}
		return largest
	})
}
