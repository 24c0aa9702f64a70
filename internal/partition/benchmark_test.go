package partition_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/internal/shapes"
)

// These benchmarks time all of data.Prepare: the canonical order, the
// random-walk encoding, the partition and the growth of the clusters.

func BenchmarkMolecule(b *testing.B) {
	const celecoxib = "Cc1ccc(cc1)-c1cc(nn1-c1ccc(cc1)S(N)(=O)=O)C(F)(F)F"
	settings := data.Settings{RWSE: 8, Clusters: 8, EdgeFeatures: true}
	g, err := smiles.Parse(celecoxib)
	require.NoError(b, err)
	schema := data.NewSchema([]*graph.Graph{g}, settings)
	b.ReportAllocs()
	for b.Loop() {
		if g, err = smiles.Parse(celecoxib); err == nil {
			_, err = data.Prepare(g, schema, settings)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkDataset includes reading the zip.
func BenchmarkDataset(b *testing.B) {
	for _, name := range []string{"PROTEINS", "DD", "COLLAB"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				prepareDataset(b, name, data.Settings{RWSE: 8, Clusters: 16})
			}
		})
	}
}

func BenchmarkScale(b *testing.B) {
	for _, shape := range []struct {
		name string
		make func(nodes int) graph.Adjacency
	}{{"mesh", shapes.Mesh}, {"shuffled-mesh", shuffledMesh}, {"star", shapes.Star}, {"power-law", shapes.PowerLaw}} {
		for _, settings := range []data.Settings{{RWSE: 8, Clusters: 16}, {RWSE: 8, NodesPerCluster: 32}} {
			for nodes := 1000; nodes <= 1_000_000; nodes *= 10 {
				name := fmt.Sprintf("%s/clusters=%d,nodes_per_cluster=%d/%d", shape.name, settings.Clusters, settings.NodesPerCluster, nodes)
				b.Run(name, func(b *testing.B) { benchmarkPrepare(b, shapes.GraphOf(shape.make(nodes)), settings) })
			}
		}
	}
}

// benchmarkPrepare times a refusal too, and marks it.
func benchmarkPrepare(b *testing.B, g *graph.Graph, settings data.Settings) {
	b.ReportAllocs()
	var err error
	for b.Loop() {
		_, err = data.Prepare(g, data.Schema{}, settings)
	}
	if errors.Is(err, partition.ErrTooDense) {
		b.ReportMetric(1, "refused")
	} else {
		require.NoError(b, err)
	}
}
