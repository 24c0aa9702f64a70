package ops

import "github.com/cgt-go/cgt/internal/kernel"

// Blocks pairs runs of the rows of A with runs of the rows of B: each graph's
// nodes, say, with its clusters. It describes a block-diagonal A × B matrix,
// which is stored as A × Width: each block is moved to the left edge, and the
// columns past its end are unused.
type Blocks struct {
	A, B *Dim
	// Width is at least the length of the longest run of B.
	Width *Dim
	// Count is the number of blocks.
	Count *Dim
	// Start returns the first rows of block i, and for i = Count the sizes of
	// A and B.
	Start func(i int) (a, b int)
}

// Scores returns abᵀ within each block, A × Width, with zeros in unused columns.
func (g *Graph) Scores(blocks *Blocks, a, b *Node) *Node {
	cols := g.shape(a).cols
	g.expect("Scores", "a", a, shape{blocks.A, cols})
	g.expect("Scores", "b", b, shape{blocks.B, cols})
	return g.Apply(Primitive{
		Name: "Scores", Inputs: []*Node{a, b}, Rows: blocks.A, Cols: blocks.Width,
		Float32: scores[float32](blocks), Float64: scores[float64](blocks),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Spread(blocks, dy, b), g.collect(blocks, dy, a)} },
	})
}

// Spread returns wb within each block: a row for each row of A.
func (g *Graph) Spread(blocks *Blocks, w, b *Node) *Node {
	cols := g.shape(b).cols
	g.expect("Spread", "w", w, shape{blocks.A, blocks.Width})
	g.expect("Spread", "b", b, shape{blocks.B, cols})
	return g.Apply(Primitive{
		Name: "Spread", Inputs: []*Node{w, b}, Rows: blocks.A, Cols: cols,
		Float32: spread[float32](blocks), Float64: spread[float64](blocks),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Scores(blocks, dy, b), g.collect(blocks, w, dy)} },
	})
}

// Collect returns wᵀa within each block: a row for each row of B.
func (g *Graph) Collect(blocks *Blocks, w, a *Node) *Node {
	// wᵀ(xW + b) = (wᵀx)W + (wᵀ1)b, which multiplies by W on the rows of B, the fewer as a rule.
	if l, ok := g.affine[a]; ok && g.shape(l.x).cols.equals(g.shape(a).cols) {
		return g.Add(g.MatMul(g.collect(blocks, w, l.x), l.weight), g.MatMul(g.Totals(blocks, w), l.bias))
	}
	return g.collect(blocks, w, a)
}

// Totals returns the sum of each column of w within each block, B × 1.
func (g *Graph) Totals(blocks *Blocks, w *Node) *Node {
	key := blockMatrix{blocks, w}
	if g.totals[key] == nil {
		g.totals[key] = g.collect(blocks, w, g.Fill(blocks.A, one, 1))
	}
	return g.totals[key]
}

type blockMatrix struct {
	blocks *Blocks
	values *Node
}

func (g *Graph) collect(blocks *Blocks, w, a *Node) *Node {
	cols := g.shape(a).cols
	g.expect("Collect", "w", w, shape{blocks.A, blocks.Width})
	g.expect("Collect", "a", a, shape{blocks.A, cols})
	return g.Apply(Primitive{
		Name: "Collect", Inputs: []*Node{w, a}, Rows: blocks.B, Cols: cols,
		Float32: collect[float32](blocks), Float64: collect[float64](blocks),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.Scores(blocks, a, dy), g.Spread(blocks, w, dy)} },
	})
}

// block is the rows [a0, a1) of A with the rows [b0, b1) of B.
type block struct{ a0, a1, b0, b1 int }

func (b *Blocks) each(do func(block)) {
	width := b.Width.Size()
	a0, b0 := b.Start(0)
	for i := range b.Count.Size() {
		a1, b1 := b.Start(i + 1)
		if b1-b0 > width {
			panic("a block is wider than Blocks.Width")
		}
		do(block{a0, a1, b0, b1})
		a0, b0 = a1, b1
	}
}

func scores[T Float](blocks *Blocks) Compute[T] {
	var scratch []T
	return func(y Matrix[T], x []Matrix[T]) {
		blocks.each(func(k block) {
			if k.b1-k.b0 < y.Cols {
				clear(y.rows(k.a0, k.a1))
			}
			blockScores(y.rows(k.a0, k.a1), y.Cols, k, x[0], x[1], &scratch)
		})
	}
}

// blockScores writes abᵀ of one block to dst, whose rows have the given length.
func blockScores[T Float](dst []T, length int, k block, a, b Matrix[T], scratch *[]T) {
	n := k.b1 - k.b0
	bT := resize(scratch, n*b.Cols)
	kernel.Transpose(bT, n, b.rows(k.b0, k.b1), b.Cols, n, b.Cols)
	kernel.Gemm(kernel.Product[T]{
		M: k.a1 - k.a0, N: n, K: a.Cols, A: a.rows(k.a0, k.a1), ARow: a.Cols, ACol: 1, B: bT, BRow: n, C: dst, CRow: length,
	})
}

func spread[T Float](blocks *Blocks) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		w, b := x[0], x[1]
		blocks.each(func(k block) {
			kernel.Gemm(kernel.Product[T]{
				M: k.a1 - k.a0, N: y.Cols, K: k.b1 - k.b0,
				A: w.rows(k.a0, k.a1), ARow: w.Cols, ACol: 1, B: b.rows(k.b0, k.b1), BRow: b.Cols, C: y.rows(k.a0, k.a1), CRow: y.Cols,
			})
		})
	}
}

func collect[T Float](blocks *Blocks) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		w, a := x[0], x[1]
		blocks.each(func(k block) {
			kernel.Gemm(kernel.Product[T]{
				M: k.b1 - k.b0, N: y.Cols, K: k.a1 - k.a0,
				A: w.rows(k.a0, k.a1), ARow: 1, ACol: w.Cols, B: a.rows(k.a0, k.a1), BRow: a.Cols, C: y.rows(k.b0, k.b1), CRow: y.Cols,
			})
		})
	}
}
