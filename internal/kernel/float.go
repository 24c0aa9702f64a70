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
