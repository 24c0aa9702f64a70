package viz

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// newPlot returns an empty plot in the style of all charts.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	labelText.apply(&p.Title.TextStyle)
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		labelText.apply(&a.Label.TextStyle)
		smallText.apply(&a.Tick.Label)
		a.LineStyle, a.Padding, a.Label.Padding = framePen, -framePen.Width/2, gap
		a.Tick.LineStyle, a.Tick.Length, a.Tick.Marker = framePen, tickLength, roundTicks{}
	}
	// Gonum sets type a little too high for this typeface.
	p.X.Tick.Label.YAlign -= 0.2
	p.Y.Tick.Label.YAlign -= 0.05
	p.X.Label.Padding += gap
	p.Legend = newLegend()
	p.Add(&plotter.Grid{Horizontal: gridPen})
	return p
}

// guide is a dashed line across a plot.
func guide(y func(x float64) float64) plot.Plotter {
	return &plotter.Function{F: y, Samples: 2, LineStyle: guidePen}
}

// sayUndefined marks a plot that has no data.
func sayUndefined(p *plot.Plot, y float64) {
	style := draw.TextStyle{XAlign: draw.XCenter, YAlign: draw.YCenter}
	noteText.apply(&style)
	p.Add(&plotter.Labels{XYs: plotter.XYs{{Y: y}}, Labels: []string{"not defined"}, TextStyle: []draw.TextStyle{style}})
	p.X.Tick.Marker, p.X.Tick.Color = plot.ConstantTicks{{Label: " "}}, color.Transparent // keeps its height
}

// panels is the plots of a figure, laid out in rows of equal cells.
type panels struct {
	plots   []*plot.Plot
	columns int
	cell    vg.Point
}

func (g panels) size() vg.Point {
	rows := (len(g.plots) + g.columns - 1) / g.columns
	return vg.Point{X: vg.Length(g.columns) * g.cell.X, Y: vg.Length(rows) * g.cell.Y}
}

// draw fits copies of the plots to their room, so that the figure stays as it is.
func (g panels) draw(c draw.Canvas) {
	var copies []*plot.Plot
	for _, p := range g.plots {
		own := *p
		own.X.Label.Text = labelText.fit(p.X.Label.Text, 0.9*g.cell.X)
		own.Y.Label.Text = labelText.fit(p.Y.Label.Text, 0.8*g.cell.Y)
		copies = append(copies, &own)
	}
	for len(copies)%g.columns != 0 {
		copies = append(copies, nil)
	}
	rows := slices.Collect(slices.Chunk(copies, g.columns))
	tiles := draw.Tiles{Rows: len(rows), Cols: g.columns, PadX: columnGap, PadY: margin, PadTop: gap, PadBottom: margin}
	// Align measures each plot in an equal tile, which the labels of rows can overfill.
	// So each column gets spare width, and gives it back.
	spare := c.Size().X
	cells := slices.Concat(plot.Align(rows, tiles, draw.Crop(c, 0, vg.Length(g.columns)*spare, 0, 0))...)
	for i, p := range copies[:len(g.plots)] {
		column := vg.Length(i % g.columns)
		cell := draw.Crop(cells[i], -column*spare, -(column+1)*spare, 0, 0)
		data := p.DataCanvas(cell)
		if ticks, ok := p.X.Tick.Marker.(roundTicks); ok {
			p.X.Tick.Marker = roundTicks{whole: ticks.whole, room: data.Size().X}
		}
		if title := &p.Title.TextStyle; p.Title.Text != "" { // stands above the data, and not their labels
			title.XAlign += draw.XAlignment((data.Center().X - cell.Center().X) / title.Width(p.Title.Text))
		}
		p.Draw(cell)
	}
}
