package viz

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// widen gives the data on an axis a margin, so that none lies on its edge.
func widen(a *plot.Axis) {
	margin := 0.04 * (a.Max - a.Min)
	if size := max(math.Abs(a.Min), math.Abs(a.Max)); size < 1e-90 {
		margin = 1
	} else if margin <= 1e-10*size {
		margin = size / 10
	}
	a.Min, a.Max = a.Min-margin, a.Max+margin
}

// roundTicks falls on multiples of 1, 2 or 5. The default ticker of gonum gives
// some three ticks, whatever the room, and drops the zeros that align them.
type roundTicks struct {
	whole bool      // ticks fall on whole numbers only
	room  vg.Length // the width that the labels share, or 0 if they are stacked
}

// Ticks returns as many as have room, but no fewer than the two that give a scale.
func (r roundTicks) Ticks(low, high float64) []plot.Tick {
	const most = 8
	ticks := r.multiples(low, high, most)
	for limit := most - 1; limit > 1 && r.room > 0 && vg.Length(len(ticks))*(widest(ticks)+2*gap) > r.room; limit-- {
		if fewer := r.multiples(low, high, limit); len(fewer) > 1 {
			ticks = fewer
		}
	}
	return ticks
}

func (r roundTicks) multiples(low, high float64, limit int) (ticks []plot.Tick) {
	step := roundUp((high - low) / float64(limit))
	if r.whole {
		step = max(step, 1)
	}
	const slack = 1e-9 // keeps a tick that rounding puts just past an end
	for i := math.Ceil(low/step - slack); i <= high/step+slack && len(ticks) <= limit; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: number(i*step, step)})
	}
	return ticks
}

// roundUp returns the least of 1, 2, 5, 10, 20, … that reaches x.
func roundUp(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= x {
			return digit * power
		}
	}
	return 10 * power
}

// number writes a multiple of step with just the digits that such multiples need.
func number(value, step float64) string {
	if math.Abs(value) < step/2 {
		value = 0 // not −0
	}
	place := int(math.Floor(math.Log10(step) + 1e-9))
	text := "0"
	if -6 < place && place < 7 {
		text = message.NewPrinter(language.English).Sprintf("%.*f", max(0, -place), value)
	} else if value != 0 {
		leading := int(math.Floor(math.Log10(math.Abs(value)) + 1e-12))
		text = fmt.Sprintf("%.*fe%d", max(0, leading-place), value/math.Pow10(leading), leading)
	}
	return strings.ReplaceAll(text, "-", "−")
}

func widest(ticks []plot.Tick) (width vg.Length) {
	for _, t := range ticks {
		width = max(width, smallText.width(t.Label))
	}
	return width
}

// drawTick serves the two scales that gonum lacks: a right axis, and a colour bar's.
func drawTick(c draw.Canvas, t plot.Tick, at, outwards vg.Point, align vg.Length) {
	c.StrokeLines(framePen, []vg.Point{at, at.Add(outwards.Scale(tickLength))})
	smallText.write(c, at.Add(outwards.Scale(tickLength+gap)).Add(vg.Point{Y: outwards.Y * smallText.size / 2}), align, t.Label)
}
