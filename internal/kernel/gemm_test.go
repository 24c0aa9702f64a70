package kernel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// productShapes has every height of tile with every kind of panel, every short
// width, and heights past one block of rows.
func productShapes() (shapes []shape) {
	for rows := range 18 {
		for _, cols := range []int{1, 3, 8, 12, 16, 20, 32, 40, 64} {
			shapes = append(shapes, shape{rows, cols})
		}
	}
	for cols := range 131 {
		shapes = append(shapes, shape{1 + cols%9, cols})
	}
	return append(shapes, shape{70, 1}, shape{50, 70}, shape{49, 128}, shape{500, 33})
}

func TestGemm(t *testing.T) { onAllPaths(t, productShapes(), gemm[float32], gemm[float64]) }

func gemm[T Float](r *trial[T]) {
	checkProduct(r, r.IntN(20), r.IntN(2) == 0, r.IntN(2) == 0)
}

func TestGemmAcrossDepthBlocks(t *testing.T) {
	onAllPaths(t, []shape{{9, 1}, {5, 3}, {7, 20}, {49, 65}}, deepGemm[float32], deepGemm[float64])
}

func deepGemm[T Float](r *trial[T]) {
	checkProduct(r, 2*depthBlock+r.IntN(3), false, true)
	checkProduct(r, depthBlock+r.IntN(3), true, false)
}

func checkProduct[T Float](r *trial[T], depth int, transposed, biased bool) {
	pad := r.IntN(2) * r.IntN(4)
	p := Product[T]{M: r.rows, N: r.cols, K: depth, BRow: r.cols + pad, CRow: r.cols + pad, ReLU: r.IntN(2) == 0}
	var A, B, Before []float64
	if transposed {
		p.ARow, p.ACol = 1, p.M+pad
		p.A, A = r.input(extent(p.K, p.ACol, p.M))
	} else {
		p.ARow, p.ACol = p.K+pad, 1
		p.A, A = r.input(extent(p.M, p.ARow, p.K))
	}
	p.B, B = r.input(extent(p.K, p.BRow, p.N))
	p.C, Before = r.input(extent(p.M, p.CRow, p.N))
	Bias := make([]float64, p.N)
	if biased {
		p.Bias, Bias = r.input(p.N)
	}
	Gemm(p)
	r.near(p.C, sumError(p.K), func(at int) float64 {
		i, j := at/p.CRow, at%p.CRow
		if j >= p.N {
			return Before[at]
		}
		sum := Bias[j] + sumOf(p.K, func(k int) float64 { return A[i*p.ARow+k*p.ACol] * B[k*p.BRow+j] })
		if p.ReLU {
			return max(sum, 0)
		}
		return sum
	})
}

// Threads split matrices by rows, and a graph's rows lie anywhere in a batch.
func TestRowsDoNotDependOnTheirPosition(t *testing.T) {
	const depth = depthBlock + 5
	shapes := []shape{{13, 1}, {13, 3}, {13, 8}, {13, 20}, {13, 32}, {53, 70}}
	eachLevel(t, func(t *testing.T) {
		runTrials(t, shapes, func(r *trial[float32]) {
			a, _ := r.input(r.rows * depth)
			b, _ := r.input(depth * r.cols)
			x, _ := r.input(r.size())
			gamma, _ := r.input(r.cols)
			compute := func(from, to int) [][]float32 {
				n, x := to-from, x[from*r.cols:to*r.cols]
				plain, transposed, y, dx := slices.Clone(x), slices.Clone(x), slices.Clone(x), slices.Clone(x)
				sums, mean, rstd := make([]float32, n), make([]float32, n), make([]float32, n)
				p := Product[float32]{M: n, N: r.cols, K: depth, B: b, BRow: r.cols, CRow: r.cols}
				p.A, p.ARow, p.ACol, p.C = a[from*depth:], depth, 1, plain
				Gemm(p)
				p.A, p.ARow, p.ACol, p.C = a[from:], 1, r.rows, transposed
				Gemm(p)
				SumRows(sums, x, plain)
				RowMeans(mean, x)
				RowScales(rstd, x, mean, 1e-5)
				NormRows(y, x, gamma, gamma, mean, rstd)
				NormRowsGrad(dx, plain, x, gamma, mean, rstd)
				return [][]float32{plain, transposed, sums, y, dx}
			}
			whole := compute(0, r.rows)
			for _, cut := range []int{1, 2, 7} {
				top, bottom := compute(0, cut), compute(cut, r.rows)
				for i := range whole {
					require.True(t, slices.Equal(whole[i], slices.Concat(top[i], bottom[i])), "%v: result %d, cut at %d", r, i, cut)
				}
			}
		})
	})
}
