package kernel

// Sum returns Σ a∘b, or Σ a where b is nil.
func Sum[T Float](a, b []T) T {
	need(b == nil || len(b) == len(a))
	var sum float64
	// Most of a long input is summed as a matrix, into many separate sums.
	if rows := len(a) / 32; useSIMD[T](rows) {
		var sums [32]T
		whole := rows * len(sums)
		SumColumns(sums[:], a[:whole], optionalRow(b, 0, whole))
		for _, v := range sums {
			sum += float64(v)
		}
		if a = a[whole:]; b != nil {
			b = b[whole:]
		}
	}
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
	switch simd := useSIMD[T](len(a)); {
	case simd && b == nil:
		sumRowsSIMD(dst, a, len(dst), cols)
	case simd:
		dotRowsSIMD(dst, a, b, len(dst), cols)
	default:
		for i := range dst {
			dst[i] = Sum(a[i*cols:][:cols], optionalRow(b, i, cols))
		}
	}
}

// SumColumns sets dst[j] to the sum of column j of a∘b, or of a where b is nil.
func SumColumns[T Float](dst, a, b []T) {
	need(b == nil || len(b) == len(a))
	cols := len(dst)
	rows := quotient(len(a), cols)
	if cols == 1 {
		dst[0] = Sum(a, b)
		return
	}
	clear(dst)
	if useSIMD[T](len(a)) {
		for i, n := range rowBlocks(rows, cols) {
			if b == nil {
				sumColumnsSIMD(dst, a[i*cols:], n, cols)
			} else {
				dotColumnsSIMD(dst, a[i*cols:], b[i*cols:], n, cols)
			}
		}
		return
	}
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
