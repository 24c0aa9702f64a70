package viz

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// ramp returns a fold that records every stride steps and changes by slope a step.
func ramp(points int, stride, start, slope float64) Curve {
	var c Curve
	for i := range points {
		step := stride * float64(i+1)
		c.Steps, c.Values = append(c.Steps, step), append(c.Values, start+slope*step)
	}
	return c
}

func TestSummaryInterpolatesAndHolds(t *testing.T) {
	got, err := Series{Folds: []Curve{
		{[]float64{0, 2}, []float64{1, 3}},
		{[]float64{0, 1, 2, 4}, []float64{1, 4, math.NaN(), 10}},
		{[]float64{0, 4}, []float64{1, 5}},
		{},
	}}.trace(false)
	require.NoError(t, err)
	// The folds are (1 1 1), (2 4 2), (3 6 3) and (3 10 5) at the four steps.
	want := []summary{{0, 1, 1, 1}, {1, 8.0 / 3, 2, 8.0/3 + math.Sqrt(4.0/3)}, {2, 4, 3, 4 + math.Sqrt(3)}, {4, 6, 3, 6 + math.Sqrt(13)}}
	require.Len(t, got.points, len(want))
	for i, p := range got.points {
		assert.InDeltaSlice(t, []float64{want[i].step, want[i].mean, want[i].low, want[i].high}, []float64{p.step, p.mean, p.low, p.high}, 1e-12)
	}
	assert.Equal(t, &got.points[2], got.firstStop)
}

// Folds that lie far apart but move slowly must give a line and band that move
// slowly, wherever the folds start and stop.
func TestNeitherMeanNorBandJumps(t *testing.T) {
	const slope = 1e-5
	rapid.Check(t, func(t *rapid.T) {
		var s Series
		for range rapid.IntRange(2, 10).Draw(t, "folds") {
			s.Folds = append(s.Folds, ramp(rapid.IntRange(1, 200).Draw(t, "points"), float64(rapid.IntRange(1, 9).Draw(t, "stride")),
				rapid.Float64Range(0, 1).Draw(t, "start"), rapid.Float64Range(-slope, slope).Draw(t, "slope")))
		}
		got, err := s.trace(false)
		require.NoError(t, err)
		for i, p := range got.points[1:] {
			before := got.points[i]
			allowed := slope*(p.step-before.step) + 1e-12
			require.InDelta(t, before.mean, p.mean, allowed)
			require.InDelta(t, before.low, p.low, (1+math.Sqrt2)*allowed)
			require.InDelta(t, before.high, p.high, (1+math.Sqrt2)*allowed)
		}
	})
}

func TestLongCurvesAreThinnedButKeepSpikesAndEnds(t *testing.T) {
	fold := ramp(50_000, 1, 0, 1e-6)
	fold.Values[12_345], fold.Values[40_001] = 7, -7
	got, err := Series{Folds: []Curve{fold}}.trace(false)
	require.NoError(t, err)
	assert.Greater(t, len(thin(got.points, 100)), 49_000, "a narrow range shows every point")
	got.points = thin(got.points, 50_000)
	assert.Less(t, len(got.points), 1000)
	assert.True(t, slices.IsSortedFunc(got.points, func(a, b summary) int { return int(a.step - b.step) }))
	assert.Subset(t, got.points, []summary{{12_346, 7, 7, 7}, {40_002, -7, -7, -7}})
	assert.Equal(t, []float64{1, 50_000}, []float64{got.points[0].step, got.points[len(got.points)-1].step})
}
