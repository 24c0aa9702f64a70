package experiment

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/runfolder"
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
	summary, err := runfolder.ReadSummary(dir)
	if err != nil {
		return nil, err
	}
	folds, tracked, err := runfolder.ReadMetrics(dir)
	if err != nil {
		return nil, err
	}
	h := &History{Name: summary.Dataset, Dir: dir, Model: summary.Model, Metric: summary.Metric, Tracked: tracked}
	for _, run := range summary.Runs {
		h.AddFold(run.Start, folds[[2]int{run.Seed, run.Fold}])
	}
	if settings, err := models.ReadSettings(filepath.Join(dir, runfolder.Config)); err == nil { // the folder's name serves otherwise
		h.settings = &settings
	}
	return h, nil
}

// AddFold adds columns that are named as in metrics.csv, with a value for each
// epoch. In front it puts what start has of them, from before the first step.
func (h *History) AddFold(start map[string]float64, columns map[string][]float64) {
	fold := map[string][]float64{}
	for name, values := range columns {
		fold[name] = append([]float64{h.start(start, name)}, values...)
	}
	h.folds = append(h.folds, fold)
}

// start is NaN where it is not known.
func (h *History) start(known map[string]float64, column string) float64 {
	switch {
	case column == "step" || column == "epoch":
		return 0
	case !slices.Contains(h.Tracked, column):
		return math.NaN()
	case known == nil && runfolder.IsAlpha(column) && strings.EqualFold(h.Model, "cgt-l"):
		return 0.5 // the first release kept no start, and had one model with an α
	}
	var starts []float64
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if column == name || column == "model/"+name || column == "alpha" && runfolder.IsAlpha(name) {
			starts = append(starts, known[name])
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
