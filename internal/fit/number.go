package fit

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Number is a score, which is NaN where it is undefined, and then null in JSON.
type Number float64

// Defined reports whether n is a finite number.
func (n Number) Defined() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON writes the number or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads a number or null.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = Number(math.NaN())
	return json.Unmarshal(text, (*float64)(n))
}

// String has four decimals, or says "undefined".
func (n Number) String() string {
	switch size := math.Abs(float64(n)); {
	case !n.Defined():
		return "undefined"
	case size != 0 && size < 1e-3 || size >= 1e6:
		return fmt.Sprintf("%.3e", float64(n))
	}
	return fmt.Sprintf("%.4f", float64(n))
}

// Mean is that of the values that are defined, or NaN if none is.
func Mean(values []float64) float64 { return stat.Mean(Defined(values), nil) }

// Deviation is the standard deviation of the values that are defined, or NaN if fewer than two are.
func Deviation(values []float64) float64 {
	values = Defined(values)
	if len(values) < 2 {
		return math.NaN()
	}
	return stat.StdDev(values, nil)
}

// Defined returns the values that are finite numbers.
func Defined(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !Number(x).Defined() })
}
