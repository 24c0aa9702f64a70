package viz

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	tickLength = 3.5
	gap        = 3 // between a tick and its text
)

var (
	ink  = color.Gray{Y: 0x1a}
	grey = color.Gray{Y: 0x60}

	framePen = draw.LineStyle{Color: ink, Width: 0.6}
	gridPen  = draw.LineStyle{Color: color.NRGBA{A: 0x17}, Width: 0.5} // translucent, as it may lie on an axis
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

// style is the look of a line.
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

// stylesOf tells a few series of a few kinds apart by their dashes too, and then
// counts the kinds.
func stylesOf(series []Series) (styles []style, kinds int) {
	warmThenCool := []int{1, 4, 3, 0, 5, 2, 6} // two kinds of three each get a family
	var names []string
	for i, s := range series {
		styles = append(styles, nthStyle(i, len(series)))
		if !slices.Contains(names, s.Kind) {
			names = append(names, s.Kind)
		}
	}
	if len(names) == 1 || len(names) > len(dashes) || len(series) > len(colours) {
		return styles, 0
	}
	for i, s := range series {
		styles[i] = style{hue: warmThenCool[i], dash: slices.Index(names, s.Kind)}
	}
	return styles, len(names)
}

func (s style) pen() draw.LineStyle {
	return draw.LineStyle{Color: colours[s.hue], Width: 1.4, Dashes: dashes[s.dash]}
}

// tint is the colour of a band among so many, which must not hide the lines.
func (s style) tint(bands int) color.NRGBA {
	tint := colours[s.hue]
	tint.A = uint8(min(46, max(22, 280/bands)))
	return tint
}

func (s style) marker() draw.GlyphStyle {
	return draw.GlyphStyle{Color: colours[s.hue], Radius: 2.6, Shape: draw.CircleGlyph{}}
}

func (s style) ring() draw.GlyphStyle {
	return draw.GlyphStyle{Color: colours[s.hue], Radius: 3.1, Shape: hollow{}}
}

// hollow is a ring that hides what lies below it.
type hollow struct{}

func (hollow) DrawGlyph(c *draw.Canvas, s draw.GlyphStyle, at vg.Point) {
	c.FillPolygon(s.Color, circle(at, s.Radius))
	c.FillPolygon(color.White, circle(at, s.Radius-1))
}

func dots(s draw.GlyphStyle, at ...plotter.XY) *plotter.Scatter {
	return &plotter.Scatter{XYs: at, GlyphStyle: s}
}

// circle returns a polygon that passes for a circle.
func circle(middle vg.Point, radius vg.Length) []vg.Point {
	outline := make([]vg.Point, 8+int(2*radius))
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(outline)))
		outline[i] = middle.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius))
	}
	return outline
}
