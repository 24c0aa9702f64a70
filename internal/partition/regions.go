package partition

import "math"

const (
	regionParts     = 16 // the parts that a region is meant to hold
	regionGrain     = 16 // the weight of the coarse nodes that regions are made of
	regionTolerance = 2  // percent
)

// divideByRegion does the work of divide in time that does not grow with the
// number of parts. Recursive bisection visits every node log₂ parts times. Here
// all but the last few of those rounds run on a much coarser graph, and yield
// regions that are then divided one by one.
func (p *partitioner) divideByRegion(g *weighted, parts int32, sizes span, result []int32) {
	regions := parts / regionParts
	grain := min(regionGrain, g.total/regions/8) // small regions need finer grains
	p.findRegions(g, regions, grain)
	nodes, ends := p.sortByPart(g, regions)

	region := p.pieces.push()
	defer p.pieces.pop()
	var first, done int32
	for _, end := range ends {
		// A region gets the parts that its size merits. What they cannot hold is
		// left to the next region, and what they lack is taken from it.
		size, nodesLeft, partsLeft := end-done, g.total-done, parts-first
		if size <= 0 {
			continue
		}
		count := int32(math.Round(float64(size) * float64(partsLeft) / float64(nodesLeft)))
		if count == 0 {
			continue
		}
		allowed := sizes.share(nodesLeft, count, partsLeft-count)
		taken := min(max(size, allowed.least), allowed.most)
		region.induce(g, nodes[done:done+taken], p.local)
		p.divide(region, first, count, sizes, result)
		first, done = first+count, done+taken
	}
}

// findRegions sets g.part to regions of about equal weight. It divides a coarser
// graph, whose nodes weigh about grain, and smooths the borders on the way back.
func (p *partitioner) findRegions(g *weighted, regions, grain int32) {
	sizes := partSizes(g.total, regions, regionTolerance)
	coarser := p.levels.push()
	defer p.levels.pop()
	meanWeight := g.total / g.nodes()
	if meanWeight < grain*2/3 && p.coarsen(g, coarser, 2*grain) {
		p.findRegions(coarser, regions, grain)
		g.project(coarser)
	} else {
		g.becomeWhole()
		p.region = resized(p.region, int(g.nodes()))
		p.divide(g, 0, regions, sizes, p.region)
		copy(g.part, p.region)
	}
	p.smooth(g, regions, sizes)
}

// sortByPart returns g's nodes in order of their parts, and where each part ends.
func (p *partitioner) sortByPart(g *weighted, parts int32) (nodes, ends []int32) {
	p.region, p.load = resized(p.region, int(g.nodes())), zeroed(p.load, int(parts)+1)
	nodes, ends = p.region, p.load
	for _, part := range g.part {
		ends[part+1]++
	}
	for part := range parts {
		ends[part+1] += ends[part]
	}
	for v, part := range g.part {
		nodes[ends[part]] = int32(v)
		ends[part]++
	}
	return nodes, ends[:parts]
}
