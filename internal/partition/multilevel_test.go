package partition_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/internal/shapes"
	"github.com/cgt-go/cgt/internal/testenv"
)

func requireBalanced(t require.TestingT, part []int32, parts int, tolerance float64) {
	sizes := sizesOf(part, parts)
	if len(sizes) > 0 {
		mean := float64(len(part)) / float64(len(sizes))
		require.GreaterOrEqual(t, float64(slices.Min(sizes)), min(math.Floor(mean), mean*(1-tolerance)-1e-9))
		require.LessOrEqual(t, float64(slices.Max(sizes)), max(math.Ceil(mean), mean*(1+tolerance)+1e-9))
		require.Positive(t, slices.Min(sizes))
	}
}

func TestMultilevelBalancesAnyGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		adj := anyGraph(t, 3000)
		parts, seed := rapid.IntRange(1, adj.Nodes()+2).Draw(t, "parts"), rapid.Uint64().Draw(t, "seed")
		part := partition.Multilevel(adj, parts, seed)
		require.Len(t, part, adj.Nodes())
		requireBalanced(t, part, parts, 0.06)
	})
}

func TestMultilevelBalancesManyParts(t *testing.T) {
	for _, shape := range []func(int) graph.Adjacency{path, shapes.Star, isolated, shapes.Mesh, shapes.PowerLaw} {
		adj := shape(4900)
		for _, parts := range []int{63, 64, 153, 490, 2450, 4899} {
			requireBalanced(t, partition.Multilevel(adj, parts, 0), parts, 0.06)
		}
	}
}

func TestTrivialPartitions(t *testing.T) {
	assert.Equal(t, []int32{0, 1, 2}, partition.Multilevel(path(3), 8, 0))
	assert.Equal(t, []int32{0, 0, 0}, partition.Multilevel(path(3), 0, 0))
	assert.Empty(t, partition.Multilevel(graph.Adjacency{}, 8, 0))
}

func TestMultilevelFindsPlantedParts(t *testing.T) {
	const size = 10
	for _, cliques := range []int{2, 5, 16} {
		chain := canonical(shapes.Build(cliques*size, func(v int) []int {
			earlier := []int{v - 1}
			for u := v - v%size; u < v; u++ {
				earlier = append(earlier, u)
			}
			return earlier
		}))
		assert.Equal(t, cliques-1, partition.EdgeCut(chain, partition.Multilevel(chain, cliques, 0)))
	}
}

func TestMeshCutIsNearMETIS(t *testing.T) {
	const metis = 3792 // recursive METIS 5 on the same grid
	adj := canonical(shapes.Mesh(10_000))
	assert.InEpsilon(t, metis, partition.EdgeCut(adj, partition.Multilevel(adj, 10_000/32, 0)), 0.05)
}

func TestMultilevelDependsOnItsArgumentsAlone(t *testing.T) {
	graphs := []graph.Adjacency{shapes.Mesh(900), shapes.PowerLaw(300), shapes.Star(200), path(100)}
	for _, parts := range []int{8, 70} {
		var want [][]int32
		for _, adj := range graphs {
			want = append(want, partition.Multilevel(adj, parts, 7))
		}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				for i, adj := range slices.Backward(graphs) {
					assert.Equal(t, want[i], partition.Multilevel(adj, parts, 7))
				}
			})
		}
		group.Wait()
		assert.NotEqual(t, want[0], partition.Multilevel(graphs[0], parts, 8))
	}
}

func TestRandomIsBalanced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes, parts := rapid.IntRange(0, 200).Draw(t, "nodes"), rapid.IntRange(1, 40).Draw(t, "parts")
		part := partition.Random(nodes, parts, 1)
		require.Len(t, part, nodes)
		requireBalanced(t, part, parts, 0)
		require.Equal(t, part, partition.Random(nodes, parts, 1))
	})
	assert.NotEqual(t, partition.Random(50, 4, 1), partition.Random(50, 4, 2))
}

func TestEdgeCut(t *testing.T) {
	assert.Equal(t, 3, partition.EdgeCut(path(6), []int32{0, 0, 1, 0, 2, 2}))
}

func prepareDataset(t testing.TB, name string, settings data.Settings) []*data.Structure {
	set, err := datasets.Load(t.Context(), testenv.Data(t, "tu", name+".zip"), data.Options{})
	require.NoError(t, err)
	require.NotEmpty(t, set.Graphs)
	schema, prepared := data.NewSchema(set.Graphs, settings), make([]*data.Structure, len(set.Graphs))
	for i, g := range set.Graphs {
		prepared[i], err = data.Prepare(g, schema, settings)
		require.NoError(t, err)
	}
	return prepared
}

func TestDatasetCutsAreNearMETIS(t *testing.T) {
	if testing.Short() {
		t.Skip("reads whole datasets")
	}
	for _, set := range []struct {
		name  string
		parts int
		metis float64 // the mean cut of recursive METIS 5
	}{{"MUTAG", 8, 10.24}, {"PROTEINS", 16, 38.28}, {"IMDB-BINARY", 8, 76.93}, {"IMDB-MULTI", 20, 64.16}, {"DD", 16, 115.26}} {
		t.Run(set.name, func(t *testing.T) {
			graphs := prepareDataset(t, set.name, data.Settings{Clusters: set.parts})
			var cut, largest float64
			for _, g := range graphs {
				adj, part := g.Adjacency, g.Clustering.Parts
				requireBalanced(t, part, set.parts, 0.06)
				cut += float64(partition.EdgeCut(adj, part))
				largest += float64(slices.Max(sizesOf(part, set.parts))) / math.Ceil(float64(adj.Nodes())/float64(set.parts))
			}
			cut, largest = cut/float64(len(graphs)), largest/float64(len(graphs))
			t.Logf("mean cut %.2f, largest part %.3f of ⌈n/m⌉", cut, largest)
			assert.Less(t, cut, 1.05*set.metis)
			assert.Less(t, largest, 1.06)
		})
	}
}
