package models

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// Explanation says how a graph's nodes and features bear on one output: the
// log-odds of the predicted class against all others, or the quantity in the
// user's units. Values for nodes follow the graph's own numbering.
type Explanation struct {
	// Outcome is the prediction that is explained.
	Outcome Outcome
	// Occlusion is the output, less the output of the graph without the node. It is
	// the measure to go by. Symmetric nodes get the same value.
	Occlusion []float64
	// Features says the same of each column, category and encoding, the largest first.
	Features []Feature
	// GradientInput is how fast the output rises as all of a node's inputs grow in
	// proportion. Like the attention, it is the mean over an ensemble's members.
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
	simple, _ := g.Simple()
	x := &explainer{Model: m, graph: subgraph(simple, structure.Order), schema: m.blueprint.Schema, structure: structure, target: which, readings: map[string][][]float64{}}
	x.class = slices.Index(m.blueprint.Task.Targets[which].Classes, e.Outcome.Label)
	tooLarge := checkMapSize(g.Nodes, len(e.Clusters))
	if tooLarge == nil {
		x.maps = []string{layers.AttentionMap, layers.ClusterLevelMap, layers.NodeLevelMap}
	}
	for _, member := range m.members {
		if err := x.probe(member); err != nil {
			return nil, err
		}
	}
	e.GradientInput, e.Attention = x.mean(nodeScale), x.mean(layers.AttentionMap)
	if len(x.readings[layers.NodeLevelMap]) == len(x.readings[layers.AttentionMap]) {
		e.ClusterLevel, e.NodeLevel = x.mean(layers.ClusterLevelMap), x.mean(layers.NodeLevelMap)
	}
	e.Occlusion = make([]float64, g.Nodes)
	for i, value := range x.nodes() {
		e.Occlusion[structure.Order[i]] = value
	}
	e.Features = x.features()
	if x.err != nil {
		return nil, x.err
	}
	if total := floats.Sum(slices.Concat(e.Occlusion, e.GradientInput, e.Attention)); math.IsNaN(total) || math.IsInf(total, 0) {
		return nil, errors.New("the explanation is not finite: a feature is far outside the range of the training data")
	}
	if x.grouped {
		e.Warnings = append(e.Warnings, "the graph is too large to take each node and feature out alone: the lesser ones share the value of a group")
	}
	if tooLarge != nil && x.attends {
		e.Warnings = append(e.Warnings, "attention is left out: "+tooLarge.Error())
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

// explainer measures a model on one graph: by a gradient and the attention maps
// (here), and by predicting the graph without some of its nodes or features.
type explainer struct {
	*Model
	graph         *graph.Graph // in canonical order, so that no value depends on the user's numbering
	schema        data.Schema
	structure     *data.Structure
	target, class int

	maps []string // the kinds to read
	// readings has a value for each node, in canonical order, from every member and map.
	readings         map[string][][]float64
	attends, grouped bool
	err              error // the first of any occlusion
}

func (x *explainer) probe(member Member) error {
	// Other goroutines are reading the member, so the scale joins a copy, in which
	// nothing else has a gradient.
	member.Parameters = member.Parameters.Clone()
	for _, p := range member.Parameters.All() {
		p.Gradient = ops.Buffer{}
	}
	var received []*exposure
	err := x.runOnce(member, x.structure, func(s *layers.Scope, b *layers.Batch) {
		scale := x.scale(s, b)
		b.Explain(scale)
		outputs, _ := x.blueprint.Forward(s, b)
		// The second term is for a model that reads no features.
		s.Differentiate(s.Add(x.output(s, outputs, member.Scalings), s.Scale(s.Sum(scale), 0)))

		x.attends = slices.ContainsFunc(s.Exposed(), func(e layers.Exposed) bool { return path.Base(e.Name) == layers.AttentionMap })
		received = keepExposed(s, func(weights *layers.Node) *layers.Node {
			return s.Scale(s.SumRows(weights), 1/float64(x.structure.Clustering.Count()))
		}, x.maps...)
	})
	if err != nil {
		return err
	}
	x.readings[nodeScale] = append(x.readings[nodeScale], member.Parameters.Find(nodeScale).Gradient.Values())
	for _, r := range received {
		kind := path.Base(r.name)
		x.readings[kind] = append(x.readings[kind], r.Data)
	}
	return nil
}

// scale returns the parameter nodeScale with the batch's nodes as its rows.
func (x *explainer) scale(s *layers.Scope, b *layers.Batch) *layers.Node {
	nodes := len(x.structure.Order)
	identity := ops.NewPattern(b.Nodes, ops.Fixed(nodes), b.Nodes, func(c *ops.CSR) {
		for node := range int32(nodes) {
			c.AppendRow(node)
		}
	})
	return s.SpMM(identity, s.Param(nodeScale, nodes, 1, layers.Ones))
}

// output returns a number with the gradient of the explained output.
func (x *explainer) output(s *layers.Scope, outputs *layers.Node, scalings []Scaling) *layers.Node {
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
func (x *explainer) mean(kind string) []float64 {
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
