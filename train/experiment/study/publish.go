package study

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/sheet"
)

// What the folder of a study holds, besides its figures. The first is written first.
const (
	resultsFile     = "results.csv"
	differencesFile = "differences.csv"
	runsFile        = "runs.csv"
	markdownFile    = "results.md"
	reportFile      = "report.html"
	jobsFolder      = "jobs"
)

func (p *plan) path(name string) string { return filepath.Join(p.Out, name) }

// claim makes the folder Out. It refuses to overwrite what no study wrote.
func (p *plan) claim() error {
	var foreign []string
	if results, _ := os.ReadFile(p.path(resultsFile)); !bytes.HasPrefix(results, []byte("dataset,model,metric,complete,")) {
		foreign = []string{resultsFile, differencesFile, runsFile, markdownFile, reportFile}
	}
	for _, name := range p.figures {
		if !p.shows(name) {
			foreign = append(foreign, name+".png", name+".pdf")
		}
	}
	for _, name := range foreign {
		if _, err := os.Lstat(p.path(name)); err == nil {
			return fmt.Errorf("%s already holds a file %s, which the study would overwrite: choose another folder", p.Out, name)
		}
	}
	return os.MkdirAll(p.Out, 0o777)
}

// publish writes the tables and figures. It does so again if another process has
// finished a job meanwhile, so whichever writes last has seen every job.
// While no job has finished it writes nothing, and an earlier study's files stay.
func (p *plan) publish() (*Results, error) {
	for {
		r := p.results()
		if r.Finished == 0 {
			return r, nil
		}
		if err := p.write(r); err != nil || p.finished() == r.Finished {
			return r, err
		}
	}
}

// write goes on after a mistake, so that a figure that fails costs no table.
func (p *plan) write(r *Results) error {
	d := p.document(r)
	errs := []error{
		sheet.WriteFile(p.path(resultsFile), r.writeCells),
		sheet.WriteFile(p.path(differencesFile), r.writeDifferences),
		sheet.WriteFile(p.path(runsFile), r.writeRuns),
	}
	stale := slices.DeleteFunc(slices.Clone(figureNames), func(name string) bool { return !p.shows(name) })
	for _, name := range p.figures {
		if f, err := r.figure(name); err != nil {
			errs = append(errs, fmt.Errorf("drawing the figure %s: %w", name, err))
		} else if f.Figure != nil {
			d.Figures = append(d.Figures, f)
			stale = slices.DeleteFunc(stale, func(other string) bool { return other == name })
		}
	}
	for _, name := range stale {
		os.Remove(p.path(name + ".png"))
		os.Remove(p.path(name + ".pdf"))
	}
	errs = append(errs, d.WriteMarkdown(p.path(markdownFile)), d.WriteHTML(p.path(reportFile)))
	for _, f := range d.Figures {
		errs = append(errs, f.Save(p.path(f.Name+".png")), f.Save(p.path(f.Name+".pdf")))
	}
	return errors.Join(errs...)
}

// shows reports whether the folder's results.md has a figure, whose files are then a study's.
func (p *plan) shows(figure string) bool {
	text, _ := os.ReadFile(p.path(markdownFile))
	return bytes.Contains(text, []byte("]("+figure+".png)"))
}

func (r *Results) writeCells(w *sheet.Writer) {
	w.Write([]string{
		"dataset", "model", "metric", "complete", "seeds", "folds", "planned_seeds", "planned_folds", "undefined", "parameters",
		"mean", "seed_std", "fold_std", "validation", "published", "last_alpha", "cosine", "centred_cosine", "core_minutes", "kind",
	})
	for _, c := range r.Cells {
		first := stage{cosine: nothing, centred: nothing}
		if stages := c.stages(); len(stages) > 0 {
			first = stages[0]
		}
		w.Write(slices.Concat(
			[]string{c.Dataset, c.Model, string(c.Metric), strconv.FormatBool(c.Complete())},
			sheet.Integers(c.Seeds, c.Folds, c.PlannedSeeds, c.PlannedFolds, c.Undefined, c.Parameters),
			sheet.Numbers(c.Mean, c.SeedStd, c.FoldStd, c.Validation, c.Published, c.mean(lastAlpha), first.cosine.Value, first.centred.Value, c.CoreMinutes),
			[]string{c.kind}))
	}
}

func (r *Results) writeDifferences(w *sheet.Writer) {
	w.Write([]string{"dataset", "model", "other", "metric", "complete", "folds", "difference", "low", "high"})
	for _, d := range r.Differences {
		names := []string{d.Dataset, d.Model, d.Other, string(d.Metric), strconv.FormatBool(d.Complete)}
		w.Write(slices.Concat(names, sheet.Integers(d.Folds), sheet.Numbers(d.Mean, d.Low, d.High)))
	}
}

// writeRuns lists the jobs that the cells rest on.
func (r *Results) writeRuns(w *sheet.Writer) {
	w.Write([]string{"dataset", "model", "chosen", "seed", "fold", "epochs", "best_epoch", "validation", "test", "job"})
	for _, c := range r.Cells {
		for _, run := range c.runs {
			w.Write(slices.Concat(
				[]string{c.Dataset, c.Model, run.candidate.String()}, sheet.Integers(run.Seed, run.Fold, run.Epochs, run.BestEpoch),
				sheet.Numbers(float64(run.Validation), float64(run.Test)), []string{run.Job}))
		}
	}
}
