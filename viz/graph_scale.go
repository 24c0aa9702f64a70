package viz

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var white = color.NRGBA{0xff, 0xff, 0xff, 0xff}

// Each ramp darkens steadily away from zero, and neither sets red against green.
var (
	risingRamp = []color.NRGBA{white, {0xc5, 0xe5, 0xdc, 0xff}, {0x56, 0xb4, 0xd0, 0xff}, {0x10, 0x6e, 0xb0, 0xff}, {0x10, 0x25, 0x60, 0xff}}
	signedRamp = []color.NRGBA{{0x05, 0x50, 0x90, 0xff}, {0x7a, 0xb6, 0xdc, 0xff}, white, {0xf5, 0xa5, 0x6a, 0xff}, {0xa8, 0x35, 0x00, 0xff}}
)

const colourBarHeight = 34

// colourScale maps values to colours, with white for zero.
type colourScale struct {
	label    string
	min, max float64
	ramp     []color.NRGBA
}

// newColourScale holds the values of all shadings of a unit.
func newColourScale(unit string, shadings []Shading) colourScale {
	high, signed := 0.0, false
	for _, s := range shadings {
		for _, value := range s.Values {
			if s.Unit == unit {
				high, signed = max(high, value, -value), signed || s.Signed || value < 0
			}
		}
	}
	if high < 1e-90 {
		high = 1
	}
	if signed {
		return colourScale{unit, -high, high, signedRamp}
	}
	return colourScale{unit, 0, high, risingRamp}
}

func (s colourScale) share(value float64) float64 { return (value - s.min) / (s.max - s.min) }

func (s colourScale) colour(value float64) color.NRGBA {
	position := s.share(value) * float64(len(s.ramp)-1)
	i := min(int(position), len(s.ramp)-2)
	return blend(s.ramp[i], s.ramp[i+1], position-float64(i))
}

func blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// drawBar hangs the scale from the middle of its top.
func (s colourScale) drawBar(c draw.Canvas, top vg.Point, width vg.Length) {
	const steps = 64
	start, end, bottom := top.X-width/2, top.X+width/2, top.Y-6
	bar := func(from vg.Length) []vg.Point {
		return box(vg.Point{X: (from + end) / 2, Y: (top.Y + bottom) / 2}, vg.Point{X: end - from, Y: top.Y - bottom})
	}
	for i := range steps { // each reaches the end, so that no seams show
		c.FillPolygon(s.colour(s.min+(s.max-s.min)*(float64(i)+0.5)/steps), bar(start+width*vg.Length(i)/steps))
	}
	c.StrokeLines(framePen, bar(start))
	for _, t := range (roundTicks{room: 0.8 * width}).Ticks(s.min, s.max) {
		drawTick(c, t, vg.Point{X: start + width*vg.Length(s.share(t.Value)), Y: bottom}, vg.Point{Y: -1}, centre)
	}
	smallText.write(c, vg.Point{X: top.X, Y: top.Y - colourBarHeight + smallText.size/2}, centre, smallText.shorten(s.label, 1.6*width))
}
