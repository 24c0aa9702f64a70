package ops

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/internal/kernel"
)

// Parameter returns the node that reads p.
func (g *Graph) Parameter(p *Parameter) *Node {
	if n, ok := g.inputs[p]; ok {
		return n
	}
	value := p.Value
	if g.hosted && !p.Learned() {
		// On Gorgonia's machine Assign writes in the middle of a run, which must not see it.
		value = value.Clone()
		g.program.before = append(g.program.before, func() { value.Set(p.Value.Values()) })
	}
	backing, size := tensor.WithBacking(value.F32), len(value.F32)
	if g.precision == Float64 {
		backing, size = tensor.WithBacking(value.F64), len(value.F64)
	}
	if size == 0 || size != p.Rows*p.Cols {
		return g.Failf("parameter %s is %d × %d, but has %d values of the graph's precision", p.Name, p.Rows, p.Cols, size)
	}
	// Gorgonia merges inputs of one name, and writes to the tensor header.
	name := fmt.Sprintf("%s#%d", p.Name, len(g.parameters))
	g.inputs[p] = gorgonia.NewMatrix(g.expr, g.dtype(), gorgonia.WithName(name),
		gorgonia.WithValue(tensor.New(tensor.WithShape(p.Rows, p.Cols), backing)))
	g.parameters = append(g.parameters, p)
	return g.inputs[p]
}

// Feed returns a constant matrix that fill writes anew in each run, into zeros.
// Where the rows are live, fill is called for each part of the batch.
func (g *Graph) Feed(rows, cols *Dim, fill func(Matrix[float64])) *Node {
	run := g.program
	return g.Apply(Primitive{
		Name: "Feed", Rows: rows, Cols: cols,
		Float64: func(y Matrix[float64], _ []Matrix[float64]) {
			clear(y.Data)
			fill(y)
		},
		Float32: func(y Matrix[float32], _ []Matrix[float32]) {
			staged := resize(&run.staging, len(y.Data))
			clear(staged)
			fill(Matrix[float64]{y.Rows, y.Cols, staged})
			kernel.Convert(y.Data, staged)
		},
	})
}

type sparseFeed struct {
	pattern *Pattern
	values  *Node
}

// Sparse returns the constant matrix that has the given values, one for each
// entry of p, and zeros elsewhere. Linear and MatMul multiply by it without
// forming it, which is faster for wide one-hot features.
func (g *Graph) Sparse(p *Pattern, values *Node) *Node {
	if p.transposed {
		return g.transpose(g.Sparse(p.transpose, values))
	}
	g.expect("Sparse", "values", values, shape{p.entries, one})
	x := g.Apply(Primitive{
		Name: "Sparse", Inputs: []*Node{values}, Rows: p.rows, Cols: p.cols,
		Float32: densify[float32](g.program, p), Float64: densify[float64](g.program, p),
	})
	g.sparse[x] = sparseFeed{p, g.Detach(values)}
	return x
}

func densify[T Float](run *program, p *Pattern) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) {
		clear(y.Data)
		csr, values := p.current(run), x[0].Data
		for r := range y.Rows {
			for e := csr.Offsets[r]; e < csr.Offsets[r+1]; e++ {
				y.Row(r)[csr.Index[e]] += values[e]
			}
		}
	}
}

// Fill returns a matrix in which every element is v.
func (g *Graph) Fill(rows, cols *Dim, v float64) *Node {
	return g.Apply(Primitive{
		Name: "Fill", Rows: rows, Cols: cols,
		Float32: func(y Matrix[float32], _ []Matrix[float32]) { kernel.Fill(y.Data, float32(v)) },
		Float64: func(y Matrix[float64], _ []Matrix[float64]) { kernel.Fill(y.Data, v) },
	})
}

// Constant returns v as a 1 × 1 matrix.
func (g *Graph) Constant(v float64) *Node { return g.Fill(one, one, v) }

// Mask returns a random matrix whose elements are 1/keep with probability keep
// and otherwise 0. It is a function of the run's seed.
func (g *Graph) Mask(rows, cols *Dim, keep float64) *Node {
	g.masks++
	run, stream := g.program, uint64(g.masks)
	seed := func() uint64 { return (run.seed^stream<<32)*0x9e3779b97f4a7c15 + uint64(run.part)<<20 + stream }
	return g.Apply(Primitive{
		Name: "Mask", Rows: rows, Cols: cols,
		Float32: func(y Matrix[float32], _ []Matrix[float32]) { kernel.DropoutMask(y.Data, seed(), keep) },
		Float64: func(y Matrix[float64], _ []Matrix[float64]) { kernel.DropoutMask(y.Data, seed(), keep) },
	})
}

