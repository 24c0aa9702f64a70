package models

import (
	"cmp"
	"math"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// Blueprint is a model before anything is fitted: its settings, the columns
// that it reads, and what it predicts.
type Blueprint struct {
	Config Config
	Schema data.Schema
	Task   Task
}

// Member is all that one training run has fitted. A model has one Member for
// each seed and fold.
type Member struct {
	Featuriser *data.Featuriser
	// Scalings has an entry for each target of a regression.
	Scalings   []Scaling
	Parameters *layers.Parameters
}

// Scaling relates a quantity to the model's output: Mean + Scale · output.
type Scaling struct {
	Mean  float64 `json:"mean"`
	Scale float64 `json:"scale"`
}

// Forward writes the model's expression: its graph embedding, and the head's
// outputs. These have a row for each graph and target, with Task.Slots columns.
func (bp Blueprint) Forward(s *layers.Scope, b *layers.Batch) (outputs, embedding *layers.Node) {
	c, targets, slots := bp.Config, bp.Task.Targets, bp.Task.Slots()
	d, err := lookUp(c.Model)
	head, unknownHead := heads.Find(c.Head)
	if err := cmp.Or(err, unknownHead); err != nil {
		return s.Failf("%w", err), nil
	}
	embedding = d.Embed(s, b, c)
	if rows, cols := s.Shape(embedding); rows != b.Graphs {
		return s.Failf("model %s returns the shape (%s × %s), but must return (graphs × %s): end it with a Readout", d.Name, rows, cols, cols), nil
	}
	outputs = head.Forward(s.Sub("head"), c, embedding, len(targets)*slots)
	if rows, cols := s.Shape(outputs); rows != b.Graphs || s.Width(outputs) != len(targets)*slots {
		return s.Failf("head %s returns the shape (%s × %s), but must return (graphs × %d)", head.Name, rows, cols, len(targets)*slots), nil
	}
	if slices.ContainsFunc(targets, func(t Target) bool { return len(t.Classes) < slots }) && !bp.Task.Regression() {
		// A slot that is no class of its target gets no probability.
		outputs = s.Add(outputs, s.Feed(ops.Fixed(1), ops.Fixed(len(targets)*slots), func(mask ops.Matrix[float64]) {
			for i := range mask.Data {
				if i%slots >= len(targets[i/slots].Classes) {
					mask.Data[i] = -1e9
				}
			}
		}))
	}
	return s.Reshape(outputs, b.Graphs.Times(len(targets)), ops.Fixed(slots)), embedding
}

// Decode turns the outputs for the graph-th graph of a batch into a prediction.
func (bp Blueprint) Decode(outputs ops.Matrix[float64], graph int, scalings []Scaling) []Outcome {
	outcomes := make([]Outcome, len(bp.Task.Targets))
	for i, target := range bp.Task.Targets {
		row := outputs.Row(graph*len(outcomes) + i)
		if bp.Task.Regression() {
			outcomes[i].Value = scalings[i].Mean + scalings[i].Scale*row[0]
		} else {
			outcomes[i].Probabilities = softmax(row[:len(target.Classes)])
		}
		outcomes[i].describe(target)
	}
	return outcomes
}

func softmax(logits []float64) []float64 {
	probabilities, largest, total := make([]float64, len(logits)), slices.Max(logits), 0.0
	for i, logit := range logits {
		probabilities[i] = math.Exp(logit - largest)
		total += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= total
	}
	return probabilities
}
