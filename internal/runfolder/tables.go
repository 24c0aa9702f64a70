package runfolder

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// metricsColumns are followed by a column for each tracked value, unless that is just one α.
var metricsColumns = []string{"seed", "fold", "epoch", "step", "train_loss", "validation_loss", "train_score", "validation_score", "rate", "alpha"}

// IsAlpha reports whether a tracked value is a kernel weight.
func IsAlpha(name string) bool { return path.Base(name) == "alpha" }

func (f *Folder) writeMetrics(results []*fit.Result) error {
	tracked := results[0].History[0].Tracked
	if len(tracked) == 1 && IsAlpha(tracked[0].Name) {
		tracked = nil
	}
	header := slices.Clone(metricsColumns)
	for _, t := range tracked {
		if slices.Contains(metricsColumns, t.Name) {
			t.Name = "model/" + t.Name
		}
		header = append(header, t.Name)
	}
	return sheet.WriteFile(f.Path(metricsFile), func(w *sheet.Writer) {
		w.Write(header)
		for _, r := range results {
			for _, e := range r.History {
				numbers := []float64{e.TrainLoss, e.ValidationLoss, e.TrainScore, e.ValidationScore, e.Rate, fit.Mean(e.Alphas())}
				for i := range tracked {
					numbers = append(numbers, e.Tracked[i].Value)
				}
				w.Write(append(sheet.Integers(r.Seed, r.Fold, e.Number, e.Step), sheet.Numbers(numbers...)...))
			}
		}
	})
}

// ReadMetrics returns the columns of metrics.csv by seed and fold, and the names
// of those that hold tracked values.
func ReadMetrics(dir string) (folds map[[2]int]map[string][]float64, tracked []string, err error) {
	file := filepath.Join(dir, metricsFile)
	header, rows, err := sheet.ReadFile(file, metricsColumns...)
	if err != nil {
		return nil, nil, err
	}
	folds = map[[2]int]map[string][]float64{}
	for i, row := range rows {
		seed, _ := strconv.Atoi(row["seed"]) // checked below, with all cells
		fold, _ := strconv.Atoi(row["fold"])
		at := [2]int{seed, fold}
		if folds[at] == nil {
			folds[at] = map[string][]float64{}
		}
		for name, cell := range row {
			x, err := strconv.ParseFloat(cmp.Or(cell, "NaN"), 64)
			if err != nil {
				return nil, nil, fmt.Errorf("%s:%d: %q is not a number", file, i+2, cell)
			}
			folds[at][name] = append(folds[at][name], x)
		}
	}
	tracked = header[len(metricsColumns):]
	if !slices.ContainsFunc(tracked, IsAlpha) && rows[0]["alpha"] != "" {
		tracked = slices.Insert(tracked, 0, "alpha")
	}
	return folds, tracked, nil
}

func (f *Folder) writePredictions(d *train.Data, results []*fit.Result) error {
	task := d.Blueprint.Task
	header := append([]string{"id"}, OutcomeColumns(task)...)
	for _, target := range task.Targets {
		header = append(header, columnOf(task, target, "label"))
	}
	return sheet.WriteFile(f.Path(predictionsFile), func(w *sheet.Writer) {
		w.Write(append(header, "seed", "fold"))
		for _, r := range results {
			for i, at := range r.Examples {
				labels := make([]string, len(task.Targets))
				copy(labels, d.Examples[at].Labels)
				w.Write(slices.Concat([]string{d.Examples[at].ID}, OutcomeCells(r.Predictions[i].Outcomes), labels, sheet.Integers(r.Seed, r.Fold)))
			}
		}
	})
}

// columnOf prefixes a column's name with its target's, where there are several.
func columnOf(task models.Task, target models.Target, name string) string {
	if len(task.Targets) > 1 {
		return target.Name + "_" + name
	}
	return name
}

// OutcomeColumns names the [OutcomeCells] of a task.
func OutcomeColumns(task models.Task) []string {
	var columns []string
	for _, target := range task.Targets {
		columns = append(columns, columnOf(task, target, "prediction"))
		for _, class := range target.Classes {
			columns = append(columns, columnOf(task, target, "p_"+class))
		}
	}
	return columns
}

// OutcomeCells returns a prediction as predictions.csv and cgt predict write it.
func OutcomeCells(outcomes []models.Outcome) (cells []string) {
	for _, o := range outcomes {
		if len(o.Probabilities) == 0 {
			o.Label = sheet.Number(o.Value)
		}
		cells = append(cells, o.Label)
		cells = append(cells, sheet.Numbers(o.Probabilities...)...)
	}
	return cells
}

func (f *Folder) writeSkipped(d *train.Data) error {
	if len(d.Skipped) == 0 {
		return nil
	}
	return sheet.WriteFile(f.Path(skippedFile), func(w *sheet.Writer) {
		w.Write([]string{"id", "reason"})
		for _, record := range d.Skipped {
			w.Write([]string{record.Graph.ID, record.Err.Error()})
		}
	})
}
