package main

import (
	"math/rand/v2"
	"strconv"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
)

// planter returns a graph of class 0 or 1, and which of its nodes are the motif.
type planter func(random *rand.Rand, class int) (g *graph.Graph, motif []int32)

// generate returns graphs of both classes in turn, and the motif of each by its id.
func generate(plant planter, graphs int, seed uint64) (*data.Dataset, map[string][]int32) {
	random, motifs := rand.New(rand.NewPCG(seed, 0)), map[string][]int32{}
	d := &data.Dataset{Info: data.Info{Targets: []string{"motif"}, Discrete: true}}
	for i := range graphs {
		g, motif := plant(random, i%2)
		g.ID, g.Targets = strconv.Itoa(i), []string{strconv.Itoa(i % 2)}
		d.Graphs, motifs[g.ID] = append(d.Graphs, g), motif
	}
	return d, motifs
}

// randomTree has 15 to 30 nodes, each joined to an earlier one.
func randomTree(random *rand.Rand) *graph.Graph {
	g := &graph.Graph{Nodes: 15 + random.IntN(16)}
	for node := int32(1); int(node) < g.Nodes; node++ {
		g.Edges = append(g.Edges, graph.Edge{random.Int32N(node), node})
	}
	return g
}

// plantShape hangs a ring of five nodes on a tree. In class 1 a chord makes it a house.
func plantShape(random *rand.Rand, class int) (*graph.Graph, []int32) {
	g := randomTree(random)
	n := int32(g.Nodes)
	g.Nodes += 5
	g.Edges = append(g.Edges, graph.Edge{random.Int32N(n), n + random.Int32N(5)})
	for i := range int32(5) {
		g.Edges = append(g.Edges, graph.Edge{n + i, n + (i+1)%5})
	}
	if class == 1 {
		g.Edges = append(g.Edges, graph.Edge{n, n + 2})
	}
	return g, []int32{n, n + 1, n + 2, n + 3, n + 4}
}

var colours = []string{"red", "green", "blue", "white", "grey", "black"}

// plantColours colours a tree at random, until it has just one path of a red, a
// green and a blue node. Its middle is red in class 0, and green in class 1.
func plantColours(random *rand.Rand, class int) (*graph.Graph, []int32) {
	for {
		g := randomTree(random)
		colour := make([]string, g.Nodes)
		for i := range colour {
			colour[i] = colours[random.IntN(len(colours))]
		}
		var paths [][]int32
		adjacency := graph.NewAdjacency(g.Nodes, g.Edges)
		for middle := range int32(g.Nodes) {
			for _, u := range adjacency.Of(int(middle)) {
				for _, v := range adjacency.Of(int(middle)) {
					if pair := colour[u] + "-" + colour[middle]; colour[v] == "blue" && (pair == "red-green" || pair == "green-red") {
						paths = append(paths, []int32{u, middle, v})
					}
				}
			}
		}
		if len(paths) == 1 && colour[paths[0][1]] == colours[class] {
			g.NodeFeatures = []graph.Column{{Name: "colour", Categories: colour}}
			return g, paths[0]
		}
	}
}
