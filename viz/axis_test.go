package viz

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/plot"
)

func TestTicksAreRound(t *testing.T) {
	for want, ticks := range map[string][]plot.Tick{
		"0.480 0.485 0.490 0.495 0.500": roundTicks{}.Ticks(0.479, 0.503),
		"−0.4 −0.2 0.0 0.2 0.4":         roundTicks{}.Ticks(-0.5, 0.5),
		"0.3 0.4 0.5 0.6 0.7 0.8":       roundTicks{}.Ticks(0.3, 0.8),
		"0 5,000 10,000 15,000 20,000":  roundTicks{}.Ticks(0, 21_000),
		"0 10,000 20,000":               roundTicks{room: 110}.Ticks(0, 21_000),
		"0 20,000":                      roundTicks{room: 1}.Ticks(0, 21_000),
		"1 2":                           roundTicks{whole: true}.Ticks(0.9, 2.1),
		"0 5e−7 1.0e−6 1.5e−6 2.0e−6":   roundTicks{}.Ticks(0, 2.1e-6),
	} {
		var labels []string
		for _, tick := range ticks {
			if !tick.IsMinor() {
				labels = append(labels, tick.Label)
			}
		}
		assert.Equal(t, want, strings.Join(labels, " "))
	}
}
