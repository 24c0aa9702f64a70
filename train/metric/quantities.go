package metric

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func meanAbsoluteError(t Target) float64 {
	return floats.Distance(t.Truth, t.Predicted, 1) / float64(len(t.Truth))
}

func rootMeanSquareError(t Target) float64 {
	return floats.Distance(t.Truth, t.Predicted, 2) / math.Sqrt(float64(len(t.Truth)))
}

func rSquared(t Target) float64 {
	// The variance of equal values may round to a little above zero.
	if floats.Min(t.Truth) == floats.Max(t.Truth) {
		return math.NaN()
	}
	return stat.RSquaredFrom(t.Predicted, t.Truth, nil)
}
