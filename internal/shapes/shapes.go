// Package shapes generates large graphs of simple kinds, for tests and benchmarks.
package shapes

import (
	"math"
	"math/rand/v2"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

// Build joins each node to those that earlier names. Negative ones are left out.
func Build(nodes int, earlier func(v int) []int) graph.Adjacency {
	var edges []graph.Edge
	for v := range nodes {
		for _, u := range earlier(v) {
			if u >= 0 {
				edges = append(edges, graph.Edge{int32(u), int32(v)})
			}
		}
	}
	return graph.NewAdjacency(nodes, edges)
}

// Star joins node 0 to all others.
func Star(nodes int) graph.Adjacency { return Build(nodes, func(int) []int { return []int{0} }) }

// Mesh is the square grid with about so many nodes.
func Mesh(nodes int) graph.Adjacency {
	width := int(math.Round(math.Sqrt(float64(nodes))))
	return Build(width*width, func(v int) []int {
		if v%width == 0 {
			return []int{v - width}
		}
		return []int{v - width, v - 1}
	})
}

// PowerLaw attaches each node to three others, chosen in proportion to their degree.
func PowerLaw(nodes int) graph.Adjacency {
	random, ends := rand.New(rand.NewPCG(1, 2)), []int{0}
	return Build(nodes, func(v int) (chosen []int) {
		for range 3 {
			u := ends[random.IntN(len(ends))]
			chosen, ends = append(chosen, u), append(ends, u, v)
		}
		return chosen
	})
}

// GraphOf returns the graph with these edges and no features.
func GraphOf(adj graph.Adjacency) *graph.Graph {
	g := &graph.Graph{Nodes: adj.Nodes()}
	for u, v := range graphs.Edges(adj) {
		g.Edges = append(g.Edges, graph.Edge{u, v})
	}
	return g
}
