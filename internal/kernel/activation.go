package kernel

import "math"

// Every function in this file but Gate turns NaN into NaN: training detects
// divergence by the loss.

// ReLU sets dst to max(x, 0).
func ReLU[T Float](dst, x []T) {
	need(len(dst) == len(x))
	if useSIMD[T](len(dst)) {
		reluSIMD(dst, x, len(dst))
		return
	}
	for i, v := range x {
		dst[i] = max(v, 0)
	}
}

// ELU1 sets dst to x+1 where x > 0, and to exp(x) elsewhere.
func ELU1[T Float](dst, x []T) {
	need(len(dst) == len(x))
	if useSIMD[T](len(dst)) {
		elu1SIMD(dst, x, len(dst))
		return
	}
	for i, v := range x {
		if v > 0 {
			dst[i] = v + 1
		} else {
			dst[i] = flush[T](math.Exp(float64(v)))
		}
	}
}

// Exp sets dst to exp(x), with 0 in place of a denormal result.
func Exp[T Float](dst, x []T) {
	need(len(dst) == len(x))
	if useSIMD[T](len(dst)) {
		expSIMD(dst, x, len(dst))
		return
	}
	for i, v := range x {
		dst[i] = flush[T](math.Exp(float64(v)))
	}
}

// Sigmoid sets dst to 1/(1+exp(−x)).
func Sigmoid[T Float](dst, x []T) {
	need(len(dst) == len(x))
	if useSIMD[T](len(dst)) {
		sigmoidSIMD(dst, x, len(dst))
		return
	}
	for i, v := range x {
		dst[i] = flush[T](1 / (1 + math.Exp(-float64(v))))
	}
}

// Tanh sets dst to tanh(x).
func Tanh[T Float](dst, x []T) {
	need(len(dst) == len(x))
	if useSIMD[T](len(dst)) {
		tanhSIMD(dst, x, len(dst))
		return
	}
	for i, v := range x {
		dst[i] = T(math.Tanh(float64(v)))
	}
}

// Gate sets dst to g where y > 0, and to 0 elsewhere: ReLU's gradient.
func Gate[T Float](dst, g, y []T) {
	need(len(g) == len(dst) && len(y) == len(dst))
	if useSIMD[T](len(dst)) {
		gateSIMD(dst, g, y, len(dst))
		return
	}
	for i := range dst {
		// An index in place of a branch, which would be wrong half the time.
		open := 0
		if y[i] > 0 {
			open = 1
		}
		dst[i] = [2]T{0, g[i]}[open]
	}
}

// Gate1 sets dst to g·min(y, 1): ELU1's gradient.
func Gate1[T Float](dst, g, y []T) {
	need(len(g) == len(dst) && len(y) == len(dst))
	if useSIMD[T](len(dst)) {
		gate1SIMD(dst, g, y, len(dst))
		return
	}
	for i := range dst {
		dst[i] = g[i] * min(y[i], 1)
	}
}

// flush rounds v ≥ 0 to T, and to 0 where it would be denormal.
func flush[T Float](v float64) T {
	if v < smallestNormal[T]() {
		return 0
	}
	return T(v)
}
