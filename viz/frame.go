package viz

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	maxTicks   = 8
	tickLength = 3.5
	gap        = 3 // between a tick and its text
)

// drawAxes draws a panel's grid, ticks and labels, and returns the part of c that
// is left for the data.
func (p panel) drawAxes(c draw.Canvas) draw.Canvas {
	xLabel := labelText.wrap(p.x.label, 0.7*c.Size().X)
	frame := draw.Crop(c, 0, 0, labelText.height(len(xLabel))+smallText.height(1)+tickLength+gap, -smallText.size/2)

	var xTicks, yTicks, rightTicks []tick
	if len(p.traces) > 0 {
		yTicks = p.y.ticks(maxTicks)
	}
	yLabel := labelText.wrap(p.y.label, frame.Size().Y)
	frame.Min.X += labelText.height(len(yLabel)) + widest(yTicks) + tickLength + 2*gap
	labelText.writeUpwards(c, vg.Point{X: c.Min.X + labelText.size/2, Y: frame.Center().Y}, yLabel...)
	if p.complement == "" {
		frame.Max.X -= 6 * gap // for the last tick's text
	} else {
		rightTicks = axis{min: 1 - p.y.max, max: 1 - p.y.min}.ticks(maxTicks)
		frame.Max.X -= labelText.height(1) + widest(rightTicks) + tickLength + 2*gap
		labelText.writeUpwards(c, vg.Point{X: c.Max.X - labelText.size/2, Y: frame.Center().Y}, p.complement)
	}
	if len(p.traces) > 0 {
		room := int(frame.Size().X / (widest(p.x.ticks(maxTicks)) + 3*gap))
		xTicks = p.x.ticks(max(3, min(room, maxTicks)))
	}
	labelText.write(c, vg.Point{X: frame.Center().X, Y: c.Min.Y + labelText.height(len(xLabel)) - labelText.size*0.8}, centre, xLabel...)

	for _, t := range xTicks {
		x := frame.X(p.x.share(t.value))
		if p.x.log && t.text != "" {
			c.StrokeLine2(gridPen, x, frame.Min.Y, x, frame.Max.Y)
		}
		t.draw(c, vg.Point{X: x, Y: frame.Min.Y}, vg.Point{Y: -1}, centre)
	}
	for _, t := range yTicks {
		y := frame.Y(p.y.share(t.value))
		if t.text != "" {
			c.StrokeLine2(gridPen, frame.Min.X, y, frame.Max.X, y)
		}
		t.draw(c, vg.Point{X: frame.Min.X, Y: y}, vg.Point{X: -1}, right)
	}
	for _, t := range rightTicks {
		t.draw(c, vg.Point{X: frame.Max.X, Y: frame.Y(p.y.share(1 - t.value))}, vg.Point{X: 1}, left)
	}
	outline := []vg.Point{{X: frame.Min.X, Y: frame.Max.Y}, frame.Min, {X: frame.Max.X, Y: frame.Min.Y}}
	if p.complement != "" {
		outline = append(outline, frame.Max)
	}
	c.StrokeLines(framePen, outline)
	return frame
}

// draw puts t at a point of the frame, reaching in the given direction.
func (t tick) draw(c draw.Canvas, at, outwards vg.Point, align vg.Length) {
	if t.text == "" {
		c.StrokeLines(framePen, []vg.Point{at, at.Add(outwards.Scale(tickLength / 2))})
		return
	}
	c.StrokeLines(framePen, []vg.Point{at, at.Add(outwards.Scale(tickLength))})
	start := at.Add(outwards.Scale(tickLength + gap)).Add(vg.Point{X: -align * t.width(), Y: outwards.Y * smallText.size / 2})
	smallText.write(c, start, left, t.text)
	if t.exponent != "" {
		exponentText.write(c, start.Add(vg.Point{X: smallText.width(t.text), Y: 0.3 * smallText.size}), left, t.exponent)
	}
}

func (t tick) width() vg.Length { return smallText.width(t.text) + exponentText.width(t.exponent) }

func widest(ticks []tick) (width vg.Length) {
	for _, t := range ticks {
		width = max(width, t.width())
	}
	return width
}
