package kernel

// Sum returns Σ a∘b, or Σ a where b is nil.
func Sum[T Float](a, b []T) T {
	need(b == nil || len(b) == len(a))
	var sum float64
	if b == nil {
		for _, v := range a {
			sum += float64(v)
		}
		return T(sum)
	}
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return T(sum)
}

// SumRows sets dst[i] to the sum of row i of a∘b, or of a where b is nil.
func SumRows[T Float](dst, a, b []T) {
	need(b == nil || len(b) == len(a))
	cols := quotient(len(a), len(dst))
	for i := range dst {
		dst[i] = Sum(a[i*cols:][:cols], optionalRow(b, i, cols))
	}
}

// SumColumns sets dst[j] to the sum of column j of a∘b, or of a where b is nil.
func SumColumns[T Float](dst, a, b []T) {
	need(b == nil || len(b) == len(a))
	cols := len(dst)
	rows := quotient(len(a), cols)
	clear(dst)
	for i := range rows {
		aRow, bRow := a[i*cols:][:cols], optionalRow(b, i, cols)
		if bRow == nil {
			Binary(OpAdd, dst, dst, aRow)
			continue
		}
		for j := range dst {
			dst[j] += aRow[j] * bRow[j]
		}
	}
}

func optionalRow[T Float](matrix []T, i, cols int) []T {
	if matrix == nil {
		return nil
	}
	return matrix[i*cols:][:cols]
}
