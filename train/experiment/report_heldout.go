package experiment

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// heldOut is a run's predictions.csv.
type heldOut struct {
	task  models.Task
	rows  []heldRow
	tally train.Tally
}

// heldRow is one prediction. Ids may repeat, so a graph is known by its fold and
// its position there, which are the same for all seeds.
type heldRow struct {
	id, seed, fold string
	position       int
}

func readHeldOut(path string, task models.Task) (*heldOut, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	h, in := &heldOut{task: task, tally: train.NewTally(task)}, csv.NewReader(file)
	in.FieldsPerRecord = 1 + len(outcomeColumns(task)) + len(task.Targets) + 2
	for header := true; ; header = false {
		cells, err := in.Read()
		if err == io.EOF {
			return h, nil
		}
		if err == nil && !header {
			err = h.add(cells)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
}

// add reads a row of predictionsTable.
func (h *heldOut) add(cells []string) error {
	end := len(cells) - 2
	row := heldRow{id: sheet.Text(cells[0]), seed: cells[end], fold: cells[end+1]}
	if last := len(h.rows) - 1; last >= 0 && h.rows[last].seed == row.seed && h.rows[last].fold == row.fold {
		row.position = h.rows[last].position + 1
	}
	h.rows = append(h.rows, row)

	labels := cells[end-len(h.tally) : end]
	for i := range labels {
		labels[i] = sheet.Text(labels[i])
	}
	truth, _ := h.task.Encode(labels) // as in training, a label that is no class is missing
	cells = cells[1:]
	for i := range h.tally {
		t, numbers := &h.tally[i], cells[:1]
		if t.Classes > 0 {
			numbers = cells[1:][:t.Classes]
		}
		for _, cell := range numbers {
			x, err := strconv.ParseFloat(cmp.Or(cell, "NaN"), 64)
			if err != nil {
				return fmt.Errorf("graph %q: %q is not a number", row.id, cell)
			}
			t.Predicted = append(t.Predicted, x)
		}
		t.Truth, cells = append(t.Truth, truth[i]), cells[1+t.Classes:]
	}
	return nil
}

// labelledRows returns the rows in which a target has a label.
func labelledRows(t metric.Target) []int {
	var rows []int
	for row, truth := range t.Truth {
		if !math.IsNaN(truth) {
			rows = append(rows, row)
		}
	}
	return rows
}

func probabilitiesOf(t metric.Target, row int) []float64 {
	return t.Predicted[row*t.Classes:][:t.Classes]
}

// mistake is a row of the report's worst mistakes.
type mistake struct {
	ID, Target, Seed, Fold string
	True, Predicted        string
	// Size is the error of a quantity, or the probability of the true class.
	Size Number
}

// miss is a wrong prediction, and how bad it is beside those of any target.
type miss struct {
	row, target int
	badness     float64
}

func (h *heldOut) misses(target int) []miss {
	t := h.tally[target]
	spread := cmp.Or(stat.PopStdDev(slices.DeleteFunc(slices.Clone(t.Truth), math.IsNaN), nil), 1)
	var misses []miss
	for _, row := range labelledRows(t) {
		switch truth := t.Truth[row]; {
		case t.Classes == 0 && t.Predicted[row] != truth:
			misses = append(misses, miss{row, target, math.Abs(t.Predicted[row]-truth) / spread})
		case t.Classes > 0 && floats.MaxIdx(probabilitiesOf(t, row)) != int(truth):
			misses = append(misses, miss{row, target, -probabilitiesOf(t, row)[int(truth)]})
		}
	}
	return misses
}

// worstMistakes names each graph at most once.
func (h *heldOut) worstMistakes() []mistake {
	const most = 15
	var misses []miss
	for target := range h.tally {
		misses = append(misses, h.misses(target)...)
	}
	slices.SortFunc(misses, func(a, b miss) int {
		return cmp.Or(cmp.Compare(b.badness, a.badness), a.row-b.row, a.target-b.target)
	})
	var worst []mistake
	listed := map[heldRow]bool{}
	for _, m := range misses {
		graph := h.rows[m.row]
		if graph.seed = ""; !listed[graph] && len(worst) < most {
			listed[graph], worst = true, append(worst, h.describe(m))
		}
	}
	return worst
}

func (h *heldOut) describe(m miss) mistake {
	row, target, t := h.rows[m.row], h.task.Targets[m.target], h.tally[m.target]
	d, truth := mistake{ID: row.id, Target: target.Name, Seed: row.seed, Fold: row.fold}, t.Truth[m.row]
	if t.Classes == 0 {
		d.True, d.Predicted, d.Size = Number(truth).String(), Number(t.Predicted[m.row]).String(), Number(t.Predicted[m.row]-truth)
		return d
	}
	p := probabilitiesOf(t, m.row)
	d.True, d.Predicted, d.Size = target.Classes[int(truth)], target.Classes[floats.MaxIdx(p)], Number(p[int(truth)])
	return d
}
