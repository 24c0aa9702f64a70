package partition

import (
	"math/rand/v2"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

// tolerance is how far a part's size may be from the mean, in percent.
const tolerance = 6

var partitioners = sync.Pool{New: func() any { return new(partitioner) }}

// Multilevel returns each node's part, from 0 to parts − 1, in a balanced
// partition with few cut edges. The method is multilevel recursive bisection
// (Karypis and Kumar, "A Fast and High Quality Multilevel Scheme for
// Partitioning Irregular Graphs", 1998).
//
// Each part's size is within 6% of the mean, or is the mean rounded up or down,
// so none is empty. With no more nodes than parts, node i is part i. Fewer than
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
	k := int32(parts)
	sizes := partSizes(g.total, k, tolerance)
	if k < 4*regionParts {
		p.divide(g, 0, k, sizes, part)
	} else {
		p.divideByRegion(g, k, sizes, part)
	}
	copy(g.part, part)
	p.smooth(g, k, sizes)
	copy(part, g.part)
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

	mate      []int32 // by node: the one it is merged with, or none
	load      []int32 // by part: its weight
	region    []int32 // by node: its region; later, the nodes in order of region
	chosen    []int32 // the nodes on one side of a bisection
	bestSides []int32 // the best bisection tried so far
	local     []int32 // scratch for induce
	slot      []int32 // scratch for any one step
}

// random returns a number below n.
func (p *partitioner) random(n int32) int32 { return int32(p.source.Uint64() >> 32 * uint64(n) >> 32) }

// divide splits g by recursive bisection into parts numbered from first, and
// writes them to result at the nodes' origins.
func (p *partitioner) divide(g *weighted, first, parts int32, sizes span, result []int32) {
	if g.nodes() <= parts || parts == 1 {
		for v, origin := range g.origin {
			result[origin] = first + int32(v)%parts // one node each, or all in the one part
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
