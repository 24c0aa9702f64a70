package partition

import "slices"

const (
	coarsest = 32 // a graph of so few nodes is bisected directly
	// A bisection is tried once, and again for each weightPerTrial of the graph.
	weightPerTrial, maxTrials = 24, 4
)

// bisect sets g.part to a small cut whose left side has an allowed weight. It
// bisects a coarser graph, where one move shifts many nodes, and refines that.
func (p *partitioner) bisect(g *weighted, allowed span) {
	coarser := p.levels.push()
	defer p.levels.pop()
	if g.nodes() <= coarsest || !p.coarsen(g, coarser, 2*g.total/coarsest+1) {
		p.bisectDirectly(g, allowed)
		return
	}
	// Heavy nodes cannot meet a narrow span. Finer levels make up the difference.
	p.bisect(coarser, allowed.widened(slices.Max(coarser.weight)/2))
	g.project(coarser)
	p.refiner.start(g, allowed)
	p.refiner.refine()
}

// bisectDirectly grows the left side from a few random nodes in turn, refines
// each result and keeps the best.
func (p *partitioner) bisectDirectly(g *weighted, allowed span) {
	r := &p.refiner
	var best score
	for trial := range min(1+g.total/weightPerTrial, maxTrials) {
		for v := range g.part {
			g.part[v] = right
		}
		g.part[p.random(g.nodes())] = left
		r.start(g, allowed)
		r.pass(0) // every move towards balance is a new best
		r.refine()
		if trial == 0 || r.score().beats(best) {
			best, p.bestSides = r.score(), append(p.bestSides[:0], g.part...)
		}
	}
	copy(g.part, p.bestSides)
}
