package partition_test

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/canon"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/internal/shapes"
)

func path(nodes int) graph.Adjacency {
	return shapes.Build(nodes, func(v int) []int { return []int{v - 1} })
}

func isolated(nodes int) graph.Adjacency { return graph.NewAdjacency(nodes, nil) }

func shuffledMesh(nodes int) graph.Adjacency {
	adj := shapes.Mesh(nodes)
	return adj.Renumber(partition.Random(adj.Nodes(), adj.Nodes(), 0))
}

// anyGraph draws a graph that may have hubs, isolated nodes and many components.
func anyGraph(t *rapid.T, maxNodes int) graph.Adjacency {
	nodes := rapid.IntRange(0, maxNodes).Draw(t, "nodes")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "graph seed"), 0))
	degree, reach := rapid.IntRange(0, 12).Draw(t, "degree"), rapid.IntRange(1, nodes+1).Draw(t, "reach")
	hubs := rapid.Bool().Draw(t, "hubs")
	return shapes.Build(nodes, func(v int) (chosen []int) {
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

func canonical(adj graph.Adjacency) graph.Adjacency { return adj.Renumber(canon.Order(adj, nil, nil)) }

func sizesOf(part []int32, parts int) []int {
	sizes := make([]int, min(parts, len(part)))
	for _, p := range part {
		sizes[p]++
	}
	return sizes
}
