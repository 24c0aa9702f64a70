package metric

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var nan = math.NaN()

func binary(truth []float64, positive ...float64) Target {
	t := Target{Classes: 2, Truth: truth}
	for _, p := range positive {
		t.Predicted = append(t.Predicted, 1-p, p)
	}
	return t
}

// The expected values are those of scikit-learn 1.9.1.
func TestScoresMatchScikitLearn(t *testing.T) {
	for name, c := range map[string]struct {
		target Target
		want   map[Name]float64
	}{
		"two classes with ties": {
			binary([]float64{0, 1, 1, 0, 1, 0, 0}, .5, .5, .9, .2, .2, .9, .1),
			map[Name]float64{Accuracy: 0.5714285714285714, ROCAUC: 0.625, AveragePrecision: 0.5, MacroF1: 0.5333333333333333},
		},
		"three classes with ties": {
			Target{3, []float64{0, 1, 2, 2, 1, 0, 2, 2}, []float64{
				.5, .3, .2, .4, .4, .2, .2, .3, .5, .5, .3, .2, .1, .6, .3, .2, .3, .5, .1, .1, .8, .3, .4, .3,
			}},
			map[Name]float64{Accuracy: 0.5, ROCAUC: 0.7708333333333334, AveragePrecision: 0.6472222222222223, MacroF1: 0.4904761904761905},
		},
		"a class only chosen and one never seen": {
			Target{4, []float64{0, 0, 1}, []float64{1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0}},
			map[Name]float64{MacroF1: 0.5555555555555555},
		},
		"a quantity": {
			Target{0, []float64{3, -0.5, 2, 7}, []float64{2.5, 0, 2, 8}},
			map[Name]float64{MAE: 0.5, RMSE: 0.6123724356957945, R2: 0.9486081370449679},
		},
	} {
		for metric, want := range c.want {
			assert.InDelta(t, want, metric.Score([]Target{c.target}), 1e-14, "%s of %s", metric, name)
		}
	}
}

// ROC-AUC is the share of positive-negative pairs in the right order, and
// average precision the mean over the positives of the precision at their rank.
func TestRankingScoresMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth := append(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, nan}), 0, 40).Draw(t, "truth"), 0, 1)
		p := rapid.SliceOfN(rapid.SampledFrom([]float64{0, .1, .3, .5, .8, 1}), len(truth), len(truth)).Draw(t, "p")
		var ordered, pairs, precision, positives float64
		for i := range truth {
			if truth[i] != 1 {
				continue
			}
			var right, retrieved float64
			for j := range truth {
				if p[j] >= p[i] && !math.IsNaN(truth[j]) {
					right, retrieved = right+truth[j], retrieved+1
				}
				if truth[j] == 0 {
					pairs++
					if p[i] > p[j] {
						ordered++
					} else if p[i] == p[j] {
						ordered += 0.5
					}
				}
			}
			precision, positives = precision+right/retrieved, positives+1
		}
		targets := []Target{binary(truth, p...)}
		require.InDelta(t, ordered/pairs, ROCAUC.Score(targets), 1e-12)
		require.InDelta(t, precision/positives, AveragePrecision.Score(targets), 1e-12)
	})
}

func TestScoreAveragesOverTheTargetsWhereItIsDefined(t *testing.T) {
	targets := []Target{
		binary([]float64{0, 1, nan}, .1, .9, 0),
		binary([]float64{0, 1, 1}, .5, .5, .5),
		binary([]float64{1, 1, nan}, .1, .2, .3),
		binary([]float64{nan, nan, nan}, .1, .2, .3),
		{0, []float64{1, nan, 3}, []float64{2, nan, 5}},
	}
	assert.Equal(t, 0.75, ROCAUC.Score(targets))
	assert.InDelta(t, (1+1.0/3+0)/3, Accuracy.Score(targets), 1e-15)
	assert.Equal(t, 1.5, MAE.Score(targets))
}

func TestUndefinedScoresAreNaN(t *testing.T) {
	sound := binary([]float64{0, 1}, .2, .7)
	for name, score := range map[string]float64{
		"no targets":       Accuracy.Score(nil),
		"no labels":        MAE.Score([]Target{{0, []float64{nan}, []float64{1}}}),
		"only positives":   AveragePrecision.Score([]Target{binary([]float64{1, 1}, .2, .7)}),
		"only negatives":   ROCAUC.Score([]Target{binary([]float64{0, 0}, .2, .7)}),
		"constant truth":   R2.Score([]Target{{0, []float64{.1, .1, .1}, []float64{1, 2, 3}}}),
		"the other kind":   RMSE.Score([]Target{sound}),
		"unknown metric":   Name("f2").Score([]Target{sound}),
		"NaN prediction":   Accuracy.Score([]Target{sound, binary([]float64{0, 1}, nan, .7)}),
		"no such class":    MacroF1.Score([]Target{sound, binary([]float64{0, 2}, .2, .7)}),
		"lengths disagree": Accuracy.Score([]Target{sound, binary([]float64{0, 1}, .2)}),
	} {
		assert.True(t, math.IsNaN(score), name)
	}
}

func TestHigherIsBetterAgreesWithTheScores(t *testing.T) {
	truth := []float64{0, 1}
	good := []Target{binary(truth, 0, 1), {0, truth, truth}}
	bad := []Target{binary(truth, 1, 0), {0, truth, []float64{1, 0}}}
	all := slices.Concat(ForClasses(), ForQuantities())
	require.Len(t, all, len(definitions))
	for _, name := range all {
		assert.Equal(t, name.Score(good) > name.Score(bad), name.HigherIsBetter(), name)
	}
}
