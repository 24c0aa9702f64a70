package runfolder

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/train/metric"
)

func TestRelianceNamesTheKernelsWhoseLossHurts(t *testing.T) {
	for verdict, k := range map[string]fit.Knockout{
		"relies on nothing":         {Cluster: 0.899, Node: 0.95, Both: 0.899},
		"relies on the cluster":     {Cluster: 0.6, Node: 0.9, Both: 0.6},
		"relies on the node":        {Cluster: 0.9, Node: 0.88, Both: 0.88},
		"relies on both":            {Cluster: 0.7, Node: 0.7, Both: 0.5},
		"but either level will do:": {Cluster: 0.9, Node: 0.9, Both: 0.5},
	} {
		s := Summary{Metric: metric.Accuracy, Score: Score{Mean: 0.9, Baseline: 0.5}, Runs: []fit.Run{{Knockout: &k}}}
		assert.Contains(t, s.Reliance(), verdict)

		asErrors := fit.Knockout{Cluster: 1 - k.Cluster, Node: 1 - k.Node, Both: 1 - k.Both}
		s = Summary{Metric: metric.MAE, Score: Score{Mean: 0.1, Baseline: 0.5}, Runs: []fit.Run{{Knockout: &asErrors}}}
		assert.Contains(t, s.Reliance(), verdict)
		s.Baseline = 0.1
		assert.Contains(t, s.Reliance(), "no better than the constant guess")
	}
}

func TestASmallErrorThatGrowsIsReliance(t *testing.T) {
	s := Summary{Metric: metric.RMSE, Score: Score{Mean: 0.13, Baseline: 2}, Runs: []fit.Run{{Knockout: &fit.Knockout{Cluster: 0.13, Node: 0.15, Both: 0.15}}}}
	assert.Contains(t, s.Reliance(), "relies on the node")
}

func TestRelianceAveragesTheRunsThatHaveAScore(t *testing.T) {
	undefined := fit.Number(math.NaN())
	s := Summary{Metric: metric.ROCAUC, Score: Score{Mean: 0.9, Baseline: 0.5}, Runs: []fit.Run{
		{Test: 1, Knockout: &fit.Knockout{Cluster: 1, Node: 0.7, Both: 0.6}},
		{Test: undefined, Knockout: &fit.Knockout{Cluster: undefined, Node: undefined, Both: undefined}},
		{Test: 0.8, Knockout: &fit.Knockout{Cluster: 0.8, Node: 0.5, Both: 0.5}},
	}}
	assert.Equal(t, "The model relies on the node level of its attention: its ROC-AUC of 0.9000 becomes 0.9000 "+
		"with the cluster kernel made constant, 0.6000 with the node kernel, and 0.5500 with both.", s.Reliance())

	s.Runs = []fit.Run{{Test: 0.9}}
	assert.Empty(t, s.Reliance(), "a model without kernels")
}
