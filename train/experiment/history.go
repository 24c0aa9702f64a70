package experiment

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/viz"
)

// history is a run's metrics.csv, with its summary.
type history struct {
	*Summary
	header []string
	// folds holds, for each seed and fold, the values of each column.
	folds []map[string][]float64
}

func readHistory(dir string) (*history, error) {
	summary, err := ReadSummary(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, metricsFile)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) < 2 || !slices.Equal(rows[0][:min(len(rows[0]), len(metricsColumns))], metricsColumns) {
		return nil, fmt.Errorf("%s is not as cgt wrote it: it must have rows, and begin with the columns %v", path, metricsColumns)
	}
	h, folds := &history{Summary: summary, header: rows[0]}, map[[2]string]map[string][]float64{}
	for line, row := range rows[1:] {
		seedAndFold := [2]string(row)
		if folds[seedAndFold] == nil {
			folds[seedAndFold] = map[string][]float64{}
			h.folds = append(h.folds, folds[seedAndFold])
		}
		for i, cell := range row {
			x := math.NaN()
			if cell != "" {
				if x, err = strconv.ParseFloat(cell, 64); err != nil {
					return nil, fmt.Errorf("%s:%d: %q is not a number", path, line+2, cell)
				}
			}
			folds[seedAndFold][h.header[i]] = append(folds[seedAndFold][h.header[i]], x)
		}
	}
	return h, nil
}

// series returns one column against another.
func (h *history) series(label, x, y string) viz.Series {
	s := viz.Series{Label: label}
	for _, fold := range h.folds {
		s.Folds = append(s.Folds, viz.Curve{Steps: fold[x], Values: fold[y]})
	}
	return s
}

// tracked returns the names of the columns that hold tracked values.
func (h *history) tracked() []string {
	names := h.header[len(metricsColumns):]
	if !slices.ContainsFunc(names, isAlpha) && !math.IsNaN(h.folds[0]["alpha"][0]) {
		return append([]string{"alpha"}, names...)
	}
	return names
}
