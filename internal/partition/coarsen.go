package partition

const none = -1

// coarsen merges g's nodes in pairs of at most the given weight, into coarser.
// It reports false, and leaves coarser alone, if too few pairs form to be worth a level.
func (p *partitioner) coarsen(g, coarser *weighted, heaviest int32) bool {
	pairs := p.match(g, heaviest)
	if pairs <= g.nodes()/16 {
		return false
	}
	p.contract(g, coarser, g.nodes()-pairs)
	return true
}

// match fills p.mate and returns the number of pairs. Each node takes the free
// neighbour that it is most strongly tied to for that neighbour's weight.
func (p *partitioner) match(g *weighted, heaviest int32) (pairs int32) {
	n := g.nodes()
	p.mate = resized(p.mate, int(n))
	mate := p.mate
	for v := range mate {
		mate[v] = none
	}
	// Going round in order, rather than at random, keeps to the cache.
	v := p.random(n)
	for range n {
		if v++; v == n {
			v = 0
		}
		if mate[v] != none {
			continue
		}
		best, bestWeight, room := edge{to: none}, int32(1), heaviest-g.weight[v]
		for _, e := range g.edgesOf(v) {
			if w := g.weight[e.to]; mate[e.to] == none && w <= room &&
				int64(e.weight)*int64(bestWeight) > int64(best.weight)*int64(w) {
				best, bestWeight = e, w
			}
		}
		if best.to != none {
			mate[v], mate[best.to] = best.to, v
			pairs++
		}
	}
	if pairs < n/3 {
		pairs += p.matchSiblings(g, heaviest)
	}
	return pairs
}

// matchSiblings pairs free nodes that have the same favourite neighbour, or no
// neighbour. Without it a star would shrink by one node a level.
func (p *partitioner) matchSiblings(g *weighted, heaviest int32) (pairs int32) {
	p.slot = zeroed(p.slot, int(g.nodes())+1)
	waiting := p.slot // by favourite: a free node. Both count from 1, with 0 for none.
	for v := range g.nodes() {
		if p.mate[v] != none {
			continue
		}
		favourite := edge{to: none}
		for _, e := range g.edgesOf(v) {
			if e.weight > favourite.weight {
				favourite = e
			}
		}
		switch u := waiting[favourite.to+1] - 1; {
		case u != none && g.weight[u]+g.weight[v] <= heaviest:
			p.mate[u], p.mate[v], waiting[favourite.to+1] = v, u, 0
			pairs++
		case u == none || g.weight[v] < g.weight[u]:
			waiting[favourite.to+1] = v + 1
		}
	}
	return pairs
}

// contract builds the graph with one node for each pair or single node of g.
func (p *partitioner) contract(g, coarser *weighted, nodes int32) {
	g.coarse = resized(g.coarse, int(g.nodes()))
	next := int32(0)
	for v := range g.nodes() {
		if u := p.mate[v]; u != none && u < v {
			g.coarse[v] = g.coarse[u]
		} else {
			g.coarse[v] = next
			next++
		}
	}

	coarser.reserve(int(nodes), len(g.edges))
	coarser.total = g.total
	p.slot = zeroed(p.slot, int(nodes))
	after := p.slot // by coarse node: the index after that of the latest edge to it
	edges, kept := coarser.edges, int32(0)
	for v := range g.nodes() {
		if u := p.mate[v]; u != none && u < v {
			continue
		}
		c, first := g.coarse[v], kept
		coarser.weight[c] = 0
		for _, member := range [2]int32{v, p.mate[v]} {
			if member == none {
				break
			}
			coarser.weight[c] += g.weight[member]
			for _, e := range g.edgesOf(member) {
				if to := g.coarse[e.to]; after[to] > first {
					edges[after[to]-1].weight += e.weight
				} else if to != c {
					edges[kept] = edge{to, e.weight}
					kept++
					after[to] = kept
				}
			}
		}
		coarser.offsets[c+1] = kept
	}
	coarser.edges = edges[:kept]
}
