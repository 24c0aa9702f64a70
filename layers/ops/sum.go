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
		Float32: sum[float32](g.program, l), Float64: sum[float64](g.program, l),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Repeat(dy, from.rows, from.cols)} },
	}
	if b != nil {
		p.Inputs = []*Node{a, b}
		p.Gradient = func(_, dy *Node) []*Node { return []*Node{g.Mul(b, dy), g.Mul(a, dy)} }
	}
	return g.Apply(p)
}

func sum[T Float](p *Program, l layout) Compute[T] {
	var partials []T
	return func(y Matrix[T], x []Matrix[T]) {
		a := x[0]
		factor := func(lo, hi int) []T {
			if len(x) == 1 {
				return nil
			}
			return x[1].rows(lo, hi)
		}
		switch l {
		case asColumn:
			p.split(a.Rows, len(a.Data), func(lo, hi int) { kernel.SumRows(y.Data[lo:hi], a.rows(lo, hi), factor(lo, hi)) })
		case asRow:
			sumChunks(p, y.Data, a.Rows, &partials, func(dst []T, lo, hi int) { kernel.SumColumns(dst, a.rows(lo, hi), factor(lo, hi)) })
		case asScalar:
			sumChunks(p, y.Data, a.Rows, &partials, func(dst []T, lo, hi int) { dst[0] = kernel.Sum(a.rows(lo, hi), factor(lo, hi)) })
		}
	}
}
