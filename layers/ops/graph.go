package ops

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// Node is a node of a Gorgonia expression graph.
type Node = gorgonia.Node

// Graph builds expressions for package layers, whose Scope has its methods. It keeps the first mistake, with
// the name of the layer that made it, so its methods return no errors: after a
// mistake they return nil, and accept nil.
type Graph struct {
	*builder
	name string
}

type builder struct {
	expr      *gorgonia.ExprGraph
	program   *program
	precision Precision
	err       error
	building  bool // no data is loaded, so live sizes mean nothing
	hosted    bool // expr is the user's, and Gorgonia's machine runs it

	anchor     *Node // the child of primitives without inputs: Gorgonia needs one
	live       []*Dim
	masks      int
	checked    int // nodes that checkNewNodes has seen
	parameters []*Parameter
	inputs     map[*Parameter]*Node
	sparse     map[*Node]sparseFeed
	affine     map[*Node]affineMap
	totals     map[blockMatrix]*Node
	roots      gorgonia.Nodes
}

// Named returns the same graph under a longer name, which error messages use.
func (g *Graph) Named(name string) *Graph {
	return &Graph{g.builder, path.Join(g.name, name)}
}

// Name returns the names given to Named, joined by slashes.
func (g *Graph) Name() string { return g.name }

// Failf records a mistake, unless there is one already, and returns nil.
func (g *Graph) Failf(format string, args ...any) *Node {
	if g.err == nil {
		g.err = g.inLayer(fmt.Errorf(format, args...))
	}
	return nil
}

func (g *Graph) inLayer(err error) error {
	if g.name == "" {
		return err
	}
	return fmt.Errorf("layer %s: %w", g.name, err)
}

// When evaluates a condition on the current data, and returns its value. For
// data on which it has the other, a Network builds the expression again, and a
// Tape returns an error. This is how a layer chooses between two expressions.
func (g *Graph) When(condition func() bool) bool {
	g.building = false
	value := condition()
	g.building = true
	g.program.guards = append(g.program.guards, guard{g, condition, value})
	return value
}

// Prefers is When for two expressions that differ only in speed. On a Tape it is false.
func (g *Graph) Prefers(condition func() bool) bool { return !g.hosted && g.When(condition) }

// Building reports whether the expression is being written, and so has no data.
func (g *Graph) Building() bool { return g.building }

// Shape returns the two sides of x.
func (g *Graph) Shape(x *Node) (rows, cols *Dim) {
	s := g.shape(x)
	return s.rows, s.cols
}

// Width returns the number of columns of x, which must be fixed.
func (g *Graph) Width(x *Node) int {
	s := g.shape(x)
	if s.cols.live != nil {
		g.Failf("the columns of %v are not a fixed number", s)
		return 1
	}
	return s.cols.fixed
}

func (g *Graph) shape(x *Node) shape {
	switch {
	case x == nil:
		g.Failf("an input is nil")
	case len(x.Shape()) != 2:
		g.checkStockBelow(x, map[*Node]bool{}) // an op that is refused is the earlier mistake
		g.Failf("%w", g.readable(fmt.Errorf("%v has the shape %v, but primitives take matrices", x.Op(), x.Shape())))
	default:
		return shape{g.dim(x.Shape()[0]), g.dim(x.Shape()[1])}
	}
	return shape{one, one}
}

// expect records a mistake unless x has the shape want.
func (g *Graph) expect(primitive, role string, x *Node, want shape) {
	if got := g.shape(x); !got.equals(want) {
		g.Failf("%s: %s has the shape %v, but must have %v", primitive, role, got, want)
	}
}

func (g *Graph) mismatch(primitive string, a, b shape) *Node {
	return g.Failf("%s: the shapes %v and %v do not fit", primitive, a, b)
}

func (b *builder) tag(d *Dim) int {
	if d.live == nil {
		return d.fixed
	}
	if !slices.Contains(b.live, d) {
		b.live = append(b.live, d)
	}
	return firstTag + slices.Index(b.live, d)
}

func (b *builder) dim(tag int) *Dim {
	if i := tag - firstTag; i >= 0 && i < len(b.live) {
		return b.live[i]
	}
	return Fixed(tag)
}

// readable replaces the tags in a message of Gorgonia's with their names.
func (b *builder) readable(err error) error {
	text := err.Error()
	for i, d := range b.live {
		text = strings.ReplaceAll(text, strconv.Itoa(firstTag+i), d.name)
	}
	return errors.New(text)
}

func (b *builder) dtype() tensor.Dtype {
	if b.precision == Float64 {
		return tensor.Float64
	}
	return tensor.Float32
}
