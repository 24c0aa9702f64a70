package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/viz"
)

// PlotKernelWeight draws [Chart.KernelWeight] for the given run folders.
func PlotKernelWeight(dirs []string, o viz.KernelWeightOptions) (*viz.Figure, error) {
	return plot(dirs, func(c Chart) (*viz.Figure, error) { return c.KernelWeight(o) })
}

// PlotTracked draws [Chart.Tracked] for the given run folders.
func PlotTracked(dirs []string, name string) (*viz.Figure, error) {
	return plot(dirs, func(c Chart) (*viz.Figure, error) { return c.Tracked(name) })
}

// PlotCurves draws [Chart.Curves] for the given run folders.
func PlotCurves(dirs []string) (*viz.Figure, error) { return plot(dirs, Chart.Curves) }

func plot(dirs []string, draw func(Chart) (*viz.Figure, error)) (*viz.Figure, error) {
	var c Chart
	for _, dir := range dirs {
		h, err := ReadHistory(dir)
		if err != nil {
			return nil, err
		}
		c.Runs = append(c.Runs, h)
	}
	return draw(c)
}

// Chart is runs that are drawn together.
type Chart struct {
	Runs []*History
	// Labels replace those of the legend: one for each line, or one for each run.
	Labels []string
	// Epochs puts epochs on the x axis, in place of training steps.
	Epochs bool
}

var errNoRun = errors.New("there is no run to draw")

// KernelWeight draws α: a line for each run and, in a deep model, for each block and head.
func (c Chart) KernelWeight(o viz.KernelWeightOptions) (*viz.Figure, error) {
	series, xLabel, err := c.tracked("alpha")
	if err != nil {
		return nil, err
	}
	o.XLabel = cmp.Or(o.XLabel, xLabel)
	return viz.KernelWeight(series, o)
}

// Tracked draws what layers have tracked under a name, such as "gate" or "block2/gate".
func (c Chart) Tracked(name string) (*viz.Figure, error) {
	series, xLabel, err := c.tracked(name)
	if err != nil {
		return nil, err
	}
	return viz.Curves(xLabel, viz.Panel{YLabel: name, Series: series})
}

// Curves draws the loss and the score against epochs: in training and in
// validation for one run, and in validation for several.
func (c Chart) Curves() (*viz.Figure, error) {
	if len(c.Runs) == 0 {
		return nil, errNoRun
	}
	first := c.Runs[0]
	panels := []viz.Panel{{YLabel: "validation loss"}, {YLabel: "validation " + first.Metric.Title()}}
	runs, labels, parts := c.Runs, c.names(), slices.Repeat([]string{"validation"}, len(c.Runs))
	if len(runs) == 1 && first.Metric != "" {
		panels = []viz.Panel{{YLabel: "loss"}, {YLabel: first.Metric.Title()}}
		runs, labels, parts = []*History{first, first}, []string{"Training", "Validation"}, []string{"train", "validation"}
	}
	if slices.ContainsFunc(runs, func(h *History) bool { return h.Metric == "" }) {
		panels = panels[:1]
	} else if i := slices.IndexFunc(runs, func(h *History) bool { return h.Metric != first.Metric }); i >= 0 {
		return nil, fmt.Errorf("%s is scored by %s and %s by %s, which cannot share an axis", first.Dir, first.Metric, runs[i].Dir, runs[i].Metric)
	}
	labels, err := c.relabel(labels)
	if err != nil {
		return nil, err
	}
	for k, p := range panels {
		panels[k].YLabel = strings.ToUpper(p.YLabel[:1]) + p.YLabel[1:]
		for i, h := range runs {
			panels[k].Series = append(panels[k].Series, h.series(labels[i], "epoch", parts[i]+[]string{"_loss", "_score"}[k]))
		}
	}
	return viz.Curves("Epoch", panels...)
}

// tracked passes over a study's models that lack the value, if another has it.
func (c Chart) tracked(name string) (series []viz.Series, xLabel string, err error) {
	named := func(column string) bool { return column == name || strings.HasSuffix(column, "/"+name) }
	lacks := func(h *History) bool { return !slices.ContainsFunc(h.Tracked, named) }
	all := c.Runs
	c.Runs = slices.DeleteFunc(slices.Clone(all), lacks)
	for _, h := range all {
		switch {
		case slices.ContainsFunc(c.Runs, func(kept *History) bool { return kept.Dir == h.Dir }):
		case name == "alpha":
			return nil, "", fmt.Errorf("%s: the model %s has no kernel weight α, as cgt-l has; --curves draws its loss and score", h.Dir, h.Model)
		default:
			return nil, "", fmt.Errorf("%s: the model %s tracks nothing named %q, only %q", h.Dir, h.Model, name, h.Tracked)
		}
	}
	if len(c.Runs) == 0 {
		return nil, "", errNoRun
	}
	x, xLabel := "step", "Training step"
	if c.Epochs {
		x, xLabel = "epoch", "Epoch"
	}
	names, own := c.names(), len(c.Labels) == len(c.Runs)
	if own {
		names, c.Labels = c.Labels, nil
	}
	var labels []string
	for i, h := range c.Runs {
		columns := slices.DeleteFunc(slices.Clone(h.Tracked), func(column string) bool { return !named(column) })
		for _, column := range columns {
			label := names[i]
			if layer := strings.ReplaceAll(path.Dir(column), "/", " "); len(columns) > 1 && (len(c.Runs) > 1 || own) {
				label = strings.TrimPrefix(label+", "+layer, ", ")
			} else if len(columns) > 1 {
				label = layer
			}
			series, labels = append(series, h.series(label, x, column)), append(labels, label)
		}
	}
	labels, err = c.relabel(labels)
	for i, label := range labels {
		series[i].Label = label
	}
	return series, xLabel, err
}
