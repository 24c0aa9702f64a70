package layers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/layertest"
	"github.com/cgt-go/cgt/layers/ops"
)

const zooOut, zooHeads = 6, 2

// zooLayers are the layers that PyTorch Geometric also has, for an input of any even width.
var zooLayers = map[string]layertest.Build{
	"GCN":      nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return layers.NewGCN(s, in, zooOut) }),
	"GIN":      nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return layers.NewGIN(s, in, zooOut, 0) }),
	"GINE":     nodeLayer(func(s *layers.Scope, in, edges int) layers.Layer { return layers.NewGIN(s, in, zooOut, edges) }),
	"GAT":      nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return layers.NewGAT(s, in, zooOut, 0, zooHeads) }),
	"GatedGCN": nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return layers.NewGatedGCN(s, in, zooOut, 0) }),
	"GAT with edge features": nodeLayer(func(s *layers.Scope, in, edges int) layers.Layer {
		return layers.NewGAT(s, in, zooOut, edges, zooHeads)
	}),
	"GatedGCN with edge features": nodeLayer(func(s *layers.Scope, in, edges int) layers.Layer {
		return layers.NewGatedGCN(s, in, zooOut, edges)
	}),
	"softmax attention":    nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return globalAttention(s, in, false) }),
	"kernelized attention": nodeLayer(func(s *layers.Scope, in, _ int) layers.Layer { return globalAttention(s, in, true) }),
	"GPS": nodeLayer(func(s *layers.Scope, in, edges int) layers.Layer {
		return layers.NewGPS(s, in, layers.NewGIN(s.Sub("local"), in, in, edges), globalAttention(s, in, false), 0)
	}),
	"transformer": func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return layers.NewResidual(s, s.Width(x), 0).Forward(x, globalAttention(s, s.Width(x), false).Forward(b, x))
	},
	"DeepSets": func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return layers.NewDeepSets(s, s.Width(x), 0).Forward(b.GraphNodes, x)
	},
	"mean readout":      readout("mean"),
	"sum readout":       readout("sum"),
	"mean+sum readout":  readout("mean+sum"),
	"attention readout": readout("attention"),
	"DiffPool":          hierarchy(layers.DiffPool, layers.NewSAGE, 4, 3),
	"MinCutPool":        hierarchy(layers.MinCutPool, layers.NewGraphConv, 4, 3),
}

func nodeLayer(newLayer func(s *layers.Scope, in, edgeFeatures int) layers.Layer) layertest.Build {
	return func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return newLayer(s, s.Width(x), b.EdgeWidth()).Forward(b, x)
	}
}

func globalAttention(s *layers.Scope, width int, kernelized bool) layers.Layer {
	return layers.NewGlobalAttention(s.Sub("attention"), width, zooHeads, kernelized)
}

func readout(kind string) layertest.Build {
	return func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return layers.NewReadout(s, kind, s.Width(x)).Forward(b.GraphNodes, x)
	}
}

type pooling func(s *layers.Scope, level *layers.Level, x, scores *layers.Node) (*layers.Node, *layers.Level)

// hierarchy returns the last level's rows of each graph side by side.
func hierarchy(pool pooling, convolution func(s *layers.Scope, in, out int) *layers.GraphConv, clusters ...int) layertest.Build {
	return func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		level, width := layers.NodeLevel(s, b), s.Width(x)
		for i, k := range clusters {
			s := s.Numbered("level", i)
			x, level = pool(s, level, x, convolution(s.Sub("assign"), width, k).Forward(level, x))
			x = convolution(s.Sub("convolution"), width, width).Forward(level, x)
		}
		return s.Reshape(x, b.Graphs, ops.Fixed(clusters[len(clusters)-1]*width))
	}
}

func TestZooLayersPassTheChecks(t *testing.T) {
	for _, builds := range []map[string]layertest.Build{zooLayers, {
		"DiffPool to one cluster":   hierarchy(layers.DiffPool, layers.NewSAGE, 1, 1),
		"MinCutPool to one cluster": hierarchy(layers.MinCutPool, layers.NewGraphConv, 1, 1),
		"Hadamard attention": func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
			return layers.NewSelfAttention(s, s.Width(x), zooHeads).Softmax(b.ClusterPairs, s.SpMean(b.Members, x), b.PairWeights())
		},
		"Coarsened": func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
			for i := range 2 {
				pooled := b.Coarsened(i)
				x = layers.NewGCN(s.Numbered("level", i), s.Width(x), 3).Forward(pooled.Batch, s.SpMean(pooled.Parts, x))
			}
			return s.SpMM(b.Coarsened(1).GraphNodes, x)
		},
	}} {
		for name, build := range builds {
			t.Run(name, func(t *testing.T) { assert.NoError(t, layertest.Check(build)) })
		}
	}
}

func TestPairWeightsAreTheClusterAdjacency(t *testing.T) {
	var samples []*data.Sample
	var want []float64
	for _, g := range golden.Read[[]golden.Graph](t, "graphs") {
		sample, _ := g.Sample(t, "normalized")
		samples, want = append(samples, sample), append(want, g.Normalized.Flat()...)
	}
	var got ops.Matrix[float64]
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float64, 0), data.Layout{}, layers.Evaluation,
		func(s *layers.Scope, b *layers.Batch) { s.Keep(b.PairWeights(), &got) })
	require.NoError(t, err)
	require.NoError(t, network.Run(samples, ops.RunOptions{}))
	golden.Near(t, want, got.Data, 1e-9, "Aᴾ")
}
