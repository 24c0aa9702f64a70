package experiment

import (
	"io"
	"iter"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// table yields a header, and then the rows.
type table = iter.Seq[[]string]

func writeTable(path string, rows table) error {
	return whole.Stream(path, func(w io.Writer) error {
		out := sheet.NewWriter(w)
		for row := range rows {
			out.Write(row)
		}
		return out.Flush()
	})
}

// metricsColumns are followed by a column for each tracked value, unless that is just one α.
var metricsColumns = []string{"seed", "fold", "epoch", "step", "train_loss", "validation_loss", "train_score", "validation_score", "rate", "alpha"}

func metricsTable(results []result) table {
	tracked := results[0].best.Tracked
	if len(tracked) == 1 && isAlpha(tracked[0].Name) {
		tracked = nil
	}
	header := slices.Clone(metricsColumns)
	for _, t := range tracked {
		if header = append(header, t.Name); slices.Contains(metricsColumns, t.Name) {
			header[len(header)-1] = "model/" + t.Name
		}
	}
	rows := [][]string{header}
	for _, r := range results {
		for _, e := range r.history {
			row := []string{strconv.Itoa(r.seed), strconv.Itoa(r.fold), strconv.Itoa(e.Number), strconv.Itoa(e.Step)}
			for _, x := range []float64{e.TrainLoss, e.ValidationLoss, e.TrainScore, e.ValidationScore, e.Rate, stat.Mean(e.Alphas(), nil)} {
				row = append(row, sheet.Number(x))
			}
			for i := range tracked {
				row = append(row, sheet.Number(e.Tracked[i].Value))
			}
			rows = append(rows, row)
		}
	}
	return slices.Values(rows)
}

func predictionsTable(d *train.Data, results []result) table {
	task := d.Blueprint.Task
	header := append([]string{"id"}, outcomeColumns(task)...)
	for _, target := range task.Targets {
		header = append(header, columnOf(task, target, "label"))
	}
	return func(yield func([]string) bool) {
		if !yield(append(header, "seed", "fold")) {
			return
		}
		for _, r := range results {
			for i, at := range r.test {
				e := d.Examples[at]
				labels := make([]string, len(task.Targets))
				copy(labels, e.Labels)
				if !yield(slices.Concat([]string{e.ID}, outcomeCells(r.predictions[i].Outcomes), labels, []string{strconv.Itoa(r.seed), strconv.Itoa(r.fold)})) {
					return
				}
			}
		}
	}
}

// columnOf prefixes a column's name with its target's, where there are several.
func columnOf(task models.Task, target models.Target, name string) string {
	if len(task.Targets) > 1 {
		return target.Name + "_" + name
	}
	return name
}

func outcomeColumns(task models.Task) []string {
	var columns []string
	for _, target := range task.Targets {
		columns = append(columns, columnOf(task, target, "prediction"))
		for _, class := range target.Classes {
			columns = append(columns, columnOf(task, target, "p_"+class))
		}
	}
	return columns
}

func outcomeCells(outcomes []models.Outcome) []string {
	var cells []string
	for _, o := range outcomes {
		if len(o.Probabilities) == 0 {
			cells = append(cells, sheet.Number(o.Value))
			continue
		}
		cells = append(cells, o.Label)
		for _, p := range o.Probabilities {
			cells = append(cells, sheet.Number(p))
		}
	}
	return cells
}

func (f *folder) writeSkipped(d *train.Data) error {
	if len(d.Skipped) == 0 {
		return nil
	}
	rows := [][]string{{"id", "reason"}}
	for _, record := range d.Skipped {
		rows = append(rows, []string{record.Graph.ID, record.Err.Error()})
	}
	return writeTable(f.path(skippedFile), slices.Values(rows))
}
