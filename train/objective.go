package train

import (
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// objective is the loss: a weighted mean over the labels that a batch has.
type objective struct {
	blueprint    models.Blueprint
	scalings     []models.Scaling // for each quantity
	classWeights [][]float64      // for each target and class; nil weighs all alike

	truth  []float64 // the current batch's labels: one for each row of the outputs
	weight float64   // their total weight
}

func newObjective(d *Data, training []int) *objective {
	o := &objective{blueprint: d.Blueprint}
	for i, target := range d.Blueprint.Task.Targets {
		labels := d.labels(training, i)
		if d.Blueprint.Task.Regression() {
			o.scalings = append(o.scalings, fitScaling(labels))
		} else if d.Blueprint.Config.ClassWeights == "balanced" {
			weights := classCounts(labels, len(target.Classes))
			for class, count := range weights {
				weights[class] = float64(len(labels)) / (float64(len(weights)) * max(count, 1))
			}
			o.classWeights = append(o.classWeights, weights)
		}
	}
	return o
}

func fitScaling(labels []float64) models.Scaling {
	s := models.Scaling{Scale: 1}
	if len(labels) > 0 {
		s.Mean = stat.Mean(labels, nil)
	}
	if spread := stat.StdDev(labels, nil); spread > 0 {
		s.Scale = spread
	}
	return s
}

// load takes the labels of a batch.
func (o *objective) load(all []Example, batch []int) {
	o.truth, o.weight = o.truth[:0], 0
	for _, i := range batch {
		o.truth = append(o.truth, all[i].Truth...)
	}
	for row := range o.truth {
		o.weight += o.weightOf(row)
	}
}

func (o *objective) weightOf(row int) float64 {
	switch {
	case !present(o.truth[row]):
		return 0
	case o.classWeights == nil:
		return 1
	}
	return o.classWeights[row%len(o.classWeights)][int(o.truth[row])]
}

// loss is the cross-entropy, or the squared or absolute error of standardised quantities.
func (o *objective) loss(s *layers.Scope, b *layers.Batch, outputs *layers.Node) *layers.Node {
	rows, cols := s.Shape(outputs)
	perLabel := func(write func(dst []float64, row int)) *layers.Node {
		return s.Feed(rows, cols, func(m ops.Matrix[float64]) {
			first := b.First() * len(o.blueprint.Task.Targets)
			for row := range m.Rows {
				if o.weightOf(first+row) > 0 {
					write(m.Row(row), first+row)
				}
			}
		})
	}
	if !o.blueprint.Task.Regression() {
		chosen := perLabel(func(dst []float64, row int) { dst[int(o.truth[row])] = -o.weightOf(row) / o.weight })
		return s.Sum(s.Mul(s.LogSoftmax(outputs), chosen))
	}
	miss := s.Minus(outputs, perLabel(func(dst []float64, row int) {
		scaling := o.scalings[row%len(o.scalings)]
		dst[0] = (o.truth[row] - scaling.Mean) / scaling.Scale
	}))
	share := perLabel(func(dst []float64, _ int) { dst[0] = 1 / o.weight })
	if o.blueprint.Config.Loss == "mae" {
		return s.Sum(s.Mul(s.Add(s.ReLU(miss), s.ReLU(s.Scale(miss, -1))), share))
	}
	return s.Sum(s.Mul(s.Mul(miss, miss), share))
}
