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
		Float32: linear[float32](false), Float64: linear[float64](false),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.MatMulNT(dy, b), g.MatMulTN(a, dy)} },
	})
}

// MatMulNT returns abᵀ.
func (g *Graph) MatMulNT(a, b *Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	if !sa.cols.equals(sb.cols) {
		return g.mismatch("MatMulNT", sa, sb)
	}
	return g.MatMul(a, g.transpose(b))
}

func (g *Graph) transpose(x *Node) *Node {
	s := g.shape(x)
	return g.Apply(Primitive{
		Name: "Transpose", Inputs: []*Node{x}, Rows: s.cols, Cols: s.rows,
		Float32: transposed[float32], Float64: transposed[float64],
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.transpose(dy)} },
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
		Float32: matMulTN[float32], Float64: matMulTN[float64], additive: true,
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
	y := g.Apply(Primitive{
		Name: "Linear", Inputs: []*Node{x, w, bias}, Rows: sx.rows, Cols: sw.cols,
		Float32: linear[float32](relu), Float64: linear[float64](relu),
		Gradient: func(y, dy *Node) []*Node {
			if relu {
				dy = g.reluGradient(y, dy)
			}
			// dx comes last, so that the layer below finds it in the cache.
			dbias, dw := g.SumColumns(dy), g.MatMulTN(x, dy)
			return []*Node{g.MatMulNT(dy, w), dw, dbias}
		},
	})
	if !relu {
		g.affine[y] = affineMap{x, w, bias}
	}
	return y
}

// affineMap is what a Linear without ReLU was made of.
type affineMap struct{ x, weight, bias *Node }

func linear[T Float](relu bool) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		kernel.Gemm(kernel.Product[T]{
			M: y.Rows, N: y.Cols, K: x[0].Cols, A: x[0].Data, ARow: x[0].Cols, ACol: 1,
			B: x[1].Data, BRow: y.Cols, C: y.Data, CRow: y.Cols, Bias: optional(x, 2), ReLU: relu,
		})
	}
}

func matMulTN[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.Gemm(kernel.Product[T]{
		M: y.Rows, N: y.Cols, K: x[0].Rows, A: x[0].Data, ARow: 1, ACol: x[0].Cols,
		B: x[1].Data, BRow: y.Cols, C: y.Data, CRow: y.Cols,
	})
}

func transposed[T Float](y Matrix[T], x []Matrix[T]) {
	kernel.Transpose(y.Data, y.Cols, x[0].Data, y.Rows, y.Cols, y.Rows)
}
