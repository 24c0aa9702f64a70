package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func randomFloats(n int) []float32 {
	random, values := rand.New(rand.NewPCG(uint64(n), 0)), make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func BenchmarkPeak(b *testing.B) {
	best := 0.0
	for b.Loop() {
		best = max(best, PeakGFLOPS())
	}
	b.ReportMetric(best, "GFLOP/s")
}

func BenchmarkGemm(b *testing.B) {
	run := func(name string, m, n, k, aRow, aCol int) {
		p := Product[float32]{
			M: m, N: n, K: k, A: randomFloats(m * k), ARow: aRow, ACol: aCol,
			B: randomFloats(k * n), BRow: n, C: make([]float32, m*n), CRow: n,
		}
		b.Run(fmt.Sprintf("%s/%dx%dx%d", name, m, n, k), func(b *testing.B) {
			for b.Loop() {
				Gemm(p)
			}
			b.ReportMetric(2*float64(m*n*k*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
	for _, s := range [][3]int{{2500, 32, 32}, {18000, 64, 64}, {3000, 128, 128}, {2500, 12, 32}, {2500, 1, 32}, {40, 8, 32}, {40, 20, 64}, {1, 32, 32}} {
		run("plain", s[0], s[1], s[2], s[2], 1)
	}
	for _, s := range [][3]int{{32, 32, 2500}, {64, 64, 18000}, {128, 128, 3000}, {64, 64, 500000}, {8, 32, 40}, {20, 64, 40}, {16, 1, 40}} {
		run("transposed", s[0], s[1], s[2], 1, s[0])
	}
}

func BenchmarkRows(b *testing.B) {
	const rows = 2500
	random := rand.New(rand.NewPCG(1, 2))
	offsets, index := []int32{0}, []int32{}
	for r := range int32(rows) {
		for range 1 + random.IntN(7) {
			index = append(index, min(r+random.Int32N(40), rows-1))
		}
		offsets = append(offsets, int32(len(index)))
	}
	for _, cols := range []int{8, 20, 32, 128} {
		x, g, dst := randomFloats(rows*cols), randomFloats(rows*cols), make([]float32, rows*cols)
		gamma, sums, w := randomFloats(cols), make([]float32, cols), randomFloats(len(index))
		mean, rstd := randomFloats(rows), randomFloats(rows)
		run := func(name string, kernel func()) {
			b.Run(fmt.Sprintf("%s/%d", name, cols), func(b *testing.B) {
				for b.Loop() {
					kernel()
				}
			})
		}
		run("Binary", func() { Binary(OpAdd, dst, x, g) })
		run("BinaryColumn", func() { BinaryColumn(OpDiv, dst, x, rstd) })
		run("ELU1", func() { ELU1(dst, x) })
		run("SumRows", func() { SumRows(mean, x, g) })
		run("SumColumns", func() { SumColumns(sums, x, nil) })
		run("RowMeans", func() { RowMeans(mean, x) })
		run("RowScales", func() { RowScales(rstd, x, mean, 1e-5) })
		run("NormRows", func() { NormRows(dst, x, gamma, gamma, mean, rstd) })
		run("GammaGrad", func() { GammaGrad(sums, g, x, mean, rstd) })
		run("NormRowsGrad", func() { NormRowsGrad(dst, g, x, gamma, mean, rstd) })
		run("NormColumnsGrad", func() { NormColumnsGrad(dst, g, x, gamma, gamma, gamma, gamma) })
		run("SpMM", func() { SpMM(dst, offsets, index, nil, x, cols) })
		run("SDDMM", func() { SDDMM(w, offsets, index, x, g, cols) })
		run("Transpose", func() { Transpose(dst, rows, x, cols, rows, cols) })
		run("DropoutMask", func() { DropoutMask(dst, 1, 0.9) })
	}
}
