package kernel

import (
	"math"
	"testing"
)

var operations = []func(a, b float64) float64{
	OpAdd: func(a, b float64) float64 { return a + b },
	OpSub: func(a, b float64) float64 { return a - b },
	OpMul: func(a, b float64) float64 { return a * b },
	OpDiv: func(a, b float64) float64 { return a / b },
}

func TestBinary(t *testing.T) { onAllPaths(t, lengths(), binary[float32], binary[float64]) }

func binary[T Float](r *trial[T]) {
	for op, formula := range operations {
		a, A := r.input(r.cols)
		b, B := r.input(r.cols)
		dst := r.output(r.cols)
		BinaryScalar(Op(op), dst, a, 0.75)
		r.equal(dst, func(i int) float64 { return formula(A[i], 0.75) })
		dst = [][]T{dst, a, b}[r.IntN(3)]
		Binary(Op(op), dst, a, b)
		r.equal(dst, func(i int) float64 { return formula(A[i], B[i]) })
	}
}

func TestBroadcasts(t *testing.T) {
	onAllPaths(t, matrices(), broadcasts[float32], broadcasts[float64])
}

func broadcasts[T Float](r *trial[T]) {
	row, Row := r.input(r.cols)
	column, Column := r.input(r.rows)
	for op, formula := range operations {
		a, A := r.input(r.size())
		dst := r.outputOr(a)
		BinaryRow(Op(op), dst, a, row)
		r.equal(dst, func(i int) float64 { return formula(A[i], Row[i%r.cols]) })

		a, A = r.input(r.size())
		dst = r.outputOr(a)
		BinaryColumn(Op(op), dst, a, column)
		r.equal(dst, func(i int) float64 { return formula(A[i], Column[i/r.cols]) })
	}
}

func TestSums(t *testing.T) {
	onAllPaths(t, append(matrices(), lengths()...), sums[float32], sums[float64])
}

func sums[T Float](r *trial[T]) {
	a, A := r.input(r.size())
	b, B := r.input(r.size())
	check := func(b []T, term func(i int) float64) {
		r.near([]T{Sum(a, b)}, sumError(r.size()), func(int) float64 { return sumOf(r.size(), term) })

		dst := r.output(r.rows)
		SumRows(dst, a, b)
		r.near(dst, sumError(r.cols), func(i int) float64 {
			return sumOf(r.cols, func(j int) float64 { return term(i*r.cols + j) })
		})

		dst = r.output(r.cols)
		SumColumns(dst, a, b)
		r.near(dst, sumError(r.rows), func(j int) float64 {
			return sumOf(r.rows, func(i int) float64 { return term(i*r.cols + j) })
		})
	}
	check(nil, func(i int) float64 { return A[i] })
	check(b, func(i int) float64 { return A[i] * B[i] })
}

func TestCopies(t *testing.T) { onAllPaths(t, lengths(), copies[float32], copies[float64]) }

func copies[T Float](r *trial[T]) {
	dst := r.output(r.cols)
	Fill(dst, 1.5)
	r.equal(dst, func(int) float64 { return 1.5 })

	doubles, integers, shifted := place[float64](r, r.cols), place[int32](r, r.cols), place[int32](r, r.cols)
	for i := range doubles {
		doubles[i], integers[i] = r.NormFloat64(), r.Int32N(1<<20)
	}
	Convert(dst, doubles)
	r.equal(dst, func(i int) float64 { return doubles[i] })

	AddInt32(shifted, integers, -77)
	for i, v := range shifted {
		dst[i] = T(v)
	}
	r.equal(dst, func(i int) float64 { return float64(integers[i] - 77) })
}

func TestTranspose(t *testing.T) { onAllPaths(t, matrices(), transpose[float32], transpose[float64]) }

func transpose[T Float](r *trial[T]) {
	srcRow, dstRow := r.cols+r.IntN(3), r.rows+r.IntN(3)
	src, Src := r.input(extent(r.rows, srcRow, r.cols))
	dst, Before := r.input(extent(r.cols, dstRow, r.rows))
	Transpose(dst, dstRow, src, srcRow, r.rows, r.cols)
	r.equal(dst, func(at int) float64 {
		if j, i := at/dstRow, at%dstRow; i < r.rows {
			return Src[i*srcRow+j]
		}
		return Before[at]
	})
}

// extent is the least length that holds a strided matrix.
func extent(rows, stride, cols int) int {
	if rows == 0 || cols == 0 {
		return 0
	}
	return (rows-1)*stride + cols
}

func TestAdam(t *testing.T) { onAllPaths(t, lengths(), adam[float32], adam[float64]) }

func adam[T Float](r *trial[T]) {
	s := AdamStep{Rate: 0.1, Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-3, WeightDecay: 0.05, GradientScale: 0.5, Correction1: 0.271, Correction2: 0.0297}
	p, P := r.input(r.cols)
	g, G := r.input(r.cols)
	m, M := r.input(r.cols)
	v, V := r.between(0.01, 1, r.cols)
	Adam(p, g, m, v, s)
	for i := range P {
		gradient := G[i]*s.GradientScale + s.WeightDecay*P[i]
		M[i] = s.Beta1*M[i] + (1-s.Beta1)*gradient
		V[i] = s.Beta2*V[i] + (1-s.Beta2)*gradient*gradient
		P[i] -= s.Rate * (M[i] / s.Correction1) / (math.Sqrt(V[i]/s.Correction2) + s.Epsilon)
	}
	r.near(m, 8, func(i int) float64 { return M[i] })
	r.near(v, 8, func(i int) float64 { return V[i] })
	r.near(p, 16, func(i int) float64 { return P[i] })

	clear(g)
	for _, state := range [][]T{p, m, v} {
		Fill(state, 1e-36)
	}
	Adam(p, g, m, v, s)
	for _, state := range [][]T{p, m, v} {
		r.equal(state, func(int) float64 { return 0 })
	}
}
