package viz

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Estimate is a measured value. Any of its numbers may be NaN, and is then not drawn.
type Estimate struct {
	// Value is a dot, on a bar from Low to High.
	Value, Low, High float64
	// Reference is an upright stroke, such as a published figure.
	Reference float64
	// Tentative makes the dot hollow.
	Tentative bool
}

// EstimatePanel has an Estimate for each row of the figure, on an axis of its own.
type EstimatePanel struct {
	Title, Axis string
	Estimates   []Estimate
	// Guides are values that the axis reaches, and marks with a dashed line.
	Guides []float64
}

// Estimates draws labelled rows of dots with their intervals, in panels side by
// side, such as models on several datasets. Dots, unlike bars, need no axis that
// starts at zero. The notes stand below.
func Estimates(rows []string, panels []EstimatePanel, notes ...string) (*Figure, error) {
	if len(rows) == 0 || len(panels) == 0 {
		return nil, errors.New("no estimates to draw")
	}
	const perLine, widestPanel = 4, 2.6 * vg.Inch
	lines := (len(panels) + perLine - 1) / perLine
	if len(rows)*lines > maxLines || len(panels) > maxPanels {
		return nil, fmt.Errorf("%d rows in %d panels: a figure holds at most %d, counted for every %d panels, in %d", len(rows), len(panels), maxLines, perLine, maxPanels)
	}
	var labels plot.ConstantTicks
	pitch, labelWidth := vg.Length(13), vg.Length(0)
	for row, label := range rows {
		label = smallText.fit(label, 2*sharingWidth/3)
		labels = append(labels, plot.Tick{Value: float64(-row), Label: cmp.Or(label, " ")})
		pitch = max(pitch, smallText.height(strings.Count(label, "\n")+1))
		for line := range strings.Lines(label) {
			labelWidth = max(labelWidth, smallText.width(line))
		}
	}
	columns := (len(panels) + lines - 1) / lines
	room := min(widestPanel, (2*sharingWidth-labelWidth)/vg.Length(columns))
	f := &Figure{Notes: notes, Width: labelWidth + vg.Length(columns)*room + 2*margin}
	f.arrange = func(_ vg.Length, plots int) (int, vg.Length) {
		const titleAndAxis = 50
		return min(columns, plots), vg.Length(len(rows))*pitch + titleAndAxis
	}
	for i, panel := range panels {
		if len(panel.Estimates) != len(rows) {
			return nil, fmt.Errorf("panel %q: %d estimates for %d rows", panel.Title, len(panel.Estimates), len(rows))
		}
		p := panel.plot(room - gap)
		if i%columns == 0 {
			p.Y.Tick.Marker, p.Y.Padding = labels, gap
		}
		f.Plots = append(f.Plots, p)
	}
	return f, nil
}

// plot puts the n-th row at y = −n.
func (panel EstimatePanel) plot(room vg.Length) *plot.Plot {
	p := newPlot(smallText.shorten(panel.Axis, room), "")
	smallText.apply(&p.X.Label.TextStyle)
	p.Title.Text, p.X.Label.Padding = labelText.shorten(panel.Title, room), gap
	p.HideY()
	p.Y.Min, p.Y.Max = 0.5-float64(len(panel.Estimates)), 0.5
	stroke := func(pen draw.LineStyle, from, to plotter.XY) {
		if drawable(from.X) && drawable(to.X) {
			p.Add(&plotter.Line{XYs: plotter.XYs{from, to}, LineStyle: pen})
		}
	}
	var unlabelled plot.ConstantTicks // the grid follows the ticks that have any text
	for row := range panel.Estimates {
		unlabelled = append(unlabelled, plot.Tick{Value: float64(-row), Label: " "})
	}
	p.Y.Tick.Marker = unlabelled
	for _, x := range panel.Guides {
		stroke(guidePen, plotter.XY{X: x, Y: p.Y.Min}, plotter.XY{X: x, Y: p.Y.Max})
	}
	for row, e := range panel.Estimates {
		y, dot := float64(-row), style{}.marker()
		stroke(style{}.pen(), plotter.XY{X: e.Low, Y: y}, plotter.XY{X: e.High, Y: y})
		stroke(style{hue: 1}.pen(), plotter.XY{X: e.Reference, Y: y - 0.35}, plotter.XY{X: e.Reference, Y: y + 0.35})
		if e.Tentative {
			dot = style{}.ring()
		}
		if drawable(e.Value) {
			p.Add(dots(dot, plotter.XY{X: e.Value, Y: y}))
		}
	}
	if p.X.Min > p.X.Max {
		sayUndefined(p, (p.Y.Min+p.Y.Max)/2)
	}
	widen(&p.X)
	widen(&p.X) // twice the margin, for the width of a dot
	return p
}
