// Package fit trains and tests one seed on one fold, and keeps the progress and
// the cost of many. Runs and studies are both made of such jobs.
package fit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// Job is the training of one seed on one fold, which is counted from 1.
type Job struct {
	Name       string
	Seed, Fold int
	// Checkpoint is a file that the job goes on from, and keeps up to date.
	Checkpoint string
	// Size is about proportional to the time of each of at most Epochs.
	Size   float64
	Epochs int
}

// Folds returns those that the settings ask for, counted from 1.
func Folds(c models.Config) (folds []int) {
	for fold := 1; fold <= c.Folds; fold++ {
		if len(c.OnlyFolds) == 0 || slices.Contains(c.OnlyFolds, fold) {
			folds = append(folds, fold)
		}
	}
	return folds
}

// TrainFold carries out a job. It calls watch, which may be nil, after each epoch.
func TrainFold(ctx context.Context, d *train.Data, j *Job, threads int, watch train.Hook) (*Result, error) {
	t, err := train.New(d, d.Folds[j.Fold-1], uint64(j.Seed)<<10|uint64(j.Fold))
	if err != nil {
		return nil, err
	}
	t.Threads = threads
	start, err := t.Start(ctx)
	if err != nil {
		return nil, err
	}
	if err := j.restore(t); err != nil {
		return nil, err
	}
	hooks := []train.Hook{watch, train.EarlyStopping(d.Blueprint.Config.Patience), j.saveOften()}
	if watch == nil {
		hooks = hooks[1:]
	}
	if err := t.Run(ctx, hooks...); err != nil {
		return nil, err
	}
	if err := j.save(t); err != nil {
		return nil, err
	}
	return j.test(ctx, d, t, start)
}

func (j *Job) restore(t *train.Trainer) error {
	content, err := os.ReadFile(j.Checkpoint)
	if err == nil {
		err = t.Restore(content)
	}
	// Training from the start arrives at the same numbers.
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, train.ErrDamagedCheckpoint) {
		return nil
	}
	return err
}

func (j *Job) save(t *train.Trainer) error {
	content, err := t.Checkpoint()
	if err != nil {
		return err
	}
	return whole.Write(j.Checkpoint, content)
}

// saveOften saves at most once a second, and spends about 1% of the time on it.
func (j *Job) saveOften() train.Hook {
	due := time.Now().Add(time.Second)
	return func(t *train.Trainer, _ train.Epoch) error {
		start := time.Now()
		if start.Before(due) {
			return nil
		}
		err := j.save(t)
		due = time.Now().Add(max(time.Second, 100*time.Since(start)))
		return err
	}
}
