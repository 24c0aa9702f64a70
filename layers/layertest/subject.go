package layertest

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

const (
	// inputName is a parameter of zeros that is added to x, and so has its gradient.
	inputName = "layertest/x"
	inputRows = 64 // at least the nodes of the small batch
)

// subject is the layer in a network whose loss is a weighted sum of its results.
type subject struct {
	mode       layers.Mode
	parameters *layers.Parameters
	network    *layers.Network
	threads    int
	rowNames   func(specimen) []string

	y, weightedSum, loss ops.Matrix[float64]
}

func newSubject(build Build, layout data.Layout, precision ops.Precision, mode layers.Mode) (_ *subject, err error) {
	t := &subject{mode: mode, parameters: layers.NewParameters(precision, 1)}
	t.network, err = layers.NewNetwork(t.parameters, layout, mode, func(s *layers.Scope, b *layers.Batch) {
		x := input(s, b)
		y := build(s, b, x)
		rows, cols := s.Shape(y)
		t.rowNames = map[*ops.Dim]func(specimen) []string{
			b.Nodes: specimen.nodeNames, b.Edges: specimen.edgeNames, b.Clusters: specimen.clusterNames, b.Graphs: specimen.graphName,
		}[rows]
		if t.rowNames == nil {
			s.Failf("the result has the shape (%s × %s), but must have a row for each node, edge, cluster or graph", rows, cols)
		}
		weights := s.Feed(rows, ops.Fixed(s.Width(y)), func(w ops.Matrix[float64]) { copy(w.Data, noise("weights", len(w.Data))) })
		// The second term lets a layer pass that has no parameters and ignores x.
		sum := s.Add(s.Sum(s.Mul(y, weights)), s.Scale(s.Sum(x), 0))
		s.Keep(y, &t.y)
		s.Keep(sum, &t.weightedSum)
		s.Keep(s.Minimise(sum), &t.loss)
	})
	if err != nil {
		return nil, err
	}
	// A parameter that starts at 0 or 1 would hide the terms that it multiplies.
	for _, p := range t.parameters.All() {
		if p.Learned() && p.Name != inputName {
			p.Value.Set(moved(p.Value.Values(), noise(p.Name, p.Rows*p.Cols), 0.1))
		}
	}
	return t, nil
}

func input(s *layers.Scope, b *layers.Batch) *layers.Node {
	rowOfNode := ops.NewPattern(b.Nodes, ops.Fixed(inputRows), b.Nodes, func(c *ops.CSR) {
		for node := range b.Nodes.Size() {
			c.AppendRow(int32(node % inputRows))
		}
	})
	return s.Add(b.Features(), s.SpMM(rowOfNode, s.Param(inputName, inputRows, Width, layers.Zeros)))
}

// step runs the network, and puts back any state that the run has changed.
func (t *subject) step(batch []specimen) error {
	for _, p := range t.parameters.All() {
		if !p.Learned() {
			defer p.Value.Set(p.Value.Values())
		}
	}
	samples := make([]*data.Sample, len(batch))
	for i, g := range batch {
		samples[i] = g.Sample
	}
	return t.network.Run(samples, ops.RunOptions{Seed: 1, Threads: t.threads})
}

func (t *subject) run(batch []specimen) (o outcome) {
	if o.err = t.step(batch); o.err != nil {
		return o
	}
	y := ops.Matrix[float64]{Rows: t.y.Rows, Cols: t.y.Cols, Data: slices.Clone(t.y.Data)}
	for _, g := range batch {
		for _, name := range t.rowNames(g) {
			o.results = append(o.results, row{"the result for " + name, y.Row(len(o.results))})
		}
	}
	o.addedLoss = []row{{"the sum of the terms given to AddLoss", []float64{t.loss.Data[0] - t.weightedSum.Data[0]}}}
	for _, p := range t.parameters.All() {
		if p.Learned() {
			o.gradients = append(o.gradients, row{gradientName(p), p.Gradient.Values()})
		}
	}
	return o
}

func gradientName(p *ops.Parameter) string {
	if p.Name == inputName {
		return "the gradient of the input x"
	}
	return "the gradient of parameter " + p.Name
}

// noise returns n numbers between 0.25 and 1 in size, which depend on name alone.
func noise(name string, n int) []float64 {
	random, values := randomFor(name), make([]float64, n)
	for i := range values {
		u := 1.5*random.Float64() - 0.75
		values[i] = u + math.Copysign(0.25, u)
	}
	return values
}

func randomFor(name string) *rand.Rand {
	seed := fnv.New64a()
	seed.Write([]byte(name))
	return rand.New(rand.NewPCG(seed.Sum64(), 0))
}

func moved(from, direction []float64, distance float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(from)), from, distance, direction)
}
