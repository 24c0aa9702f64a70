package layers_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/internal/shapes"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

type attentionFile struct {
	Inputs   map[string]golden.Matrix
	Upstream golden.Matrix
	Cases    []struct {
		Kernel        string
		FeatureMap    string `json:"feature_map"`
		ClusterKernel string `json:"cluster_kernel"`
		Output        golden.Matrix
		Gradients     map[string]golden.Matrix
	}
}

var kernels = map[string]func(*layers.Scope) layers.Kernel{
	"product": layers.ProductKernel, "convex": layers.ConvexKernel, "cluster": layers.ClusterKernel, "node": layers.NodeKernel,
	"constant": layers.ConstantKernel,
}

// opaque hides a kernel's terms, so that it runs as a user's own would.
type opaque struct{ layers.Kernel }

// attend runs the attention on the first golden graph. The form "literal" is
// that of a kernel without terms.
func attend(t *testing.T, file attentionFile, precision ops.Precision, kernel string, settings layers.N2CSettings) ([]float64, *layers.Parameters, []int32) {
	return attendWithout(t, layers.Knockout{}, file, precision, kernel, settings)
}

func attendWithout(t *testing.T, knockout layers.Knockout, file attentionFile, precision ops.Precision, kernel string, settings layers.N2CSettings) ([]float64, *layers.Parameters, []int32) {
	sample, layout := golden.Read[[]golden.Graph](t, "graphs")[0].Sample(t, "normalized")
	parameters := layers.NewParameters(precision, 0)
	var output ops.Matrix[float64]
	network, err := layers.NewNetwork(parameters, layout, layers.Training, func(s *layers.Scope, b *layers.Batch) {
		input := func(name string, rows *ops.Dim) *layers.Node {
			m := file.Inputs[name]
			return s.Reshape(s.Param(name, len(m), len(m[0]), layers.Zeros), rows, ops.Fixed(len(m[0])))
		}
		s.KnockOut(knockout)
		combination, settings := kernels[kernel](s), settings
		if settings.Form == "literal" {
			combination, settings.Form = opaque{combination}, "auto"
		}
		y := layers.NewN2CAttention(s, combination, settings).Forward(b, layers.N2CInputs{
			ClusterQuery: input("Q", b.Clusters), ClusterKey: input("K", b.Clusters), NodeQuery: input("q", b.Clusters),
			NodeKey: input("k", b.Nodes), Value: input("v", b.Nodes),
		})
		s.Keep(y, &output)
		rows, cols := s.Shape(y)
		s.Minimise(s.Sum(s.Mul(y, s.Feed(rows, cols, func(m ops.Matrix[float64]) { copy(m.Data, file.Upstream.Flat()) }))))
	})
	require.NoError(t, err)
	for _, p := range parameters.All() {
		p.Value.Set(inOrder(file.Inputs, p.Name, sample.Order))
	}
	require.NoError(t, network.Run([]*data.Sample{sample}, ops.RunOptions{}))
	return output.Data, parameters, sample.Order
}

// inOrder returns a named matrix, with its rows in canonical order if they are nodes.
func inOrder(matrices map[string]golden.Matrix, name string, order []int32) []float64 {
	if name == "k" || name == "v" {
		return matrices[name].Rows(order).Flat()
	}
	return matrices[name].Flat()
}

func TestAttentionMatchesTheDoubleSum(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	require.Len(t, file.Cases, 8)
	for _, c := range file.Cases {
		for _, form := range []string{"direct", "message", "literal"} {
			for precision, tolerance := range golden.Tolerances {
				t.Run(fmt.Sprint(c.Kernel, "/", c.FeatureMap, "/", c.ClusterKernel, "/", form, "/", tolerance), func(t *testing.T) {
					output, parameters, order := attend(t, file, precision, c.Kernel,
						layers.N2CSettings{FeatureMap: c.FeatureMap, ClusterKernel: c.ClusterKernel, Form: form})
					golden.Near(t, c.Output.Flat(), output, tolerance, "output")
					for _, p := range parameters.All() {
						golden.Near(t, inOrder(c.Gradients, p.Name, order), p.Gradient.Values(), tolerance, "gradient of "+p.Name)
					}
				})
			}
		}
	}
}

