package viz

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Line is a labelled list of measurements, in any order.
type Line struct {
	Label string
	X, Y  []float64
}

// LogLog draws lines with markers on logarithmic axes, such as time against
// graph size. Coordinates must be positive, but a Y of NaN is skipped.
func LogLog(xLabel, yLabel string, lines []Line) (*Figure, error) {
	p := panel{x: axis{label: xLabel, log: true}, y: axis{label: yLabel, log: true}, marked: true}
	for _, line := range lines {
		if len(line.X) != len(line.Y) {
			return nil, fmt.Errorf("line %q: %d X for %d Y", line.Label, len(line.X), len(line.Y))
		}
		t := trace{label: line.Label}
		for i, y := range line.Y {
			if math.IsNaN(y) {
				continue
			}
			if !drawable(line.X[i], true) || !drawable(y, true) {
				return nil, fmt.Errorf("line %q: the point (%v, %v) has no place on logarithmic axes", line.Label, line.X[i], y)
			}
			t.points = append(t.points, summary{line.X[i], y, y, y})
		}
		if len(t.points) > 0 {
			slices.SortStableFunc(t.points, func(a, b summary) int { return cmp.Compare(a.step, b.step) })
			p.traces = append(p.traces, t)
		}
	}
	if len(p.traces) == 0 {
		return nil, errors.New("no points to draw")
	}
	p.x.fit(p.stepRange())
	p.y.fit(p.valueRange())
	return newFigure("", p)
}
