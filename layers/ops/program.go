package ops

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// Program is a compiled graph. It serves one goroutine at a time.
type Program struct {
	machine interface {
		run(lanes []Lane, parts int, seed uint64) error
	}
	live   []*Dim
	guards []func() bool
	after  []func()

	seed    uint64
	part    int
	stamp   uint64    // changes with the data, so that a Pattern knows when it is stale
	staging []float64 // what a Feed writes, before it is rounded to float32
}

// RunOptions are the settings of one run.
type RunOptions struct {
	// Threads share the parts of a batch. Results do not depend on it.
	Threads int
	// Seed decides every random mask.
	Seed uint64
}

var (
	building sync.Mutex // Gorgonia's type checker has global state
	stamps   atomic.Uint64
)

// Compile calls build and compiles what it keeps, assigns and differentiates.
// Anything else that it builds is never computed.
func Compile(precision Precision, build func(*Graph)) (_ *Program, err error) {
	building.Lock()
	defer building.Unlock()
	g := &Graph{builder: &builder{
		expr: gorgonia.NewGraph(), program: &Program{}, precision: precision,
		inputs: map[*Parameter]*Node{}, sparse: map[*Node]sparseFeed{},
		affine: map[*Node]affineMap{}, totals: map[blockMatrix]*Node{},
	}}
	// Gorgonia panics on the nil that follows a mistake, and in gorgonia.Must.
	defer func() {
		if r := recover(); r != nil {
			g.Failf("%w", g.explain(panicError(r)))
			err = g.err
		}
	}()
	g.anchor = gorgonia.NewMatrix(g.expr, g.dtype(), gorgonia.WithName("anchor"),
		gorgonia.WithValue(tensor.New(tensor.Of(g.dtype()), tensor.WithShape(1, 1))))
	build(g)
	g.checkNewNodes()
	if len(g.roots) == 0 {
		g.Failf("the graph keeps no result")
	}
	if g.err != nil {
		return nil, g.err
	}
	p := g.plan(g.roots)
	if g.program.live = g.live; precision == Float64 {
		g.program.machine = newMachine[float64](p, g.program)
	} else {
		g.program.machine = newMachine[float32](p, g.program)
	}
	return g.program, nil
}

// Applies reports whether every [Graph.When] has the value that it had at
// compile time.
func (p *Program) Applies() bool {
	return !slices.ContainsFunc(p.guards, func(holds func() bool) bool { return !holds() })
}

// Run computes the program on the current data, in one piece and on one thread.
func (p *Program) Run(options RunOptions) error {
	return RunParts([]Lane{{p, func(int) {}}}, 1, options)
}

// Whole is the part that stands for all the data.
const Whole = -1

// Lane is what one thread of [RunParts] works with.
type Lane struct {
	Program *Program
	// Load makes the Program's live Dims, Feeds and Patterns describe one part
	// of the data, counted from 0, or the Whole.
	Load func(part int)
}

// RunParts computes a program on data that falls into independent parts, such
// as runs of whole graphs. That is faster than Run where a part fits the cache.
// The lanes hold Programs of one expression, and the first receives the results.
// These depend on the parts through rounding and random masks, but not on the lanes.
func RunParts(lanes []Lane, parts int, options RunOptions) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("measuring the batch: %v", r)
		}
	}()
	lead := lanes[0].Program
	if err := lead.machine.run(lanes[:min(len(lanes), max(options.Threads, 1))], max(parts, 1), options.Seed); err != nil {
		return err
	}
	for _, f := range lead.after {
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
