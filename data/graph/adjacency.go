package graph

import "slices"

// Adjacency lists each node's neighbours in compressed sparse rows. It is
// symmetric, each list ascends, and there are no repeats and no self loops.
type Adjacency struct {
	// Offsets has one entry per node and one more: node i's neighbours are
	// Neighbours[Offsets[i]:Offsets[i+1]].
	Offsets    []int32
	Neighbours []int32
}

// NewAdjacency returns the simple undirected graph on the given edges, whose
// ends must all be below nodes.
func NewAdjacency(nodes int, edges []Edge) Adjacency {
	offsets := make([]int32, nodes+1)
	for _, e := range edges {
		if e[0] != e[1] {
			offsets[e[0]+1]++
			offsets[e[1]+1]++
		}
	}
	for i := range nodes {
		offsets[i+1] += offsets[i]
	}
	neighbours, next := make([]int32, offsets[nodes]), slices.Clone(offsets)
	for _, e := range edges {
		if u, v := e[0], e[1]; u != v {
			neighbours[next[u]], neighbours[next[v]] = v, u
			next[u]++
			next[v]++
		}
	}
	kept := 0
	for i := range nodes {
		row := neighbours[offsets[i]:next[i]]
		slices.Sort(row)
		offsets[i] = int32(kept)
		kept += copy(neighbours[kept:], slices.Compact(row))
	}
	offsets[nodes] = int32(kept)
	return Adjacency{Offsets: offsets, Neighbours: neighbours[:kept]}
}

// Nodes returns the number of nodes.
func (a Adjacency) Nodes() int { return max(len(a.Offsets)-1, 0) }

// Edges returns the number of undirected edges.
func (a Adjacency) Edges() int { return len(a.Neighbours) / 2 }

// Of returns node i's neighbours. The caller must not change them.
func (a Adjacency) Of(i int) []int32 { return a.Neighbours[a.Offsets[i]:a.Offsets[i+1]] }

// Renumber returns the graph whose node i is a's node order[i].
func (a Adjacency) Renumber(order []int32) Adjacency {
	position, offsets := make([]int32, len(order)), make([]int32, len(order)+1)
	for i, old := range order {
		position[old] = int32(i)
		offsets[i+1] = offsets[i] + int32(len(a.Of(int(old))))
	}
	// Visiting sources in their new order fills each list already sorted.
	neighbours, next := make([]int32, len(a.Neighbours)), slices.Clone(offsets)
	for i, old := range order {
		for _, neighbour := range a.Of(int(old)) {
			j := position[neighbour]
			neighbours[next[j]] = int32(i)
			next[j]++
		}
	}
	return Adjacency{Offsets: offsets, Neighbours: neighbours}
}
