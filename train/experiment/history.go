package experiment

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

// History is how the folds of a run went, epoch by epoch.
type History struct {
	// Name heads its label in a legend, and Kind is as in [viz.Series].
	Name, Kind string
	Dir, Model string
	// Metric is that of the scores, if there are any.
	Metric metric.Name
	// Tracked names the columns that hold tracked values.
	Tracked []string

	settings *models.Config // nil where they are not known
	folds    []map[string][]float64
}

// ReadHistory reads the metrics.csv of a finished run folder.
func ReadHistory(dir string) (*History, error) {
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
	header, folds := rows[0], map[[2]string]map[string][]float64{}
	for line, row := range rows[1:] {
		seedAndFold := [2]string(row)
		if folds[seedAndFold] == nil {
			folds[seedAndFold] = map[string][]float64{}
		}
		for i, cell := range row {
			x, err := strconv.ParseFloat(cmp.Or(cell, "NaN"), 64)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %q is not a number", path, line+2, cell)
			}
			folds[seedAndFold][header[i]] = append(folds[seedAndFold][header[i]], x)
		}
	}
	h := &History{Name: summary.Dataset, Dir: dir, Model: summary.Model, Metric: summary.Metric, Tracked: header[len(metricsColumns):]}
	if !slices.ContainsFunc(h.Tracked, isAlpha) && rows[1][slices.Index(header, "alpha")] != "" {
		h.Tracked = append([]string{"alpha"}, h.Tracked...)
	}
	for _, run := range summary.Runs {
		h.AddFold(run, folds[[2]string{strconv.Itoa(run.Seed), strconv.Itoa(run.Fold)}])
	}
	if settings, err := models.ReadSettings(filepath.Join(dir, configFile)); err == nil { // the folder's name serves otherwise
		h.settings = &settings
	}
	return h, nil
}

// AddFold adds columns that are named as in metrics.csv, with a value for each
// epoch. It puts their values before the first step in front.
func (h *History) AddFold(run Run, columns map[string][]float64) {
	fold := map[string][]float64{}
	for name, values := range columns {
		fold[name] = append([]float64{h.start(run, name)}, values...)
	}
	h.folds = append(h.folds, fold)
}

// start is NaN where it is not known.
func (h *History) start(run Run, column string) float64 {
	switch {
	case column == "step" || column == "epoch":
		return 0
	case !slices.Contains(h.Tracked, column):
		return math.NaN()
	case run.Start == nil && isAlpha(column) && strings.EqualFold(h.Model, "cgt-l"):
		return 0.5 // the first release kept no start, and had one model with an α
	}
	var starts []float64
	for _, name := range slices.Sorted(maps.Keys(run.Start)) {
		if column == name || column == "model/"+name || column == "alpha" && isAlpha(name) {
			starts = append(starts, run.Start[name])
		}
	}
	return stat.Mean(starts, nil)
}

// series returns one column against another.
func (h *History) series(label, x, y string) viz.Series {
	s := viz.Series{Label: label, Kind: h.Kind}
	for _, fold := range h.folds {
		if fold[y] != nil {
			s.Folds = append(s.Folds, viz.Curve{Steps: fold[x], Values: fold[y]})
		}
	}
	return s
}
