package train

import (
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// objective is the loss: a weighted mean over the labels that a batch has.
type objective struct {
	cost         Cost
	scalings     []models.Scaling // for each quantity
	classWeights [][]float64      // for each target and class; nil weighs all alike

	truth     []float64 // the current batch's labels: one for each row of the outputs
	firstRows []int     // where each example's labels begin
	weight    float64   // the labels' total weight
}

func newObjective(d *Data, cost Cost, training []int) *objective {
	o := &objective{cost: cost}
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
	o.truth, o.firstRows, o.weight = o.truth[:0], o.firstRows[:0], 0
	for _, i := range batch {
		o.firstRows = append(o.firstRows, len(o.truth))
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

// loss writes the weighted mean of the labels' costs.
func (o *objective) loss(s *layers.Scope, b *layers.Batch, outputs *layers.Node) *layers.Node {
	rows, slots := s.Shape(outputs)
	perLabel := func(cols *ops.Dim, write func(dst []float64, row int)) *layers.Node {
		return s.Feed(rows, cols, func(m ops.Matrix[float64]) {
			first := o.firstRows[b.First()]
			for row := range m.Rows {
				if o.weightOf(first+row) > 0 {
					write(m.Row(row), first+row)
				}
			}
		})
	}
	costs := o.cost(s, outputs, perLabel(slots, o.encode))
	if costRows, cols := s.Shape(costs); costRows != rows {
		return s.Failf("the loss returns the shape (%s × %s), but must return a row for each label: take no Sum or Mean", costRows, cols)
	}
	shares := perLabel(ops.Fixed(1), func(dst []float64, row int) { dst[0] = o.weightOf(row) / o.weight })
	return s.Sum(s.Mul(costs, shares))
}

// encode writes a label as the outputs should be.
func (o *objective) encode(dst []float64, row int) {
	if o.scalings == nil {
		dst[int(o.truth[row])] = 1
		return
	}
	scaling := o.scalings[row%len(o.scalings)]
	dst[0] = (o.truth[row] - scaling.Mean) / scaling.Scale
}
