package ops

import "github.com/cgt-go/cgt/internal/kernel"

// MatMul returns the matrix product ab.
func (g *Graph) MatMul(a, b *Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	if !sa.cols.equals(sb.rows) {
		return g.mismatch("MatMul", sa, sb)
	}
	if sparse, ok := g.sparse[a]; ok {
		return g.WeightedSpMM(sparse.pattern, sparse.values, b)
	}
	return g.Apply(Primitive{
		Name: "MatMul", Inputs: []*Node{a, b}, Rows: sa.rows, Cols: sb.cols,
		Float32: linear[float32](g.program, false), Float64: linear[float64](g.program, false),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.MatMulNT(dy, b), g.MatMulTN(a, dy)} },
	})
}

// MatMulNT returns abᵀ.
func (g *Graph) MatMulNT(a, b *Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	if !sa.cols.equals(sb.cols) {
		return g.mismatch("MatMulNT", sa, sb)
	}
	return g.Apply(Primitive{
		Name: "MatMulNT", Inputs: []*Node{a, b}, Rows: sa.rows, Cols: sb.rows,
		Float32: matMulNT[float32](g.program), Float64: matMulNT[float64](g.program),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.MatMul(dy, b), g.MatMulTN(dy, a)} },
	})
}

// MatMulTN returns aᵀb.
func (g *Graph) MatMulTN(a, b *Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	if !sa.rows.equals(sb.rows) {
		return g.mismatch("MatMulTN", sa, sb)
	}
	return g.Apply(Primitive{
		Name: "MatMulTN", Inputs: []*Node{a, b}, Rows: sa.cols, Cols: sb.cols,
		Float32: matMulTN[float32](g.program), Float64: matMulTN[float64](g.program),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.MatMulNT(b, dy), g.MatMul(a, dy)} },
	})
}

// Linear returns xw + bias, where bias is one row.
func (g *Graph) Linear(x, w, bias *Node) *Node { return g.linear(x, w, bias, false) }

// LinearReLU returns ReLU(Linear(x, w, bias)) in one pass.
func (g *Graph) LinearReLU(x, w, bias *Node) *Node { return g.linear(x, w, bias, true) }

func (g *Graph) linear(x, w, bias *Node, relu bool) *Node {
	sx, sw := g.shape(x), g.shape(w)
	if !sx.cols.equals(sw.rows) {
		return g.mismatch("Linear", sx, sw)
	}
	g.expect("Linear", "the bias", bias, shape{one, sw.cols})
	if _, ok := g.sparse[x]; ok {
		y := g.Add(g.MatMul(x, w), bias)
		if relu {
			return g.ReLU(y)
		}
		return y
	}
	return g.Apply(Primitive{
		Name: "Linear", Inputs: []*Node{x, w, bias}, Rows: sx.rows, Cols: sw.cols,
		Float32: linear[float32](g.program, relu), Float64: linear[float64](g.program, relu),
		Gradient: func(y, dy *Node) []*Node {
			if relu {
				dy = g.reluGradient(y, dy)
			}
			// dx comes last, so that the layer below finds it in the cache.
			dbias, dw := g.SumColumns(dy), g.MatMulTN(x, dy)
			return []*Node{g.MatMulNT(dy, w), dw, dbias}
		},
	})
}

func linear[T Float](p *Program, relu bool) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		product := kernel.Product[T]{K: x[0].Cols, A: x[0].Data, ARow: x[0].Cols, ACol: 1, B: x[1].Data, ReLU: relu}
		if len(x) == 3 {
			product.Bias = x[2].Data
		}
		multiply(p, y, product)
	}
}

func matMulNT[T Float](p *Program) Compute[T] {
	var transposed []T
	return func(y Matrix[T], x []Matrix[T]) {
		a, b := x[0], x[1]
		kernel.Transpose(resize(&transposed, len(b.Data)), b.Rows, b.Data, b.Cols, b.Rows, b.Cols)
		multiply(p, y, kernel.Product[T]{K: a.Cols, A: a.Data, ARow: a.Cols, ACol: 1, B: transposed})
	}
}

func matMulTN[T Float](p *Program) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		multiply(p, y, kernel.Product[T]{K: x[0].Rows, A: x[0].Data, ARow: 1, ACol: x[0].Cols, B: x[1].Data})
	}
}

// multiply completes product so that it writes y, and shares out its rows.
func multiply[T Float](p *Program, y Matrix[T], product kernel.Product[T]) {
	product.N, product.BRow, product.CRow = y.Cols, y.Cols, y.Cols
	p.split(y.Rows, len(y.Data)*product.K/multiplyAddsPerElement, func(lo, hi int) {
		share := product
		share.M, share.A, share.C = hi-lo, product.A[lo*product.ARow:], y.rows(lo, hi)
		kernel.Gemm(share)
	})
}
