package viz

import (
	"errors"
	"fmt"
	"math"
	"slices"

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

const (
	estimatesWidth   = 2 * sharingWidth
	estimatesPerRow  = 4
	estimateHeight   = 13
	widestEstimates  = 2.6 * vg.Inch
	estimatesSpacing = 14
)

// estimates is the drawing of a figure of Estimates.
type estimates struct {
	rows    [][]string // each label, wrapped
	panels  []EstimatePanel
	columns int
	// labels is the width of the rows' labels, and pitch the height of a row.
	labels, pitch vg.Length
}

// Estimates draws labelled rows of dots with their intervals, in panels side by
// side, such as models on several datasets. Dots, unlike bars, need no axis that
// starts at zero. The notes stand below.
func Estimates(rows []string, panels []EstimatePanel, notes ...string) (*Figure, error) {
	if len(rows) == 0 || len(panels) == 0 {
		return nil, errors.New("no estimates to draw")
	}
	lines := (len(panels) + estimatesPerRow - 1) / estimatesPerRow
	if len(rows)*lines > maxLines || len(panels) > maxPanels {
		return nil, fmt.Errorf("%d rows in %d panels: a figure holds at most %d, counted for every %d panels, in %d", len(rows), len(panels), maxLines, estimatesPerRow, maxPanels)
	}
	for _, p := range panels {
		if len(p.Estimates) != len(rows) {
			return nil, fmt.Errorf("panel %q: %d estimates for %d rows", p.Title, len(p.Estimates), len(rows))
		}
	}
	d := &estimates{panels: slices.Clone(panels), columns: (len(panels) + lines - 1) / lines, pitch: estimateHeight}
	for _, label := range rows {
		wrapped := smallText.wrap(label, estimatesWidth/3)
		d.rows, d.pitch = append(d.rows, wrapped), max(d.pitch, smallText.height(len(wrapped))+1)
		for _, line := range wrapped {
			d.labels = max(d.labels, smallText.width(line))
		}
	}
	f := &Figure{drawing: d}
	for _, note := range notes {
		f.notes = append(f.notes, noteText.wrap(note, d.size().X)...)
	}
	return f, nil
}

// cell returns the size of a panel, with its title and axis.
func (d *estimates) cell() vg.Point {
	return vg.Point{
		X: min(widestEstimates, (estimatesWidth-d.labels)/vg.Length(d.columns)),
		Y: labelText.height(1) + vg.Length(len(d.rows))*d.pitch + tickLength + gap + smallText.height(2) + margin,
	}
}

func (d *estimates) size() vg.Point {
	lines := (len(d.panels) + d.columns - 1) / d.columns
	return vg.Point{X: d.labels + vg.Length(d.columns)*d.cell().X, Y: vg.Length(lines) * d.cell().Y}
}

func (d *estimates) draw(c draw.Canvas) {
	cell := d.cell()
	for i, p := range d.panels {
		end := vg.Point{
			X: c.Min.X + d.labels + vg.Length(i%d.columns+1)*cell.X - gap,
			Y: c.Max.Y - vg.Length(i/d.columns)*cell.Y - labelText.height(1),
		}
		frame := draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{
			Min: end.Sub(vg.Point{X: cell.X - estimatesSpacing, Y: vg.Length(len(d.rows)) * d.pitch}), Max: end,
		}}
		for row, lines := range d.rows {
			y := d.height(frame, row)
			c.StrokeLine2(gridPen, frame.Min.X, y, frame.Max.X, y)
			if i%d.columns == 0 {
				smallText.write(c, vg.Point{X: c.Min.X + d.labels + gap, Y: y + smallText.height(len(lines)-1)/2}, right, lines...)
			}
		}
		x := p.drawAxis(frame)
		for row, e := range p.Estimates {
			e.draw(frame, x, d.height(frame, row))
		}
	}
}

func (d *estimates) height(frame draw.Canvas, row int) vg.Length {
	return frame.Max.Y - (vg.Length(row)+0.5)*d.pitch
}

// drawAxis also draws the title and the guides.
func (p EstimatePanel) drawAxis(c draw.Canvas) (x axis) {
	oneLine := func(l lettering, text string, y vg.Length) {
		if lines := l.wrap(text, c.Size().X+estimatesSpacing-gap); len(lines) > 1 {
			l.write(c, vg.Point{X: c.Center().X, Y: y}, centre, lines[0]+"…")
		} else {
			l.write(c, vg.Point{X: c.Center().X, Y: y}, centre, lines...)
		}
	}
	oneLine(labelText, p.Title, c.Max.Y+labelText.height(1)/2)
	oneLine(smallText, p.Axis, c.Min.Y-tickLength-gap-smallText.height(1)-smallText.size/2)
	c.StrokeLine2(framePen, c.Min.X, c.Min.Y, c.Max.X, c.Min.Y)

	values := slices.Clone(p.Guides)
	for _, e := range p.Estimates {
		values = append(values, e.Value, e.Low, e.High, e.Reference)
	}
	if values = slices.DeleteFunc(values, func(v float64) bool { return !drawable(v, false) }); len(values) == 0 {
		noteText.write(c, c.Center(), centre, "not defined")
		return x
	}
	x.fit(slices.Min(values), slices.Max(values))
	x.fit(x.min, x.max) // twice the margin, for the width of a dot
	// As many ticks as have room, but no fewer than the two that give a scale.
	ticks := x.ticks(maxTicks)
	for limit := maxTicks - 1; limit > 1 && len(x.ticks(limit)) > 1 && vg.Length(len(ticks))*(widest(ticks)+2*gap) > c.Size().X; limit-- {
		ticks = x.ticks(limit)
	}
	for _, t := range ticks {
		t.draw(c, vg.Point{X: c.X(x.share(t.value)), Y: c.Min.Y}, vg.Point{Y: -1}, centre)
	}
	for _, guide := range p.Guides {
		if at := c.X(x.share(guide)); drawable(guide, false) {
			c.StrokeLine2(guidePen, at, c.Min.Y, at, c.Max.Y)
		}
	}
	return x
}

func (e Estimate) draw(c draw.Canvas, x axis, y vg.Length) {
	at := func(value float64) vg.Point { return vg.Point{X: c.X(x.share(value)), Y: y} }
	look := style{}
	if drawable(math.Abs(e.Low)+math.Abs(e.High), false) {
		c.StrokeLines(look.pen(), []vg.Point{at(e.Low), at(e.High)})
	}
	if half := (vg.Point{Y: 4.5}); drawable(e.Reference, false) {
		c.StrokeLines(draw.LineStyle{Color: colours[1], Width: 1.4}, []vg.Point{at(e.Reference).Sub(half), at(e.Reference).Add(half)})
	}
	if drawable(e.Value, false) && e.Tentative {
		look.ring(c, at(e.Value))
	} else if drawable(e.Value, false) {
		look.mark(c, at(e.Value))
	}
}
