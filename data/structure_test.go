package data_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/golden"
)

func denseRows(r data.Rows, width int) (m golden.Matrix) {
	for i, end := range r.Offsets[1:] {
		m = append(m, make([]float64, width))
		for e := r.Offsets[i]; e < end; e++ {
			m[i][r.Columns[e]] = r.Values[e]
		}
	}
	return m
}

func TestPreparedGraphsMatchTheReference(t *testing.T) {
	for _, g := range golden.Read[[]golden.Graph](t, "graphs") {
		for kind, want := range map[string]golden.Matrix{"binary": g.Binary, "normalized": g.Normalized} {
			s, _ := g.Sample(t, kind)
			c := s.Clustering
			golden.Near(t, g.RWSE.Rows(s.Order).Flat(), s.Walks, 1e-9, g.Name)
			golden.Near(t, want.Flat(), denseRows(data.Rows{Offsets: c.LinkOffsets, Columns: c.Links, Values: c.Weights}, c.Count()).Flat(), 1e-9, g.Name)
			for j, members := range g.Members {
				var got []int32
				for _, node := range c.Members[c.Offsets[j]:c.Offsets[j+1]] {
					got = append(got, s.Order[node])
				}
				assert.ElementsMatch(t, members, got, g.Name)
			}
		}
	}
}

// encoded fits a featuriser to one graph, and returns another's inputs in the user's order.
func encoded(t *testing.T, features string, training, other *graph.Graph) (golden.Matrix, int) {
	settings := data.Settings{Features: features}
	schema := data.NewSchema([]*graph.Graph{training}, settings)
	fitTo, err := data.Prepare(training, schema, settings)
	require.NoError(t, err)
	s, err := data.Prepare(other, schema, settings)
	require.NoError(t, err)
	featuriser := data.FitFeaturiser([]*data.Structure{fitTo}, schema, settings)
	sample := featuriser.Encode(s, settings)
	rows := denseRows(sample.Features, featuriser.Layout(settings).Features)
	ordered := slices.Clone(rows)
	for i, node := range s.Order {
		ordered[node] = rows[i]
	}
	return ordered, sample.Unseen
}

func TestFeaturesFollowTheTrainingGraphs(t *testing.T) {
	training := &graph.Graph{Nodes: 3, NodeFeatures: []graph.Column{
		{Name: "size", Numbers: []float64{1, 5, math.NaN()}}, {Name: "kind", Categories: []string{"b", "a", "a"}},
	}}
	other := &graph.Graph{Nodes: 2, NodeFeatures: []graph.Column{
		{Name: "Kind", Categories: []string{"b", "new"}}, {Name: "size", Numbers: []float64{7, math.NaN()}},
	}}
	rows, unseen := encoded(t, "scaled", training, other)
	// The size, whether it is missing, a, b, and the spare slot.
	golden.Near(t, []float64{2, 0, 0, 1, 0, 0, 1, 0, 0, 1}, rows.Flat(), 1e-12, "inputs")
	assert.Equal(t, 1, unseen)
}

func TestAnUnseenDegreeFallsIntoTheSpareSlot(t *testing.T) {
	path := &graph.Graph{Nodes: 3, Edges: []graph.Edge{{0, 1}, {1, 2}}}
	star := &graph.Graph{Nodes: 4, Edges: []graph.Edge{{0, 1}, {0, 2}, {0, 3}}}
	rows, unseen := encoded(t, "paper", path, star)
	assert.Equal(t, golden.Matrix{{0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}, rows)
	assert.Equal(t, 1, unseen)
}

func TestColumnsThatDoNotFitTheModelAreNamed(t *testing.T) {
	schema := data.Schema{Nodes: []data.Field{{Name: "size"}}}
	for message, columns := range map[string][]graph.Column{
		`lacks the node feature "size"`:            {{Name: "weight", Numbers: []float64{1}}},
		`"big" is not a number`:                    {{Name: "size", Categories: []string{"big"}}},
		"has 2 node features, but the model takes": {{Numbers: []float64{1}}, {Numbers: []float64{1}}},
	} {
		_, err := data.Prepare(&graph.Graph{Nodes: 1, NodeFeatures: columns}, schema, data.Settings{})
		assert.ErrorContains(t, err, message)
	}
}

func TestANamedColumnNeverStandsInForAnother(t *testing.T) {
	schema := data.Schema{Nodes: []data.Field{{Name: "size"}, {}}}
	columns := []graph.Column{{Name: "weight", Numbers: []float64{1}}, {Numbers: []float64{1}}}
	_, err := data.Prepare(&graph.Graph{Nodes: 1, NodeFeatures: columns}, schema, data.Settings{})
	assert.ErrorContains(t, err, `is "weight", but the model takes "size" there`)
}

func TestAMissingNumberThatTrainingNeverMetIsCounted(t *testing.T) {
	sized := func(sizes ...float64) *graph.Graph {
		return &graph.Graph{Nodes: len(sizes), NodeFeatures: []graph.Column{{Name: "size", Numbers: sizes}}}
	}
	rows, unseen := encoded(t, "scaled", sized(1, 5), sized(math.NaN(), 7))
	assert.InDeltaSlice(t, []float64{0, 2}, rows.Flat(), 1e-12)
	assert.Equal(t, 1, unseen)
}
