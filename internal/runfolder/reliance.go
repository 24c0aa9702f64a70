package runfolder

import (
	"fmt"

	"github.com/cgt-go/cgt/internal/fit"
)

// noticeable is the share that a model must lose with a kernel, to be said to rely
// on it: of its lead over the constant guess or, if that is less, of its error.
const noticeable = 0.02

// Lead returns by how much the mean test score is better than another.
func (s *Summary) Lead(other fit.Number) float64 {
	if s.Metric.HigherIsBetter() {
		return float64(s.Mean - other)
	}
	return float64(other - s.Mean)
}

// Reliance says in one sentence which kernels the model relies on, from the
// means of the runs' Knockout. It is empty where there is none to go by.
func (s *Summary) Reliance() string {
	var clusters, nodes, boths []float64
	for _, run := range s.Runs {
		if run.Knockout != nil && run.Test.Defined() {
			clusters = append(clusters, float64(run.Knockout.Cluster))
			nodes = append(nodes, float64(run.Knockout.Node))
			boths = append(boths, float64(run.Knockout.Both))
		}
	}
	if len(boths) == 0 {
		return ""
	}
	cluster, node, both := fit.Number(fit.Mean(clusters)), fit.Number(fit.Mean(nodes)), fit.Number(fit.Mean(boths))
	scale := s.Lead(s.Baseline)
	if !s.Metric.HigherIsBetter() {
		scale = min(scale, float64(s.Mean))
	}
	hurts := func(without fit.Number) bool { return s.Lead(without) > noticeable*scale }
	verdict := "relies on nothing in its attention"
	switch {
	case s.Lead(s.Baseline) <= 0:
		verdict = "is no better than the constant guess, so it owes nothing to its attention"
	case hurts(cluster) && hurts(node):
		verdict = "relies on both levels of its attention"
	case hurts(cluster):
		verdict = "relies on the cluster level of its attention"
	case hurts(node):
		verdict = "relies on the node level of its attention"
	case hurts(both):
		verdict = "relies on its attention, but either level will do"
	}
	return fmt.Sprintf("The model %s: its %s of %v becomes %v with the cluster kernel made constant, %v with the node kernel, and %v with both.",
		verdict, s.Metric.Title(), s.Mean, cluster, node, both)
}
