package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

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

// Progress tells how far a run has come.
type Progress struct {
	// Done of the Total trainings, one for each seed and fold, have ended.
	Done, Total int
	// Epoch is the latest of this Seed and Fold or, once Ended is set, the best.
	Seed, Fold int
	Epoch      train.Epoch
	Ended      bool
}

// Train trains a model for each seed and fold, side by side, and writes the run
// folder. If it is interrupted in any way, Options.Resume finishes the folder
// with the numbers that an unbroken run would have had.
func Train(ctx context.Context, r Request, o Options) (_ *Summary, err error) {
	f, err := chooseFolder(o.Out, o.Resume)
	if err != nil {
		return nil, err
	}
	if o.Resume && f.finished() {
		if !r.empty() {
			if _, err := f.prepare(ctx, r, o.Threads); err != nil {
				return nil, err
			}
		}
		return ReadSummary(f.dir)
	}
	if err := f.claim(o.Resume); err != nil {
		return nil, err
	}
	resumable := f.has(requestFile)
	defer func() { f.release(err != nil && (resumable || f.has(configFile) || ctx.Err() != nil)) }()

	if r, err = f.remember(r); err != nil {
		return nil, err
	}
	d, err := f.prepare(ctx, r, o.Threads)
	if err != nil {
		return nil, err
	}
	if o.Started != nil {
		o.Started(f.dir, d)
	}
	results, err := f.runJobs(ctx, d, o)
	if err != nil {
		return nil, err
	}
	return f.finish(d, results)
}

// prepare reads the data. In a new folder it then writes the settings, and in
// an old one it holds the request to them.
func (f *folder) prepare(ctx context.Context, r Request, threads int) (*train.Data, error) {
	if !f.has(configFile) {
		d, err := r.Prepare(ctx, threads)
		if err != nil {
			return nil, err
		}
		d.Blueprint.Config = d.Blueprint.Config.Migrated(len(d.Folds[0].Train))
		// A mistake in the model should show before the folder counts as a run.
		if _, err := train.New(d, d.Folds[0], 0); err != nil {
			return nil, err
		}
		return d, whole.Write(f.path(configFile), append(d.Blueprint.Config.YAML(), fingerprintLine(d)...))
	}
	stored, err := models.ReadSettings(f.path(configFile))
	if err != nil {
		return nil, err
	}
	r.resumed = &stored
	if r.format, err = models.FormatOf(f.path(configFile)); err != nil {
		return nil, err
	}
	d, err := r.Prepare(ctx, threads)
	if err != nil {
		return nil, err
	}
	return d, cmp.Or(f.sameSettings(stored.Migrated(len(d.Folds[0].Train)), d.Blueprint.Config.Migrated(len(d.Folds[0].Train))), f.sameData(d))
}

func (f *folder) runJobs(ctx context.Context, d *train.Data, o Options) ([]result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	jobs, threads := jobsOf(d.Blueprint.Config), parallel.Threads(o.Threads)
	f.jobs = jobs
	results := make([]result, len(jobs))
	var done atomic.Int64
	var reporting sync.Mutex
	report := func(j job, e train.Epoch, ended bool) {
		reporting.Lock()
		defer reporting.Unlock()
		if ended {
			done.Add(1)
		}
		if o.Progress != nil {
			o.Progress(Progress{int(done.Load()), len(jobs), j.seed, j.fold, e, ended})
		}
	}
	// Cores that have no fold left to start help with the steps of the others.
	share := func() int { return max(1, threads/(len(jobs)-int(done.Load()))) }
	err := parallel.For(ctx, len(jobs), threads, func(i int) (err error) {
		j := jobs[i]
		results[i], err = j.run(ctx, d, f.path(checkpointFolder+"/"+j.checkpointName()), share(), func(t *train.Trainer, e train.Epoch) error {
			t.Threads = share()
			report(j, e, false)
			return nil
		})
		if err != nil {
			cancel(fmt.Errorf("%v: %w", j, err))
			return err
		}
		report(j, results[i].best, true)
		return nil
	})
	if err != nil {
		return nil, context.Cause(ctx)
	}
	return results, nil
}

// finish writes the results, the most precious first. The drawings come from
// the files before them, and one that fails costs nothing else.
func (f *folder) finish(d *train.Data, results []result) (*Summary, error) {
	members := make([]models.Member, len(results))
	for i, r := range results {
		members[i] = r.member
	}
	model, err := models.New(d.Blueprint, members...)
	if err != nil {
		return nil, err
	}
	if err := model.Save(f.path(models.FileName)); err != nil {
		return nil, err
	}
	summary := summarise(d, results)
	summary.Dir = f.dir
	if err := errors.Join(
		writeTable(f.path(metricsFile), metricsTable(results)),
		writeTable(f.path(predictionsFile), predictionsTable(d, results)),
		f.writeSkipped(d),
	); err != nil {
		return nil, err
	}
	if err := summary.write(f.path(summaryFile)); err != nil {
		return nil, err
	}
	if err := f.draw(); err != nil {
		return summary, fmt.Errorf("the model and its scores are in %s, but drawing failed: %w", f.dir, err)
	}
	return summary, nil
}
