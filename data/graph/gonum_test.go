package graph

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"
)

func TestFromGonumKeepsDirectionsWeightsAndLoneNodes(t *testing.T) {
	g := simple.NewWeightedDirectedGraph(0, 0)
	g.AddNode(simple.Node(100))
	g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(9), simple.Node(-4), 0.5))
	g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(-4), simple.Node(9), 2))
	g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(10), simple.Node(9), 3))
	assert.Equal(t, &Graph{
		Nodes:        4,
		NodeIDs:      []string{"-4", "9", "10", "100"},
		Edges:        []Edge{{0, 1}, {1, 0}, {2, 1}},
		EdgeFeatures: []Column{{Name: "weight", Numbers: []float64{2, 0.5, 3}}},
	}, FromGonum(g))
}

func TestFromGonumTakesAMultigraphsLinesAsOneEdge(t *testing.T) {
	g := multi.NewWeightedUndirectedGraph()
	for _, weight := range []float64{1, 2} {
		g.SetWeightedLine(g.NewWeightedLine(multi.Node(1), multi.Node(0), weight))
	}
	got := FromGonum(g)
	assert.Equal(t, []Edge{{0, 1}}, got.Edges)
	assert.Equal(t, []float64{3}, got.EdgeFeatures[0].Numbers)
}

func TestFromGonumOfNothing(t *testing.T) {
	assert.Zero(t, FromGonum(simple.NewUndirectedGraph()).Nodes)
}
