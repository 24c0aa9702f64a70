package experiment

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment/internal/page"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

// The most classes in a confusion matrix, and among the ROC curves.
const confusedClasses, rankedClasses = 12, 7

// reportedTarget sets one target's held-out predictions against its labels.
type reportedTarget struct {
	Name      string
	Labelled  int
	Scores    []Number
	Confusion *confusion
	Pictures  []page.Picture
	// Remark says why a figure is missing.
	Remark string
}

func reportTarget(task models.Task, tally train.Tally, i int) (reportedTarget, error) {
	target, t := task.Targets[i], tally[i]
	r := reportedTarget{Name: target.Name, Labelled: len(labelledRows(t))}
	for _, name := range train.Metrics(task) {
		r.Scores = append(r.Scores, Number(name.Score(tally[i:i+1])))
	}
	if i >= drawnTargets {
		return r, nil
	}
	if !r.Scores[0].Defined() {
		r.Remark = "No test graph has both a label and a prediction."
		return r, nil
	}
	if task.Regression() {
		figure, err := viz.PredictedAgainstTrue(target.Name, t.Truth, t.Predicted)
		if err != nil {
			return r, err
		}
		return r, r.show(figure, "A dot on the dashed line is a perfect prediction.")
	}
	r.Confusion = newConfusion(t, target.Classes)
	lines, caption := rocCurves(t, target.Classes)
	if len(lines) == 0 {
		r.Remark = "There is no ROC curve, as the test labels are all alike."
		return r, nil
	}
	figure, err := viz.ROC(lines)
	if err != nil {
		return r, err
	}
	return r, r.show(figure, caption+" Guessing follows the dashed line.")
}

func (r *reportedTarget) show(figure *viz.Figure, caption string) error {
	p, err := page.NewPicture(figure, caption)
	r.Pictures = append(r.Pictures, p)
	return err
}

// rocCurves ranks the positive class, or each of the commonest against the rest.
func rocCurves(t metric.Target, classes []string) (lines []viz.Line, caption string) {
	rows, counts := labelledRows(t), make([]int, t.Classes)
	for _, row := range rows {
		counts[int(t.Truth[row])]++
	}
	shown := largest(counts, rankedClasses)
	switch {
	case t.Classes == 2:
		shown, caption = []int{1}, "ROC curve of the positive class."
	case t.Classes > rankedClasses:
		caption = fmt.Sprintf("ROC curves of the %d commonest classes, each against the rest.", rankedClasses)
	default:
		caption = "ROC curve of each class against the rest."
	}
	for _, class := range shown {
		if counts[class] == 0 || counts[class] == len(rows) {
			continue
		}
		scores, positive := make([]float64, len(rows)), make([]bool, len(rows))
		for i, row := range rows {
			scores[i], positive[i] = probabilitiesOf(t, row)[class], int(t.Truth[row]) == class
		}
		stat.SortWeightedLabeled(scores, positive, nil)
		y, x, _ := stat.ROC(nil, scores, positive, nil)
		for i := range x { // rounding leaves some rates just outside
			x[i], y[i] = min(max(x[i], 0), 1), min(max(y[i], 0), 1)
		}
		lines = append(lines, viz.Line{Label: fmt.Sprintf("“%s”: AUC %.3f", classes[class], integrate.Trapezoidal(x, y)), X: x, Y: y})
	}
	return lines, caption
}

// largest returns the positions of the n largest counts, in rising order of position.
func largest(counts []int, n int) []int {
	positions := make([]int, len(counts))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int { return counts[b] - counts[a] })
	return slices.Sorted(slices.Values(positions[:min(n, len(positions))]))
}

// confusion counts predictions by true and predicted class. Of many Classes, it
// has rows for those with the most mistakes, and one column for all others.
type confusion struct {
	Classes int
	Columns []string
	Rows    []confusionRow
}

type confusionRow struct {
	Class string
	Cells []confusionCell
}

type confusionCell struct {
	Count int
	// Shade grows from 0 to 1 with the cell's share of its row.
	Shade float64
}

func newConfusion(t metric.Target, classes []string) *confusion {
	counts, totals, wrong := map[[2]int]int{}, make([]int, t.Classes), make([]int, t.Classes)
	for _, row := range labelledRows(t) {
		truth, predicted := int(t.Truth[row]), floats.MaxIdx(probabilitiesOf(t, row))
		counts[[2]int{truth, predicted}]++
		if totals[truth]++; predicted != truth {
			wrong[truth]++
		}
	}
	c, shown := &confusion{Classes: t.Classes}, largest(wrong, confusedClasses)
	for _, truth := range shown {
		row, rest := confusionRow{Class: classes[truth]}, totals[truth]
		add := func(count int) {
			// The root keeps a few mistakes visible beside many right answers.
			row.Cells, rest = append(row.Cells, confusionCell{count, math.Sqrt(float64(count) / float64(max(totals[truth], 1)))}), rest-count
		}
		for _, predicted := range shown {
			add(counts[[2]int{truth, predicted}])
		}
		if len(shown) < t.Classes {
			add(rest)
		}
		c.Columns, c.Rows = append(c.Columns, row.Class), append(c.Rows, row)
	}
	if len(shown) < t.Classes {
		c.Columns = append(c.Columns, "any other class")
	}
	return c
}
