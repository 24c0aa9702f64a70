package experiment_test

import (
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

func TestExplanationSpeaksTheUsersTerms(t *testing.T) {
	e := &experiment.Explanation{Model: "gin", Graph: &graph.Graph{ID: "g", Nodes: 2, NodeIDs: []string{"u", "v"}, NodeFeatures: []graph.Column{
		{Name: "attention", Numbers: []float64{1234567.125, math.NaN()}}, {Name: "role", Categories: []string{"=boss", "clerk"}}, {Numbers: []float64{1, 2}},
	}}}
	e.Outcome = models.Outcome{Target: "risk", Value: 3}
	e.GradientInput, e.Occlusion = []float64{5, 6}, []float64{0.5, -2}
	e.Features = []models.Feature{{Kind: "node", Name: "role", Category: "clerk", Against: "=boss", Occlusion: -1}}

	var csv, json, svg strings.Builder
	require.NoError(t, e.WriteCSV(&csv))
	assert.Equal(t, "node,gradient_x_input,occlusion,node.attention,role,node.2\nu,5,0.5,1234567.125,'=boss,1\nv,6,-2,,clerk,2\n", csv.String())
	require.NoError(t, e.WriteJSON(&json))
	assert.JSONEq(t, `{"graph": "g", "model": "gin", "prediction": {"target": "risk", "value": 3}, "nodes": [
		{"node": "u", "gradient_x_input": 5, "occlusion": 0.5, "attributes": {"attention": 1234567.125, "role": "=boss", "node.2": 1}},
		{"node": "v", "gradient_x_input": 6, "occlusion": -2, "attributes": {"role": "clerk", "node.2": 2}}],
		"features": [{"kind": "node", "name": "role", "category": "clerk", "against": "=boss", "occlusion": -1}]}`, json.String())

	figure, err := e.Figure()
	require.NoError(t, err)
	require.NoError(t, figure.Write(&svg, "svg"))
	for _, text := range []string{e.Summary(), svg.String()} {
		assert.Regexp(t, `(?s)v: role clerk, attention missing.*u: role =boss.*role: clerk, not =boss`, text)
	}
	assert.Contains(t, svg.String(), ">clerk<")
}

var registerEdgeCount = sync.OnceFunc(func() {
	models.Register(models.Definition{Name: "edge-count", Embed: func(s *layers.Scope, b *layers.Batch, _ models.Config) *layers.Node {
		return s.SpMM(b.GraphNodes, s.Counts(b.Adjacency))
	}})
})

func TestRegisteredModelThatReadsNoFeaturesIsExplained(t *testing.T) {
	registerEdgeCount()
	c, err := models.Preset("paper")
	require.NoError(t, err)
	c.Model = "edge-count"
	g := &graph.Graph{Nodes: 4, Edges: []graph.Edge{{0, 1}, {1, 2}}}
	s, err := data.Prepare(g, data.Schema{}, c.Preparation())
	require.NoError(t, err)
	m, err := models.New(models.Blueprint{Config: c, Task: models.Task{Targets: []models.Target{{Name: "y"}}}}, models.Member{
		Featuriser: data.FitFeaturiser([]*data.Structure{s}, data.Schema{}, c.Preparation()),
		Scalings:   []models.Scaling{{Scale: 1}}, Parameters: layers.NewParameters(ops.Float64, 0),
	})
	require.NoError(t, err)
	e, err := experiment.Explain(m, g, "")
	require.NoError(t, err)
	edgeless, err := m.Predict(&graph.Graph{Nodes: 1})
	require.NoError(t, err)
	assert.InEpsilon(t, e.Outcome.Value-edgeless.Outcomes[0].Value, e.Occlusion[1], 1e-9)
	assert.Zero(t, e.Occlusion[3])
	assert.Empty(t, e.Features)
}
