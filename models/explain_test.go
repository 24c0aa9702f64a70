package models_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// explainedGraph has numbers that float32 holds exactly, so that a nudge leaves
// its canonical order, and with that its clusters, as they are.
func explainedGraph() *graph.Graph {
	random := rand.New(rand.NewPCG(3, 4))
	g := &graph.Graph{Nodes: 11, NodeFeatures: []graph.Column{{Name: "a"}, {Name: "b"}}}
	for u := range int32(g.Nodes) {
		for i := range g.NodeFeatures {
			g.NodeFeatures[i].Numbers = append(g.NodeFeatures[i].Numbers, float64(float32(random.NormFloat64())))
		}
		for v := range u {
			if random.Float64() < 0.3 {
				g.Edges = append(g.Edges, graph.Edge{v, u})
			}
		}
	}
	return g
}

var (
	twoClassTargets = models.Task{Targets: []models.Target{{Name: "two", Classes: []string{"n", "y"}}, {Name: "Three", Classes: []string{"a", "b", "c"}}}}
	twoQuantities   = models.Task{Targets: []models.Target{{Name: "two"}, {Name: "Three"}}}
)

// untrained returns a model in double precision with random weights and running
// statistics, whose inputs are the graph's numbers as they are.
func untrained(t *testing.T, g *graph.Graph, task models.Task, members int, settings string) *models.Model {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	for setting := range strings.FieldsSeq("features=paper rwse=0 clusters=3 width=8 layers=2 dropout=0.3 " + settings) {
		key, value, _ := strings.Cut(setting, "=")
		require.NoError(t, c.Set(key, value))
	}
	schema := data.NewSchema([]*graph.Graph{g}, c.Settings)
	s, err := data.Prepare(g, schema, c.Preparation())
	require.NoError(t, err)
	var all []models.Member
	for seed := range uint64(members) {
		all = append(all, models.Member{
			Featuriser: data.FitFeaturiser([]*data.Structure{s}, schema, c.Preparation()),
			Scalings:   []models.Scaling{{Mean: 1, Scale: 2}, {Mean: -3, Scale: 5 + float64(seed)}}, Parameters: layers.NewParameters(ops.Float64, seed),
		})
	}
	m, err := models.New(models.Blueprint{Config: c, Schema: schema, Task: task}, all...)
	require.NoError(t, err)
	for _, p := range all[0].Parameters.All() {
		if !p.Learned() {
			floats.AddConst(0.2, p.Value.F64)
		}
	}
	return m
}

// slopes returns the finite differences of one target's output as each node's numbers grow.
func slopes(t *testing.T, m *models.Model, g *graph.Graph, target int) []float64 {
	const step = 1e-8
	output := func(node int, factor float64) float64 {
		nudged := *g
		nudged.NodeFeatures = slices.Clone(g.NodeFeatures)
		for i, c := range g.NodeFeatures {
			nudged.NodeFeatures[i].Numbers = slices.Clone(c.Numbers)
			nudged.NodeFeatures[i].Numbers[node] *= factor
		}
		p, err := m.Predict(&nudged)
		require.NoError(t, err)
		if o := p.Outcomes[target]; o.Label != "" {
			return math.Log(o.Value / (1 - o.Value))
		}
		return p.Outcomes[target].Value
	}
	slopes := make([]float64, g.Nodes)
	for node := range slopes {
		slopes[node] = (output(node, 1+step) - output(node, 1-step)) / (2 * step)
	}
	return slopes
}

