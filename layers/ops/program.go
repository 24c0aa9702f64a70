package ops

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/layers/internal/schedule"
)

// program is what a graph needs while it runs.
type program struct {
	machine interface {
		run(lanes []schedule.Lane, parts int, seed uint64) error
	}
	live          []*Dim
	guards        []guard
	before, after []func() // each run

	seed    uint64
	part    int
	stamp   uint64    // changes with the data, so that a Pattern knows when it is stale
	staging []float64 // what a Feed writes, before it is rounded to float32
}

// guard is a call of When.
type guard struct {
	graph     *Graph
	condition func() bool
	value     bool
}

func (g guard) broken() bool { return g.condition() != g.value }

// RunOptions are the settings of one run.
type RunOptions struct {
	// Threads share the parts of a batch. Results do not depend on it.
	Threads int
	// Seed decides every random mask.
	Seed uint64
}

var (
	typeChecker sync.Mutex // Gorgonia's has global state
	stamps      atomic.Uint64
)

// anchorName is that of the one input that we add besides the parameters.
const anchorName = "cgt/anchor"

// Compile serves layers.NewNetwork, which is the one to call. It compiles what
// build keeps, assigns and differentiates. Anything else is never computed.
func Compile(precision Precision, build func(*Graph)) (schedule.Program, error) {
	g := newGraph(gorgonia.NewGraph(), precision)
	g.write(build)
	g.building = false
	if len(g.roots) == 0 {
		g.Failf("the graph keeps no result")
	}
	if g.err != nil {
		return nil, g.err
	}
	g.program.live = g.live
	if precision == Float64 {
		g.program.machine = newMachine[float64](g.plan(), g.program)
	} else {
		g.program.machine = newMachine[float32](g.plan(), g.program)
	}
	return g.program, nil
}

func newGraph(expr *gorgonia.ExprGraph, precision Precision) *Graph {
	return &Graph{builder: &builder{
		expr: expr, program: &program{}, precision: precision, building: true,
		inputs: map[*Parameter]*Node{}, sparse: map[*Node]sparseFeed{},
		affine: map[*Node]affineMap{}, totals: map[blockMatrix]*Node{},
	}}
}

// write calls build, and records a panic in it as a mistake.
func (g *Graph) write(build func(*Graph)) {
	typeChecker.Lock()
	defer typeChecker.Unlock()
	defer func() {
		if r := recover(); r != nil {
			g.Failf("%w", g.explain(located(r)))
		}
	}()
	g.anchor = gorgonia.NewMatrix(g.expr, g.dtype(), gorgonia.WithName(anchorName),
		gorgonia.WithValue(tensor.New(tensor.Of(g.dtype()), tensor.WithShape(1, 1))))
	build(g)
	g.checkNewNodes()
}

func (p *program) Applies() bool { return !slices.ContainsFunc(p.guards, guard.broken) }

func (p *program) Run(lanes []schedule.Lane, parts int, seed uint64) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("measuring the batch: %v", r)
		}
	}()
	if err := p.machine.run(lanes, max(parts, 1), seed); err != nil {
		return err
	}
	for _, f := range p.after {
		f()
	}
	return nil
}

func (b *builder) children(n *Node) []*Node {
	var children []*Node
	for it := b.expr.From(n.ID()); it.Next(); {
		children = append(children, it.Node().(*Node))
	}
	return children
}
