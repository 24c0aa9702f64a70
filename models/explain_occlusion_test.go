package models_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/models"
)

// labelledGraph has numbers and categories on its nodes and edges, and sparse inputs.
func labelledGraph() *graph.Graph {
	g := explainedGraph()
	g.NodeFeatures = append(g.NodeFeatures, graph.Column{Name: "wide", Categories: strings.Fields("0 9 9 9 40 40 0 90 9 40 90")})
	g.EdgeFeatures = []graph.Column{{Name: "length"}, {Name: "kind"}}
	for i := range g.Edges {
		g.EdgeFeatures[0].Numbers = append(g.EdgeFeatures[0].Numbers, float64(i%5))
		g.EdgeFeatures[1].Categories = append(g.EdgeFeatures[1].Categories, []string{"road", "rail"}[i%2])
	}
	return g
}

func copyOf(g *graph.Graph) *graph.Graph {
	c := &graph.Graph{Nodes: g.Nodes, Edges: slices.Clone(g.Edges), NodeFeatures: slices.Clone(g.NodeFeatures), EdgeFeatures: slices.Clone(g.EdgeFeatures)}
	for _, columns := range [][]graph.Column{c.NodeFeatures, c.EdgeFeatures} {
		for i := range columns {
			columns[i].Numbers, columns[i].Categories = slices.Clone(columns[i].Numbers), slices.Clone(columns[i].Categories)
		}
	}
	return c
}

func without(g *graph.Graph, node int) *graph.Graph {
	dropRow := func(columns []graph.Column, row int) {
		for i, c := range columns {
			if len(c.Numbers) > 0 {
				columns[i].Numbers = slices.Delete(c.Numbers, row, row+1)
			} else {
				columns[i].Categories = slices.Delete(c.Categories, row, row+1)
			}
		}
	}
	g = copyOf(g)
	g.Nodes--
	dropRow(g.NodeFeatures, node)
	for i, e := range slices.Backward(g.Edges) {
		for end := range e {
			if int(e[end]) > node {
				g.Edges[i][end]--
			}
		}
		if slices.Contains(e[:], int32(node)) {
			g.Edges = slices.Delete(g.Edges, i, i+1)
			dropRow(g.EdgeFeatures, i)
		}
	}
	return g
}

// fall is how much lower the explained output of the second target is for another graph.
func fall(t *testing.T, m *models.Model, e *models.Explanation, other *graph.Graph) float64 {
	p, err := m.Predict(other)
	require.NoError(t, err)
	if e.Outcome.Label == "" {
		return e.Outcome.Value - p.Outcomes[1].Value
	}
	logOdds := func(p float64) float64 { return math.Log(p / (1 - p)) }
	return logOdds(e.Outcome.Value) - logOdds(p.Outcomes[1].Probabilities[floats.MaxIdx(e.Outcome.Probabilities)])
}

func explain(t *testing.T, m *models.Model, g *graph.Graph) (*models.Explanation, map[string]float64) {
	e, err := m.Explain(g, "three")
	require.NoError(t, err)
	features := map[string]float64{}
	for _, f := range e.Features {
		features[f.String()] = f.Occlusion
	}
	return e, features
}

// With one cluster there is one partition, so Predict sees what the occlusion does.
func TestOcclusionIsTheDifferenceOfTwoPredictions(t *testing.T) {
	g := labelledGraph()
	edited := map[string]*graph.Graph{"b": copyOf(g), "wide: 0, not 9": copyOf(g), "length (edges)": copyOf(g), "kind (edges): rail, not road": copyOf(g)}
	floats.Scale(0, edited["b"].NodeFeatures[1].Numbers)
	edited["wide: 0, not 9"].NodeFeatures[2].Categories = strings.Fields("9 9 9 9 40 40 9 90 9 40 90")
	floats.Scale(0, edited["length (edges)"].EdgeFeatures[0].Numbers)
	edited["kind (edges): rail, not road"].EdgeFeatures[1].Categories = slices.Repeat([]string{"road"}, len(g.Edges))

	for _, d := range models.Definitions() {
		for _, task := range []models.Task{twoClassTargets, twoQuantities} {
			t.Run(fmt.Sprint(d.Name, "/", task.Regression()), func(t *testing.T) {
				m := untrained(t, g, task, 2, "clusters=1 edge_features=true model="+d.Name)
				e, features := explain(t, m, g)
				require.Greater(t, floats.Norm(e.Occlusion, 2), 1e-6)
				for node, value := range e.Occlusion {
					assert.InDelta(t, fall(t, m, e, without(g, node)), value, 1e-10, node)
				}
				for name, other := range edited {
					assert.InDelta(t, fall(t, m, e, other), features[name], 1e-10, name)
				}
			})
		}
	}
	assert.Equal(t, labelledGraph(), g)
}

