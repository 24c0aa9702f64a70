package kernel

// Fill sets all of dst to v.
func Fill[T Float](dst []T, v T) {
	for i := range dst {
		dst[i] = v
	}
}

// Convert rounds src into dst.
func Convert[T Float](dst []T, src []float64) {
	need(len(dst) == len(src))
	for i, v := range src {
		dst[i] = T(v)
	}
}

// AddInt32 sets dst[i] = src[i] + shift.
func AddInt32(dst, src []int32, shift int32) {
	need(len(dst) == len(src))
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
	for i := range rows {
		for j, v := range src[i*srcRow:][:cols] {
			dst[j*dstRow+i] = v
		}
	}
}
