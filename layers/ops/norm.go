package ops

import "github.com/cgt-go/cgt/internal/kernel"

// The norms have hand-derived gradients, since as expressions they would take a
// third of a training step. Those gradients account for the statistics too, so
// the statistics are constants here.

// NormRows standardises each row of x, then scales it by the row gamma and
// shifts it by the row beta. This is LayerNorm.
func (g *Graph) NormRows(x, gamma, beta *Node, epsilon float64) *Node {
	s := g.shape(x)
	g.expect("NormRows", "gamma", gamma, shape{one, s.cols})
	g.expect("NormRows", "beta", beta, shape{one, s.cols})
	mean := g.constant("RowMeans", shape{s.rows, one}, rowMeans[float32], rowMeans[float64], x)
	rstd := g.constant("RowScales", shape{s.rows, one}, rowScales[float32](epsilon), rowScales[float64](epsilon), x, mean)
	return g.Apply(Primitive{
		Name: "NormRows", Inputs: []*Node{x, gamma, beta, mean, rstd}, Rows: s.rows, Cols: s.cols,
		Float32: normRows[float32], Float64: normRows[float64],
		Gradient: func(_, dy *Node) []*Node {
			dbeta, dgamma := g.SumColumns(dy), g.total("NormRowsGammaGrad", s.cols, gammaGrad[float32], gammaGrad[float64], dy, x, mean, rstd)
			return []*Node{g.constant("NormRowsGrad", s, normRowsGrad[float32], normRowsGrad[float64], dy, x, gamma, mean, rstd), dgamma, dbeta, nil, nil}
		},
	})
}

// NormColumns is NormRows with each column standardised instead: BatchNorm. It
// also returns, as constant rows, the columns' means and unbiased variances.
func (g *Graph) NormColumns(x, gamma, beta *Node, epsilon float64) (y, mean, variance *Node) {
	s := g.shape(x)
	g.expect("NormColumns", "gamma", gamma, shape{one, s.cols})
	g.expect("NormColumns", "beta", beta, shape{one, s.cols})
	rowsLess := func(k int) *Node {
		return g.Feed(one, one, func(count Matrix[float64]) { count.Data[0] = float64(max(s.rows.Size()-k, 1)) })
	}
	rows := rowsLess(0)
	mean = g.Detach(g.Div(g.SumColumns(x), rows))
	squares := g.total("ColumnSquares", s.cols, columnDeviations[float32], columnDeviations[float64], x, mean)
	rstd := g.Rsqrt(g.Shift(g.Div(squares, rows), epsilon))
	scale := g.Detach(g.Mul(gamma, rstd))
	y = g.Apply(Primitive{
		Name: "NormColumns", Inputs: []*Node{x, mean, scale, beta, gamma}, Rows: s.rows, Cols: s.cols,
		Float32: affineColumns[float32], Float64: affineColumns[float64],
		// dx = scale · (dy − mean(dy) − x̂ · mean(dy ∘ x̂)), where x̂ is x standardised.
		Gradient: func(_, dy *Node) []*Node {
			dbeta := g.SumColumns(dy)
			dgamma := g.Mul(g.total("ColumnDeviations", s.cols, columnDeviations[float32], columnDeviations[float64], x, mean, dy), rstd)
			perRow := g.Scale(g.Div(scale, rows), -1)
			dx := g.constant("NormColumnsGrad", s, normColumnsGrad[float32], normColumnsGrad[float64],
				dy, x, mean, scale, g.Mul(perRow, g.Mul(rstd, dgamma)), g.Mul(perRow, dbeta))
			return []*Node{dx, nil, nil, dbeta, dgamma}
		},
	})
	return y, mean, g.Div(squares, rowsLess(1))
}

// constant applies a primitive that has no gradient.
func (g *Graph) constant(name string, s shape, f32 Compute[float32], f64 Compute[float64], inputs ...*Node) *Node {
	return g.Apply(Primitive{Name: name, Inputs: inputs, Rows: s.rows, Cols: s.cols, Float32: f32, Float64: f64})
}

// total is constant for a row that is a sum over the rows of the inputs.
func (g *Graph) total(name string, cols *Dim, f32 Compute[float32], f64 Compute[float64], inputs ...*Node) *Node {
	return g.Apply(Primitive{Name: name, Inputs: inputs, Rows: one, Cols: cols, Float32: f32, Float64: f64, additive: true})
}

func rowMeans[T Float](y Matrix[T], x []Matrix[T]) { kernel.RowMeans(y.Data, x[0].Data) }

func rowScales[T Float](epsilon float64) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) { kernel.RowScales(y.Data, x[0].Data, x[1].Data, T(epsilon)) }
}

func normRows[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.NormRows(y.Data, x[0].Data, x[1].Data, x[2].Data, x[3].Data, x[4].Data)
}

func gammaGrad[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.GammaGrad(y.Data, x[0].Data, x[1].Data, x[2].Data, x[3].Data)
}

func normRowsGrad[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.NormRowsGrad(y.Data, x[0].Data, x[1].Data, x[2].Data, x[3].Data, x[4].Data)
}

func columnDeviations[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.ColumnDeviations(y.Data, optional(x, 2), x[0].Data, x[1].Data)
}

func affineColumns[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.AffineColumns(y.Data, x[0].Data, x[1].Data, x[2].Data, x[3].Data)
}

func normColumnsGrad[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.NormColumnsGrad(y.Data, x[0].Data, x[1].Data, x[2].Data, x[3].Data, x[4].Data, x[5].Data)
}

// optional returns the elements of input i, or nil where there is none.
func optional[T Float](x []Matrix[T], i int) []T {
	if i < len(x) {
		return x[i].Data
	}
	return nil
}
