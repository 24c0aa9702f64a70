package kernel

// Fill sets all of dst to v.
func Fill[T Float](dst []T, v T) {
	if useSIMD[T](len(dst)) {
		fillSIMD(dst, v, len(dst))
		return
	}
	for i := range dst {
		dst[i] = v
	}
}

// Convert rounds src into dst.
func Convert[T Float](dst []T, src []float64) {
	need(len(dst) == len(src))
	if whole := len(dst) &^ 3; useSIMD[T](whole) {
		convertSIMD(dst, src, whole)
		dst, src = dst[whole:], src[whole:]
	}
	for i, v := range src {
		dst[i] = T(v)
	}
}

// AddInt32 sets dst[i] = src[i] + shift.
func AddInt32(dst, src []int32, shift int32) {
	need(len(dst) == len(src))
	if useSIMD[float32](len(dst)) {
		addInt32SIMD(dst, src, shift, len(dst))
		return
	}
	for i, v := range src {
		dst[i] = v + shift
	}
}

// Transpose sets dst[j*dstRow+i] = src[i*srcRow+j] for i < rows and j < cols.
// The two must not overlap.
func Transpose[T Float](dst []T, dstRow int, src []T, srcRow, rows, cols int) {
	need(holds(len(src), rows, srcRow, cols, 1) && holds(len(dst), cols, dstRow, rows, 1))
	if rows == 0 || cols == 0 {
		return
	}
	if rows >= 4 && cols >= 4 && useSIMD[T](rows) {
		transposeInBands(dst, dstRow, src, srcRow, rows, cols)
		return
	}
	for i := range rows {
		for j, v := range src[i*srcRow:][:cols] {
			dst[j*dstRow+i] = v
		}
	}
}

// transposeInBands takes four columns at a time, from as many rows as stay in
// cache. The last band, and a short last block, step back over finished values.
func transposeInBands[T Float](dst []T, dstRow int, src []T, srcRow, rows, cols int) {
	const block = 64
	for i := 0; i < rows; i += block {
		i := min(i, rows-4)
		for j := 0; j < cols; j += 4 {
			j := min(j, cols-4)
			transposeBandSIMD(dst[j*dstRow+i:], src[i*srcRow+j:], dstRow, srcRow, min(block, rows-i))
		}
	}
}