func TestLevelsNormalisedApartAreMixedByAlpha(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	logits := file.Inputs["alpha_logits"].Flat()
	alpha := 1 / (1 + math.Exp(logits[1]-logits[0]))
	for _, form := range []string{"direct", "message"} {
		for _, clusterKernel := range []string{"map", "exp"} {
			settings := layers.N2CSettings{Form: form, ClusterKernel: clusterKernel}
			want, _, _ := attend(t, file, ops.Float64, "cluster", settings)
			node, _, _ := attend(t, file, ops.Float64, "node", settings)
			for i := range want {
				want[i] = alpha*want[i] + (1-alpha)*node[i]
			}
			settings.Normalise = "apart"
			got, _, _ := attend(t, file, ops.Float64, "convex", settings)
			golden.Near(t, want, got, 1e-9, form+" "+clusterKernel)
		}
	}
}

// The ReLU of a softmax taken beforehand is that softmax.
func TestTheSoftmaxMapIsOverTheFeatures(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	got, _, _ := attend(t, file, ops.Float64, "product", layers.N2CSettings{FeatureMap: "softmax"})
	for _, name := range []string{"Q", "K", "q", "k"} {
		for _, row := range file.Inputs[name] {
			total := floats.LogSumExp(row)
			for i := range row {
				row[i] = math.Exp(row[i] - total)
			}
		}
	}
	want, _, _ := attend(t, file, ops.Float64, "product", layers.N2CSettings{FeatureMap: "relu"})
	golden.Near(t, want, got, 1e-9, "output")
}

func TestAKnockedOutLevelLeavesTheOther(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	for left, knockout := range map[string]layers.Knockout{"node": {Cluster: true}, "cluster": {Node: true}, "constant": {Cluster: true, Node: true}} {
		for _, form := range []string{"direct", "message", "literal"} {
			want, _, _ := attend(t, file, ops.Float64, left, layers.N2CSettings{})
			got, _, _ := attendWithout(t, knockout, file, ops.Float64, "product", layers.N2CSettings{Form: form})
			golden.Near(t, want, got, 1e-5, left+" "+form)
		}
	}
}

func TestExponentialKernelDoesNotOverflow(t *testing.T) {
	file := golden.Read[attentionFile](t, "attention")
	for _, name := range []string{"Q", "K"} {
		for _, row := range file.Inputs[name] {
			for i := range row {
				row[i] *= 40 // exponents in the thousands
			}
		}
	}
	for _, kernel := range []string{"product", "convex", "cluster"} {
		want, _, _ := attend(t, file, ops.Float64, kernel, layers.N2CSettings{ClusterKernel: "exp", Form: "message"})
		for _, form := range []string{"direct", "message"} {
			got, parameters, _ := attend(t, file, ops.Float32, kernel, layers.N2CSettings{ClusterKernel: "exp", Form: form})
			golden.Near(t, want, got, 1e-3, kernel+" "+form)
			for _, p := range parameters.All() {
				for _, g := range p.Gradient.Values() {
					assert.Less(t, math.Abs(g), 1e6, "gradient of %s, %s %s", p.Name, kernel, form)
				}
			}
		}
	}
}

// With 3,000 clusters, the direct form's matrices would take 70 MB each.
func TestAutoKeepsManyClustersLinear(t *testing.T) {
	settings := data.Settings{Features: "paper", NodesPerCluster: 2}
	structure, err := data.Prepare(shapes.GraphOf(shapes.Mesh(6000)), data.Schema{}, settings)
	require.NoError(t, err)
	featuriser := data.FitFeaturiser([]*data.Structure{structure}, data.Schema{}, settings)
	var output ops.Matrix[float64]
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), featuriser.Layout(settings), layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		nodes, clusters := s.Fill(b.Nodes, ops.Fixed(8), 2), s.Fill(b.Clusters, ops.Fixed(8), 1)
		s.Keep(layers.NewN2CAttention(s, layers.ProductKernel(s), layers.N2CSettings{}).Forward(b, layers.N2CInputs{
			ClusterQuery: clusters, ClusterKey: clusters, NodeQuery: clusters, NodeKey: nodes, Value: nodes,
		}), &output)
	})
	require.NoError(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.NoError(t, network.Run([]*data.Sample{featuriser.Encode(structure, settings)}, ops.RunOptions{}))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(20<<20))
	golden.Near(t, slices.Repeat([]float64{2}, 8*structure.Clustering.Count()), output.Data, 1e-5, "a mean of equal values")
}
