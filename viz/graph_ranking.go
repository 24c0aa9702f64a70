package viz

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Ranking is a short list of signed values, drawn as bars in the order given.
type Ranking struct {
	Title string
	Bars  []Bar
}

// Bar is an entry of a Ranking.
type Bar struct {
	Label string
	Value float64
}

const barPitch = 12

func (d *graphDrawing) addRankings(rankings []Ranking) {
	var row []view
	var height vg.Length
	for _, r := range rankings {
		height = max(height, barPitch*vg.Length(len(r.Bars))+margin)
	}
	for _, r := range rankings {
		row = append(row, view{title: r.Title, paint: barPainter(slices.Clone(r.Bars), vg.Point{X: d.network.size.X, Y: height}), height: height})
	}
	if row != nil {
		d.rows = slices.Insert(d.rows, min(len(d.rows), 2), row)
	}
}

// barPainter writes each label and value, and then a bar in the colour of its sign.
func barPainter(bars []Bar, size vg.Point) func(draw.Canvas) {
	const numberWidth = 48
	text, largest, start := lettering{8, ink}, math.SmallestNonzeroFloat64, 0.8*size.X
	for _, b := range bars {
		largest = max(largest, math.Abs(b.Value))
	}
	return func(c draw.Canvas) {
		for i, b := range bars {
			y, length := size.Y-barPitch*(vg.Length(i)+0.5), vg.Length(math.Abs(b.Value)/largest)*(size.X-start-margin)
			text.write(c, vg.Point{X: start - numberWidth, Y: y}, right, text.shorten(b.Label, start-numberWidth))
			text.write(c, vg.Point{X: start - 3, Y: y}, right, strings.Replace(fmt.Sprintf("%+.3g", b.Value), "-", "−", 1))
			colour := colourScale{min: -1, max: 1, ramp: signedRamp}.colour(math.Copysign(0.7, b.Value))
			c.FillPolygon(colour, box(vg.Point{X: start + length/2, Y: y}, vg.Point{X: length, Y: 0.65 * barPitch}))
		}
	}
}
