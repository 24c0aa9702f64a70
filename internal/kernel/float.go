package kernel

import "unsafe"

// Float is float32, for use, or float64, for checking gradients.
type Float interface{ float32 | float64 }

func isFloat32[T Float]() bool { return unsafe.Sizeof(T(0)) == 4 }

// smallestNormal is the least positive T that the CPU handles at full speed.
func smallestNormal[T Float]() float64 {
	if isFloat32[T]() {
		return 0x1p-126
	}
	return 0x1p-1022
}

const badLengths = "kernel: lengths do not fit together"

func need(ok bool) {
	if !ok {
		panic(badLengths)
	}
}

// quotient is the other side of a matrix that has the given size and side.
func quotient(size, side int) int {
	if side == 0 {
		need(size == 0)
		return 0
	}
	need(size%side == 0)
	return size / side
}

// holds reports whether a strided matrix lies within size elements.
func holds(size, rows, rowStride, cols, colStride int) bool {
	if rows|rowStride|cols|colStride < 0 {
		return false
	}
	return rows == 0 || cols == 0 || (rows-1)*rowStride+(cols-1)*colStride < size
}
