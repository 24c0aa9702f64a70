package ops

import (
	"math"

	"github.com/cgt-go/cgt/internal/kernel"
)

// The norms have the only hand-derived gradients, since as expressions they
// would take a third of a training step.

// NormRows standardises each row of x, then scales it by the row gamma and
// shifts it by the row beta. This is LayerNorm.
func (g *Graph) NormRows(x, gamma, beta *Node, epsilon float64) *Node {
	return g.norm("NormRows", x, gamma, beta,
		&rowNorm[float32]{statistics: statistics[float32]{program: g.program, epsilon: epsilon}},
		&rowNorm[float64]{statistics: statistics[float64]{program: g.program, epsilon: epsilon}})
}

// NormColumns is NormRows with each column standardised instead: BatchNorm. It
// also returns, as constant rows, the columns' means and unbiased variances.
func (g *Graph) NormColumns(x, gamma, beta *Node, epsilon float64) (y, mean, variance *Node) {
	n32 := &columnNorm[float32]{statistics: statistics[float32]{program: g.program, epsilon: epsilon}}
	n64 := &columnNorm[float64]{statistics: statistics[float64]{program: g.program, epsilon: epsilon}}
	y = g.norm("NormColumns", x, gamma, beta, n32, n64)
	return y, g.byproduct(y, &n32.mean, &n64.mean), g.byproduct(y, &n32.variance, &n64.variance)
}

// norm is the two passes of a normalisation, which share its statistics.
type norm[T Float] interface {
	forward(y Matrix[T], x []Matrix[T])   // from x, gamma, beta
	backward(dx Matrix[T], x []Matrix[T]) // from x, gamma, dy
	gammaGradient() *[]T
}

func (g *Graph) norm(name string, x, gamma, beta *Node, n32 norm[float32], n64 norm[float64]) *Node {
	s := g.shape(x)
	g.expect(name, "gamma", gamma, shape{one, s.cols})
	g.expect(name, "beta", beta, shape{one, s.cols})
	return g.Apply(Primitive{
		Name: name, Inputs: []*Node{x, gamma, beta}, Rows: s.rows, Cols: s.cols,
		Float32: n32.forward, Float64: n64.forward,
		Gradient: func(y, dy *Node) []*Node {
			dbeta := g.SumColumns(dy)
			// The last input only puts this pass after the forward one.
			dx := g.Apply(Primitive{
				Name: name + "Grad", Inputs: []*Node{x, gamma, dy, y}, Rows: s.rows, Cols: s.cols,
				Float32: n32.backward, Float64: n64.backward,
			})
			return []*Node{dx, g.byproduct(dx, n32.gammaGradient(), n64.gammaGradient()), dbeta}
		},
	})
}

// byproduct returns a row that the computation of n leaves behind.
func (g *Graph) byproduct(n *Node, row32 *[]float32, row64 *[]float64) *Node {
	return g.Apply(Primitive{
		Name: "Byproduct", Inputs: []*Node{n}, Rows: one, Cols: g.shape(n).cols,
		Float32: func(y Matrix[float32], _ []Matrix[float32]) { copy(y.Data, *row32) },
		Float64: func(y Matrix[float64], _ []Matrix[float64]) { copy(y.Data, *row64) },
	})
}

type statistics[T Float] struct {
	program          *Program
	epsilon          float64
	mean, rstd       []T // rstd is 1 / √(variance + epsilon)
	dgamma, partials []T
}

func (s *statistics[T]) gammaGradient() *[]T { return &s.dgamma }

type rowNorm[T Float] struct{ statistics[T] }

func (n *rowNorm[T]) forward(y Matrix[T], in []Matrix[T]) {
	x, gamma, beta := in[0], in[1].Data, in[2].Data
	mean, rstd := resize(&n.mean, x.Rows), resize(&n.rstd, x.Rows)
	n.program.split(x.Rows, 2*len(x.Data), func(lo, hi int) {
		kernel.NormRows(y.rows(lo, hi), x.rows(lo, hi), gamma, beta, mean[lo:hi], rstd[lo:hi], T(n.epsilon))
	})
}

func (n *rowNorm[T]) backward(dx Matrix[T], in []Matrix[T]) {
	x, gamma, dy := in[0], in[1].Data, in[2]
	sumChunks(n.program, resize(&n.dgamma, x.Cols), x.Rows, &n.partials, func(dgamma []T, lo, hi int) {
		kernel.NormRowsGrad(dx.rows(lo, hi), dgamma, dy.rows(lo, hi), x.rows(lo, hi), gamma, n.mean[lo:hi], n.rstd[lo:hi])
	})
}

type columnNorm[T Float] struct {
	statistics[T]
	variance, scale, xScale, shift []T
}

func (n *columnNorm[T]) forward(y Matrix[T], in []Matrix[T]) {
	x, gamma, beta := in[0], in[1].Data, in[2].Data
	rows := T(max(x.Rows, 1))
	mean, variance := resize(&n.mean, x.Cols), resize(&n.variance, x.Cols)
	rstd, scale := resize(&n.rstd, x.Cols), resize(&n.scale, x.Cols)
	sumChunks(n.program, mean, x.Rows, &n.partials, func(dst []T, lo, hi int) { kernel.SumColumns(dst, x.rows(lo, hi), nil) })
	kernel.BinaryScalar(kernel.OpDiv, mean, mean, rows)
	sumChunks(n.program, variance, x.Rows, &n.partials, func(dst []T, lo, hi int) { kernel.ColumnDeviations(dst, nil, x.rows(lo, hi), mean) })
	for c, squares := range variance {
		rstd[c] = T(1 / math.Sqrt(float64(squares/rows)+n.epsilon))
		scale[c], variance[c] = gamma[c]*rstd[c], squares/max(rows-1, 1)
	}
	n.program.split(x.Rows, len(x.Data), func(lo, hi int) { kernel.AffineColumns(y.rows(lo, hi), x.rows(lo, hi), mean, scale, beta) })
}

// backward computes dx = scale · (dy − mean(dy) − x̂ · mean(dy ∘ x̂)), where x̂ is x standardised.
func (n *columnNorm[T]) backward(dx Matrix[T], in []Matrix[T]) {
	x, dy := in[0], in[2]
	rows := T(max(x.Rows, 1))
	dgamma, xScale, shift := resize(&n.dgamma, x.Cols), resize(&n.xScale, x.Cols), resize(&n.shift, x.Cols)
	sumChunks(n.program, shift, x.Rows, &n.partials, func(dst []T, lo, hi int) { kernel.SumColumns(dst, dy.rows(lo, hi), nil) })
	sumChunks(n.program, dgamma, x.Rows, &n.partials, func(dst []T, lo, hi int) {
		kernel.ColumnDeviations(dst, dy.rows(lo, hi), x.rows(lo, hi), n.mean)
	})
	for c, scale := range n.scale {
		dgamma[c] *= n.rstd[c]
		xScale[c], shift[c] = -scale*n.rstd[c]*dgamma[c]/rows, -scale*shift[c]/rows
	}
	n.program.split(x.Rows, len(x.Data), func(lo, hi int) {
		kernel.NormColumnsGrad(dx.rows(lo, hi), dy.rows(lo, hi), x.rows(lo, hi), n.mean, n.scale, xScale, shift)
	})
}
