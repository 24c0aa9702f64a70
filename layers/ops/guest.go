package ops

import (
	"errors"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/layers/internal/schedule"
)

// guest is a Graph in an ExprGraph of the user's.
type guest struct {
	*Graph
	vetted int // how many nodes it had when it was last checked
}

// Attach serves layers.NewTape, which is the one to call. It adds to expr what
// build writes.
func Attach(expr *gorgonia.ExprGraph, precision Precision, build func(*Graph)) (schedule.Guest, error) {
	if len(expr.ByName(anchorName)) > 0 {
		return nil, errors.New("the graph has a Tape already: write all its layers in one")
	}
	g := newGraph(expr, precision)
	g.hosted = true
	g.write(build)
	return &guest{Graph: g}, g.err
}

func (g *guest) Learnables(cost *Node) gorgonia.Nodes {
	_, nodes := g.learnedBy(cost)
	return nodes
}

func (g *guest) Ready(seed uint64) error {
	p := g.program
	g.building, p.stamp = false, 0
	if g.vetted < len(g.expr.AllNodes()) {
		g.checkNewNodes()
		g.checkHashes()
		g.vetted = g.checked
	}
	if g.err != nil {
		return g.err
	}
	if i := slices.IndexFunc(p.guards, guard.broken); i >= 0 {
		return p.guards[i].graph.inLayer(errors.New("the batch is too large for the layer, or needs another form of it than a Tape has"))
	}
	p.seed, p.stamp = seed, stamps.Add(1)
	for _, f := range p.before {
		f()
	}
	return nil
}

// checkHashes finds the nodes that a tape machine would silently take for one.
func (g *guest) checkHashes() {
	seen := map[uint32]*Node{}
	for _, n := range g.expr.AllNodes() {
		if twin := seen[n.Hashcode()]; twin != nil {
			g.Failf("Gorgonia would merge %s and %s, whose hashes happen to be equal: rename one, or add an unused input before NewTape", twin.Name(), n.Name())
		}
		seen[n.Hashcode()] = n
	}
}
