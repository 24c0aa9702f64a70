package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/internal/whole"
)

// The files that every study writes. The first is written first.
const (
	resultsFile     = "results.csv"
	differencesFile = "differences.csv"
	runsFile        = "runs.csv"
	markdownFile    = "results.md"
	reportFile      = "report.html"
)

var figureFormats = []string{".png", ".pdf"}

// claim makes the folder Out. It refuses to overwrite what no study wrote.
func (p *plan) claim() error {
	var foreign []string
	if results, _ := os.ReadFile(filepath.Join(p.Out, resultsFile)); !bytes.HasPrefix(results, []byte("dataset,model,metric,complete,")) {
		foreign = []string{resultsFile, differencesFile, runsFile, markdownFile, reportFile}
	}
	for _, name := range p.figures {
		if !p.shows(name) {
			foreign = append(foreign, name+".png", name+".pdf")
		}
	}
	for _, name := range foreign {
		if _, err := os.Lstat(filepath.Join(p.Out, name)); err == nil {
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
		p.writeCSV(resultsFile, r.cellRows()),
		p.writeCSV(differencesFile, r.differenceRows()),
		p.writeCSV(runsFile, r.runRows()),
	}
	for _, name := range p.figures {
		f, caption, err := r.figure(name)
		if err != nil {
			errs = append(errs, fmt.Errorf("drawing the figure %s: %w", name, err))
		} else if f != nil {
			d.Figures = append(d.Figures, illustration{name, caption, f})
		}
		if f == nil && p.shows(name) {
			p.remove(name)
		}
	}
	for _, name := range figureNames {
		if !slices.Contains(p.figures, name) && p.shows(name) {
			p.remove(name)
		}
	}
	errs = append(errs, whole.Write(filepath.Join(p.Out, markdownFile), d.markdown()), d.writeReport(filepath.Join(p.Out, reportFile)))
	for _, f := range d.Figures {
		for _, format := range figureFormats {
			errs = append(errs, f.Save(filepath.Join(p.Out, f.name+format)))
		}
	}
	return errors.Join(errs...)
}

// shows reports whether the folder's results.md has a figure, whose files are then a study's.
func (p *plan) shows(figure string) bool {
	text, _ := os.ReadFile(filepath.Join(p.Out, markdownFile))
	return bytes.Contains(text, []byte("]("+figure+".png)"))
}

func (p *plan) remove(figure string) {
	for _, format := range figureFormats {
		os.Remove(filepath.Join(p.Out, figure+format))
	}
}

func (p *plan) writeCSV(name string, rows [][]string) error {
	return whole.Stream(filepath.Join(p.Out, name), func(w io.Writer) error {
		out := sheet.NewWriter(w)
		for _, row := range rows {
			out.Write(row)
		}
		return out.Flush()
	})
}

func numbers(values ...float64) (cells []string) {
	for _, x := range values {
		cells = append(cells, sheet.Number(x))
	}
	return cells
}

func integers(values ...int) (cells []string) {
	for _, n := range values {
		cells = append(cells, strconv.Itoa(n))
	}
	return cells
}

func (r *Results) cellRows() [][]string {
	rows := [][]string{{
		"dataset", "model", "metric", "complete", "seeds", "folds", "planned_seeds", "planned_folds", "undefined", "parameters",
		"mean", "seed_std", "fold_std", "validation", "published", "last_alpha", "cosine", "centred_cosine", "core_minutes",
	}}
	for _, c := range r.Cells {
		rows = append(rows, slices.Concat(
			[]string{c.Dataset, c.Model, string(c.Metric), strconv.FormatBool(c.Complete())},
			integers(c.Seeds, c.Folds, c.PlannedSeeds, c.PlannedFolds, c.Undefined, c.Parameters),
			numbers(c.Mean, c.SeedStd, c.FoldStd, c.Validation, c.Published, mean(c.gather(lastAlpha))),
			numbers(mean(c.gather(cosine(0))), mean(c.gather(centredCosine(0))), c.CoreMinutes)))
	}
	return rows
}

func (r *Results) differenceRows() [][]string {
	rows := [][]string{{"dataset", "model", "other", "metric", "complete", "folds", "difference", "low", "high"}}
	for _, d := range r.Differences {
		rows = append(rows, slices.Concat(
			[]string{d.Dataset, d.Model, d.Other, string(d.Metric), strconv.FormatBool(d.Complete)}, integers(d.Folds), numbers(d.Mean, d.Low, d.High)))
	}
	return rows
}

// runRows lists the jobs that the cells rest on.
func (r *Results) runRows() [][]string {
	rows := [][]string{{"dataset", "model", "chosen", "seed", "fold", "epochs", "best_epoch", "validation", "test", "job"}}
	for _, c := range r.Cells {
		for _, run := range slices.Concat(c.runs...) {
			rows = append(rows, slices.Concat(
				[]string{c.Dataset, c.Model, run.candidate.String()}, integers(run.Seed, run.Fold, run.Epochs, run.BestEpoch),
				numbers(float64(run.Validation), float64(run.Test)), []string{run.Job}))
		}
	}
	return rows
}
