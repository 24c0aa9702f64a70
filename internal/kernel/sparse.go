package kernel

// SpMM sets row r of dst to Σ w[e]·x[index[e]] over offsets[r] ≤ e < offsets[r+1].
// A nil w means ones. The offsets need not start at 0.
//
// The assembly trusts that offsets never decrease and that each index is a row
// of x: the caller checks both once, when it builds the pattern.
func SpMM[T Float](dst []T, offsets, index []int32, w, x []T, cols int) {
	rows, end := patternSize(offsets, index)
	need(cols >= 0 && len(dst) >= rows*cols && (w == nil || len(w) >= end))
	if useSIMD[T](rows * cols) {
		spmmInBlocks(dst, offsets, index, w, x, cols)
		return
	}
	for r := range rows {
		sum := dst[r*cols:][:cols]
		clear(sum)
		for e := offsets[r]; e < offsets[r+1]; e++ {
			addScaled(sum, x[int(index[e])*cols:][:cols], w, e)
		}
	}
}

// spmmInBlocks limits the rows of a call where they are too long for the
// registers, so that the assembly's further passes find their inputs in cache.
func spmmInBlocks[T Float](dst []T, offsets, index []int32, w, x []T, cols int) {
	rows := len(offsets) - 1
	block := rows
	if cols > 8*active.lanes() {
		block = blockRows(cols)
	}
	for r := 0; r < rows; r += block {
		if n := min(block, rows-r); w == nil {
			spmmSIMD(dst[r*cols:], x, offsets[r:], index, n, cols)
		} else {
			spmmWeightedSIMD(dst[r*cols:], x, w, offsets[r:], index, n, cols)
		}
	}
}

// SpMMT is SpMM by the transpose of the pattern: it sets row c of dst to
// Σ w[e]·x[r] over the entries e of all rows r that have index[e] = c.
func SpMMT[T Float](dst []T, offsets, index []int32, w, x []T, cols int) {
	rows, end := patternSize(offsets, index)
	need(cols >= 0 && len(x) >= rows*cols && (w == nil || len(w) >= end))
	clear(dst)
	switch simd := useSIMD[T](rows * cols); {
	case simd && w == nil:
		scatterSIMD(dst, x, offsets, index, rows, cols)
	case simd:
		scatterWeightedSIMD(dst, x, w, offsets, index, rows, cols)
	default:
		for r := range rows {
			for e := offsets[r]; e < offsets[r+1]; e++ {
				addScaled(dst[int(index[e])*cols:][:cols], x[r*cols:][:cols], w, e)
			}
		}
	}
}

// addScaled adds x to sum, times w[e] unless w is nil.
func addScaled[T Float](sum, x, w []T, e int32) {
	weight := T(1)
	if w != nil {
		weight = w[e]
	}
	sum = sum[:len(x)]
	for j, v := range x {
		sum[j] += weight * v
	}
}

// SDDMM sets dst[e] = a[r]·b[index[e]] for offsets[r] ≤ e < offsets[r+1]. It
// trusts the pattern as SpMM does.
func SDDMM[T Float](dst []T, offsets, index []int32, a, b []T, cols int) {
	rows, end := patternSize(offsets, index)
	need(cols >= 0 && len(dst) >= end && len(a) >= rows*cols)
	if useSIMD[T](rows * cols) {
		sddmmSIMD(dst, a, b, offsets, index, rows, cols)
		return
	}
	for r := range rows {
		for e := offsets[r]; e < offsets[r+1]; e++ {
			dst[e] = Sum(a[r*cols:][:cols], b[int(index[e])*cols:][:cols])
		}
	}
}

// patternSize returns the number of rows, and the end of the last one's entries.
func patternSize(offsets, index []int32) (rows, end int) {
	if len(offsets) < 2 {
		return 0, 0
	}
	rows = len(offsets) - 1
	end = int(offsets[rows])
	need(0 <= offsets[0] && int(offsets[0]) <= end && end <= len(index))
	return rows, end
}
