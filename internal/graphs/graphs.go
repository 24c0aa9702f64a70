// Package graphs holds the walks and selections that several packages make on graphs.
package graphs

import (
	"iter"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// Edges yields each edge once, from its lower node, in ascending order.
func Edges(adjacency graph.Adjacency) iter.Seq2[int32, int32] {
	return func(yield func(u, v int32) bool) {
		for u := range int32(adjacency.Nodes()) {
			for _, v := range adjacency.Of(int(u)) {
				if u < v && !yield(u, v) {
					return
				}
			}
		}
	}
}

// Components lists the nodes of each connected component in ascending order,
// the largest component first.
func Components(adjacency graph.Adjacency) (all [][]int32) {
	seen := make([]bool, adjacency.Nodes())
	for start := range seen {
		if seen[start] {
			continue
		}
		seen[start] = true
		nodes := []int32{int32(start)}
		for i := 0; i < len(nodes); i++ {
			for _, v := range adjacency.Of(int(nodes[i])) {
				if !seen[v] {
					nodes, seen[v] = append(nodes, v), true
				}
			}
		}
		slices.Sort(nodes)
		all = append(all, nodes)
	}
	slices.SortStableFunc(all, func(a, b []int32) int { return len(b) - len(a) })
	return all
}

// Pick returns the values at some positions, or nil if there are no values.
func Pick[V any, I int | int32](values []V, positions []I) []V {
	if len(values) == 0 {
		return nil
	}
	picked := make([]V, len(positions))
	for i, at := range positions {
		picked[i] = values[at]
	}
	return picked
}

// PickRows returns a copy of some rows of each column.
func PickRows(columns []graph.Column, rows []int32) (picked []graph.Column) {
	for _, c := range columns {
		picked = append(picked, graph.Column{Name: c.Name, Numbers: Pick(c.Numbers, rows), Categories: Pick(c.Categories, rows)})
	}
	return picked
}
