package experiment

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

const checkpointExtension = ".checkpoint"

// job is the training of one seed on one fold, which is counted from 1.
type job struct{ seed, fold int }

// result is what a job leaves.
type result struct {
	job
	history     []train.Epoch
	best        train.Epoch
	member      models.Member
	test        []int
	predictions []models.Prediction
	start       []layers.Scalar
	knockout    *Knockout
}

func jobsOf(c models.Config) []job {
	var jobs []job
	for seed := c.Seed; seed < c.Seed+c.Seeds; seed++ {
		for fold := 1; fold <= c.Folds; fold++ {
			if len(c.OnlyFolds) == 0 || slices.Contains(c.OnlyFolds, fold) {
				jobs = append(jobs, job{seed, fold})
			}
		}
	}
	return jobs
}

func (j job) String() string { return fmt.Sprintf("seed %d, fold %d", j.seed, j.fold) }

func (j job) checkpointName() string {
	return fmt.Sprintf("seed%d-fold%d%s", j.seed, j.fold, checkpointExtension)
}

// run trains from where the checkpoint file left off, and keeps that file up to
// date. It calls watch after each epoch.
func (j job) run(ctx context.Context, d *train.Data, checkpoint string, threads int, watch train.Hook) (result, error) {
	fold := d.Folds[j.fold-1]
	t, err := train.New(d, fold, uint64(j.seed)<<10|uint64(j.fold))
	if err != nil {
		return result{}, err
	}
	t.Threads = threads
	start, err := t.Start(ctx)
	if err != nil {
		return result{}, err
	}
	if err := restore(t, checkpoint); err != nil {
		return result{}, err
	}
	if err := t.Run(ctx, watch, train.EarlyStopping(d.Blueprint.Config.Patience), saveOften(checkpoint)); err != nil {
		return result{}, err
	}
	if err := save(t, checkpoint); err != nil {
		return result{}, err
	}
	predictions, err := t.Predict(ctx, fold.Test)
	if err != nil {
		return result{}, err
	}
	knockout, err := knockOut(ctx, t, fold.Test)
	return result{j, t.History(), t.Best(), t.Member(), fold.Test, predictions, start, knockout}, err
}

func restore(t *train.Trainer, path string) error {
	content, err := os.ReadFile(path)
	if err == nil {
		err = t.Restore(content)
	}
	// Training from the start arrives at the same numbers.
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, train.ErrDamagedCheckpoint) {
		return nil
	}
	return err
}

func save(t *train.Trainer, path string) error {
	content, err := t.Checkpoint()
	if err != nil {
		return err
	}
	return whole.Write(path, content)
}

// saveOften saves at most once a second, and spends about 1% of the time on it.
func saveOften(path string) train.Hook {
	due := time.Now().Add(time.Second)
	return func(t *train.Trainer, _ train.Epoch) error {
		start := time.Now()
		if start.Before(due) {
			return nil
		}
		err := save(t, path)
		due = time.Now().Add(max(time.Second, 100*time.Since(start)))
		return err
	}
}
