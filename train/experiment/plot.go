package experiment

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/viz"
)

// PlotKernelWeight draws α against training steps for the given run folders: a
// line for each run and, in a deep model, for each block and head.
func PlotKernelWeight(dirs []string, o viz.KernelWeightOptions) (*viz.Figure, error) {
	series, err := trackedSeries(dirs, "alpha")
	if err != nil {
		return nil, err
	}
	return viz.KernelWeight(series, o)
}

// PlotTracked draws what layers have tracked under a name, such as "gate" or
// "block2/gate", against training steps.
func PlotTracked(dirs []string, name string) (*viz.Figure, error) {
	series, err := trackedSeries(dirs, name)
	if err != nil {
		return nil, err
	}
	return viz.Curves("Training step", viz.Panel{YLabel: name, Series: series})
}

// PlotCurves draws the loss and the score against epochs: in training and in
// validation for one run, and in validation for several.
func PlotCurves(dirs []string) (*viz.Figure, error) {
	runs, labels, err := readHistories(dirs)
	if err != nil {
		return nil, err
	}
	title := runs[0].Metric.Title()
	loss, score := viz.Panel{YLabel: "Loss"}, viz.Panel{YLabel: strings.ToUpper(title[:1]) + title[1:]}
	add := func(h *history, label, part string) {
		loss.Series = append(loss.Series, h.series(label, "epoch", part+"_loss"))
		score.Series = append(score.Series, h.series(label, "epoch", part+"_score"))
	}
	if len(runs) == 1 {
		add(runs[0], "Training", "train")
		add(runs[0], "Validation", "validation")
		return viz.Curves("Epoch", loss, score)
	}
	loss.YLabel, score.YLabel = "Validation loss", "Validation "+title
	for i, h := range runs {
		if h.Metric != runs[0].Metric {
			return nil, fmt.Errorf("%s is scored by %s and %s by %s, which cannot share an axis", runs[0].Dir, runs[0].Metric, h.Dir, h.Metric)
		}
		add(h, labels[i], "validation")
	}
	return viz.Curves("Epoch", loss, score)
}

func trackedSeries(dirs []string, name string) ([]viz.Series, error) {
	runs, labels, err := readHistories(dirs)
	if err != nil {
		return nil, err
	}
	var series []viz.Series
	for i, h := range runs {
		columns := slices.DeleteFunc(slices.Clone(h.tracked()), func(column string) bool {
			return column != name && !strings.HasSuffix(column, "/"+name)
		})
		switch {
		case len(columns) == 0 && name == "alpha":
			return nil, fmt.Errorf("%s: the model %s has no kernel weight α, as cgt-l has; --curves draws its loss and score", h.Dir, h.Model)
		case len(columns) == 0:
			return nil, fmt.Errorf("%s: the model %s tracks nothing named %q, only %q", h.Dir, h.Model, name, h.tracked())
		}
		for _, column := range columns {
			label := labels[i]
			if layer := strings.ReplaceAll(path.Dir(column), "/", " "); len(columns) > 1 && len(runs) > 1 {
				label += ", " + layer
			} else if len(columns) > 1 {
				label = layer
			}
			series = append(series, h.series(label, "step", column))
		}
	}
	return series, nil
}

// readHistories labels runs by their dataset and, as far as it takes to tell
// them apart, by their model or their folder.
func readHistories(dirs []string) (runs []*history, labels []string, err error) {
	if len(dirs) == 0 {
		return nil, nil, errors.New("there is no run to draw")
	}
	for _, dir := range dirs {
		h, err := readHistory(dir)
		if err != nil {
			return nil, nil, err
		}
		runs = append(runs, h)
	}
	for _, detail := range []func(*history) string{
		func(*history) string { return "" },
		func(h *history) string { return " (" + h.Model + ")" },
		func(h *history) string { return " (" + filepath.Base(h.Dir) + ")" },
		func(h *history) string { return " (" + h.Dir + ")" },
	} {
		labels = nil
		for _, h := range runs {
			labels = append(labels, h.Dataset+detail(h))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(labels)))) == len(runs) {
			break
		}
	}
	return runs, labels, nil
}

// draw adds the figures and the report to a folder that has its tables.
func (f *folder) draw() error {
	h, err := readHistory(f.dir)
	if err != nil {
		return err
	}
	curves, err := PlotCurves([]string{f.dir})
	if err != nil {
		return err
	}
	failures := []error{curves.Save(f.path(curvesFile))}
	var weight *viz.Figure
	if slices.ContainsFunc(h.tracked(), isAlpha) {
		if weight, err = PlotKernelWeight([]string{f.dir}, viz.KernelWeightOptions{}); err == nil {
			err = weight.Save(f.path(kernelWeightFile))
		}
	}
	return errors.Join(append(failures, err, f.writeReport(h.Summary, curves, weight))...)
}
