package ops

import "github.com/cgt-go/cgt/internal/kernel"

// Sum returns the sum of all elements, 1 × 1.
func (g *Graph) Sum(x *Node) *Node { return g.sumTo(shape{one, one}, x, nil) }

// SumRows returns the sum of each row, r × 1.
func (g *Graph) SumRows(x *Node) *Node { return g.sumTo(shape{g.shape(x).rows, one}, x, nil) }

// SumColumns returns the sum of each column, 1 × c.
func (g *Graph) SumColumns(x *Node) *Node { return g.sumTo(shape{one, g.shape(x).cols}, x, nil) }

// Dot returns the dot product of each row of a with that of b, r × 1.
func (g *Graph) Dot(a, b *Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	if !sa.equals(sb) {
		return g.mismatch("Dot", sa, sb)
	}
	return g.sumTo(shape{sa.rows, one}, a, b)
}

// Mean returns the mean of all elements, 1 × 1. It is 0 where there are none.
func (g *Graph) Mean(x *Node) *Node {
	s := g.shape(x)
	return g.Div(g.Sum(x), g.Feed(one, one, func(count Matrix[float64]) {
		count.Data[0] = float64(max(s.rows.Size()*s.cols.Size(), 1))
	}))
}

// sumTo sums a ∘ b, or a alone where b is nil, down to the shape to.
func (g *Graph) sumTo(to shape, a, b *Node) *Node {
	from := g.shape(a)
	l := layoutOf(to, from)
	switch {
	case l == whole && b == nil:
		return a
	case l == whole:
		return g.Mul(a, b)
	}
	p := Primitive{
		Name: "Sum", Inputs: []*Node{a}, Rows: to.rows, Cols: to.cols,
		Float32: sum[float32](l), Float64: sum[float64](l), additive: true,
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Repeat(dy, from.rows, from.cols)} },
	}
	if b != nil {
		p.Inputs = []*Node{a, b}
		p.Gradient = func(_, dy *Node) []*Node { return []*Node{g.Mul(b, dy), g.Mul(a, dy)} }
	}
	return g.Apply(p)
}

func sum[T Float](l layout) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		switch a, b := x[0].Data, optional(x, 1); l {
		case asColumn:
			kernel.SumRows(y.Data, a, b)
		case asRow:
			kernel.SumColumns(y.Data, a, b)
		case asScalar:
			y.Data[0] = kernel.Sum(a, b)
		}
	}
}
