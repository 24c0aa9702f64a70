package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

// The most classes in a confusion matrix, and among the ROC curves.
const confusedClasses, rankedClasses = 12, 7

// target sets one target's held-out predictions against its labels.
type target struct {
	models.Target
	tally metric.Target
	// Labelled lists the rows of the tally that have a label.
	Labelled []int
}

func newTarget(of models.Target, tally metric.Target) target {
	t := target{Target: of, tally: tally}
	for row, truth := range tally.Truth {
		if !math.IsNaN(truth) {
			t.Labelled = append(t.Labelled, row)
		}
	}
	return t
}

// Score pools all runs.
func (t target) Score(name metric.Name) fit.Number {
	return fit.Number(name.Score([]metric.Target{t.tally}))
}

func (t target) class(row int) int { return int(t.tally.Truth[row]) }

func (t target) probabilities(row int) []float64 {
	return t.tally.Predicted[row*len(t.Classes):][:len(t.Classes)]
}

// Figures has one, or none if all labels are of one class.
func (t target) Figures() ([]Figure, error) {
	if len(t.Classes) == 0 {
		figure, err := viz.PredictedAgainstTrue(t.Name, t.tally.Truth, t.tally.Predicted)
		return []Figure{{Figure: figure, Caption: "A dot on the dashed line is a perfect prediction."}}, err
	}
	lines, caption := t.rocCurves()
	if len(lines) == 0 {
		return nil, nil
	}
	figure, err := viz.ROC(lines)
	return []Figure{{Figure: figure, Caption: caption + " Guessing follows the dashed line."}}, err
}

// rocCurves ranks the positive class, or each of the commonest against the rest.
func (t target) rocCurves() (lines []viz.Line, caption string) {
	counts := make([]int, len(t.Classes))
	for _, row := range t.Labelled {
		counts[t.class(row)]++
	}
	shown, caption := largest(counts, rankedClasses), "ROC curve of each class against the rest."
	if len(t.Classes) == 2 {
		shown, caption = []int{1}, "ROC curve of the positive class."
	} else if len(t.Classes) > rankedClasses {
		caption = fmt.Sprintf("ROC curves of the %d commonest classes, each against the rest.", rankedClasses)
	}
	for _, class := range shown {
		if counts[class] == 0 || counts[class] == len(t.Labelled) {
			continue
		}
		scores, positive := make([]float64, len(t.Labelled)), make([]bool, len(t.Labelled))
		for i, row := range t.Labelled {
			scores[i], positive[i] = t.probabilities(row)[class], t.class(row) == class
		}
		stat.SortWeightedLabeled(scores, positive, nil)
		y, x, _ := stat.ROC(nil, scores, positive, nil)
		for i := range x { // rounding leaves some rates just outside
			x[i], y[i] = min(max(x[i], 0), 1), min(max(y[i], 0), 1)
		}
		lines = append(lines, viz.Line{Label: fmt.Sprintf("“%s”: AUC %.3f", t.Classes[class], integrate.Trapezoidal(x, y)), X: x, Y: y})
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
// has rows for those with the most mistakes, and one more column for all others.
type confusion struct {
	Classes int
	Columns []string
	Rows    [][]share
}

// share is a part of the graphs of a class.
type share struct{ Count, Of int }

// Shade goes from 0 to 1. The root keeps a few mistakes visible beside many right answers.
func (s share) Shade() float64 { return math.Sqrt(float64(s.Count) / float64(max(s.Of, 1))) }

// Confusion is for a target with classes.
func (t target) Confusion() confusion {
	counts, totals, wrong := map[[2]int]int{}, make([]int, len(t.Classes)), make([]int, len(t.Classes))
	for _, row := range t.Labelled {
		truth, predicted := t.class(row), floats.MaxIdx(t.probabilities(row))
		counts[[2]int{truth, predicted}]++
		totals[truth]++
		if predicted != truth {
			wrong[truth]++
		}
	}
	c, shown := confusion{Classes: len(t.Classes)}, largest(wrong, confusedClasses)
	for _, truth := range shown {
		var row []share
		rest := totals[truth]
		for _, predicted := range shown {
			count := counts[[2]int{truth, predicted}]
			row = append(row, share{count, totals[truth]})
			rest -= count
		}
		if len(shown) < c.Classes {
			row = append(row, share{rest, totals[truth]})
		}
		c.Columns = append(c.Columns, t.Classes[truth])
		c.Rows = append(c.Rows, row)
	}
	if len(shown) < c.Classes {
		c.Columns = append(c.Columns, "any other class")
	}
	return c
}
