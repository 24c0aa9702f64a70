package layers_test

import (
	"fmt"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// exposedMaps runs the attention on the golden inputs, and returns what it exposes.
func exposedMaps(t *testing.T, file attentionFile, kernel string, settings layers.N2CSettings, explain bool) (map[string]*mat.Dense, *data.Sample) {
	sample, layout := golden.Read[[]golden.Graph](t, "graphs")[0].Sample(t, "normalized")
	parameters, kept := layers.NewParameters(ops.Float64, 0), map[string]*ops.Matrix[float64]{}
	network, err := layers.NewNetwork(parameters, layout, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		if explain {
			b.Explain(s.Constant(1))
		}
		input := func(name string, rows *ops.Dim) *layers.Node {
			return s.Feed(rows, ops.Fixed(len(file.Inputs[name][0])), func(m ops.Matrix[float64]) { copy(m.Data, inOrder(file.Inputs, name, sample.Order)) })
		}
		combination, settings := kernels[kernel](s), settings
		if settings.Form == "literal" {
			combination, settings.Form = opaque{combination}, "auto"
		}
		s.Keep(layers.NewN2CAttention(s, combination, settings).Forward(b, layers.N2CInputs{
			ClusterQuery: input("Q", b.Clusters), ClusterKey: input("K", b.Clusters), NodeQuery: input("q", b.Clusters),
			NodeKey: input("k", b.Nodes), Value: input("v", b.Nodes),
		}), new(ops.Matrix[float64]))
		for _, e := range s.Exposed() {
			kept[path.Base(e.Name)] = new(ops.Matrix[float64])
			s.Keep(e.Node, kept[path.Base(e.Name)])
		}
	})
	require.NoError(t, err)
	for _, p := range parameters.All() {
		p.Value.Set(file.Inputs[p.Name].Flat())
	}
	require.NoError(t, network.Run([]*data.Sample{sample}, ops.RunOptions{}))
	maps := map[string]*mat.Dense{}
	for name, m := range kept {
		maps[name] = mat.NewDense(m.Rows, m.Cols, m.Data)
	}
	return maps, sample
}

func TestAttentionMapGivesTheReferenceOutput(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	for _, c := range file.Cases {
		for _, form := range []string{"direct", "message", "literal"} {
			t.Run(fmt.Sprint(c.Kernel, "/", c.FeatureMap, "/", c.ClusterKernel, "/", form), func(t *testing.T) {
				maps, sample := exposedMaps(t, file, c.Kernel, layers.N2CSettings{FeatureMap: c.FeatureMap, ClusterKernel: c.ClusterKernel, Form: form}, true)
				weights := maps[layers.AttentionMap]
				nodes, clusters := weights.Dims()
				var output mat.Dense
				output.Mul(weights.T(), mat.NewDense(nodes, len(file.Inputs["v"][0]), inOrder(file.Inputs, "v", sample.Order)))
				golden.Near(t, c.Output.Flat(), output.RawMatrix().Data, 1e-9, "output")
				for i := range clusters {
					if sum := mat.Sum(weights.ColView(i)); sum != 0 || c.FeatureMap != "relu" { // ReLU may leave no weight at all
						assert.InDelta(t, 1, sum, 1e-4)
					}
				}
				if c.Kernel != "convex" || form == "literal" {
					assert.Len(t, maps, 1)
					return
				}
				var levels mat.Dense
				levels.Add(maps[layers.ClusterLevelMap], maps[layers.NodeLevelMap])
				assert.True(t, mat.EqualApprox(weights, &levels, 1e-12))

				// But for a factor in each column, each level is the map of its kernel alone.
				for kernel, name := range map[string]string{"cluster": layers.ClusterLevelMap, "node": layers.NodeLevelMap} {
					alone, _ := exposedMaps(t, file, kernel, layers.N2CSettings{FeatureMap: c.FeatureMap, ClusterKernel: c.ClusterKernel}, true)
					for i := range clusters {
						var want mat.VecDense
						want.ScaleVec(mat.Sum(maps[name].ColView(i)), alone[layers.AttentionMap].ColView(i))
						assert.True(t, mat.EqualApprox(&want, maps[name].ColView(i), 1e-4), name)
					}
				}
			})
		}
	}
}

func TestNoMapIsBuiltUnlessAskedFor(t *testing.T) {
	maps, _ := exposedMaps(t, golden.Read[attentionFile](t, "attention"), "convex", layers.N2CSettings{}, false)
	assert.Empty(t, maps)
}
