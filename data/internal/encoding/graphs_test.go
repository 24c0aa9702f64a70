package encoding

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
)

// mesh returns a grid of rows × columns nodes, with one diagonal in each cell
// if it is triangulated.
func mesh(rows, columns int32, triangulated bool) graph.Adjacency {
	var edges []graph.Edge
	for i := range rows * columns {
		right, down := i%columns < columns-1, i/columns < rows-1
		if right {
			edges = append(edges, graph.Edge{i, i + 1})
		}
		if down {
			edges = append(edges, graph.Edge{i, i + columns})
		}
		if right && down && triangulated {
			edges = append(edges, graph.Edge{i, i + columns + 1})
		}
	}
	return graph.NewAdjacency(int(rows*columns), edges)
}

// star joins node 0 to all others. A rim also joins those in a path, so that no
// two are twins.
func star(nodes int32, rim bool) graph.Adjacency {
	var edges []graph.Edge
	for i := int32(1); i < nodes; i++ {
		edges = append(edges, graph.Edge{0, i})
		if rim {
			edges = append(edges, graph.Edge{i - 1, i})
		}
	}
	return graph.NewAdjacency(int(nodes), edges)
}

// powerLaw grows a graph by preferential attachment, three edges a node.
func powerLaw(nodes int32) graph.Adjacency {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []graph.Edge{{0, 1}}
	for i := int32(2); i < nodes; i++ {
		earlier := len(edges)
		for range 3 {
			edges = append(edges, graph.Edge{i, edges[random.IntN(earlier)][random.IntN(2)]})
		}
	}
	return graph.NewAdjacency(int(nodes), edges)
}

// molecule returns 25 atoms: a chain that closes three rings and has branches.
func molecule() graph.Adjacency {
	edges := []graph.Edge{{0, 5}, {8, 12}, {14, 19}, {2, 20}, {6, 21}, {10, 22}, {17, 23}, {23, 24}}
	for i := range int32(19) {
		edges = append(edges, graph.Edge{i, i + 1})
	}
	return graph.NewAdjacency(25, edges)
}

// anyGraph draws a union of cliques and complete bipartite graphs, which has
// twins of both kinds, isolated nodes and several components.
func anyGraph(t *rapid.T, maxNodes int) graph.Adjacency {
	nodes := rapid.IntRange(1, maxNodes).Draw(t, "nodes")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	someNodes := func() []int { return random.Perm(nodes)[:1+random.IntN(min(nodes, 12))] }
	var edges []graph.Edge
	for range rapid.IntRange(0, nodes/3+1).Draw(t, "blocks") {
		from := someNodes()
		to := from
		if random.IntN(2) == 0 {
			to = someNodes()
		}
		for _, u := range from {
			for _, v := range to {
				edges = append(edges, graph.Edge{int32(u), int32(v)})
			}
		}
	}
	return graph.NewAdjacency(nodes, edges)
}
