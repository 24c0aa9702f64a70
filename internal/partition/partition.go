package partition

import (
	"math/rand/v2"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

// Random deals the nodes into parts whose sizes differ by at most one. With no
// more nodes than parts, each node is a part. Fewer than one part counts as one.
func Random(nodes, parts int, seed uint64) []int32 {
	part := inTurn(nodes, parts)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
	return part
}

// EdgeCut counts the edges whose ends lie in different parts. part must have an
// entry for every node.
func EdgeCut(adj graph.Adjacency, part []int32) (cut int) {
	for u, v := range graphs.Edges(adj) {
		if part[u] != part[v] {
			cut++
		}
	}
	return cut
}

// inTurn deals the nodes to the parts in order.
func inTurn(nodes, parts int) []int32 {
	part := make([]int32, max(nodes, 0))
	for v := range part {
		part[v] = int32(v % max(parts, 1))
	}
	return part
}

// resized returns n values, left as they are in s's memory if that is enough.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/8)
	}
	return s[:n]
}

// zeroed returns n zeros, in s's memory if that is enough.
func zeroed[T any](s []T, n int) []T {
	s = resized(s, n)
	clear(s)
	return s
}
