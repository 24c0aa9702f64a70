package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

// The figures that a study can ask for. Each is also the name of its files.
const (
	scoresFigure       = "scores"
	differencesFigure  = "differences"
	kernelWeightFigure = "kernel-weight"
	likenessFigure     = "likeness"
)

var figureNames = []string{scoresFigure, differencesFigure, kernelWeightFigure, likenessFigure}

// figure returns a figure with its caption, or nil while it has nothing to show.
func (r *Results) figure(name string) (f *viz.Figure, caption string, err error) {
	switch name {
	case differencesFigure:
		f, err = r.drawDifferences()
		return f, "Differences in the test score, with their 95% confidence intervals.", err
	case kernelWeightFigure:
		f, err = r.drawKernelWeight()
		return f, "The kernel weight α, and 1 − α, against training steps.", err
	case likenessFigure:
		f, err = r.drawLikeness()
		return f, "The mean cosine between the cluster vectors of a test graph.", err
	}
	f, err = r.drawScores()
	return f, "The test score of each model on each dataset.", err
}

var nothing = viz.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN(), Reference: math.NaN()}

// estimate has a bar of one standard deviation over the seeds.
func (c Cell) estimate(of measure, factor float64) viz.Estimate {
	value, spread := factor*mean(c.gather(of)), factor*deviation(c.seedMeans(of))
	return viz.Estimate{Value: value, Low: value - spread, High: value + spread, Reference: math.NaN(), Tentative: !c.Complete()}
}

// estimates draws the panels, with the notes on what they hold.
func estimates(rows []string, panels []viz.EstimatePanel, note, onBars string) (*viz.Figure, error) {
	var all []viz.Estimate
	for _, p := range panels {
		all = append(all, slices.DeleteFunc(slices.Clone(p.Estimates), func(e viz.Estimate) bool { return math.IsNaN(e.Value) })...)
	}
	if len(all) == 0 {
		return nil, nil
	}
	notes := []string{note}
	if slices.ContainsFunc(all, func(e viz.Estimate) bool { return !math.IsNaN(e.Low) }) {
		notes = append(notes, onBars)
	}
	if slices.ContainsFunc(all, func(e viz.Estimate) bool { return !math.IsNaN(e.Reference) }) {
		notes = append(notes, "An upright stroke is the published figure.")
	}
	if slices.ContainsFunc(all, func(e viz.Estimate) bool { return e.Tentative }) {
		notes = append(notes, "A hollow dot lacks some of its seeds or folds.")
	}
	return viz.Estimates(rows, panels, notes...)
}

const onSeedBars = "A bar is ±1 standard deviation over the seeds, where there are several."

func (r *Results) drawScores() (*viz.Figure, error) {
	var scores grid[viz.Estimate]
	for _, c := range r.Cells {
		e := c.estimate(testScore, scale(c.Metric))
		e.Reference = scale(c.Metric) * c.Published
		scores.set(c.Dataset, c.Model, e)
	}
	panels := r.panels(scores, func(m metric.Name) string { return "Test " + unit(m) })
	return estimates(scores.labels, panels, "Mean over seeds and folds.", onSeedBars)
}

// panels returns one for each dataset.
func (r *Results) panels(g grid[viz.Estimate], axis func(metric.Name) string, guides ...float64) (panels []viz.EstimatePanel) {
	for _, c := range r.firstRow() {
		panels = append(panels, viz.EstimatePanel{Title: c.Dataset, Axis: axis(c.Metric), Guides: guides, Estimates: g.column(c.Dataset, nothing)})
	}
	return panels
}

func (r *Results) drawDifferences() (*viz.Figure, error) {
	var differences grid[viz.Estimate]
	for _, d := range r.Differences {
		s := scale(d.Metric)
		differences.set(d.Dataset, d.label(), viz.Estimate{Value: s * d.Mean, Low: s * d.Low, High: s * d.High, Reference: math.NaN(), Tentative: !d.Complete})
	}
	panels := r.panels(differences, func(m metric.Name) string { return "Δ " + unit(m) }, 0)
	return estimates(differences.labels, panels, "Mean difference over the same folds.", "A bar is the 95% confidence interval.")
}

func (d Difference) label() string { return d.Model + " − " + d.Other }

// stages says what the built-in layers have made of a cluster's nodes.
var stages = map[string]string{"block1": "attention", "residual": "attention and mean", "level1": "mean", "level1/convolution": "mean, then GIN"}

// stages returns a label for each layer whose likeness the cell has.
func (c Cell) stages() (labels []string) {
	if c.Seeds > 0 {
		for _, l := range c.runs[0][0].Likeness {
			labels = append(labels, c.Model+": "+cmp.Or(stages[l.Layer], l.Layer))
		}
	}
	return labels
}

func (r *Results) drawLikeness() (*viz.Figure, error) {
	var plain, centred grid[viz.Estimate]
	for _, c := range r.Cells {
		for i, label := range c.stages() {
			plain.set(c.Dataset, label, c.estimate(cosine(i), 1))
			centred.set(c.Dataset, label, c.estimate(centredCosine(i), 1))
		}
	}
	above := r.panels(plain, func(metric.Name) string { return "Cosine" }, 1)
	below := r.panels(centred, func(metric.Name) string { return "Centred cosine" }, 0, 1)
	return estimates(plain.labels, append(above, below...), "At 1 all clusters of a graph point the same way. Centred vectors have the mean of all test graphs subtracted.", onSeedBars)
}

func (r *Results) drawKernelWeight() (*viz.Figure, error) {
	cells := slices.DeleteFunc(slices.Clone(r.Cells), func(c Cell) bool { return math.IsNaN(mean(c.gather(lastAlpha))) })
	if len(cells) == 0 {
		return nil, nil
	}
	return experiment.Chart{Runs: histories(r.Dir, cells)}.KernelWeight(viz.KernelWeightOptions{SideBySide: true})
}
