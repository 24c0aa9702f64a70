package ops

import "github.com/cgt-go/cgt/internal/kernel"

// Pairs divides rows into runs, such as each graph's nodes, and describes the
// matrix with a square block for each run. Unlike [Blocks] it has no unused
// columns: the matrix is stored as Entries × 1, block by block and row by row.
type Pairs struct {
	// Entries is the sum of the squares of the lengths of the Count runs.
	Rows, Entries, Count *Dim
	// Start returns the first row and the first entry of run i, and for
	// i = Count the sizes of Rows and Entries.
	Start func(i int) (row, entry int)
}

// PairScores returns abᵀ within each run, Entries × 1.
func (g *Graph) PairScores(p *Pairs, a, b *Node) *Node {
	cols := g.shape(a).cols
	g.expect("PairScores", "a", a, shape{p.Rows, cols})
	g.expect("PairScores", "b", b, shape{p.Rows, cols})
	return g.Apply(Primitive{
		Name: "PairScores", Inputs: []*Node{a, b}, Rows: p.Entries, Cols: one,
		Float32: pairScores[float32](p), Float64: pairScores[float64](p),
		Gradient: func(_, dy *Node) []*Node { return []*Node{g.PairSpread(p, dy, b), g.pairProduct(p, dy, a, true)} },
	})
}

// PairSpread returns wx within each run, where w is Entries × 1.
func (g *Graph) PairSpread(p *Pairs, w, x *Node) *Node { return g.pairProduct(p, w, x, false) }

func (g *Graph) pairProduct(p *Pairs, w, x *Node, transposed bool) *Node {
	cols := g.shape(x).cols
	g.expect("PairSpread", "w", w, shape{p.Entries, one})
	g.expect("PairSpread", "x", x, shape{p.Rows, cols})
	product := Primitive{
		Name: "PairSpread", Inputs: []*Node{w, x}, Rows: p.Rows, Cols: cols,
		Float32: pairProduct[float32](p, transposed), Float64: pairProduct[float64](p, transposed),
	}
	if !transposed { // the transposed product occurs only in gradients
		product.Gradient = func(_, dy *Node) []*Node {
			dx := g.pairProduct(p, w, dy, true)
			return []*Node{g.PairScores(p, dy, x), dx}
		}
	}
	return g.Apply(product)
}

// PairSoftmax returns the softmax of each row of each block of x, Entries × 1.
func (g *Graph) PairSoftmax(p *Pairs, x *Node) *Node {
	g.expect("PairSoftmax", "x", x, shape{p.Entries, one})
	return g.Apply(Primitive{
		Name: "PairSoftmax", Inputs: []*Node{x}, Rows: p.Entries, Cols: one, inPlace: true,
		Float32: pairSoftmax[float32](p), Float64: pairSoftmax[float64](p),
		Gradient: func(y, dy *Node) []*Node {
			return []*Node{g.constant("PairSoftmaxGrad", g.shape(x), pairSoftmaxGradient[float32](p), pairSoftmaxGradient[float64](p), y, dy)}
		},
	})
}

// each calls do for every run, with its rows [lo, hi) and its first entry.
func (p *Pairs) each(do func(lo, hi, entry int)) {
	for i := range p.Count.Size() {
		lo, entry := p.Start(i)
		hi, _ := p.Start(i + 1)
		do(lo, hi, entry)
	}
}

// eachRow calls do with the entries [lo, hi) of every row of every block.
func (p *Pairs) eachRow(do func(lo, hi int)) {
	p.each(func(lo, hi, entry int) {
		n := hi - lo
		for r := range n {
			do(entry+r*n, entry+(r+1)*n)
		}
	})
}

func pairScores[T Float](p *Pairs) Compute[T] {
	var scratch []T
	return func(y Matrix[T], x []Matrix[T]) {
		p.each(func(lo, hi, entry int) {
			n := hi - lo
			blockScores(y.rows(entry, entry+n*n), n, block{lo, hi, lo, hi}, x[0], x[1], &scratch)
		})
	}
}

func pairProduct[T Float](p *Pairs, transposed bool) Compute[T] {
	return func(y Matrix[T], in []Matrix[T]) {
		w, x := in[0], in[1]
		p.each(func(lo, hi, entry int) {
			n := hi - lo
			product := kernel.Product[T]{
				M: n, N: x.Cols, K: n, A: w.rows(entry, entry+n*n), ARow: n, ACol: 1, B: x.rows(lo, hi), BRow: x.Cols, C: y.rows(lo, hi), CRow: x.Cols,
			}
			if transposed {
				product.ARow, product.ACol = 1, n
			}
			kernel.Gemm(product)
		})
	}
}

func pairSoftmax[T Float](p *Pairs) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		p.eachRow(func(lo, hi int) {
			row, scores := y.Data[lo:hi], x[0].Data[lo:hi]
			kernel.BinaryScalar(kernel.OpSub, row, scores, largest(scores))
			kernel.Exp(row, row)
			kernel.BinaryScalar(kernel.OpMul, row, row, 1/kernel.Sum(row, nil))
		})
	}
}

// largest is several times as fast as slices.Max, which has to pass NaN on.
func largest[T Float](x []T) T {
	found := x[0]
	for _, v := range x {
		if v > found {
			found = v
		}
	}
	return found
}

// pairSoftmaxGradient computes dx = y ∘ (dy − y · dy), row by row.
func pairSoftmaxGradient[T Float](p *Pairs) Compute[T] {
	return func(dx Matrix[T], in []Matrix[T]) {
		p.eachRow(func(lo, hi int) {
			row, y, dy := dx.Data[lo:hi], in[0].Data[lo:hi], in[1].Data[lo:hi]
			kernel.BinaryScalar(kernel.OpSub, row, dy, kernel.Sum(y, dy))
			kernel.Binary(kernel.OpMul, row, row, y)
		})
	}
}
