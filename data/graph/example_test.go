package graph_test

import (
	"fmt"

	"gonum.org/v1/gonum/graph/simple"

	"github.com/cgt-go/cgt/data/graph"
)

func ExampleGraph() {
	g := &graph.Graph{
		ID:           "water",
		Nodes:        3,
		Edges:        []graph.Edge{{0, 1}, {0, 2}},
		NodeFeatures: []graph.Column{{Name: "element", Categories: []string{"O", "H", "H"}}},
	}
	fmt.Println(g.Validate(), graph.NewAdjacency(g.Nodes, g.Edges).Of(0))
	// Output: <nil> [1 2]
}

func ExampleGraph_Simple() {
	g := &graph.Graph{Nodes: 3, Edges: []graph.Edge{{2, 1}, {1, 0}, {0, 1}, {2, 2}}}
	simplified, dropped := g.Simple()
	fmt.Printf("%v %+v\n", simplified.Edges, dropped)
	// Output: [[0 1] [1 2]] {SelfLoops:1 Repeats:0 OneWay:1 Merged:0}
}

func ExampleFromGonum() {
	friends := simple.NewUndirectedGraph()
	friends.SetEdge(friends.NewEdge(simple.Node(30), simple.Node(10)))
	friends.SetEdge(friends.NewEdge(simple.Node(30), simple.Node(20)))

	g := graph.FromGonum(friends)
	fmt.Println(g.NodeIDs, g.Edges)
	// Output: [10 20 30] [[0 2] [1 2]]
}
