package data_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
)

func TestGenerateDependsOnTheSeedAlone(t *testing.T) {
	for _, name := range []string{"", "Communities"} {
		d, err := datasets.Load(t.Context(), name, data.Options{})
		require.NoError(t, err)
		assert.Equal(t, data.Generate(0), d)
	}
	assert.NotEqual(t, data.Generate(0).Graphs[0], data.Generate(1).Graphs[0])
}

func TestGeneratedClassesDifferInStructureNotInSize(t *testing.T) {
	sizes, degrees, sameColour := map[string][]float64{}, map[string][]float64{}, map[string][]float64{}
	for _, g := range data.Generate(1).Graphs {
		require.NoError(t, g.Validate())
		label, colours, same := g.Targets[0], g.NodeFeatures[0].Categories, 0.0
		for _, e := range g.Edges {
			if colours[e[0]] == colours[e[1]] {
				same++
			}
		}
		sizes[label] = append(sizes[label], float64(g.Nodes))
		degrees[label] = append(degrees[label], 2*float64(len(g.Edges))/float64(g.Nodes))
		sameColour[label] = append(sameColour[label], same/float64(len(g.Edges)))
	}
	require.Len(t, sizes, 3)
	for label := range sizes {
		assert.Len(t, sizes[label], 134)
		assert.InDelta(t, 42, stat.Mean(sizes[label], nil), 3, label)
		assert.InDelta(t, 4.7, stat.Mean(degrees[label], nil), 0.15, label)
		assert.Equal(t, label != "mixed", stat.Mean(sameColour[label], nil) > 0.45, label)
	}
}
