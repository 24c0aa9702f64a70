package partition_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/partition"
	"github.com/cgt-go/cgt/internal/testenv"
)

// dense spreads one value per link over a clusters × clusters matrix.
func dense[T any](c partition.Clusters, values []T) [][]T {
	rows := make([][]T, c.Count())
	for j := range rows {
		rows[j] = make([]T, c.Count())
		for i := c.LinkOffsets[j]; i < c.LinkOffsets[j+1]; i++ {
			rows[j][c.Links[i]] = values[i]
		}
	}
	return rows
}

func TestGrowMatchesGoldenValues(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "testdata", "golden", "graphs.json"))
	require.NoError(t, err)
	var golden []struct {
		Name               string
		Edges              []graph.Edge
		Parts              []int32
		Members            [][]int32
		Binary, Normalized [][]float64
	}
	require.NoError(t, json.Unmarshal(text, &golden))
	require.NotEmpty(t, golden)
	for _, want := range golden {
		t.Run(want.Name, func(t *testing.T) {
			c, err := partition.Grow(graph.NewAdjacency(len(want.Parts), want.Edges), want.Parts)
			require.NoError(t, err)
			require.Equal(t, len(want.Members), c.Count())
			assert.Equal(t, want.Binary, dense(c, c.Binary()))
			for j, row := range dense(c, c.Normalized()) {
				assert.Equal(t, want.Members[j], c.Of(j))
				assert.InDeltaSlice(t, want.Normalized[j], row, 1e-14)
			}
		})
	}
}