// Keep copies x into dst in each run. It is the only way to read a result,
// because a node's memory is reused as soon as the graph is done with it.
func (g *Graph) Keep(x *Node, dst *Matrix[float64]) {
	g.sink(x, keep[float32](dst), keep[float64](dst))
}

func keep[T Float](dst *Matrix[float64]) Compute[T] {
	return func(_ Matrix[T], x []Matrix[T]) {
		*dst = Matrix[float64]{x[0].Rows, x[0].Cols, appendFloat64(dst.Data[:0], x[0].Data)}
	}
}

// Assign sets p to x at the end of each run.
func (g *Graph) Assign(p *Parameter, x *Node) {
	g.expect("Assign", "the new value of "+p.Name, x, shape{Fixed(p.Rows), Fixed(p.Cols)})
	if g.hosted {
		g.store(x, p.Value)
		return
	}
	next := new(Matrix[float64])
	g.Keep(x, next)
	g.program.after = append(g.program.after, func() { p.Value.Set(next.Data) })
}

// Differentiate has each run write the gradient of loss, which is 1 × 1, to
// every learned Parameter of the graph. Call it once, after building the loss.
func (g *Graph) Differentiate(loss *Node) {
	g.expect("Differentiate", "the loss", loss, shape{one, one})
	g.checkNewNodes()
	if g.err != nil {
		return
	}
	learned, inputs := g.learnedBy(loss)
	for _, p := range g.parameters {
		if p.Learned() && !slices.Contains(learned, p) {
			g.store(g.Fill(Fixed(p.Rows), Fixed(p.Cols), 0), p.Gradient)
		}
	}
	if len(learned) == 0 {
		g.Failf("the loss depends on no learned parameter")
		return
	}
	// Only the gradient of this node is ever computed.
	cost := g.Apply(Primitive{
		Name: "Scalar", Inputs: []*Node{loss}, Rows: one, Cols: one, scalar: true,
		Float32: copyInput[float32], Float64: copyInput[float64],
		Gradient: func(_, _ *Node) []*Node { return []*Node{g.Constant(1)} },
	})
	gradients, err := gorgonia.Grad(cost, inputs...)
	if err != nil {
		g.Failf("%w", g.readable(err))
		return
	}
	for i, p := range learned {
		g.store(gradients[i], p.Gradient)
	}
	g.checked = len(g.expr.AllNodes())
}

// learnedBy returns the learned parameters that loss depends on, and their
// nodes. gorgonia.Grad refuses any other.
func (g *Graph) learnedBy(loss *Node) (learned []*Parameter, inputs gorgonia.Nodes) {
	reached := map[*Node]bool{}
	g.reach(loss, reached)
	for _, p := range g.parameters {
		if p.Learned() && reached[g.inputs[p]] {
			learned, inputs = append(learned, p), append(inputs, g.inputs[p])
		}
	}
	return learned, inputs
}

func (g *Graph) reach(n *Node, reached map[*Node]bool) {
	if reached[n] {
		return
	}
	reached[n] = true
	if differentiable, ok := n.Op().(gorgonia.SDOp); ok {
		children := g.children(n)
		for i, flows := range differentiable.DiffWRT(len(children)) {
			if flows && i < len(children) {
				g.reach(children[i], reached)
			}
		}
	}
}

func (g *Graph) store(x *Node, dst Buffer) {
	g.sink(x,
		func(_ Matrix[float32], x []Matrix[float32]) { copy(dst.F32, x[0].Data) },
		func(_ Matrix[float64], x []Matrix[float64]) { copy(dst.F64, x[0].Data) })
}

// sink makes x a result of the program, which read receives.
func (g *Graph) sink(x *Node, read32 Compute[float32], read64 Compute[float64]) {
	g.roots = append(g.roots, g.Apply(Primitive{
		Name: "Keep", Inputs: []*Node{x}, Rows: one, Cols: one, Float32: read32, Float64: read64, sink: true,
	}))
}
