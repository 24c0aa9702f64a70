package ops

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// Program is a compiled graph on its own tape machine. It serves one goroutine
// at a time.
type Program struct {
	machine gorgonia.VM
	guards  []func() bool
	after   []func()

	options RunOptions
	run     uint64
	failure error
	staging []float64 // what a Feed writes, before it is rounded to float32
}

// RunOptions are the settings of one run.
type RunOptions struct {
	// Threads share the work of large primitives. Results do not depend on it.
	Threads int
	// Seed decides every random mask.
	Seed uint64
}

var (
	building sync.Mutex    // Gorgonia's type checker has global state
	runs     atomic.Uint64 // numbers runs, so that a Pattern knows when it is stale

	errCollision = errors.New("two nodes of the graph have the same hash")
)

// Compile calls build and compiles what it keeps, assigns and differentiates.
// Anything else that it builds is never computed. It may call build again.
func Compile(precision Precision, build func(*Graph)) (*Program, error) {
	building.Lock()
	defer building.Unlock()
	for salt := 0; ; salt++ {
		p, err := compile(precision, salt, build)
		if !errors.Is(err, errCollision) || salt == 8 {
			return p, err
		}
	}
}

func compile(precision Precision, salt int, build func(*Graph)) (_ *Program, err error) {
	g := &Graph{builder: &builder{
		expr: gorgonia.NewGraph(), program: &Program{}, precision: precision, salt: salt,
		inputs: map[*Parameter]*Node{}, sparse: map[*Node]sparseFeed{},
	}}
	// Gorgonia panics on the nil that follows a mistake, and in gorgonia.Must.
	defer func() {
		if r := recover(); r != nil {
			g.Failf("%w", g.readable(fmt.Errorf("%v", r)))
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
	used := g.expr.ExactSubgraphRoots(g.replaceStockSums()...)
	order, err := gorgonia.Sort(used)
	if err != nil {
		return nil, err
	}
	slices.Reverse(order) // the order in which the machine runs
	// Gorgonia would silently merge two nodes with equal 32-bit hashes.
	hashes := map[uint32]bool{}
	for _, n := range order {
		hashes[n.Hashcode()] = true
	}
	if len(hashes) < len(order) {
		return nil, errCollision
	}
	g.planMemory(order)
	g.program.machine = gorgonia.NewTapeMachine(used)
	return g.program, g.err
}

// Applies reports whether every [Graph.When] has the value that it had at
// compile time.
func (p *Program) Applies() bool {
	return !slices.ContainsFunc(p.guards, func(holds func() bool) bool { return !holds() })
}

// Run computes the program on the current data.
func (p *Program) Run(options RunOptions) error {
	p.options, p.run, p.failure = options, runs.Add(1), nil
	defer p.machine.Reset()
	if err := p.machine.RunAll(); err != nil {
		if p.failure != nil {
			return p.failure
		}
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
