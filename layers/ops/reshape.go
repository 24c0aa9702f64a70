package ops

import "fmt"

// Reshape returns the elements of x, in the same order, in another shape.
func (g *Graph) Reshape(x *Node, rows, cols *Dim) *Node {
	from := g.shape(x)
	if from.equals(shape{rows, cols}) {
		return x
	}
	return g.Apply(Primitive{
		Name: "Reshape", Inputs: []*Node{x}, Rows: rows, Cols: cols,
		Float32: copyInput[float32], Float64: copyInput[float64],
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Reshape(dy, from.rows, from.cols)} },
	})
}

// Detach returns x held constant: no gradient passes through it.
func (g *Graph) Detach(x *Node) *Node {
	s := g.shape(x)
	return g.Apply(Primitive{
		Name: "Detach", Inputs: []*Node{x}, Rows: s.rows, Cols: s.cols, inPlace: true,
		Float32: copyInput[float32], Float64: copyInput[float64],
	})
}

func copyInput[T Float](y Matrix[T], x []Matrix[T]) {
	if len(y.Data) != len(x[0].Data) {
		panic(fmt.Sprintf("the shapes (%d × %d) and (%d × %d) do not fit", x[0].Rows, x[0].Cols, y.Rows, y.Cols))
	}
	copy(y.Data, x[0].Data)
}

// Concat returns the given matrices side by side.
func (g *Graph) Concat(first *Node, rest ...*Node) *Node {
	if len(rest) == 0 {
		return first
	}
	parts, s := append([]*Node{first}, rest...), g.shape(first)
	starts := []int{0}
	for i, part := range parts {
		if sp := g.shape(part); !sp.rows.equals(s.rows) {
			return g.mismatch("Concat", s, sp)
		}
		starts = append(starts, starts[i]+g.Width(part))
	}
	return g.Apply(Primitive{
		Name: "Concat", Inputs: parts, Rows: s.rows, Cols: Fixed(starts[len(parts)]),
		Float32: concat[float32](starts), Float64: concat[float64](starts),
		Gradient: func(_, dy *Node) []*Node {
			gradients := make([]*Node, len(parts))
			for i := range parts {
				gradients[i] = g.Columns(dy, starts[i], starts[i+1])
			}
			return gradients
		},
	})
}

// Columns returns the columns of x from lo up to, but not including, hi.
func (g *Graph) Columns(x *Node, lo, hi int) *Node {
	s, width := g.shape(x), g.Width(x)
	switch {
	case lo < 0 || hi <= lo || hi > width:
		return g.Failf("Columns: the shape %v has no columns from %d to %d", s, lo, hi)
	case hi-lo == width:
		return x
	}
	return g.Apply(Primitive{
		Name: "Columns", Inputs: []*Node{x}, Rows: s.rows, Cols: Fixed(hi - lo),
		Float32: take[float32](lo), Float64: take[float64](lo),
		Gradient: func(_, dy *Node) []*Node {
			parts := []*Node{dy}
			if lo > 0 {
				parts = []*Node{g.Fill(s.rows, Fixed(lo), 0), dy}
			}
			if hi < width {
				parts = append(parts, g.Fill(s.rows, Fixed(width-hi), 0))
			}
			return []*Node{g.Concat(parts[0], parts[1:]...)}
		},
	})
}

func concat[T Float](starts []int) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		for i, part := range x {
			copyRows(y.Data, starts[i], y.Cols, part.Data, 0, part.Cols, y.Rows, part.Cols)
		}
	}
}

func take[T Float](lo int) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		copyRows(y.Data, 0, y.Cols, x[0].Data, lo, x[0].Cols, y.Rows, y.Cols)
	}
}

func copyRows[T Float](dst []T, to, dstRow int, src []T, from, srcRow, rows, cols int) {
	for range rows {
		copy(dst[to:to+cols], src[from:from+cols])
		to, from = to+dstRow, from+srcRow
	}
}
