package train

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/models"
)

func renumbered(g *graph.Graph, random *rand.Rand) *graph.Graph {
	to, r := random.Perm(g.Nodes), &graph.Graph{Nodes: g.Nodes, Targets: g.Targets}
	for _, e := range g.Edges {
		r.Edges = append(r.Edges, graph.Edge{int32(to[e[0]]), int32(to[e[1]])})
	}
	for _, c := range g.NodeFeatures {
		moved := graph.Column{Name: c.Name, Numbers: slices.Clone(c.Numbers), Categories: slices.Clone(c.Categories)}
		for i, x := range c.Numbers {
			moved.Numbers[to[i]] = x
		}
		for i, category := range c.Categories {
			moved.Categories[to[i]] = category
		}
		r.NodeFeatures = append(r.NodeFeatures, moved)
	}
	return r
}

func TestLogitsDependOnNeitherNumberingNorBatch(t *testing.T) {
	if testing.Short() {
		t.Skip("trains on two whole datasets")
	}
	for _, name := range []string{"PROTEINS", "IMDB-BINARY"} {
		dataset, err := datasets.Load(t.Context(), testenv.Data(t, "tu", name+".zip"), data.Options{})
		require.NoError(t, err)
		c, err := models.Preset(name)
		require.NoError(t, err)
		c.Epochs = 5
		d, err := Prepare(t.Context(), dataset, c, 0)
		require.NoError(t, err)
		trainer, err := New(d, d.Folds[0], 0)
		require.NoError(t, err)
		require.NoError(t, trainer.Run(t.Context()))

		random, changed, p := rand.New(rand.NewPCG(1, 2)), 0, trainer.validation
		for i, g := range dataset.Graphs {
			require.NoError(t, trainer.evaluate(t.Context(), p, []int{i, (i + 1) % len(d.Examples), i / 2}))
			want := slices.Clone(p.outputs.Row(0))
			s, err := data.Prepare(renumbered(g, random), d.Blueprint.Schema, c.Settings)
			require.NoError(t, err)
			trainer.inputs.samples[i] = trainer.inputs.featuriser.Encode(s, c.Settings)
			require.NoError(t, trainer.evaluate(t.Context(), p, []int{i}))
			if floats.Distance(want, p.outputs.Row(0), 1) >= 1e-4 {
				changed++
			}
		}
		assert.Zero(t, changed, name)
	}
}
