package train

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
)

func present(label float64) bool { return !math.IsNaN(label) }

// Metrics lists the metrics that apply to a task.
func Metrics(task models.Task) []metric.Name {
	if task.Regression() {
		return metric.ForQuantities()
	}
	return metric.ForClasses()
}

// Tally gathers labels and predictions, for [metric.Name.Score].
type Tally []metric.Target

// NewTally returns an empty Tally for the targets of a task.
func NewTally(task models.Task) Tally {
	t := make(Tally, len(task.Targets))
	for i, target := range task.Targets {
		t[i].Classes = len(target.Classes)
	}
	return t
}

// Add records one graph, whose truth is from [models.Task.Encode].
func (t Tally) Add(truth []float64, outcomes []models.Outcome) {
	for i, o := range outcomes {
		t[i].Truth = append(t[i].Truth, truth[i])
		if t[i].Classes == 0 {
			t[i].Predicted = append(t[i].Predicted, o.Value)
		} else {
			t[i].Predicted = append(t[i].Predicted, o.Probabilities...)
		}
	}
}

// Guess returns the prediction that ignores the graph: each class's share among
// the given examples, so that the majority wins, or their mean.
func (d *Data) Guess(examples []int) []models.Outcome {
	outcomes := make([]models.Outcome, len(d.Blueprint.Task.Targets))
	for i, target := range d.Blueprint.Task.Targets {
		labels := d.labels(examples, i)
		if len(target.Classes) > 0 {
			outcomes[i].Probabilities = classCounts(labels, len(target.Classes))
			floats.Scale(1/float64(max(len(labels), 1)), outcomes[i].Probabilities)
		} else if len(labels) > 0 {
			outcomes[i].Value = stat.Mean(labels, nil)
		}
	}
	return outcomes
}

// labels returns those that the examples have for one target.
func (d *Data) labels(examples []int, target int) []float64 {
	var labels []float64
	for _, i := range examples {
		if label := d.Examples[i].Truth[target]; present(label) {
			labels = append(labels, label)
		}
	}
	return labels
}

func classCounts(labels []float64, classes int) []float64 {
	counts := make([]float64, classes)
	for _, class := range labels {
		counts[int(class)]++
	}
	return counts
}
