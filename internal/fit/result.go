package fit

import (
	"cmp"
	"context"
	"slices"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// Run is the result of one seed on one fold, as summary.json and a study's jobs hold it.
type Run struct {
	Seed int `json:"seed"`
	Fold int `json:"fold"`
	// Test and Validation are the headline scores at the best epoch.
	Test       Number `json:"test"`
	Validation Number `json:"validation"`
	Epochs     int    `json:"epochs"`
	BestEpoch  int    `json:"best_epoch"`
	// TrainEpochSeconds is the median time of a training pass.
	TrainEpochSeconds float64 `json:"train_epoch_seconds"`
	// Alpha has the α of each block and head at the best epoch.
	Alpha []float64 `json:"alpha"`
	// Start has what the layers track, before the first step.
	Start map[string]float64 `json:"start,omitempty"`
	// Knockout is nil for a model without Node-to-Cluster Attention.
	Knockout *Knockout `json:"knockout,omitempty"`
}

// Knockout has a model's headline test score with the cluster-level kernel made
// constant, with the node-level kernel made constant, and with both.
type Knockout struct {
	Cluster Number `json:"cluster"`
	Node    Number `json:"node"`
	Both    Number `json:"both"`
}

// Result is all that a job leaves.
type Result struct {
	Run
	History []train.Epoch
	Member  models.Member
	// Predictions has one for each of the Examples of the test part.
	Examples    []int
	Predictions []models.Prediction
	// Scores has each metric of the task, and Baselines the same of the constant guess.
	Scores, Baselines map[metric.Name]Number
	// CoreSeconds is the processor time, which a [Pool] measures.
	CoreSeconds float64
}

func (j *Job) test(ctx context.Context, d *train.Data, t *train.Trainer, start []layers.Scalar) (*Result, error) {
	fold, best := d.Folds[j.Fold-1], t.Best()
	predictions, err := t.Predict(ctx, fold.Test)
	if err != nil {
		return nil, err
	}
	tally, guesses := train.NewTally(d.Blueprint.Task), train.NewTally(d.Blueprint.Task)
	constant := d.Guess(fold.Train)
	for i, example := range fold.Test {
		tally.Add(d.Examples[example].Truth, predictions[i].Outcomes)
		guesses.Add(d.Examples[example].Truth, constant)
	}
	r := &Result{
		History: t.History(), Member: t.Member(), Examples: fold.Test, Predictions: predictions,
		Scores: scoresOf(d.Blueprint.Task, tally), Baselines: scoresOf(d.Blueprint.Task, guesses),
	}
	r.Run = Run{
		Seed: j.Seed, Fold: j.Fold, Test: r.Scores[d.Metric()], Validation: Number(best.ValidationScore),
		Epochs: len(r.History), BestEpoch: best.Number, TrainEpochSeconds: medianSeconds(r.History),
		Alpha: best.Alphas(), Start: map[string]float64{},
	}
	for _, tracked := range start {
		if Number(tracked.Value).Defined() {
			r.Start[tracked.Name] = tracked.Value
		}
	}
	if t.Attends() {
		r.Knockout, err = knockOut(ctx, t, fold.Test)
	}
	return r, err
}

func scoresOf(task models.Task, tally train.Tally) map[metric.Name]Number {
	scores := map[metric.Name]Number{}
	for _, name := range train.Metrics(task) {
		scores[name] = Number(name.Score(tally))
	}
	return scores
}

func medianSeconds(history []train.Epoch) float64 {
	var seconds []float64
	for _, e := range history {
		seconds = append(seconds, e.Seconds)
	}
	slices.Sort(seconds)
	return (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2
}

func knockOut(ctx context.Context, t *train.Trainer, test []int) (*Knockout, error) {
	cluster, clusterErr := t.ScoreWithout(ctx, layers.Knockout{Cluster: true}, test)
	node, nodeErr := t.ScoreWithout(ctx, layers.Knockout{Node: true}, test)
	both, bothErr := t.ScoreWithout(ctx, layers.Knockout{Cluster: true, Node: true}, test)
	return &Knockout{Number(cluster), Number(node), Number(both)}, cmp.Or(clusterErr, nodeErr, bothErr)
}
