package partition_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/canon"
	"github.com/cgt-go/cgt/data/partition"
	"github.com/cgt-go/cgt/data/smiles"
)

// benchmarkClustering times the ordering, partitioning and growing of the graphs.
func benchmarkClustering(b *testing.B, parts int, graphs ...graph.Adjacency) {
	var ordered []graph.Adjacency
	for _, adj := range graphs {
		ordered = append(ordered, canonical(adj))
	}
	b.ReportAllocs()
	for b.Loop() {
		for i, adj := range ordered {
			canon.Order(graphs[i], nil, nil)
			if _, err := partition.Grow(adj, partition.Multilevel(adj, parts, 0)); err != nil && !errors.Is(err, partition.ErrTooDense) {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkMolecule(b *testing.B) {
	celecoxib, err := smiles.Parse("Cc1ccc(cc1)-c1cc(nn1-c1ccc(cc1)S(N)(=O)=O)C(F)(F)F")
	require.NoError(b, err)
	for _, parts := range []int{8, 32} {
		b.Run(fmt.Sprint("parts=", parts), func(b *testing.B) {
			benchmarkClustering(b, parts, graph.NewAdjacency(celecoxib.Nodes, celecoxib.Edges))
		})
	}
}

func BenchmarkDataset(b *testing.B) {
	for _, name := range []string{"PROTEINS", "DD", "COLLAB"} {
		b.Run(name, func(b *testing.B) { benchmarkClustering(b, 16, loadAdjacencies(b, name)...) })
	}
}

func BenchmarkScale(b *testing.B) {
	for _, shape := range []struct {
		name string
		make func(nodes int) graph.Adjacency
	}{{"mesh", mesh}, {"star", star}, {"power-law", powerLaw}} {
		for nodes := 1000; nodes <= 1_000_000; nodes *= 10 {
			b.Run(fmt.Sprint(shape.name, "/", nodes), func(b *testing.B) { benchmarkClustering(b, nodes/32, shape.make(nodes)) })
		}
	}
}
