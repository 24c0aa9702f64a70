package viz

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTicksAreRound(t *testing.T) {
	for want, a := range map[string]axis{
		"0.480 0.485 0.490 0.495 0.500": {min: 0.479, max: 0.503},
		"−0.4 −0.2 0.0 0.2 0.4":         {min: -0.5, max: 0.5},
		"0 5,000 10,000 15,000 20,000":  {min: 0, max: 21_000},
		"1 2":                           {min: 0.9, max: 2.1, whole: true},
		"0 5e−7 1.0e−6 1.5e−6 2.0e−6":   {min: 0, max: 2.1e-6},
		"0.2 0.5 1 2":                   {min: 0.15, max: 3, log: true},
		"10^−2 10^−1 10^0 10^1":         {min: 0.009, max: 11, log: true},
		"10^0 10^3 10^6 10^9 10^12":     {min: 0.9, max: 2e13, log: true},
		"0.60 0.62 0.64 0.66 0.68 0.70": {min: 0.595, max: 0.705, log: true},
	} {
		var texts []string
		for _, mark := range a.ticks(6) {
			if mark.text != "" {
				texts = append(texts, strings.TrimSuffix(mark.text+"^"+mark.exponent, "^"))
			}
		}
		assert.Equal(t, want, strings.Join(texts, " "))
	}
}
