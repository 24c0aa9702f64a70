package report

import (
	"fmt"
	"path/filepath"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// drawnTargets is the most targets that get figures of their own.
const drawnTargets = 12

// run is what run.html shows.
type run struct {
	*runfolder.Summary
	Config         models.Config
	Regression     bool
	Metrics        []metric.Name
	Curves         []Figure
	Targets, Drawn []target
	Mistakes       []mistake
	Command        string
}

// WriteRun writes the report into a run's folder.
func WriteRun(s *runfolder.Summary, d *train.Data, results []*fit.Result, curves []Figure) error {
	dir, err := filepath.Abs(s.Dir)
	if err != nil {
		return err
	}
	task := d.Blueprint.Task
	tally := train.NewTally(task)
	for _, result := range results {
		for i, example := range result.Examples {
			tally.Add(d.Examples[example].Truth, result.Predictions[i].Outcomes)
		}
	}
	r := &run{
		Summary: s, Config: d.Blueprint.Config, Regression: task.Regression(), Metrics: train.Metrics(task),
		Curves: curves, Mistakes: worstMistakes(d, results, tally),
		Command: ShellCommand("cgt", "train", "--config", filepath.ToSlash(filepath.Join(dir, runfolder.Config))),
	}
	for i, t := range task.Targets {
		r.Targets = append(r.Targets, newTarget(t, tally[i]))
	}
	r.Drawn = r.Targets[:min(len(r.Targets), drawnTargets)]
	return writePage(filepath.Join(s.Dir, runfolder.Report), "run.html", r)
}

// Defined counts the runs that have a score.
func (r *run) Defined(s runfolder.Score) int { return len(r.Runs) - s.Undefined }

// Folds counts those that were run.
func (r *run) Folds() int { return len(r.Runs) / r.Config.Seeds }

// Alpha is the mean over runs, blocks and heads.
func (r *run) Alpha() fit.Number {
	var all []float64
	for _, run := range r.Runs {
		all = append(all, run.Alpha...)
	}
	return fit.Number(fit.Mean(all))
}

// Notices are the run's warnings, and what casts doubt on its scores.
func (r *run) Notices() (notices []string) {
	if r.Lead(r.Baseline) <= 0 {
		notices = append(notices, "The model does no better than the constant guess.")
	}
	for _, name := range r.Metrics {
		if undefined := r.Scores[name].Undefined; undefined > 0 {
			notices = append(notices, fmt.Sprintf("%s is undefined in %d of %d runs, whose test labels are all alike.", name.Title(), undefined, len(r.Runs)))
		}
	}
	return append(notices, r.Warnings...)
}
