package viz

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// panel is a set of axes with its lines.
type panel struct {
	x, y   axis
	traces []trace
	marked bool // every point has a marker
	// diagonal adds a guide where y equals x, and scattered draws dots for lines.
	diagonal, scattered bool
	// complement, if set, labels a right axis that reads 1 − y. A guide then marks
	// where the two agree.
	complement string
	guided     bool // the guide is drawn without that axis
}

func (p panel) stepRange() (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for _, t := range p.traces {
		first, last = min(first, t.points[0].step), max(last, t.points[len(t.points)-1].step)
	}
	return first, last
}

func (p panel) valueRange() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, t := range p.traces {
		for _, point := range t.points {
			low, high = min(low, point.low), max(high, point.high)
		}
	}
	return low, high
}

// point returns where a step and value lie within the frame c.
func (p panel) point(c draw.Canvas, step, value float64) vg.Point {
	return vg.Point{X: c.X(p.x.share(step)), Y: c.Y(p.y.share(value))}
}

// draw fills c with the panel. All bands lie below all lines.
func (p panel) draw(c draw.Canvas) {
	c = p.drawAxes(c)
	if len(p.traces) == 0 {
		noteText.write(c, c.Center(), centre, "not defined")
	}
	for _, t := range p.traces {
		if t.banded {
			c.FillPolygon(t.style.tint(len(p.traces)), p.band(c, t))
		}
	}
	if p.complement != "" || p.guided {
		y := c.Y(p.y.share(evenWeight))
		c.StrokeLine2(guidePen, c.Min.X, y, c.Max.X, y)
	}
	if p.diagonal {
		c.StrokeLine2(guidePen, c.Min.X, c.Min.Y, c.Max.X, c.Max.Y)
	}
	for _, t := range p.traces {
		if p.scattered {
			p.scatter(c, t)
			continue
		}
		line := make([]vg.Point, len(t.points))
		for i, point := range t.points {
			line[i] = p.point(c, point.step, point.mean)
		}
		c.StrokeLines(t.style.pen(), line)
		if p.hasMarkers(t) {
			for _, at := range line {
				t.style.mark(c, at)
			}
		}
	}
	for _, t := range p.traces {
		if t.firstStop != nil {
			t.style.ring(c, p.point(c, t.firstStop.step, t.firstStop.mean))
		}
	}
}

func (p panel) hasMarkers(t trace) bool { return p.marked || len(t.points) == 1 }

// band returns the outline of a trace's spread. That of a single point is a bar.
func (p panel) band(c draw.Canvas, t trace) []vg.Point {
	var upper, lower []vg.Point
	for _, point := range t.points {
		upper, lower = append(upper, p.point(c, point.step, point.high)), append(lower, p.point(c, point.step, point.low))
	}
	if len(t.points) == 1 {
		half := vg.Point{X: 4}
		return []vg.Point{upper[0].Sub(half), upper[0].Add(half), lower[0].Add(half), lower[0].Sub(half)}
	}
	slices.Reverse(lower)
	return append(upper, lower...)
}
