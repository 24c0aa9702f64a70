package layers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/layertest"
)

func TestBasicLayersPassTheChecks(t *testing.T) {
	type (
		scope = *layers.Scope
		batch = *layers.Batch
		node  = *layers.Node
	)
	const in = layertest.Width
	builds := map[string]layertest.Build{
		"Linear":    func(s scope, _ batch, x node) node { return layers.NewLinear(s, in, 3).Forward(x) },
		"MLP":       func(s scope, _ batch, x node) node { return layers.NewMLP(s, in, 5, 3, 0.3).Forward(x) },
		"Dropout":   func(s scope, _ batch, x node) node { return layers.Dropout(s, x, 0.5) },
		"LayerNorm": func(s scope, _ batch, x node) node { return layers.NewLayerNorm(s, in).Forward(x) },
		"BatchNorm": func(s scope, _ batch, x node) node { return layers.NewBatchNorm(s, in).Forward(x) },
		"BatchNorm of edges": func(s scope, b batch, _ node) node {
			return layers.NewBatchNorm(s, b.EdgeWidth()).Forward(b.EdgeFeatures())
		},
		"NodeWise": func(s scope, b batch, x node) node { return layers.NewNodeWise(s, in, 3).Forward(b, x) },
		"GCN":      func(s scope, b batch, x node) node { return layers.NewGCN(s, in, 3).Forward(b, x) },
		"GIN":      func(s scope, b batch, x node) node { return layers.NewGIN(s, in, 5, 0).Forward(b, x) },
		"GIN on the input features": func(s scope, b batch, _ node) node {
			return layers.NewGIN(s, in, 5, 0).Forward(b, b.Features())
		},
		"GINE":     func(s scope, b batch, x node) node { return layers.NewGIN(s, in, 5, b.EdgeWidth()).Forward(b, x) },
		"DeepSets": func(s scope, b batch, x node) node { return layers.NewDeepSets(s, in, 0.2).Forward(b.Members, x) },
		"Residual": func(s scope, b batch, x node) node {
			return layers.NewResidual(s, in, 0.2).Forward(x, s.SpMM(b.Adjacency, x))
		},
		"Stack": func(s scope, b batch, x node) node {
			return layers.NewStack(s, b, in, 5, 2, func(s scope, in, out int) layers.Layer { return layers.NewGCN(s, in, out) }).Forward(b, x)
		},
		"Heads": func(s scope, b batch, x node) node {
			return layers.Heads(s, 2, in, func(s scope, slice func(node) node) node { return layers.NewGCN(s, in/2, 3).Forward(b, slice(x)) })
		},
	}
	for _, kind := range []string{"mean", "sum", "mean+sum", "attention"} {
		builds["Readout of nodes by "+kind] = func(s scope, b batch, x node) node {
			return layers.NewReadout(s, kind, in).Forward(b.GraphNodes, x)
		}
		builds["Readout of clusters by "+kind] = func(s scope, b batch, x node) node {
			return layers.NewReadout(s, kind, in).Forward(b.GraphClusters, s.SpMean(b.Members, x))
		}
	}
	for name, build := range builds {
		t.Run(name, func(t *testing.T) { assert.NoError(t, layertest.Check(build)) })
	}
}

func TestEveryAttentionPassesTheChecks(t *testing.T) {
	for name, newKernel := range kernels {
		for _, form := range []string{"auto", "direct", "message", "literal"} {
			for _, maps := range [][3]string{{"elu", "map"}, {"elu", "exp"}, {"relu", "map"}, {"relu", "exp"}, {"softmax", "map", "apart"}} {
				if maps != [3]string{"elu", "map"} && (testing.Short() || form == "auto") {
					continue
				}
				t.Run(fmt.Sprint(name, "/", form, "/", maps[0], "/", maps[1]), func(t *testing.T) {
					assert.NoError(t, layertest.Check(func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
						kernel, settings := newKernel(s), layers.N2CSettings{FeatureMap: maps[0], ClusterKernel: maps[1], Normalise: maps[2], Form: form}
						if form == "literal" {
							kernel, settings.Form = opaque{kernel}, "auto"
						}
						// Values have another width than keys, so that mixing up the two shows.
						project := func(name string, x *layers.Node, width int) *layers.Node {
							return s.MatMul(x, s.Param(name, layertest.Width, width, layers.FanIn(1)))
						}
						pooled := s.SpMean(b.Members, x)
						return layers.NewN2CAttention(s, kernel, settings).Forward(b, layers.N2CInputs{
							ClusterQuery: project("Q", pooled, 4), ClusterKey: project("K", pooled, 4), NodeQuery: project("q", pooled, 4),
							NodeKey: project("k", x, 4), Value: project("v", x, 3),
						})
					}))
				})
			}
		}
	}
}
