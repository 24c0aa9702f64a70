package layers_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// pygFile is what testdata/pyg/make.py writes.
type pygFile struct {
	Graphs []pygGraph
	Layers map[string]struct {
		Graphs                        int
		Upstream, Output              []float64
		Parameters, Gradients, Losses map[string][]float64
	}
}

type pygGraph struct {
	Nodes    int
	Edges    []graph.Edge
	Features []float64
}

const pygWidth, pygEdgeWidth = 4, 2

func (g pygGraph) sample() *data.Sample {
	features := data.Rows{Offsets: []int32{0}, Values: g.Features}
	for range 2 * len(g.Edges) {
		features.Columns = append(features.Columns, 0, 1)
		features.Offsets = append(features.Offsets, int32(len(features.Columns)))
	}
	return &data.Sample{Structure: &data.Structure{Adjacency: graph.NewAdjacency(g.Nodes, g.Edges)}, EdgeFeatures: features}
}

func TestLayersMatchPyTorchGeometric(t *testing.T) {
	const tolerance = 1e-6
	file := golden.Read[pygFile](t, "../pyg/layers")
	require.ElementsMatch(t, slices.Collect(maps.Keys(zooLayers)), slices.Collect(maps.Keys(file.Layers)))
	for name, want := range file.Layers {
		t.Run(name, func(t *testing.T) {
			var samples []*data.Sample
			for _, g := range file.Graphs[:want.Graphs] {
				samples = append(samples, g.sample())
			}
			parameters := layers.NewParameters(ops.Float64, 0)
			output, losses := ops.Matrix[float64]{}, map[string]*ops.Matrix[float64]{}
			network, err := layers.NewNetwork(parameters, data.Layout{EdgeFeatures: pygEdgeWidth}, layers.Training, func(s *layers.Scope, b *layers.Batch) {
				x := s.Param("x", len(want.Parameters["x"])/pygWidth, pygWidth, layers.Zeros)
				y := zooLayers[name](s, b, s.Reshape(x, b.Nodes, ops.Fixed(pygWidth)))
				s.Keep(y, &output)
				for _, loss := range s.Exposed() {
					losses[loss.Name] = new(ops.Matrix[float64])
					s.Keep(loss.Node, losses[loss.Name])
				}
				rows, cols := s.Shape(y)
				s.Minimise(s.Sum(s.Mul(y, s.Feed(rows, cols, func(m ops.Matrix[float64]) { copy(m.Data, want.Upstream) }))))
			})
			require.NoError(t, err)
			count := 0
			for name, values := range want.Parameters {
				require.NotNil(t, parameters.Find(name), name)
				parameters.Find(name).Value.Set(values)
				count += len(values)
			}
			require.Equal(t, count, parameters.Count())
			require.NoError(t, network.Run(samples, ops.RunOptions{}))

			assert.InDeltaSlice(t, want.Output, output.Data, tolerance, "output")
			assert.Len(t, output.Data, len(want.Output))
			require.Len(t, losses, len(want.Losses))
			for name, values := range want.Losses {
				assert.InDeltaSlice(t, values, losses[name].Data, tolerance, name)
			}
			for name, values := range want.Gradients {
				assert.InDeltaSlice(t, values, parameters.Find(name).Gradient.Values(), tolerance, "gradient of %s", name)
			}
		})
	}
}
