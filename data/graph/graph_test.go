package graph

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

// anyGraph draws a small graph with self loops, repeats and edge features.
func anyGraph(t *rapid.T) *Graph {
	g := &Graph{Nodes: rapid.IntRange(1, 7).Draw(t, "nodes"), EdgeFeatures: []Column{{Name: "size"}, {Name: "kind"}}}
	node := rapid.Int32Range(0, int32(g.Nodes-1))
	for range rapid.IntRange(0, 40).Draw(t, "edges") {
		g.Edges = append(g.Edges, Edge{node.Draw(t, "from"), node.Draw(t, "to")})
		g.EdgeFeatures[0].Numbers = append(g.EdgeFeatures[0].Numbers, rapid.Float64().Draw(t, "size"))
		g.EdgeFeatures[1].Categories = append(g.EdgeFeatures[1].Categories, rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "kind"))
	}
	return g
}

func TestValidate(t *testing.T) {
	assert.NoError(t, (&Graph{}).Validate())
	assert.NoError(t, (&Graph{Nodes: 1, Edges: []Edge{{0, 0}}, NodeFeatures: []Column{{Numbers: []float64{math.NaN()}}}}).Validate())
	for want, g := range map[string]Graph{
		"-1 nodes":                           {Nodes: -1},
		"20000001 nodes":                     {Nodes: MaxNodes + 1},
		"edge 0-2: node 2 does not exist":    {Nodes: 2, Edges: []Edge{{0, 2}}},
		"node -1 does not exist":             {Nodes: 2, Edges: []Edge{{-1, 0}}},
		"1 node ids for 2 nodes":             {Nodes: 2, NodeIDs: []string{"a"}},
		"node feature 0 has 1 values for 2":  {Nodes: 2, NodeFeatures: []Column{{Numbers: []float64{1}}}},
		`edge feature "w" has 1 values`:      {Nodes: 2, EdgeFeatures: []Column{{Name: "w", Numbers: []float64{1}}}},
		"has both numbers and categories":    {Nodes: 2, NodeFeatures: []Column{{Numbers: []float64{1}, Categories: []string{"a"}}}},
		"node feature 0 is infinite at node": {Nodes: 1, NodeFeatures: []Column{{Numbers: []float64{math.Inf(-1)}}}},
	} {
		assert.ErrorContains(t, g.Validate(), want)
	}
}
