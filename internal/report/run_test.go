package report

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

func TestMistakesAndConfusion(t *testing.T) {
	y := models.Target{Name: "y", Classes: []string{"a", "b"}}
	d := &train.Data{Blueprint: models.Blueprint{Task: models.Task{Targets: []models.Target{y}}}, Examples: []train.Example{
		{ID: "twin", Truth: []float64{0}}, {ID: "twin", Truth: []float64{0}}, {ID: "right", Truth: []float64{1}}, {ID: "unlabelled", Truth: []float64{math.NaN()}},
	}}
	var results []*fit.Result
	tally := train.NewTally(d.Blueprint.Task)
	for seed, ofA := range [][]float64{{0.4, 0.1, 0.2, 0}, {0.3, 0.8, 0.2, 0}} {
		r := &fit.Result{Run: fit.Run{Seed: seed, Fold: 1}, Examples: []int{0, 1, 2, 3}}
		for i, p := range ofA {
			outcomes := []models.Outcome{{Label: y.Classes[int(1.5-p)], Probabilities: []float64{p, 1 - p}}}
			r.Predictions = append(r.Predictions, models.Prediction{Outcomes: outcomes})
			tally.Add(d.Examples[i].Truth, outcomes)
		}
		results = append(results, r)
	}
	assert.Equal(t, []mistake{{"twin", "y", "a", "b", 0, 1, 0.1, 1, -0.1}, {"twin", "y", "a", "b", 1, 1, 0.3, 0, -0.3}}, worstMistakes(d, results, tally))

	held := newTarget(y, tally[0])
	assert.Equal(t, [][]share{{{1, 4}, {3, 4}}, {{0, 2}, {2, 2}}}, held.Confusion().Rows)
	lines, _ := held.rocCurves()
	assert.Equal(t, "“b”: AUC 0.750", lines[0].Label)
}

func TestErrorsOfSeveralQuantitiesCountInTheirOwnSpread(t *testing.T) {
	d := &train.Data{
		Blueprint: models.Blueprint{Task: models.Task{Targets: []models.Target{{Name: "grams"}, {Name: "tonnes"}}}},
		Examples:  []train.Example{{ID: "u", Truth: []float64{0, 0}}, {ID: "v", Truth: []float64{1000, 1}}},
	}
	r := &fit.Result{Examples: []int{0, 1}, Predictions: []models.Prediction{
		{Outcomes: []models.Outcome{{Value: 100}, {Value: 0}}}, {Outcomes: []models.Outcome{{Value: 1200}, {Value: 0.5}}},
	}}
	worst := worstMistakes(d, []*fit.Result{r}, train.Tally{{Truth: []float64{0, 1000}}, {Truth: []float64{0, 1}}})
	require.Len(t, worst, 2)
	assert.Equal(t, []string{"v tonnes", "u grams"}, []string{worst[0].ID + " " + worst[0].Target, worst[1].ID + " " + worst[1].Target})
	assert.EqualValues(t, -0.5, worst[0].Size)
}

func TestFiguresStaySmallForManyGraphs(t *testing.T) {
	for _, classes := range [][]string{nil, {"a", "b"}} {
		tally := metric.Target{Classes: len(classes)}
		for i := range 50_000 {
			p := (1 + math.Sin(float64(i))) / 2
			if classes == nil {
				tally.Truth, tally.Predicted = append(tally.Truth, p+math.Sin(float64(i*i))/9), append(tally.Predicted, p)
			} else {
				tally.Truth, tally.Predicted = append(tally.Truth, float64(i%2)), append(tally.Predicted, 1-p, p)
			}
		}
		figures, err := newTarget(models.Target{Name: "y", Classes: classes}, tally).Figures()
		require.NoError(t, err)
		source, err := figures[0].Source()
		require.NoError(t, err)
		assert.Less(t, len(source), 250_000)
	}
}
