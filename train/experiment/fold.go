package experiment

import (
	"context"
	"fmt"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// Trained is one seed on one fold, trained and tested.
type Trained struct {
	Run
	// Scores has the test score of every metric that applies to the task.
	Scores  map[metric.Name]Number
	History []train.Epoch
	Member  models.Member
}

// TrainFold does for one seed and one fold, counted from 1, what [Train] does for
// each. It goes on from the checkpoint file if there is one, keeps that file up to
// date, and calls watch after each epoch.
func TrainFold(ctx context.Context, d *train.Data, seed, fold int, checkpoint string, watch train.Hook) (Trained, error) {
	if fold < 1 || fold > len(d.Folds) {
		return Trained{}, fmt.Errorf("there is no fold %d among %d", fold, len(d.Folds))
	}
	r, err := job{seed, fold}.run(ctx, d, checkpoint, 1, watch)
	if err != nil {
		return Trained{}, err
	}
	s := summarise(d, []result{r})
	t := Trained{s.Runs[0], map[metric.Name]Number{}, r.history, r.member}
	for name, score := range s.Scores {
		t.Scores[name] = score.Mean
	}
	return t, nil
}
