package smiles_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
)

// modelInput is all that a model sees of a molecule.
type modelInput struct {
	adjacency    graph.Adjacency
	clustering   *data.Clustering
	nodes, edges data.Rows
	eigenvectors []float64
}

func inputsOf(t *testing.T, spellings []string, settings data.Settings) (inputs []modelInput) {
	var featuriser *data.Featuriser
	for _, text := range spellings {
		g, err := smiles.Parse(text)
		require.NoError(t, err, text)
		schema := data.NewSchema([]*graph.Graph{g}, settings)
		prepared, err := data.Prepare(g, schema, settings)
		require.NoError(t, err, text)
		if featuriser == nil {
			featuriser = data.FitFeaturiser([]*data.Structure{prepared}, schema, settings)
		}
		sample := featuriser.Encode(prepared, settings)
		inputs = append(inputs, modelInput{sample.Adjacency, sample.Clustering, sample.Features, sample.EdgeFeatures, sample.Eigenvectors})
	}
	return inputs
}

func TestEverySpellingGivesOneModelInput(t *testing.T) {
	molecules := smiles.References(t)
	for _, edgeFeatures := range []bool{true, false} {
		settings := data.Settings{Features: "scaled", EdgeFeatures: edgeFeatures, RWSE: 8, LapPE: 4, Clusters: 8, ClusterRWSE: 4}
		for _, m := range molecules {
			inputs := inputsOf(t, m.Spellings, settings)
			for i, input := range inputs {
				assert.True(t, reflect.DeepEqual(inputs[0], input), "%s: %s and %s", m.Name, m.Spellings[0], m.Spellings[i])
			}
		}
	}
}
