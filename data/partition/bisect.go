package partition

import "slices"

var Coarsest, Trials int32 = 32, 2

// bisect sets g.part to a small cut whose left side has an allowed weight. It
// bisects a coarser graph, where one move shifts many nodes, and refines that.
func (p *partitioner) bisect(g *weighted, allowed span) {
	coarser := p.levels.push()
	defer p.levels.pop()
	if g.nodes() <= Coarsest || !p.coarsen(g, coarser, 2*g.total/Coarsest+1) {
		p.bisectDirectly(g, allowed)
		return
	}
	// Heavy nodes cannot meet a narrow span. Finer levels make up the difference.
	slack := slices.Max(coarser.weight) / 2
	middle := (allowed.least + allowed.most) / 2
	p.bisect(coarser, span{min(allowed.least, middle-slack), max(allowed.most, middle+slack)})
	g.project(coarser)
	p.refiner.start(g, allowed)
	p.refiner.refine()
}

// bisectDirectly grows the left side from a few random nodes in turn, refines
// each result and keeps the best.
func (p *partitioner) bisectDirectly(g *weighted, allowed span) {
	r := &p.refiner
	var best score
	for trial := range Trials {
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
