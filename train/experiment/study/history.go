package study

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/train/experiment"
)

// IsFolder reports whether a study has written its tables to dir.
func IsFolder(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, runsFile))
	return err == nil
}

// ReadHistories returns α and the validation loss of each cell of a study's table,
// without reading any dataset. The folder jobs is as in [Options].
func ReadHistories(dir, jobs string) ([]*experiment.History, error) {
	_, results, resultsErr := sheet.ReadFile(filepath.Join(dir, resultsFile), "dataset", "model")
	_, runs, err := sheet.ReadFile(filepath.Join(dir, runsFile), "dataset", "model")
	if err := cmp.Or(resultsErr, err); err != nil {
		return nil, fmt.Errorf("%w; cgt study --report writes it again", err)
	}
	records := map[[2]string][]choice{}
	for _, run := range runs {
		r := readRecord(cmp.Or(jobs, filepath.Join(dir, jobsFolder)), filepath.Base(run["job"]))
		if r == nil {
			return nil, fmt.Errorf("%s: its job %s is missing or damaged; --jobs names the folder of the jobs", dir, run["job"])
		}
		cell := [2]string{run["dataset"], run["model"]}
		records[cell] = append(records[cell], choice{record: r})
	}
	var cells []Cell
	for _, row := range results {
		count := func(name string) int {
			n, _ := strconv.Atoi(row[name]) // a bad one fails the check below
			return n
		}
		c := Cell{
			Dataset: row["dataset"], Model: row["model"], kind: row["kind"], runs: records[[2]string{row["dataset"], row["model"]}],
			Seeds: count("seeds"), Folds: count("folds"), PlannedSeeds: count("planned_seeds"), PlannedFolds: count("planned_folds"),
		}
		if len(c.runs) != c.Seeds*c.Folds {
			return nil, fmt.Errorf("%s: %s and %s disagree on the jobs of %s on %s: cgt study --report writes them again", dir, resultsFile, runsFile, c.Model, c.Dataset)
		}
		cells = append(cells, c)
	}
	return histories(dir, cells), nil
}

func histories(dir string, cells []Cell) (all []*experiment.History) {
	severalModels := slices.ContainsFunc(cells, func(c Cell) bool { return c.Model != cells[0].Model })
	for _, c := range cells {
		if c.Seeds == 0 {
			continue
		}
		h := &experiment.History{Name: c.Dataset, Kind: c.kind, Dir: dir, Model: c.runs[0].Model}
		if severalModels {
			h.Name += ", " + c.Model
		}
		if !c.Complete() {
			h.Name += ", " + c.counts()
		}
		if c.kind != "" {
			h.Name += " (" + c.kind + ")"
		}
		if len(c.runs[0].AlphaCurve) > 0 {
			h.Tracked = []string{"alpha"}
		}
		for _, run := range c.runs {
			h.AddFold(run.Start, run.columns())
		}
		all = append(all, h)
	}
	return all
}

// columns has the curves under the names of a run's metrics.csv.
func (r *record) columns() map[string][]float64 {
	columns := map[string][]float64{"step": r.Steps}
	for i, loss := range r.LossCurve {
		columns["epoch"] = append(columns["epoch"], float64(i+1))
		columns["validation_loss"] = append(columns["validation_loss"], float64(loss))
	}
	for _, alpha := range r.AlphaCurve {
		columns["alpha"] = append(columns["alpha"], float64(alpha))
	}
	return columns
}
