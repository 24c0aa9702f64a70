package ops

import "github.com/cgt-go/cgt/internal/kernel"

// SpMM returns Px, where P is 1 at the entries of p: each row of the result
// sums the rows of x that the pattern's row names. This one primitive is a
// gather, a sum over neighbours and a pooling.
func (g *Graph) SpMM(p *Pattern, x *Node) *Node {
	return g.spMM(p, []*Node{x}, func(_, dy *Node) []*Node { return []*Node{g.SpMM(p.T(), dy)} })
}

// WeightedSpMM returns Px, where P has the values w, entries × 1.
func (g *Graph) WeightedSpMM(p *Pattern, w, x *Node) *Node {
	g.expect("WeightedSpMM", "w", w, shape{p.entries, one})
	return g.spMM(p, []*Node{x, w}, func(_, dy *Node) []*Node {
		return []*Node{g.WeightedSpMM(p.T(), w, dy), g.SDDMM(p, dy, x)}
	})
}

func (g *Graph) spMM(p *Pattern, inputs []*Node, gradient func(y, dy *Node) []*Node) *Node {
	s := g.shape(inputs[0])
	if !s.rows.equals(p.cols) {
		return g.mismatch("SpMM", shape{p.rows, p.cols}, s)
	}
	return g.Apply(Primitive{
		Name: "SpMM", Inputs: inputs, Rows: p.rows, Cols: s.cols, Gradient: gradient, additive: p.entries.live != nil,
		Float32: spMM[float32](g.program, p), Float64: spMM[float64](g.program, p),
	})
}

func spMM[T Float](run *program, p *Pattern) Compute[T] {
	multiply := kernel.SpMM[T]
	if p.transposed {
		p, multiply = p.transpose, kernel.SpMMT[T]
	}
	return func(y Matrix[T], x []Matrix[T]) {
		csr := p.current(run)
		multiply(y.Data, csr.Offsets, csr.Index, optional(x, 1), x[0].Data, y.Cols)
	}
}

// SDDMM returns aᵢ · bⱼ for each entry (i, j) of p, entries × 1.
func (g *Graph) SDDMM(p *Pattern, a, b *Node) *Node {
	if p.transposed {
		return g.SDDMM(p.T(), b, a)
	}
	cols := g.shape(a).cols
	g.expect("SDDMM", "a", a, shape{p.rows, cols})
	g.expect("SDDMM", "b", b, shape{p.cols, cols})
	return g.Apply(Primitive{
		Name: "SDDMM", Inputs: []*Node{a, b}, Rows: p.entries, Cols: one,
		Float32: sddmm[float32](g.program, p), Float64: sddmm[float64](g.program, p),
		Gradient: func(_, dy *Node) []*Node {
			return []*Node{g.WeightedSpMM(p, dy, b), g.WeightedSpMM(p.T(), dy, a)}
		},
	})
}

func sddmm[T Float](run *program, p *Pattern) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		csr, a, b := p.current(run), x[0], x[1]
		kernel.SDDMM(y.Data, csr.Offsets, csr.Index, a.Data, b.Data, a.Cols)
	}
}

// Max is SpMM with the largest value in each column in place of the sum. A row
// of p without entries gives zeros. The first of equal values has the gradient.
func (g *Graph) Max(p *Pattern, x *Node) *Node {
	s := g.shape(x)
	if !s.rows.equals(p.cols) {
		return g.mismatch("Max", shape{p.rows, p.cols}, s)
	}
	return g.Apply(Primitive{
		Name: "Max", Inputs: []*Node{x}, Rows: p.rows, Cols: s.cols,
		Float32: sparseMax[float32](g.program, p), Float64: sparseMax[float64](g.program, p),
		Gradient: func(y, dy *Node) []*Node {
			return []*Node{g.constant("MaxGrad", s, routeToMax[float32](g.program, p), routeToMax[float64](g.program, p), x, y, dy)}
		},
	})
}

// Min is Max with the smallest value.
func (g *Graph) Min(p *Pattern, x *Node) *Node { return g.Scale(g.Max(p, g.Scale(x, -1)), -1) }

func sparseMax[T Float](run *program, p *Pattern) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		csr := p.current(run)
		for r := range y.Rows {
			largest, from := y.Row(r), csr.Index[csr.Offsets[r]:csr.Offsets[r+1]]
			if len(from) == 0 {
				clear(largest)
				continue
			}
			copy(largest, x[0].Row(int(from[0])))
			for _, i := range from[1:] {
				for c, v := range x[0].Row(int(i)) {
					largest[c] = max(largest[c], v)
				}
			}
		}
	}
}

func routeToMax[T Float](run *program, p *Pattern) Compute[T] {
	return func(dx Matrix[T], in []Matrix[T]) {
		csr, x, y, dy := p.current(run), in[0], in[1], in[2]
		clear(dx.Data)
		for r := range y.Rows {
			for c, largest := range y.Row(r) {
				for _, i := range csr.Index[csr.Offsets[r]:csr.Offsets[r+1]] {
					if x.Row(int(i))[c] == largest {
						dx.Row(int(i))[c] += dy.Row(r)[c]
						break
					}
				}
			}
		}
	}
}

// Counts returns the number of entries in each row of p, as a constant column.
func (g *Graph) Counts(p *Pattern) *Node { return g.counts(p, 0) }

// SpMean is SpMM with the mean in place of the sum. A row of p without entries
// gives zeros.
func (g *Graph) SpMean(p *Pattern, x *Node) *Node { return g.Div(g.SpMM(p, x), g.counts(p, 1)) }

func (g *Graph) counts(p *Pattern, least int32) *Node {
	run := g.program
	return g.Feed(p.rows, one, func(counts Matrix[float64]) {
		offsets := p.current(run).Offsets
		for r := range counts.Data {
			counts.Data[r] = float64(max(offsets[r+1]-offsets[r], least))
		}
	})
}

// SpSoftmax returns the softmax of scores over the entries in each row of p.
// Scores has a row for each entry, and each of its columns is treated alone.
func (g *Graph) SpSoftmax(p *Pattern, scores *Node) *Node {
	g.expect("SpSoftmax", "scores", scores, shape{p.entries, g.shape(scores).cols})
	rowOf := p.Row()
	e := g.Exp(g.Minus(scores, g.SpMM(rowOf, g.Detach(g.Max(rowOf.T(), scores)))))
	return g.Div(e, g.SpMM(rowOf, g.SpMM(rowOf.T(), e)))
}
