package models

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// maxMapEntries bounds nodes × clusters in an attention map: 128 MiB in float32.
const maxMapEntries = 1 << 25

// Explanation says how each node of a graph bears on one prediction. Its slices
// follow the graph's own numbering. Of an ensemble it has the members' mean.
type Explanation struct {
	// Outcome is the prediction that is explained.
	Outcome Outcome
	// GradientInput is how fast the output rises as all of a node's inputs grow in
	// proportion. The output is the log-odds of the predicted class against all
	// others, or the quantity in the user's units.
	GradientInput []float64
	// Attention is the share that each node receives, on average over the attending
	// clusters, heads and blocks, so it sums to 1. It is the same for every
	// target, and nil for a model without Node-to-Cluster Attention.
	Attention []float64
	// ClusterLevel and NodeLevel are the parts of Attention that come from α κ_C and
	// from (1 − α) κ_N. They are nil unless the kernel is such a sum.
	ClusterLevel, NodeLevel []float64
	// Clusters lists the nodes of each cluster, for a model that has clusters.
	Clusters [][]int32
	Warnings []string
}

// Explain explains the prediction for a graph. The empty target stands for the first.
func (m *Model) Explain(g *graph.Graph, target string) (*Explanation, error) {
	which, err := m.blueprint.Task.find(target)
	if err != nil {
		return nil, err
	}
	prediction, err := m.Predict(g)
	if err != nil {
		return nil, err
	}
	structure, err := data.Prepare(g, m.blueprint.Schema, m.settings)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Outcome: prediction.Outcomes[which], Clusters: structure.Clusters()}
	x := &explaining{Model: m, structure: structure, target: which, readings: map[string][][]float64{}}
	x.class = slices.Index(m.blueprint.Task.Targets[which].Classes, e.Outcome.Label)
	x.mapsFit = g.Nodes*len(e.Clusters) <= maxMapEntries
	for _, member := range m.members {
		if err := x.probe(member); err != nil {
			return nil, err
		}
	}
	e.GradientInput, e.Attention = x.mean(nodeScale), x.mean(layers.AttentionMap)
	if len(x.readings[layers.NodeLevelMap]) == len(x.readings[layers.AttentionMap]) {
		e.ClusterLevel, e.NodeLevel = x.mean(layers.ClusterLevelMap), x.mean(layers.NodeLevelMap)
	}
	if slices.ContainsFunc(slices.Concat(e.GradientInput, e.Attention), func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
		return nil, errors.New("the explanation is not finite: a feature is far outside the range of the training data")
	}
	if x.mapsDropped {
		e.Warnings = append(e.Warnings, fmt.Sprintf("attention is left out: %d nodes × %d clusters are more than the limit of %d", g.Nodes, len(e.Clusters), maxMapEntries))
	}
	if prediction.Unseen > 0 {
		e.Warnings = append(e.Warnings, "the graph has a category, degree or missing number that training never met")
	}
	return e, nil
}

func (t Task) find(target string) (int, error) {
	var names []string
	for _, known := range t.Targets {
		names = append(names, known.Name)
	}
	at := slices.Index(names, target)
	if at < 0 {
		at = slices.IndexFunc(names, func(name string) bool { return target == "" || strings.EqualFold(name, target) })
	}
	if at < 0 {
		return 0, fmt.Errorf("the model has no target %q, only %q", target, names)
	}
	return at, nil
}

// nodeScale names the parameter of ones that multiplies each node's inputs.
const nodeScale = "explanation/node_scale"

// explaining gathers the readings of a model's members on one graph.
type explaining struct {
	*Model
	structure            *data.Structure
	target, class        int
	mapsFit, mapsDropped bool
	// readings has a value for each node, in canonical order, from every member and map.
	readings map[string][][]float64
}

func (x *explaining) probe(member Member) error {
	// Other goroutines are reading the member, so the scale joins a copy, in which
	// nothing else has a gradient.
	parameters := member.Parameters.Clone()
	for _, p := range parameters.All() {
		p.Gradient = ops.Buffer{}
	}
	var kinds []string
	var received []*ops.Matrix[float64]
	network, err := layers.NewNetwork(parameters, member.Featuriser.Layout(x.settings), layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		b.Explain(s.Mul(b.Features(), x.scale(s, b)), nil, nil)
		outputs, _ := x.blueprint.Forward(s, b)
		s.Differentiate(x.output(s, outputs, member.Scalings))

		kinds, received = nil, nil // the graph may call for the expression to be built again
		for _, exposed := range s.Exposed() {
			kind := path.Base(exposed.Name)
			if !slices.Contains([]string{layers.AttentionMap, layers.ClusterLevelMap, layers.NodeLevelMap}, kind) {
				continue
			}
			if x.mapsDropped = !x.mapsFit; x.mapsFit {
				kinds, received = append(kinds, kind), append(received, new(ops.Matrix[float64]))
				s.Keep(s.Scale(s.SumRows(exposed.Node), 1/float64(x.structure.Clustering.Count())), received[len(received)-1])
			}
		}
	})
	if err != nil {
		return err
	}
	if err := network.Run([]*data.Sample{member.Featuriser.Encode(x.structure, x.settings)}, ops.RunOptions{}); err != nil {
		return err
	}
	x.readings[nodeScale] = append(x.readings[nodeScale], parameters.Find(nodeScale).Gradient.Values())
	for i, kind := range kinds {
		x.readings[kind] = append(x.readings[kind], received[i].Data)
	}
	return nil
}

// scale returns the parameter nodeScale with the batch's nodes as its rows.
func (x *explaining) scale(s *layers.Scope, b *layers.Batch) *layers.Node {
	nodes := len(x.structure.Order)
	identity := ops.NewPattern(b.Nodes, ops.Fixed(nodes), b.Nodes, func(c *ops.CSR) {
		for node := range int32(nodes) {
			c.AppendRow(node)
		}
	})
	return s.SpMM(identity, s.Param(nodeScale, nodes, 1, layers.Ones))
}

// output returns a number with the gradient of the explained output.
func (x *explaining) output(s *layers.Scope, outputs *layers.Node, scalings []Scaling) *layers.Node {
	rows, cols := s.Shape(outputs)
	chosen := s.Feed(rows, cols, func(m ops.Matrix[float64]) { m.Row(x.target)[max(x.class, 0)] = 1 })
	if x.blueprint.Task.Regression() {
		return s.Scale(s.Sum(s.Mul(outputs, chosen)), scalings[x.target].Scale)
	}
	// The log-odds are the class's logit less the log-sum-exp of the others, whose
	// slope is their softmax. Unlike a probability, they do not flatten near 0 and 1.
	others := s.Mul(s.Softmax(s.Add(outputs, s.Scale(chosen, -1e9))), s.SumRows(chosen))
	return s.Sum(s.Mul(outputs, s.Detach(s.Minus(chosen, others))))
}

// mean returns the mean reading of a kind in the user's numbering, or nil if there is none.
func (x *explaining) mean(kind string) []float64 {
	readings := x.readings[kind]
	if len(readings) == 0 {
		return nil
	}
	mean := make([]float64, len(x.structure.Order))
	for _, reading := range readings {
		for i, node := range x.structure.Order {
			mean[node] += reading[i] / float64(len(readings))
		}
	}
	return mean
}
