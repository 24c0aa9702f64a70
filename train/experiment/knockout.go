package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/train"
)

// Knockout has a model's headline test score with the cluster-level kernel made
// constant, with the node-level kernel made constant, and with both.
type Knockout struct {
	Cluster Number `json:"cluster"`
	Node    Number `json:"node"`
	Both    Number `json:"both"`
}

func knockOut(ctx context.Context, t *train.Trainer, test []int) (*Knockout, error) {
	if !t.Attends() {
		return nil, nil
	}
	var failures []error
	without := func(kernels layers.Knockout) Number {
		score, err := t.ScoreWithout(ctx, kernels, test)
		failures = append(failures, err)
		return Number(score)
	}
	return &Knockout{
		Cluster: without(layers.Knockout{Cluster: true}),
		Node:    without(layers.Knockout{Node: true}),
		Both:    without(layers.Knockout{Cluster: true, Node: true}),
	}, errors.Join(failures...)
}

// noticeable is the share of its lead over the constant guess that a model must
// lose with a kernel, to be said to rely on it.
const noticeable = 0.02

// Reliance says in one sentence which kernels the model relies on, from the
// means of the runs' Knockout. It is empty where there is none to go by.
func (s *Summary) Reliance() string {
	var mean Knockout
	for _, run := range s.Runs {
		if k, runs := run.Knockout, Number(len(s.Runs)-s.Undefined); k == nil {
			return ""
		} else if run.Test.Defined() {
			mean = Knockout{mean.Cluster + k.Cluster/runs, mean.Node + k.Node/runs, mean.Both + k.Both/runs}
		}
	}
	if !s.Mean.Defined() {
		return ""
	}
	better := func(a, b Number) float64 {
		if s.Metric.HigherIsBetter() {
			return float64(a - b)
		}
		return float64(b - a)
	}
	lead := better(s.Mean, s.Baseline)
	hurts := func(without Number) bool { return better(s.Mean, without) > noticeable*math.Abs(lead) }
	verdict := "relies on nothing in its attention"
	switch {
	case lead <= 0:
		verdict = "is no better than the constant guess, so it owes nothing to its attention"
	case hurts(mean.Cluster) && hurts(mean.Node):
		verdict = "relies on both levels of its attention"
	case hurts(mean.Cluster):
		verdict = "relies on the cluster level of its attention"
	case hurts(mean.Node):
		verdict = "relies on the node level of its attention"
	case hurts(mean.Both):
		verdict = "relies on its attention, but either level will do"
	}
	return fmt.Sprintf("The model %s: its %s of %v becomes %v with the cluster kernel made constant, %v with the node kernel, and %v with both.",
		verdict, s.Metric.Title(), s.Mean, mean.Cluster, mean.Node, mean.Both)
}
