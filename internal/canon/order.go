package canon

import (
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

var colourings = sync.Pool{New: func() any { return new(colouring) }}

// Order returns the nodes in canonical order, as [graph.Adjacency.Renumber]
// takes them. nodeColours holds a hash of each node's features. edgeColours
// holds one for each entry of adj.Neighbours, the same in both directions.
// Either may be nil.
func Order(adj graph.Adjacency, nodeColours, edgeColours []uint64) []int32 {
	switch {
	case adj.Nodes() == 0:
		return []int32{}
	case adj.Nodes() > cachedNodes:
		return orderGathered(adj, nodeColours, edgeColours)
	}
	return orderAsNumbered(adj, nodeColours, edgeColours)
}

// orderAsNumbered does not need each node's neighbours to ascend.
func orderAsNumbered(adj graph.Adjacency, nodeColours, edgeColours []uint64) []int32 {
	c := colourings.Get().(*colouring)
	c.reset(adj, edgeColours)
	if nodeColours != nil {
		for v, colour := range nodeColours {
			c.nodes[v].key = colour
		}
		c.splitByKey(0, 0)
	}
	c.refine()
	c.breakTies()
	order := c.breadthFirst()
	c.adj, c.edgeColours = graph.Adjacency{}, nil
	colourings.Put(c)
	return order
}

// breadthFirst walks the graph, making every choice by the nodes' positions.
// The walk is as canonical as they are, and it gives neighbours nearby
// numbers, which keeps later passes over a large graph in the cache.
func (c *colouring) breadthFirst() []int32 {
	const visited = -1
	walk := make([]int32, 0, len(c.order)) // positions, until their turn comes
	next := 0
	for start, root := range c.order {
		if c.nodes[root].position == visited {
			continue
		}
		walk, c.nodes[root].position = append(walk, int32(start)), visited
		for ; next < len(walk); next++ {
			walk[next] = c.order[walk[next]]
			found := len(walk)
			for _, u := range c.adj.Of(int(walk[next])) {
				if c.nodes[u].position != visited {
					walk, c.nodes[u].position = append(walk, c.nodes[u].position), visited
				}
			}
			slices.Sort(walk[found:])
		}
	}
	return walk
}
