package ops

import (
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"io"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/internal/kernel"
)

// Compute is the loop of a primitive. It writes all of y, whose earlier
// contents are arbitrary, and changes none of the inputs x. It may be called
// for a few graphs of the batch at a time, and keeps nothing between calls.
type Compute[T Float] func(y Matrix[T], x []Matrix[T])

// Primitive describes one application of a primitive. Every primitive in this
// package is made this way, and [Graph.Apply] takes new ones.
type Primitive struct {
	Name   string
	Inputs []*Node
	// Rows and Cols are the shape of the result.
	Rows, Cols *Dim
	// Float32 and Float64 are usually one generic function, given twice.
	Float32 Compute[float32]
	Float64 Compute[float64]
	// Gradient returns the gradient of each input, or nil for one that has
	// none, as an expression of the result y and its gradient dy. Without it
	// the result is a constant.
	Gradient func(y, dy *Node) []*Node

	inPlace  bool // y may be the memory of an input of the same shape
	additive bool // a result of fixed shape is the sum of the results for parts of the batch
	sink     bool // it hands its input to the program's user
	scalar   bool // the node is a true scalar, which gorgonia.Grad needs
}

// Apply adds a primitive to the graph and returns its result.
func (g *Graph) Apply(p Primitive) *Node {
	o := &op{Primitive: p, graph: g, serial: len(g.expr.AllNodes())}
	for _, x := range p.Inputs {
		o.shapes = append(o.shapes, g.shape(x))
	}
	if g.err != nil {
		return nil
	}
	if p.Rows == nil || p.Cols == nil || p.Float32 == nil || p.Float64 == nil {
		return g.Failf("%s: a primitive needs Rows, Cols, Float32 and Float64", p.Name)
	}
	if g.tag(p.Rows) < 1 || g.tag(p.Cols) < 1 {
		return g.Failf("%s: the shape %v is empty", p.Name, shape{p.Rows, p.Cols})
	}
	children := p.Inputs
	if len(children) == 0 {
		children = []*Node{g.anchor}
	}
	return g.Stock(gorgonia.ApplyOp(o, children...))
}

// op is the gorgonia.Op behind every primitive.
type op struct {
	Primitive
	graph  *Graph
	serial int
	shapes []shape
}

func (o *op) Arity() int           { return max(len(o.Inputs), 1) }
func (o *op) ReturnsPtr() bool     { return false }
func (o *op) CallsExtern() bool    { return false }
func (o *op) OverwritesInput() int { return -1 }

// String is unique in the graph, because Gorgonia merges equal ops.
func (o *op) String() string { return fmt.Sprintf("%s#%d", o.Name, o.serial) }

func (o *op) WriteHash(h hash.Hash) { io.WriteString(h, o.String()) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Type() hm.Type {
	types := slices.Repeat([]hm.Type{gorgonia.TensorType{Dims: 2, Of: o.graph.dtype()}}, o.Arity()+1)
	if o.scalar {
		types[o.Arity()] = o.graph.dtype()
	}
	return hm.NewFnType(types...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	if o.scalar {
		return tensor.ScalarShape(), nil
	}
	return tensor.Shape{o.graph.tag(o.Rows), o.graph.tag(o.Cols)}, nil
}

func (o *op) DiffWRT(inputs int) []bool {
	return slices.Repeat([]bool{o.Gradient != nil && len(o.Inputs) > 0}, inputs)
}

func (o *op) SymDiff(_ gorgonia.Nodes, y, dy *Node) (gorgonia.Nodes, error) {
	g, gradients := o.graph, o.Gradient(y, dy)
	if len(gradients) != len(o.Inputs) {
		g.Failf("%s: %d gradients for %d inputs", o.Name, len(gradients), len(o.Inputs))
		return nil, g.err
	}
	for i, s := range o.shapes {
		if gradients[i] == nil {
			gradients[i] = g.Fill(s.rows, s.cols, 0)
		}
		g.expect(o.Name, fmt.Sprint("the gradient of input ", i), gradients[i], s)
	}
	return gradients, g.err
}

// DoDiff is required of a differentiable op, but only the LispMachine calls it.
func (o *op) DoDiff(gorgonia.ExecutionContext, gorgonia.Nodes, *Node) error {
	return fmt.Errorf("%s is differentiated symbolically", o.Name)
}

// Do is how Gorgonia's machine runs the op, on a goroutine where a panic would
// end the process.
func (o *op) Do(inputs ...gorgonia.Value) (_ gorgonia.Value, err error) {
	if o.graph.program.stamp == 0 {
		return nil, errors.New("no batch is loaded: call the Tape's Load before each run")
	}
	defer kernel.FlushDenormals().Restore()
	defer func() {
		if r := recover(); r != nil {
			err = o.failure(r)
		}
	}()
	if o.graph.precision == Float64 {
		return do(o, o.Float64, inputs), nil
	}
	return do(o, o.Float32, inputs), nil
}

func do[T Float](o *op, compute Compute[T], inputs []gorgonia.Value) gorgonia.Value {
	x := make([]Matrix[T], len(o.shapes))
	for i, s := range o.shapes {
		rows, cols := s.rows.Size(), s.cols.Size()
		x[i] = Matrix[T]{rows, cols, elementsOf[T](inputs[i])[:rows*cols]}
	}
	// Gorgonia's ops panic on an empty tensor, so a value has a spare row or column for none.
	rows, cols := o.Rows.Size(), o.Cols.Size()
	data := make([]T, max(rows, 1)*max(cols, 1))
	compute(Matrix[T]{rows, cols, data[:rows*cols]}, x)
	return tensor.New(tensor.WithShape(max(rows, 1), max(cols, 1)), tensor.WithBacking(data))
}

func computeOf[T Float](o *op) Compute[T] {
	if compute, ok := any(o.Float32).(Compute[T]); ok {
		return compute
	}
	return any(o.Float64).(Compute[T])
}
