package canon_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/internal/testenv"
)

func TestHardMoleculesHaveOneCanonicalForm(t *testing.T) {
	for name, text := range map[string]string{
		"rings of three sizes":      "C1CC1.C1CC1.C1CCCCC1.C1CCCC1",
		"decalin and bicyclopentyl": "C1CCC2CCCCC2C1.C1CCC(C1)C1CCCC1",
		"cubane and cuneane":        "C12C3C4C1C5C2C3C45.C12C3C1C1C4C2C3C14",
		"prismane and benzvalene":   "C12C3C1C1C2C31.C1=CC2C3C1C23",
		"adamantane":                "C1C2CC3CC1CC(C2)C3",
		"coronene":                  "c1cc2ccc3ccc4ccc5ccc6ccc1c7c2c3c4c5c67",
		"unequal spiro rings":       "C1CC12CCC1(CC2)CCCCC1",
	} {
		g, err := smiles.Parse(text)
		require.NoError(t, err, name)
		assert.True(t, colour(g).stable(50, newRandom()), name)
	}
}

// shuffled returns g with its nodes numbered at random.
func shuffled(g *graph.Graph, random *rand.Rand) *graph.Graph {
	number := random.Perm(g.Nodes)
	s := &graph.Graph{Nodes: g.Nodes, EdgeFeatures: g.EdgeFeatures}
	for _, e := range g.Edges {
		s.Edges = append(s.Edges, graph.Edge{int32(number[e[0]]), int32(number[e[1]])})
	}
	for _, c := range g.NodeFeatures {
		s.NodeFeatures = append(s.NodeFeatures, graph.Column{Name: c.Name, Numbers: moved(c.Numbers, number), Categories: moved(c.Categories, number)})
	}
	return s
}

func moved[T string | float64](values []T, to []int) []T {
	out := slices.Clone(values)
	for i, value := range values {
		out[to[i]] = value
	}
	return out
}

type ordered struct {
	graph.Adjacency
	nodes, edges data.Rows
}

// prepare returns the graph and its features in the order that a model gets them.
func prepare(t *testing.T, g *graph.Graph) ordered {
	settings := data.Settings{Features: "paper", EdgeFeatures: true}
	schema := data.NewSchema([]*graph.Graph{g}, settings)
	s, err := data.Prepare(g, schema, settings)
	require.NoError(t, err)
	sample := data.FitFeaturiser([]*data.Structure{s}, schema, settings).Encode(s, settings)
	return ordered{sample.Adjacency, sample.Features, sample.EdgeFeatures}
}

func TestDatasetsHaveOneCanonicalForm(t *testing.T) {
	if testing.Short() {
		t.Skip("reads whole datasets")
	}
	for _, name := range []string{"MUTAG", "PROTEINS", "IMDB-BINARY"} {
		t.Run(name, func(t *testing.T) {
			set, err := datasets.Load(t.Context(), testenv.Data(t, "tu", name+".zip"), data.Options{})
			require.NoError(t, err)
			require.NotEmpty(t, set.Graphs)
			random := newRandom()
			for i, g := range set.Graphs {
				want := prepare(t, g)
				for range 3 {
					assert.Equal(t, want, prepare(t, shuffled(g, random)), "graph %d", i)
				}
				assert.True(t, colour(&graph.Graph{Nodes: g.Nodes, Edges: g.Edges}).stable(3, random), "graph %d without features", i)
			}
		})
	}
}
