package study

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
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
	jobs = Options{Out: dir, Jobs: jobs}.withFolders("").Jobs
	results, resultsErr := readTable(filepath.Join(dir, resultsFile))
	runs, err := readTable(filepath.Join(dir, runsFile))
	if err := cmp.Or(resultsErr, err); err != nil {
		return nil, err
	}
	records := map[[2]string][]choice{}
	for _, run := range runs {
		r, cell := &record{}, [2]string{run["dataset"], run["model"]}
		text, err := os.ReadFile(filepath.Join(jobs, filepath.Base(run["job"])+".json"))
		if err := cmp.Or(err, json.Unmarshal(text, r)); err != nil {
			return nil, fmt.Errorf("%s: its job %s is missing or damaged; --jobs names the folder of the jobs: %w", dir, run["job"], err)
		}
		records[cell] = append(records[cell], choice{record: r})
	}
	kinds := readKinds(filepath.Join(dir, reportFile))
	var cells []Cell
	for _, row := range results {
		c := Cell{Dataset: row["dataset"], Model: row["model"], kind: kinds[row["dataset"]]}
		for name, count := range map[string]*int{"seeds": &c.Seeds, "folds": &c.Folds, "planned_seeds": &c.PlannedSeeds, "planned_folds": &c.PlannedFolds} {
			*count, _ = strconv.Atoi(row[name]) // a bad count fails the check below
		}
		c.runs = [][]choice{records[[2]string{c.Dataset, c.Model}]}
		if len(c.runs[0]) != c.Seeds*c.Folds {
			return nil, fmt.Errorf("%s: %s and %s disagree on the jobs of %s on %s: cgt study --report writes them again", dir, resultsFile, runsFile, c.Model, c.Dataset)
		}
		cells = append(cells, c)
	}
	return histories(dir, cells), nil
}

// readTable returns each row's cells by the name of their column.
func readTable(path string) (table []map[string]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) == 0 || !slices.Equal(rows[0][:min(2, len(rows[0]))], []string{"dataset", "model"}) {
		return nil, fmt.Errorf("%s is not as a study wrote it: cgt study --report writes it again", path)
	}
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, name := range rows[0] {
			cells[name] = sheet.Text(row[i])
		}
		table = append(table, cells)
	}
	return table, nil
}

func histories(dir string, cells []Cell) (all []*experiment.History) {
	severalModels := slices.ContainsFunc(cells, func(c Cell) bool { return c.Model != cells[0].Model })
	for _, c := range cells {
		h := &experiment.History{Name: c.Dataset, Kind: c.kind, Dir: dir}
		if severalModels {
			h.Name += ", " + c.Model
		}
		if !c.Complete() {
			h.Name += ", " + c.counts()
		}
		if c.kind != "" {
			h.Name += " (" + c.kind + ")"
		}
		for _, run := range slices.Concat(c.runs...) {
			columns := map[string][]float64{"step": run.Steps}
			for i, loss := range run.LossCurve {
				columns["epoch"], columns["validation_loss"] = append(columns["epoch"], float64(i+1)), append(columns["validation_loss"], float64(loss))
			}
			for _, alpha := range run.AlphaCurve {
				h.Tracked, columns["alpha"] = []string{"alpha"}, append(columns["alpha"], float64(alpha))
			}
			h.Model = run.Model
			h.AddFold(run.Run, columns)
		}
		if c.Seeds > 0 {
			all = append(all, h)
		}
	}
	return all
}
