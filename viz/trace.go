package viz

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// trace plots the mean of a series, as finely as the plot's range calls for.
type trace struct {
	label     string
	style     style
	points    []summary
	banded    bool
	firstStop *summary // nil if all folds run to the end
}

func (t *trace) Len() int                { return len(t.points) }
func (t *trace) XY(i int) (x, y float64) { return t.points[i].step, t.points[i].mean }

func (t *trace) DataRange() (xmin, xmax, ymin, ymax float64) { return plotter.XYRange(t) }

func (t *trace) Plot(c draw.Canvas, p *plot.Plot) {
	line := plotter.Line{LineStyle: t.style.pen()}
	for _, s := range thin(t.points, p.X.Max-p.X.Min) {
		line.XYs = append(line.XYs, plotter.XY{X: s.step, Y: s.mean})
	}
	line.Plot(c, p)
	if len(t.points) == 1 {
		dots(t.style.marker(), line.XYs...).Plot(c, p)
	}
}

func (t *trace) Thumbnail(c *draw.Canvas) {
	(&plotter.Line{LineStyle: t.style.pen()}).Thumbnail(c)
	if len(t.points) == 1 {
		dots(t.style.marker()).Thumbnail(c)
	}
}

// band plots the spread of a trace, among so many others. That of a single point is a bar.
type band struct {
	*trace
	among int
}

func (b band) outline(points []summary) (outline plotter.XYs) {
	for _, s := range points {
		outline = append(outline, plotter.XY{X: s.step, Y: s.high})
	}
	for _, s := range slices.Backward(points) {
		outline = append(outline, plotter.XY{X: s.step, Y: s.low})
	}
	return outline
}

func (b band) DataRange() (xmin, xmax, ymin, ymax float64) {
	return plotter.XYRange(b.outline(b.points))
}

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	outline, tint := b.outline(thin(b.points, p.X.Max-p.X.Min)), b.style.tint(b.among)
	if len(b.points) == 1 {
		(&plotter.Line{XYs: outline, LineStyle: draw.LineStyle{Color: tint, Width: 8}}).Plot(c, p)
	} else {
		(&plotter.Polygon{XYs: []plotter.XYs{outline}, Color: tint}).Plot(c, p)
	}
}
