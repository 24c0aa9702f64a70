package kernel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCapOnlyLowersTheLevel(t *testing.T) {
	assert.Equal(t, portable, capped(avx512, "go"))
	assert.Equal(t, avx2, capped(avx512, "avx2"))
	assert.Equal(t, avx2, capped(avx2, "avx512"))
	assert.Equal(t, avx512, capped(avx512, ""))
	eachLevel(t, func(t *testing.T) { assert.Contains(t, t.Name(), "/"+Level()) })
}

func TestPeakIsAFinitePositiveRate(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		peak := PeakGFLOPS()
		assert.True(t, 0 < peak && peak < 1e4, peak)
	})
}

// calls runs every kernel on 64×64 matrices, of which x is an input.
func calls(x []float32) map[string]func() {
	const n = 64
	a, dst, v, u := make([]float32, n*n), make([]float32, n*n), make([]float32, n), make([]float32, n)
	doubles, index, offsets := make([]float64, len(x)), make([]int32, len(x)), make([]int32, n+1)
	zeros := make([]int32, n*n)
	offsets[n] = n * n
	product := func(a, b, c []float32) func() {
		return func() { Gemm(Product[float32]{M: n, N: n, K: n, A: a, ARow: n, ACol: 1, B: b, BRow: n, C: c, CRow: n}) }
	}
	all := map[string]func(){
		"Gemm A":           product(x, a, dst),
		"Gemm B":           product(a, x, dst),
		"Gemm C":           product(a, a, x),
		"Transpose":        func() { Transpose(dst, n, x, n, n, n) },
		"Binary":           func() { Binary(OpAdd, dst, a, x) },
		"BinaryRow":        func() { BinaryRow(OpAdd, dst, x, v) },
		"BinaryColumn":     func() { BinaryColumn(OpAdd, dst, x, v) },
		"BinaryScalar":     func() { BinaryScalar(OpAdd, dst, x, 1) },
		"Sum":              func() { Sum(a, x) },
		"SumRows":          func() { SumRows(v, x, nil) },
		"SumColumns":       func() { SumColumns(v, a, x) },
		"Gate":             func() { Gate(dst, a, x) },
		"Gate1":            func() { Gate1(dst, x, a) },
		"NormRows":         func() { NormRows(dst, x, v, v, u, u) },
		"RowMeans":         func() { RowMeans(u, x) },
		"RowScales":        func() { RowScales(u, x, v, 1) },
		"GammaGrad":        func() { GammaGrad(u, x, a, v, v) },
		"NormRowsGrad":     func() { NormRowsGrad(dst, x, a, v, v, v) },
		"ColumnDeviations": func() { ColumnDeviations(u, x, a, v) },
		"AffineColumns":    func() { AffineColumns(dst, x, v, v, v) },
		"NormColumnsGrad":  func() { NormColumnsGrad(dst, x, a, v, v, v, v) },
		"SpMM index":       func() { SpMM(dst, offsets, index, nil, a, n) },
		"SpMM w":           func() { SpMM(dst, offsets, zeros, x, a, n) },
		"SDDMM":            func() { SDDMM(x, offsets, zeros, a, a, n) },
		"Adam":             func() { Adam(dst, x, a, a, AdamStep{}) },
		"Convert":          func() { Convert(dst, doubles) },
		"AddInt32":         func() { AddInt32(zeros, index, 0) },
	}
	for _, a := range activationTable[float32]() {
		all[a.name] = func() { a.kernel(dst, x) }
	}
	return all
}

func TestAShortOperandPanics(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		for name, call := range calls(make([]float32, 64*64-1)) {
			assert.PanicsWithValue(t, badLengths, call, name)
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		for name, call := range calls(make([]float32, 64*64)) {
			assert.Zero(t, testing.AllocsPerRun(2, call), name)
		}
	})
}
