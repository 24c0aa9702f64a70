package layers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/layertest"
	"github.com/cgt-go/cgt/layers/ops"
)

func TestReadingABatchWhileALayerIsBuiltIsAMistake(t *testing.T) {
	for name, read := range map[string]func(*layers.Batch){
		"nodes":            func(b *layers.Batch) { b.Nodes.Size() },
		"graphs":           func(b *layers.Batch) { b.Graphs.Size() },
		"a multiple":       func(b *layers.Batch) { b.Edges.Times(2).Size() },
		"most clusters":    func(b *layers.Batch) { b.NodeClusters.Width.Size() },
		"a pooled graph's": func(b *layers.Batch) { b.Coarsened(1).Nodes.Size() },
		"Samples":          func(b *layers.Batch) { b.Samples() },
		"First":            func(b *layers.Batch) { b.First() },
	} {
		_, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
			s.When(func() bool { return b.Nodes.Size() > 0 })
			read(b)
			s.Keep(s.Constant(1), new(ops.Matrix[float64]))
		})
		assert.Regexp(t, `^there is no batch while a layer is built: .* Feed.* at \S+batch_test.go:\d+$`, err, name)
	}
}

func TestFirstCountsTheGraphsOfEarlierParts(t *testing.T) {
	var positions ops.Matrix[float64]
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		pooled := b.Coarsened(0)
		s.Keep(s.Feed(b.Graphs, ops.Fixed(2), func(m ops.Matrix[float64]) {
			for i := range m.Rows {
				m.Row(i)[0], m.Row(i)[1] = float64(b.First()+i), float64(pooled.First()+i)
			}
		}), &positions)
	})
	require.NoError(t, err)
	require.NoError(t, network.Run(stars(t, 200, 200, 200), ops.RunOptions{}))
	assert.Equal(t, []float64{0, 0, 1, 1, 2, 2}, positions.Data)
}

func TestAdjacencyWithLoopsAddsEachNodeToItsNeighbours(t *testing.T) {
	assert.NoError(t, layertest.Check(func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		a := b.AdjacencyWithLoops
		return s.WeightedSpMM(a, s.SpSoftmax(a, s.SDDMM(a, x, x)), x)
	}))
	var got, want ops.Matrix[float64]
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float64, 0), data.Layout{}, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		x := s.Feed(b.Nodes, ops.Fixed(1), func(m ops.Matrix[float64]) {
			for i := range m.Data {
				m.Data[i] = float64(int(1) << i)
			}
		})
		s.Keep(s.SpMM(b.AdjacencyWithLoops, x), &got)
		s.Keep(s.Add(s.SpMM(b.Adjacency, x), x), &want)
	})
	require.NoError(t, err)
	require.NoError(t, network.Run(stars(t, 4, 1, 3), ops.RunOptions{}))
	assert.Equal(t, want, got)
}