func TestGradientInputMatchesFiniteDifferences(t *testing.T) {
	cases := []string{"model=cgt-l blocks=2 heads=2", "model=cgt-l cluster_kernel=exp form=message stem=gcn", "model=gps attention=kernel"}
	for _, d := range models.Definitions() {
		cases = append(cases, "model="+d.Name)
	}
	g := explainedGraph()
	for i, settings := range cases {
		t.Run(settings, func(t *testing.T) {
			// Of a quantity, an ensemble's mean gradient is the gradient of its prediction.
			m, target := untrained(t, g, twoQuantities, 2, settings), i/2%2
			if i%2 == 0 {
				m = untrained(t, g, twoClassTargets, 1, settings)
			}
			e, err := m.Explain(g, []string{"", "three"}[target])
			require.NoError(t, err)
			want := slopes(t, m, g, target)
			require.Greater(t, floats.Norm(want, 2), 1e-4)
			assert.InDeltaSlice(t, want, e.GradientInput, 1e-3*floats.Norm(want, 2)+2e-7)

			if m.Blueprint().Config.Model == "cgt-l" {
				assert.InDeltaSlice(t, e.Attention, floats.AddTo(make([]float64, g.Nodes), e.ClusterLevel, e.NodeLevel), 1e-12)
			}
			if slices.Contains([]string{"cgt-l", "cgt-t", "cgt-cluster", "cgt-node"}, m.Blueprint().Config.Model) {
				assert.InDelta(t, 1, floats.Sum(e.Attention), 1e-5)
			}
		})
	}
}

func TestExplanationFollowsTheUsersNumbering(t *testing.T) {
	g := explainedGraph()
	g.NodeFeatures = append(g.NodeFeatures, graph.Column{Name: "wide", Categories: strings.Split("0 9 18 27 36 45 54 63 72 81 90", " ")})
	m := untrained(t, g, twoClassTargets, 2, "rwse=2 lappe=2")
	e, err := m.Explain(g, "")
	require.NoError(t, err)
	r, err := m.Explain(reversed(g), "")
	require.NoError(t, err)
	for _, values := range [][]float64{r.Occlusion, r.Attention, r.GradientInput, r.ClusterLevel, r.NodeLevel} {
		slices.Reverse(values)
	}
	for _, cluster := range r.Clusters {
		for i := range cluster {
			cluster[i] = int32(g.Nodes-1) - cluster[i]
		}
		slices.Reverse(cluster)
	}
	assert.Equal(t, e, r)
}

func TestAttentionMapsMakeUpTheAttention(t *testing.T) {
	g := explainedGraph()
	m := untrained(t, g, twoQuantities, 2, "blocks=2 heads=2")
	e, err := m.Explain(g, "")
	require.NoError(t, err)
	maps, err := m.AttentionMaps(g)
	require.NoError(t, err)
	require.Len(t, maps, 8)
	mean := make([]float64, g.Nodes)
	for _, a := range maps {
		assert.Equal(t, e.Clusters, a.Clusters)
		for _, weights := range a.Weights {
			assert.InDelta(t, 1, floats.Sum(weights), 1e-4)
			floats.AddScaled(mean, 1/float64(len(maps)*len(a.Weights)), weights)
		}
	}
	assert.InDeltaSlice(t, e.Attention, mean, 1e-12)
	assert.Equal(t, 1, maps[7].Member)
	assert.Regexp(t, "^block2/head2/", maps[7].Layer)

	maps, err = untrained(t, g, twoQuantities, 1, "model=gin").AttentionMaps(g)
	assert.NoError(t, err)
	assert.Empty(t, maps)
}

func TestExplainingLeavesTheModelAlone(t *testing.T) {
	g := explainedGraph()
	m := untrained(t, g, twoQuantities, 1, "")
	before := m.Members()[0].Parameters.Clone()
	var group sync.WaitGroup
	for _, g := range []*graph.Graph{g, g, {Nodes: 1, NodeFeatures: []graph.Column{{Numbers: []float64{1}}, {Numbers: []float64{2}}}}} {
		group.Go(func() {
			e, err := m.Explain(g, "two")
			if assert.NoError(t, err) {
				assert.InDelta(t, 1, floats.Sum(e.Attention), 1e-5)
			}
		})
	}
	group.Wait()
	assert.Equal(t, before.All(), m.Members()[0].Parameters.All())

	_, err := m.Explain(g, "four")
	assert.EqualError(t, err, `the model has no target "four", only ["two" "Three"]`)
	_, err = m.Explain(nil, "")
	assert.Error(t, err)
}
