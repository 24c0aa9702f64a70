package ops

import "github.com/cgt-go/cgt/internal/kernel"

// Add returns a + b. Where a is r × c, b is r × c, 1 × c, r × 1 or 1 × 1, and
// is repeated to fit. The two may also be given the other way round.
func (g *Graph) Add(a, b *Node) *Node {
	a, b = g.largerFirst(a, b)
	return g.binary("Add", kernel.OpAdd, a, b, func(_, dy *Node) []*Node {
		return []*Node{dy, g.sumTo(g.shape(b), dy, nil)}
	})
}

// Minus returns a − b, with the shapes of Add.
func (g *Graph) Minus(a, b *Node) *Node {
	a = g.atLeastAsLarge(a, b)
	return g.binary("Minus", kernel.OpSub, a, b, func(_, dy *Node) []*Node {
		return []*Node{dy, g.Scale(g.sumTo(g.shape(b), dy, nil), -1)}
	})
}

// Mul returns the elementwise product, with the shapes of Add.
func (g *Graph) Mul(a, b *Node) *Node {
	a, b = g.largerFirst(a, b)
	return g.binary("Mul", kernel.OpMul, a, b, func(_, dy *Node) []*Node {
		db := g.sumTo(g.shape(b), dy, a)
		return []*Node{g.Mul(dy, b), db}
	})
}

// Div returns the elementwise quotient, with the shapes of Add.
func (g *Graph) Div(a, b *Node) *Node {
	a = g.atLeastAsLarge(a, b)
	return g.binary("Div", kernel.OpDiv, a, b, func(y, dy *Node) []*Node {
		da := g.Div(dy, b)
		return []*Node{da, g.Scale(g.sumTo(g.shape(b), da, y), -1)}
	})
}

// Scale returns factor · x.
func (g *Graph) Scale(x *Node, factor float64) *Node { return g.Mul(x, g.Constant(factor)) }

// Shift returns x + offset.
func (g *Graph) Shift(x *Node, offset float64) *Node { return g.Add(x, g.Constant(offset)) }

// Repeat returns x repeated to the given shape, as in Add.
func (g *Graph) Repeat(x *Node, rows, cols *Dim) *Node {
	if from, to := g.shape(x), (shape{rows, cols}); layoutOf(from, to) == unrelated {
		return g.mismatch("Repeat", from, to)
	}
	return g.Add(g.Fill(rows, cols, 0), x)
}

// layout says how the smaller of two shapes lies in the larger.
type layout int

const (
	unrelated layout = iota
	whole
	asRow
	asColumn
	asScalar
)

func layoutOf(small, large shape) layout {
	switch {
	case small.equals(large):
		return whole
	case small.equals(shape{one, one}):
		return asScalar
	case small.equals(shape{one, large.cols}):
		return asRow
	case small.equals(shape{large.rows, one}):
		return asColumn
	}
	return unrelated
}

func (g *Graph) largerFirst(a, b *Node) (*Node, *Node) {
	if sa, sb := g.shape(a), g.shape(b); layoutOf(sb, sa) == unrelated && layoutOf(sa, sb) != unrelated {
		return b, a
	}
	return a, b
}

// atLeastAsLarge returns a, repeated to the shape of b if that is the larger.
func (g *Graph) atLeastAsLarge(a, b *Node) *Node {
	if larger, _ := g.largerFirst(a, b); larger != a {
		return g.Repeat(a, g.shape(b).rows, g.shape(b).cols)
	}
	return a
}

func (g *Graph) binary(name string, op kernel.Op, a, b *Node, gradient func(y, dy *Node) []*Node) *Node {
	sa, sb := g.shape(a), g.shape(b)
	l := layoutOf(sb, sa)
	if l == unrelated {
		return g.mismatch(name, sa, sb)
	}
	return g.Apply(Primitive{
		Name: name, Inputs: []*Node{a, b}, Rows: sa.rows, Cols: sa.cols, Gradient: gradient, inPlace: true,
		Float32: binary[float32](op, l), Float64: binary[float64](op, l),
	})
}

func binary[T Float](op kernel.Op, l layout) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		switch a, b := x[0].Data, x[1].Data; l {
		case whole:
			kernel.Binary(op, y.Data, a, b)
		case asRow:
			kernel.BinaryRow(op, y.Data, a, b)
		case asColumn:
			kernel.BinaryColumn(op, y.Data, a, b)
		case asScalar:
			kernel.BinaryScalar(op, y.Data, a, b[0])
		}
	}
}
