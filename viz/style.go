package viz

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink  = color.Gray{Y: 0x1a}
	grey = color.Gray{Y: 0x60}

	framePen = draw.LineStyle{Color: ink, Width: 0.6}
	gridPen  = draw.LineStyle{Color: color.Gray{Y: 0xe8}, Width: 0.5}
	guidePen = draw.LineStyle{Color: grey, Width: 0.7, Dashes: []vg.Length{3, 2.5}}
)

// Okabe and Ito's palette, without the yellow, which is faint on white.
var colours = []color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, // blue
	{0xd5, 0x5e, 0x00, 0xff}, // vermilion
	{0x00, 0x9e, 0x73, 0xff}, // green
	{0xcc, 0x79, 0xa7, 0xff}, // purple
	{0xe6, 0x9f, 0x00, 0xff}, // orange
	{0x56, 0xb4, 0xe9, 0xff}, // sky blue
	{0x00, 0x00, 0x00, 0xff}, // black
}

var dashes = [][]vg.Length{nil, {5, 2.5}, {1.4, 1.8}, {8, 2, 1.4, 2}}

// Markers are regular polygons, of about equal area.
var markers = []struct{ corners, turn, radius float64 }{
	{24, 0, 2.6},   // circle
	{4, 0.5, 3.2},  // square
	{3, 0, 3.6},    // triangle
	{4, 0, 3.3},    // diamond
	{3, 0.5, 3.6},  // triangle, point down
	{5, 0, 3},      // pentagon
	{3, 0.25, 3.6}, // triangle, point right
}

// style is the look of a line. A colour has its own marker.
type style struct{ hue, dash int }

// nthStyle tells so many lines apart by colour alone if it can. More lines take
// the colours in rounds, each with its own dashes: rounds of four for up to
// sixteen, as the first colours differ most and heads often come in fours.
func nthStyle(n, lines int) style {
	round := len(colours)
	if lines > round {
		round = min(round, max(4, (lines+len(dashes)-1)/len(dashes)))
	}
	return style{hue: n % round, dash: n / round % len(dashes)}
}

func (s style) colour() color.NRGBA { return colours[s.hue] }

func (s style) pen() draw.LineStyle {
	return draw.LineStyle{Color: s.colour(), Width: 1.4, Dashes: dashes[s.dash]}
}

// tint is the colour of a band among so many, which must not hide the lines.
func (s style) tint(bands int) color.NRGBA {
	tint := s.colour()
	tint.A = uint8(min(46, max(22, 280/bands)))
	return tint
}

func (s style) mark(c draw.Canvas, at vg.Point) {
	c.FillPolygon(s.colour(), s.marker(at))
}

func (s style) marker(at vg.Point) []vg.Point {
	m := markers[s.hue]
	outline := make([]vg.Point, int(m.corners))
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + m.turn) / m.corners)
		outline[i] = at.Add(vg.Point{X: vg.Length(m.radius * sin), Y: vg.Length(m.radius * cos)})
	}
	return outline
}

// ring marks the step at which the first fold stops.
func (s style) ring(c draw.Canvas, at vg.Point) {
	circle := style{}.marker(at)
	c.FillPolygon(color.White, circle)
	c.StrokeLines(draw.LineStyle{Color: s.colour(), Width: 1}, append(circle, circle[0]))
}
