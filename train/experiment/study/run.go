package study

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// Run trains the jobs of its shard that have no file yet, and then writes the
// tables and figures of all jobs that have one. A job that fails does not stop
// the others: it is among the Results' Failures, and the next Run tries it again.
// If all fail, that is an error. If ctx ends first, the next Run goes on from the
// checkpoints.
func (s *Study) Run(ctx context.Context, o Options) (*Results, error) {
	p, err := s.plan(ctx, o, models.FormatVersion, map[string]*data.Dataset{})
	if err != nil {
		return nil, err
	}
	pending, err := p.pending()
	if err != nil {
		return nil, err
	}
	if err := p.claim(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(p.Jobs, 0o777); err != nil {
		return nil, err
	}
	p.announce(len(pending))
	failures, err := p.run(ctx, pending)
	if err != nil {
		return nil, err
	}
	if len(failures) > 0 && p.finished() == 0 {
		return nil, fmt.Errorf("no job has finished, so the tables and figures in %s are left as they were; %d failed, starting with %w", p.Out, len(failures), failures[0])
	}
	results, err := p.publish()
	results.Failures = failures
	return results, err
}

// Report writes the tables and figures of the jobs that have a file, and trains
// nothing. It may be called while other processes run the study. Where the folder
// holds the study only as an earlier release ran it, it reports that.
func (s *Study) Report(ctx context.Context, o Options) (*Results, error) {
	loaded := map[string]*data.Dataset{}
	p, err := s.plan(ctx, o, models.FormatVersion, loaded)
	if err != nil || p.finished() < len(p.jobs) {
		earlier, failure := s.plan(ctx, o, firstFormat, loaded)
		if failure == nil && earlier.finished() > 0 && (err != nil || earlier.covers(p)) {
			p, err = earlier, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if p.finished() == 0 {
		return nil, fmt.Errorf("%s holds none of the study's %d jobs", p.Jobs, len(p.jobs))
	}
	if err := p.claim(); err != nil {
		return nil, err
	}
	return p.publish()
}

// covers reports whether p has every finished job of other, and more.
func (p *plan) covers(other *plan) bool {
	return p.finished() > other.finished() && !slices.ContainsFunc(other.jobs, func(j *job) bool { return j.record != nil && p.byName[j.name()] == nil })
}

// finished counts the jobs that have a file by now.
func (p *plan) finished() (count int) {
	for _, j := range p.jobs {
		if j.finished(p.Jobs) {
			count++
		}
	}
	return count
}

// needs reports whether a job has no file, or one that lacks what the study asks for.
func (p *plan) needs(j *job) bool {
	return !j.finished(p.Jobs) || j.record.Unmeasured && slices.Contains(p.figures, likenessFigure)
}

// pending returns the jobs that this process is to train.
func (p *plan) pending() (jobs []*job, err error) {
	checked := map[*recipe]bool{}
	for i, j := range p.jobs {
		if !p.Shard.has(i) || !p.needs(j) {
			continue
		}
		if !checked[j.recipe] {
			if err := j.check(); err != nil {
				return nil, fmt.Errorf("%s: model %s on %s: %w", p.source, j.label, j.column.name, err)
			}
		}
		checked[j.recipe] = true
		jobs = append(jobs, j)
	}
	return jobs, nil
}

func (p *plan) announce(pending int) {
	if p.Started == nil {
		return
	}
	start := Start{Jobs: len(p.jobs), Finished: p.finished(), Pending: pending, Dir: p.Jobs}
	for _, c := range p.columns {
		for _, warning := range c.Warnings {
			start.Warnings = append(start.Warnings, c.name+": "+warning)
		}
	}
	p.Started(start)
}

func (p *plan) run(ctx context.Context, jobs []*job) (failures []error, err error) {
	p.shareData(ctx, jobs)
	var work []*fit.Job
	for _, j := range jobs {
		work = append(work, j.Job)
	}
	pool := fit.NewPool(work, p.Threads, p.Progress)
	failures = make([]error, len(jobs))
	err = parallel.For(ctx, len(jobs), p.Threads, func(i int) error {
		j := jobs[i]
		err := p.train(ctx, j, pool)
		j.prepare = nil
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			failures[i] = fmt.Errorf("%s: %w", j.Name, err)
			pool.End(j.Job, fit.Run{}, err)
		default:
			pool.End(j.Job, j.record.Run, nil)
		}
		return nil
	})
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil }), err
}

// shareData has each dataset prepared once for all jobs that prepare it alike.
// Only those jobs then refer to it, so it is freed when the last has ended.
func (p *plan) shareData(ctx context.Context, jobs []*job) {
	type preparation struct {
		*column
		data.Settings
	}
	shared := map[preparation]func() (*train.Data, error){}
	for _, j := range jobs {
		key, dataset := preparation{j.column, j.config.Preparation()}, j.column.loaded
		if shared[key] == nil {
			shared[key] = sync.OnceValues(func() (*train.Data, error) {
				return train.Prepare(ctx, dataset, j.config, p.Threads)
			})
		}
		j.prepare = shared[key]
	}
	for _, c := range p.columns {
		c.loaded = nil
	}
}

func (p *plan) train(ctx context.Context, j *job, pool *fit.Pool) error {
	if !p.needs(j) { // another process has done it meanwhile
		return nil
	}
	shared, err := j.prepare()
	if err != nil {
		return err
	}
	d := *shared
	d.Blueprint.Config = j.config
	result, err := pool.Train(ctx, &d, j.Job)
	if err != nil {
		return err
	}
	r := j.newRecord(result)
	r.Unmeasured = d.Examples[0].Structure.Clustering != nil
	if r.Unmeasured && slices.Contains(p.figures, likenessFigure) {
		if r.Likeness, err = measureLikeness(ctx, &d, result); err != nil {
			return err
		}
		r.Unmeasured = false
	}
	return j.finish(p.Jobs, r)
}
