package canon

import (
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

// cachedNodes is about the size up to which a colouring fits in a core's cache.
const cachedNodes = 1 << 14

// orderGathered orders a copy of the graph in which neighbours have nearby
// numbers. Refinement crosses each edge many times, and on a large graph that
// is numbered at random each crossing would wait for memory.
func orderGathered(adj graph.Adjacency, nodeColours, edgeColours []uint64) []int32 {
	near, origin := gather(adj)
	var nearEdges []uint64
	if edgeColours != nil {
		nearEdges = make([]uint64, 0, len(edgeColours))
		for _, v := range origin {
			nearEdges = append(nearEdges, edgeColours[adj.Offsets[v]:adj.Offsets[v+1]]...)
		}
	}
	return graphs.Pick(origin, orderAsNumbered(near, graphs.Pick(nodeColours, origin), nearEdges))
}

// gather renumbers a graph breadth first: node i of near is origin[i] of adj.
// Each node's neighbours keep their places, so their numbers no longer ascend.
func gather(adj graph.Adjacency) (near graph.Adjacency, origin []int32) {
	n := adj.Nodes()
	near = graph.Adjacency{Offsets: make([]int32, 1, n+1), Neighbours: make([]int32, 0, len(adj.Neighbours))}
	origin = make([]int32, 0, n)
	number := make([]int32, n) // counting from 1, with 0 for not yet reached
	reach := func(v int32) int32 {
		if number[v] == 0 {
			origin = append(origin, v)
			number[v] = int32(len(origin))
		}
		return number[v] - 1
	}
	for root := range int32(n) {
		for reach(root); near.Nodes() < len(origin); {
			// Copying a whole level's lists first lets their reads from memory overlap.
			level := len(near.Neighbours)
			for _, v := range origin[near.Nodes():] {
				near.Neighbours = append(near.Neighbours, adj.Of(int(v))...)
				near.Offsets = append(near.Offsets, int32(len(near.Neighbours)))
			}
			for i := level; i < len(near.Neighbours); i++ {
				near.Neighbours[i] = reach(near.Neighbours[i])
			}
		}
	}
	return near, origin
}
