package viz

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Line is a labelled list of points, in the order in which they are joined.
type Line struct {
	Label string
	X, Y  []float64
}

// ROC draws lines of the true-positive rate Y against the false-positive rate X,
// over the diagonal that guessing reaches.
func ROC(lines []Line) (*Figure, error) {
	const finest = 0.002 // points closer than this look like one
	f := newSquare("False-positive rate", "True-positive rate", 0, 1)
	for i, l := range lines {
		if len(l.X) != len(l.Y) {
			return nil, fmt.Errorf("line %q: %d X for %d Y", l.Label, len(l.X), len(l.Y))
		}
		line, last := &plotter.Line{LineStyle: nthStyle(i, len(lines)).pen()}, plotter.XY{X: math.Inf(-1)}
		for k := range l.X {
			at := plotter.XY{X: l.X[k], Y: l.Y[k]}
			if !(min(at.X, at.Y) >= 0 && max(at.X, at.Y) <= 1) {
				return nil, fmt.Errorf("line %q: the point (%v, %v) has no place on the axes", l.Label, at.X, at.Y)
			}
			if math.Hypot(at.X-last.X, at.Y-last.Y) >= finest || k == len(l.X)-1 {
				line.XYs, last = append(line.XYs, at), at
			}
		}
		f.Plots[0].Add(line)
		f.AddToLegend(l.Label, line)
	}
	return f, nil
}

// PredictedAgainstTrue draws a dot for each prediction of a quantity, over the
// diagonal where it would be right. Pairs with a NaN or an infinity are skipped.
func PredictedAgainstTrue(quantity string, truth, predicted []float64) (*Figure, error) {
	if len(truth) != len(predicted) {
		return nil, fmt.Errorf("%d true values for %d predictions", len(truth), len(predicted))
	}
	var points plotter.XYs
	for i, y := range predicted {
		if drawable(truth[i]) && drawable(y) {
			points = append(points, plotter.XY{X: truth[i], Y: y})
		}
	}
	if len(points) == 0 {
		return nil, errors.New("no points to draw")
	}
	xmin, xmax, ymin, ymax := plotter.XYRange(points)
	f := newSquare("True "+quantity, "Predicted "+quantity, min(xmin, ymin), max(xmax, ymax))

	// Dots are the fainter the more there are, and one that would add nothing to
	// those below it is left out.
	const cells, deepest = 90, 4
	p, colour, depth := f.Plots[0], colours[0], map[[2]int]int{}
	colour.A = uint8(max(60, min(200, 1800/math.Sqrt(float64(len(points))))))
	scatter := dots(draw.GlyphStyle{Color: colour, Radius: 1.9, Shape: draw.CircleGlyph{}})
	for _, at := range points {
		cell := [2]int{int(cells * p.X.Norm(at.X)), int(cells * p.Y.Norm(at.Y))}
		if depth[cell]++; depth[cell] <= deepest {
			scatter.XYs = append(scatter.XYs, at)
		}
	}
	p.Add(scatter)
	return f, nil
}

// newSquare returns a figure whose axes have one range, with its diagonal.
func newSquare(xLabel, yLabel string, low, high float64) *Figure {
	p := newPlot(xLabel, yLabel)
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Min, a.Max = low, high
		widen(a)
	}
	p.Add(guide(func(x float64) float64 { return x }))
	square := func(width vg.Length, _ int) (int, vg.Length) { return 1, 0.92 * width }
	return &Figure{Plots: []*plot.Plot{p}, Width: sharingWidth + 2*margin, arrange: square}
}
