package partition_test

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/canon"
	"github.com/cgt-go/cgt/data/partition"
)

// build joins each node to those that earlier names. Negative ones are left out.
func build(nodes int, earlier func(v int) []int) graph.Adjacency {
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

func path(nodes int) graph.Adjacency { return build(nodes, func(v int) []int { return []int{v - 1} }) }

func star(nodes int) graph.Adjacency { return build(nodes, func(int) []int { return []int{0} }) }

func isolated(nodes int) graph.Adjacency { return graph.NewAdjacency(nodes, nil) }

// mesh is the square grid with about so many nodes.
func mesh(nodes int) graph.Adjacency {
	width := int(math.Round(math.Sqrt(float64(nodes))))
	return build(width*width, func(v int) []int {
		if v%width == 0 {
			return []int{v - width}
		}
		return []int{v - width, v - 1}
	})
}

func shuffledMesh(nodes int) graph.Adjacency {
	adj := mesh(nodes)
	return adj.Renumber(partition.Random(adj.Nodes(), adj.Nodes(), 0))
}

// powerLaw attaches each node to three others, chosen in proportion to their degree.
func powerLaw(nodes int) graph.Adjacency {
	random, ends := rand.New(rand.NewPCG(1, 2)), []int{0}
	return build(nodes, func(v int) (chosen []int) {
		for range 3 {
			u := ends[random.IntN(len(ends))]
			chosen, ends = append(chosen, u), append(ends, u, v)
		}
		return chosen
	})
}

// anyGraph draws a graph that may have hubs, isolated nodes and many components.
func anyGraph(t *rapid.T, maxNodes int) graph.Adjacency {
	nodes := rapid.IntRange(0, maxNodes).Draw(t, "nodes")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "graph seed"), 0))
	degree, reach := rapid.IntRange(0, 12).Draw(t, "degree"), rapid.IntRange(1, nodes+1).Draw(t, "reach")
	hubs := rapid.Bool().Draw(t, "hubs")
	return build(nodes, func(v int) (chosen []int) {
		for range random.IntN(degree + 1) {
			if step := random.IntN(reach); hubs {
				chosen = append(chosen, min(step, v))
			} else {
				chosen = append(chosen, v-1-step)
			}
		}
		return chosen
	})
}

func graphOf(adj graph.Adjacency) *graph.Graph {
	g := &graph.Graph{Nodes: adj.Nodes()}
	for u := range int32(g.Nodes) {
		for _, v := range adj.Of(int(u)) {
			if u < v {
				g.Edges = append(g.Edges, graph.Edge{u, v})
			}
		}
	}
	return g
}

func canonical(adj graph.Adjacency) graph.Adjacency { return adj.Renumber(canon.Order(adj, nil, nil)) }

func sizesOf(part []int32, parts int) []int {
	sizes := make([]int, min(parts, len(part)))
	for _, p := range part {
		sizes[p]++
	}
	return sizes
}
