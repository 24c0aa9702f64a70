package partition

import (
	"math/rand/v2"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

var Tolerance = 4

var partitioners = sync.Pool{New: func() any { return new(partitioner) }}

// Multilevel returns each node's part, from 0 to parts − 1, in a balanced
// partition with few cut edges. The method is multilevel recursive bisection
// (Karypis and Kumar, "A Fast and High Quality Multilevel Scheme for
// Partitioning Irregular Graphs", 1998).
//
// No part is empty. With no more nodes than parts, node i is part i. Fewer than
// one part counts as one.
func Multilevel(adj graph.Adjacency, parts int, seed uint64) []int32 {
	n := adj.Nodes()
	if n <= parts || parts <= 1 {
		return inTurn(n, parts)
	}
	p := partitioners.Get().(*partitioner)
	p.source.Seed(seed, 0)
	p.local = zeroed(p.local, n)
	g := p.pieces.push()
	g.load(adj)
	part := make([]int32, n)
	p.divide(g, 0, int32(parts), partSizes(n, parts, Tolerance), part)
	p.pieces.pop()
	partitioners.Put(p)
	return part
}

// partitioner is the working memory of Multilevel.
type partitioner struct {
	source  rand.PCG
	pieces  stack // subgraphs being divided
	levels  stack // ever coarser forms of one of them
	refiner refiner

	mate, slot, local, chosen, bestSides []int32
}

// random returns a number below n.
func (p *partitioner) random(n int32) int32 { return int32(p.source.Uint64() >> 32 * uint64(n) >> 32) }

// partSizes returns the sizes within some percent of the mean, which always
// include the mean rounded either way.
func partSizes(nodes, parts, percent int) span {
	n, k, t := int64(nodes), int64(parts), int64(percent)
	return span{
		least: int32(min(n/k, (n*(100-t)+100*k-1)/(100*k))),
		most:  int32(max((n+k-1)/k, n*(100+t)/(100*k))),
	}
}

// share returns the weights that some parts may take of a total, such that
// they and the other parts can all keep to their sizes.
func (sizes span) share(total, parts, others int32) span {
	fair := int32(int64(total) * int64(parts) / int64(parts+others))
	return span{
		least: min(fair, max(parts*sizes.least, total-others*sizes.most)),
		most:  max(fair, min(parts*sizes.most, total-others*sizes.least)),
	}
}

// divide splits g by recursive bisection into parts numbered from first, and
// writes them to result at the nodes' origins.
func (p *partitioner) divide(g *weighted, first, parts int32, sizes span, result []int32) {
	if g.nodes() <= parts {
		for v, origin := range g.origin {
			result[origin] = first + int32(v)
		}
		return
	}
	counts := [2]int32{parts / 2, parts - parts/2}
	p.bisect(g, sizes.share(g.total, counts[left], counts[right]))
	for side, count := range counts {
		p.chosen = p.chosen[:0]
		for v, s := range g.part {
			if int(s) == side {
				p.chosen, result[g.origin[v]] = append(p.chosen, int32(v)), first
			}
		}
		if count > 1 {
			half := p.pieces.push()
			half.induce(g, p.chosen, p.local)
			p.divide(half, first, count, sizes, result)
			p.pieces.pop()
		}
		first += count
	}
}
