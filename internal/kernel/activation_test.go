package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type activation[T Float] struct {
	name    string
	kernel  func(dst, x []T)
	formula func(float64) float64
	ulps    float64
}

func activationTable[T Float]() []activation[T] {
	elu1 := func(x float64) float64 {
		if x > 0 {
			return x + 1
		}
		return math.Exp(x)
	}
	return []activation[T]{
		{"ReLU", ReLU[T], func(x float64) float64 { return math.Max(x, 0) }, 0},
		{"ELU1", ELU1[T], elu1, 1.5},
		{"Exp", Exp[T], math.Exp, 1.5},
		{"Sigmoid", Sigmoid[T], func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, 3},
		{"Tanh", Tanh[T], math.Tanh, 3},
	}
}

func TestActivations(t *testing.T) {
	onAllPaths(t, lengths(), activations[float32], activations[float64])
}

func activations[T Float](r *trial[T]) {
	for _, a := range activationTable[T]() {
		x, X := r.between(-6, 6, r.cols)
		dst := r.outputOr(x)
		a.kernel(dst, x)
		r.near(dst, 2*a.ulps, func(i int) float64 { return a.formula(X[i]) })
	}

	g, G := r.input(r.cols)
	y, Y := r.input(r.cols)
	if r.cols > 0 {
		y[0], Y[0] = 0, 0
	}
	dst := r.output(r.cols)
	Gate1(dst, g, y)
	r.equal(dst, func(i int) float64 { return G[i] * math.Min(Y[i], 1) })
	dst = r.outputOr(g)
	Gate(dst, g, y)
	r.equal(dst, func(i int) float64 {
		if Y[i] > 0 {
			return G[i]
		}
		return 0
	})
}

// acrossFloat32 samples all magnitudes, and takes every value next to the points
// where exp underflows and overflows.
func acrossFloat32() []float32 {
	x := []float32{0, float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, -math.MaxFloat32}
	for bits := math.Float32bits(1e-30); bits < math.Float32bits(200); bits += 20011 {
		x = append(x, math.Float32frombits(bits), -math.Float32frombits(bits))
	}
	for _, edge := range []float32{-87.33654, 88.72284} {
		for step := range uint32(64) {
			x = append(x, math.Float32frombits(math.Float32bits(edge)-32+step))
		}
	}
	return x
}

func TestActivationsAreAccurateEverywhere(t *testing.T) {
	x := acrossFloat32()
	y := make([]float32, len(x))
	eachLevel(t, func(t *testing.T) {
		for _, a := range activationTable[float32]() {
			a.kernel(y, x)
			for i, got := range y {
				want := a.formula(float64(x[i]))
				_, exponent := math.Frexp(want)
				ok := math.Abs(float64(got)-want) <= math.Ldexp(a.ulps, exponent-24)
				switch size := math.Abs(want); {
				case size < 0x1p-126:
					ok = got == 0
				case size > math.MaxFloat32:
					ok = math.IsInf(float64(got), 1)
				}
				if !ok {
					require.Failf(t, "inaccurate", "%s(%v) = %v, not %v", a.name, x[i], got, want)
				}
			}
		}
	})
}

func TestNaNIsPassedOn(t *testing.T) {
	const n = 19
	nans, ones := slices.Repeat([]float32{float32(math.NaN())}, n), slices.Repeat([]float32{1}, n)
	kernels := map[string]func(dst, x []float32){
		"Gate":       func(dst, x []float32) { Gate(dst, x, ones) },
		"Gate1 of g": func(dst, x []float32) { Gate1(dst, x, ones) },
		"Gate1 of y": func(dst, x []float32) { Gate1(dst, ones, x) },
		"Gemm": func(dst, x []float32) {
			Gemm(Product[float32]{M: 1, N: n, K: 1, A: ones, B: x, C: dst, ReLU: true})
		},
		"Adam": func(dst, x []float32) {
			Adam(dst, x, make([]float32, n), make([]float32, n), AdamStep{Rate: 1, Epsilon: 1, GradientScale: 1, Correction1: 1, Correction2: 1})
		},
	}
	for _, a := range activationTable[float32]() {
		kernels[a.name] = a.kernel
	}
	eachLevel(t, func(t *testing.T) {
		for name, kernel := range kernels {
			dst := make([]float32, n)
			kernel(dst, nans)
			for _, v := range dst {
				require.True(t, math.IsNaN(float64(v)), name)
			}
		}
	})
}
