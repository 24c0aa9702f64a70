package partition

const smoothingPasses = 2

// smooth improves the partition in g.part across all parts at once, which no
// bisection can. It moves a node to the neighbouring part that pulls it hardest,
// if the cut does not rise and both parts keep to their sizes.
func (p *partitioner) smooth(g *weighted, parts int32, sizes span) {
	p.load, p.slot = zeroed(p.load, int(parts)), zeroed(p.slot, int(parts))
	load, pull, part := p.load, p.slot, g.part
	for v, home := range part {
		load[home] += g.weight[v]
	}
	for range smoothingPasses {
		for v := range g.nodes() {
			home, weight, edges := part[v], g.weight[v], g.edgesOf(v)
			if load[home]-weight < sizes.least || !g.onBorder(v) {
				continue
			}
			for _, e := range edges {
				pull[part[e.to]] += e.weight
			}
			best, strongest := home, pull[home]-1
			for _, e := range edges {
				to := part[e.to]
				if to != home && pull[to] > strongest && load[to]+weight <= sizes.most {
					best, strongest = to, pull[to]
				}
				pull[to] = 0
			}
			part[v] = best
			load[home] -= weight
			load[best] += weight
		}
	}
}

func (g *weighted) onBorder(v int32) bool {
	for _, e := range g.edgesOf(v) {
		if g.part[e.to] != g.part[v] {
			return true
		}
	}
	return false
}
