package viz

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// axis maps values to a side of a panel.
type axis struct {
	label    string
	min, max float64
	log      bool
	whole    bool // ticks fall on whole numbers only
}

// tick is a mark on an axis. One without text is minor.
type tick struct {
	value          float64
	text, exponent string
}

// fit sets the range to hold low and high with a margin.
func (a *axis) fit(low, high float64) {
	if a.log {
		low, high = math.Log10(low), math.Log10(high)
	}
	margin := 0.04 * (high - low)
	if size := max(math.Abs(low), math.Abs(high)); margin <= 1e-10*size+1e-100 {
		margin = size / 10
		if a.log || a.whole || size < 1e-90 {
			margin = max(margin, 1)
		}
	}
	a.min, a.max = low-margin, high+margin
	if a.log {
		a.min, a.max = math.Pow(10, a.min), math.Pow(10, a.max)
	}
}

// share returns how far along the axis a value lies, from 0 to 1.
func (a axis) share(value float64) float64 {
	if a.log {
		return math.Log(value/a.min) / math.Log(a.max/a.min)
	}
	return (value - a.min) / (a.max - a.min)
}

// ticks returns round marks, at most about limit of them with text.
func (a axis) ticks(limit int) []tick {
	if a.log && a.max/a.min > 6 {
		return a.logTicks(limit)
	}
	step := roundUp((a.max - a.min) / float64(limit))
	if a.whole {
		step = max(step, 1)
	}
	var ticks []tick
	for i := math.Ceil(a.min / step); i*step <= a.max; i++ {
		ticks = append(ticks, tick{value: i * step, text: number(i*step, step)})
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

// logTicks names the powers of ten or, on a short axis, also their doubles and
// halves.
func (a axis) logTicks(limit int) []tick {
	decades := math.Log10(a.max / a.min)
	stride := int(math.Ceil(decades / float64(limit)))
	var ticks []tick
	for exponent := int(math.Floor(math.Log10(a.min))); math.Pow10(exponent) <= a.max; exponent++ {
		for digit := 1; digit < 10; digit++ {
			t := tick{value: float64(digit) * math.Pow10(exponent)}
			switch {
			case t.value < a.min || t.value > a.max || digit > 1 && stride > 1:
				continue
			case decades < 2 && (digit <= 2 || digit == 5):
				t.text = number(t.value, t.value)
			case digit == 1 && exponent%stride == 0:
				t.text, t.exponent = "10", withMinusSign(strconv.Itoa(exponent))
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// number writes a multiple of step with just the digits that such multiples need.
func number(value, step float64) string {
	if math.Abs(value) < step/2 {
		value = 0 // not −0
	}
	place := int(math.Floor(math.Log10(step) + 1e-9))
	if -6 < place && place < 7 {
		return withMinusSign(message.NewPrinter(language.English).Sprintf("%.*f", max(0, -place), value))
	}
	if value == 0 {
		return "0"
	}
	leading := int(math.Floor(math.Log10(math.Abs(value)) + 1e-12))
	return withMinusSign(fmt.Sprintf("%.*fe%d", max(0, leading-place), value/math.Pow10(leading), leading))
}

func withMinusSign(number string) string { return strings.ReplaceAll(number, "-", "−") }