func rings(sizes ...int32) *graph.Graph {
	g := &graph.Graph{}
	for _, size := range sizes {
		for i := range size {
			g.Edges = append(g.Edges, graph.Edge{int32(g.Nodes) + i, int32(g.Nodes) + (i+1)%size})
		}
		g.Nodes += int(size)
	}
	return g
}

func TestSymmetricNodesGetEqualOcclusion(t *testing.T) {
	marked, bridged := rings(8), rings(8)
	marked.NodeFeatures = []graph.Column{{Categories: strings.Fields("x o o o o o o o")}}
	bridged.EdgeFeatures = []graph.Column{{Numbers: []float64{2, 1, 1, 1, 1, 1, 1, 1}}}
	// Colour refinement cannot tell the triangle's nodes from the hexagon's.
	for orbits, g := range map[string]*graph.Graph{"aaaaaaaaaaa": rings(11), "aaabbbbbbaaa": rings(3, 6, 3), "abcdedcb": marked, "aabcddcb": bridged} {
		for _, model := range []string{"cgt-l", "graphvit", "coarsen"} {
			e, _ := explain(t, untrained(t, g, twoQuantities, 1, "clusters=5 rwse=4 lappe=2 edge_features=true model="+model), g)
			for u := range orbits {
				for v := range u {
					assert.Equal(t, orbits[u] == orbits[v], e.Occlusion[u] == e.Occlusion[v], "%s, %s: nodes %d and %d", model, orbits, u, v)
				}
			}
		}
	}
}

func TestGraphWithoutFeaturesIsExplainedByItsStructure(t *testing.T) {
	const settings = "features=scaled clusters=1 rwse=3 cluster_rwse=2"
	g := &graph.Graph{Nodes: 5, Edges: []graph.Edge{{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}}}
	m := untrained(t, g, twoQuantities, 1, settings)
	e, features := explain(t, m, g)
	for node, value := range e.Occlusion {
		assert.InDelta(t, fall(t, m, e, without(g, node)), value, 1e-10)
	}
	assert.Contains(t, features, "random-walk encoding")
	assert.Contains(t, features, "clusters' random-walk encoding")

	// The same model, with the degrees typed in as columns.
	g.NodeFeatures = []graph.Column{{Categories: strings.Fields("2 2 3 2 1")}, {Numbers: []float64{math.Log(3), math.Log(3), math.Log(4), math.Log(3), math.Log(2)}}}
	_, typed := explain(t, untrained(t, g, twoQuantities, 1, settings), g)
	assert.InEpsilon(t, typed["node.0: 3, not 2"], features["degree: 3, not 2"], 1e-6)
	assert.InEpsilon(t, typed["node.1"], features["log of the degree"], 1e-6)
}

func TestCategoryOfAWholeGraphIsSetAgainstTraining(t *testing.T) {
	sited := func(sites string) *graph.Graph {
		return &graph.Graph{Nodes: 2, NodeFeatures: []graph.Column{{Name: "Site", Categories: strings.Fields(sites)}, {Name: "planet", Categories: []string{"earth", "earth"}}}}
	}
	m := untrained(t, sited("north south"), twoQuantities, 1, "model=gin")
	e, features := explain(t, m, sited("north north"))
	assert.Equal(t, map[string]float64{"Site: north, not south": fall(t, m, e, sited("south south"))}, features)
}

func TestLargeGraphYieldsTheNodeThatCounts(t *testing.T) {
	const needle = 1234
	g := rings(6000)
	g.NodeFeatures = []graph.Column{{Name: "x", Numbers: make([]float64, g.Nodes)}}
	g.NodeFeatures[0].Numbers[needle] = 1000
	m := untrained(t, g, twoQuantities, 1, "model=mlp")
	e, _ := explain(t, m, g)
	assert.InEpsilon(t, fall(t, m, e, without(g, needle)), e.Occlusion[needle], 1e-9)
	assert.Less(t, floats.Norm(e.Occlusion, 2), 1.01*math.Abs(e.Occlusion[needle]))
	assert.Equal(t, e.Occlusion[needle-700], e.Occlusion[needle+700])
	assert.Regexp(t, "share the value of a group", e.Warnings)
}
