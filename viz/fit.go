package viz

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// ROC draws lines of the true-positive rate Y against the false-positive rate X,
// over the diagonal that guessing reaches. The points of a line go in order.
func ROC(lines []Line) (*Figure, error) {
	const finest = 0.002 // points closer than this look like one
	p := panel{x: axis{label: "False-positive rate"}, y: axis{label: "True-positive rate"}, diagonal: true}
	for _, line := range lines {
		if len(line.X) != len(line.Y) || len(line.X) < 2 {
			return nil, fmt.Errorf("line %q: %d X and %d Y make no curve", line.Label, len(line.X), len(line.Y))
		}
		t, last := trace{label: line.Label}, summary{step: math.Inf(-1)}
		for i, x := range line.X {
			y := line.Y[i]
			if !(0 <= x && x <= 1 && 0 <= y && y <= 1) {
				return nil, fmt.Errorf("line %q: the rates (%v, %v) are not between 0 and 1", line.Label, x, y)
			}
			if math.Hypot(x-last.step, y-last.mean) >= finest || i == len(line.X)-1 {
				last = summary{x, y, y, y}
				t.points = append(t.points, last)
			}
		}
		p.traces = append(p.traces, t)
	}
	p.x.fit(0, 1)
	p.y.fit(0, 1)
	return newSquareFigure(p)
}

// PredictedAgainstTrue draws a dot for each prediction of a quantity, over the
// diagonal where it would be right. Pairs with a NaN or an infinity are skipped.
func PredictedAgainstTrue(quantity string, truth, predicted []float64) (*Figure, error) {
	if len(truth) != len(predicted) {
		return nil, fmt.Errorf("%d true values for %d predictions", len(truth), len(predicted))
	}
	var t trace
	for i, y := range predicted {
		if drawable(truth[i], false) && drawable(y, false) {
			t.points = append(t.points, summary{truth[i], y, min(truth[i], y), max(truth[i], y)})
		}
	}
	if len(t.points) == 0 {
		return nil, errors.New("no points to draw")
	}
	p := panel{x: axis{label: "True " + quantity}, y: axis{label: "Predicted " + quantity}, traces: []trace{t}, diagonal: true, scattered: true}
	p.x.fit(p.valueRange())
	p.y.fit(p.valueRange())
	return newSquareFigure(p)
}

func newSquareFigure(p panel) (*Figure, error) {
	f, err := newFigure("", p)
	if err != nil {
		return nil, err
	}
	return f.alone(0, vg.Point{X: sharingWidth, Y: 0.9 * sharingWidth}), nil
}

// scatter draws a trace as dots, the fainter the more there are. A dot that
// would add nothing to those below it is left out.
func (p panel) scatter(c draw.Canvas, t trace) {
	const deepest = 4
	colour := t.style.colour()
	colour.A = uint8(max(60, min(200, 1800/math.Sqrt(float64(len(t.points))))))
	depth := map[[2]int]int{}
	for _, point := range t.points {
		at := p.point(c, point.step, point.mean)
		cell := [2]int{int(at.X / 2), int(at.Y / 2)}
		if depth[cell]++; depth[cell] <= deepest {
			c.FillPolygon(colour, circle(at, 1.9))
		}
	}
}

// circle returns a polygon that passes for a circle, which all formats can draw.
func circle(middle vg.Point, radius vg.Length) []vg.Point {
	outline := make([]vg.Point, 8+int(2*radius))
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = middle.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius))
	}
	return outline
}
