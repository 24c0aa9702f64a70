package partition_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/internal/shapes"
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

func TestGrowMatchesTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		adj := anyGraph(t, 40)
		number := rapid.OneOf(rapid.Int32Range(0, 6), rapid.Int32Min(0))
		part := rapid.SliceOfN(number, adj.Nodes(), adj.Nodes()).Draw(t, "part")
		c, err := partition.Grow(adj, part)
		require.NoError(t, err)

		used := slices.Compact(slices.Sorted(slices.Values(part)))
		require.Equal(t, len(used), c.Count())
		for j, p := range used {
			var members []int32
			for v := range adj.Nodes() {
				if part[v] == p || slices.ContainsFunc(adj.Of(v), func(u int32) bool { return part[u] == p }) {
					members = append(members, int32(v))
				}
			}
			require.Equal(t, members, c.Of(j))
		}
		for j := range used {
			var links, shared []int32
			for i := range used {
				both := slices.DeleteFunc(slices.Clone(c.Of(j)), func(v int32) bool { return !slices.Contains(c.Of(i), v) })
				if len(both) > 0 {
					links, shared = append(links, int32(i)), append(shared, int32(len(both)))
				}
			}
			require.Equal(t, links, c.Links[c.LinkOffsets[j]:c.LinkOffsets[j+1]])
			require.Equal(t, shared, c.Shared[c.LinkOffsets[j]:c.LinkOffsets[j+1]])
		}
	})
}

func TestGrowLinksAThousandClustersThroughAHub(t *testing.T) {
	c, err := partition.Grow(shapes.Star(5000), partition.Random(5000, 1000, 0))
	require.NoError(t, err)
	assert.Equal(t, 1000*1000, len(c.Links))
}

func TestGrowRefusesTooMuchOverlap(t *testing.T) {
	// Hub h is joined to the leaves that the rule gives it.
	hubs := func(count, leaves int, serves func(hub, leaf int) bool) graph.Adjacency {
		return shapes.Build(count+leaves, func(v int) (earlier []int) {
			for hub := range count {
				if v >= count && serves(hub, v) {
					earlier = append(earlier, hub)
				}
			}
			return earlier
		})
	}
	for cause, adj := range map[string]graph.Adjacency{
		"one node is in 5000 of 5000 clusters": shapes.Star(5000),
		"clusters have more than":              hubs(2, 6000, func(hub, leaf int) bool { return leaf%2 == hub }),
		"nodes in all":                         hubs(280, 4000, func(int, int) bool { return true }),
	} {
		_, err := partition.Grow(adj, partition.Random(adj.Nodes(), adj.Nodes(), 0))
		require.ErrorIs(t, err, partition.ErrTooDense)
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, "fewer clusters help")

		_, err = partition.Grow(adj, partition.Random(adj.Nodes(), 16, 0))
		assert.NoError(t, err)
	}
}

func TestGrowRefusesABadPartition(t *testing.T) {
	_, err := partition.Grow(path(3), []int32{0, 1})
	assert.ErrorContains(t, err, "2 entries for 3 nodes")
	_, err = partition.Grow(path(3), []int32{0, -1, 1})
	assert.ErrorContains(t, err, "node 1 is in part -1")
}
