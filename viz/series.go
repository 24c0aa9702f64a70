package viz

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Curve is a quantity over the course of one fold. Steps must not decrease.
// Values that are NaN or infinite are skipped.
type Curve struct{ Steps, Values []float64 }

// Series is one labelled line: the mean of its folds, in a band of one standard
// deviation that is cut to their range.
//
// Folds may record at different steps, and stop at different steps. A fold is
// interpolated between its points and keeps its last value once it has stopped,
// so neither the line nor the band jumps. A ring marks the first stop.
type Series struct {
	Label string
	// Kind names a family of series, such as the social networks. A few
	// families each get their own dashes, and a column of the legend.
	Kind  string
	Folds []Curve
}

// summary is a series at one step.
type summary struct{ step, mean, low, high float64 }

// drawable reports whether a value has a place on an axis. The bound also keeps
// variances and axis ranges finite.
func drawable(value float64) bool { return math.Abs(value) < 1e100 }

// trace summarises s at every step at which one of its folds has a value.
// Mirrored, it takes 1 − y for each value y.
func (s Series) trace(mirrored bool) (*trace, error) {
	var folds []Curve
	var steps []float64
	firstStop := math.Inf(1)
	for i, fold := range s.Folds {
		fold, err := fold.defined()
		if err != nil {
			return nil, fmt.Errorf("series %q, fold %d: %w", s.Label, i+1, err)
		}
		if len(fold.Steps) > 0 {
			folds, steps = append(folds, fold), append(steps, fold.Steps...)
			firstStop = min(firstStop, fold.Steps[len(fold.Steps)-1])
		}
	}
	slices.Sort(steps)
	steps = slices.Compact(steps)

	t := &trace{label: s.Label, banded: len(folds) > 1}
	values := make([]float64, len(folds))
	for i, step := range steps {
		for f := range folds {
			values[f] = folds[f].advance(step)
			if mirrored {
				values[f] = 1 - values[f]
			}
		}
		point := summarise(step, values)
		if step == firstStop && i < len(steps)-1 {
			t.firstStop = &point
		}
		t.points = append(t.points, point)
	}
	return t, nil
}

func summarise(step float64, values []float64) summary {
	if len(values) == 1 {
		return summary{step, values[0], values[0], values[0]}
	}
	mean, variance := stat.MeanVariance(values, nil)
	deviation := math.Sqrt(max(variance, 0))
	return summary{step, mean, max(mean-deviation, floats.Min(values)), min(mean+deviation, floats.Max(values))}
}

// defined returns the points of c that can be drawn.
func (c Curve) defined() (Curve, error) {
	if len(c.Steps) != len(c.Values) {
		return Curve{}, fmt.Errorf("%d steps for %d values", len(c.Steps), len(c.Values))
	}
	var kept Curve
	for i, step := range c.Steps {
		if !drawable(step) {
			return Curve{}, fmt.Errorf("%v is not a step", step)
		}
		if i > 0 && step < c.Steps[i-1] {
			return Curve{}, fmt.Errorf("step %v comes after step %v", step, c.Steps[i-1])
		}
		if drawable(c.Values[i]) {
			kept.Steps, kept.Values = append(kept.Steps, step), append(kept.Values, c.Values[i])
		}
	}
	return kept, nil
}

// advance returns the value of c at a step, and drops the points that later
// steps no longer need. Before its first point and after its last, c is level.
func (c *Curve) advance(step float64) float64 {
	for len(c.Steps) > 1 && c.Steps[1] <= step {
		c.Steps, c.Values = c.Steps[1:], c.Values[1:]
	}
	if len(c.Steps) == 1 || step <= c.Steps[0] {
		return c.Values[0]
	}
	along := (step - c.Steps[0]) / (c.Steps[1] - c.Steps[0])
	return c.Values[0] + along*(c.Values[1]-c.Values[0])
}

// thin cuts a line that has more points than a page can show into slices, and
// keeps the lowest and highest point of each, so that spikes survive. The
// page shows a range of so many steps.
func thin(points []summary, shown float64) []summary {
	const columns = 400
	if len(points) <= 2*columns {
		return points
	}
	last := len(points) - 1
	width := shown / columns
	kept := []summary{points[0]}
	for start, end := 1, 1; start < last; start = end {
		lowest, highest := start, start
		for ; end < last && points[end].step <= points[start].step+width; end++ {
			if points[end].mean < points[lowest].mean {
				lowest = end
			}
			if points[end].mean > points[highest].mean {
				highest = end
			}
		}
		kept = append(kept, points[min(lowest, highest)], points[max(lowest, highest)])
	}
	return slices.Compact(append(kept, points[last]))
}
