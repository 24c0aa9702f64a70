package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/internal/report"
	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/viz"
)

// Summary is the result of a run. It has the run's folder Dir, and a field for
// each key of summary.json (see docs/run-folder.md), such as Mean, Std and Runs.
type Summary = runfolder.Summary

// Progress tells how far a run or a study has come: Done of its Total jobs have
// ended, and Job has just finished an Epoch or Ended.
type Progress = fit.Progress

// Options say where and how a run is carried out. None changes its results.
type Options struct {
	// Out is the run folder. By default it is a new numbered one under runs,
	// or with Resume the latest of those.
	Out string
	// Resume finishes the run in Out, or starts it if there is none.
	Resume bool
	// Threads is the number of cores to use, or 0 for all.
	Threads int
	// Started, if set, is called once the data is ready, with the run folder.
	Started func(dir string, d *train.Data)
	// Progress, if set, is called after each epoch and each fold. Calls do not overlap.
	Progress func(Progress)
}

// Train trains a model for each seed and fold, side by side, and writes the run
// folder. If it is interrupted in any way, Options.Resume finishes the folder
// with the numbers that an unbroken run would have had.
func Train(ctx context.Context, r Request, o Options) (_ *Summary, err error) {
	f, err := runfolder.Choose(o.Out, o.Resume)
	if err != nil {
		return nil, err
	}
	if o.Resume && f.Finished() {
		if !r.empty() {
			if _, err := r.prepare(ctx, f, o.Threads); err != nil {
				return nil, err
			}
		}
		return f.Reopen()
	}
	if err := f.Claim(o.Resume); err != nil {
		return nil, err
	}
	resumable := f.Has(runfolder.Request)
	defer func() { f.Release(err != nil && (resumable || f.Has(runfolder.Config) || ctx.Err() != nil)) }()

	if err := r.remember(f); err != nil {
		return nil, err
	}
	d, err := r.prepare(ctx, f, o.Threads)
	if err != nil {
		return nil, err
	}
	if o.Started != nil {
		o.Started(f.Dir, d)
	}
	results, err := trainFolds(ctx, f, d, o)
	if err != nil {
		return nil, err
	}
	d.Blueprint.Config = d.Blueprint.Config.Migrated(len(d.Folds[0].Train))
	summary, err := f.Finish(d, results)
	if err != nil {
		return nil, err
	}
	if err := draw(f, summary, d, results); err != nil {
		return summary, fmt.Errorf("the model and its scores are in %s, but drawing failed: %w", f.Dir, err)
	}
	return summary, nil
}

// trainFolds stops at the first failure.
func trainFolds(ctx context.Context, f *runfolder.Folder, d *train.Data, o Options) ([]*fit.Result, error) {
	var jobs []*fit.Job
	c := d.Blueprint.Config
	for seed := c.Seed; seed < c.Seed+c.Seeds; seed++ {
		for _, fold := range fit.Folds(c) {
			name := fmt.Sprintf("seed %d fold %d", seed, fold)
			jobs = append(jobs, &fit.Job{Name: name, Seed: seed, Fold: fold, Checkpoint: f.Checkpoint(seed, fold), Size: 1, Epochs: c.Epochs})
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	pool, results := fit.NewPool(jobs, o.Threads, o.Progress), make([]*fit.Result, len(jobs))
	err := parallel.For(ctx, len(jobs), o.Threads, func(i int) (err error) {
		if results[i], err = pool.Train(ctx, d, jobs[i]); err != nil {
			cancel(fmt.Errorf("%s: %w", jobs[i].Name, err))
			return err
		}
		pool.End(jobs[i], results[i].Run, nil)
		return nil
	})
	if err != nil {
		return nil, context.Cause(ctx)
	}
	return results, nil
}

// draw adds the figures, which are those of cgt plot, and the report.
func draw(f *runfolder.Folder, s *Summary, d *train.Data, results []*fit.Result) error {
	h, err := ReadHistory(f.Dir)
	if err != nil {
		return err
	}
	chart := Chart{Runs: []*History{h}}
	curves, err := chart.Curves()
	if err != nil {
		return err
	}
	figures := report.Panels(curves, "The loss in each epoch.", "The headline score in each epoch.")
	failure := curves.Save(f.Path(runfolder.Curves))
	if slices.ContainsFunc(h.Tracked, runfolder.IsAlpha) {
		weight, err := chart.KernelWeight(viz.KernelWeightOptions{})
		if err == nil {
			figures = append(report.Panels(weight, "α weighs the kernel between clusters, and 1 − α the kernel between a cluster and a node."), figures...)
			err = weight.Save(f.Path(runfolder.KernelWeight))
		}
		failure = errors.Join(failure, err)
	}
	return errors.Join(failure, report.WriteRun(s, d, results, figures))
}
