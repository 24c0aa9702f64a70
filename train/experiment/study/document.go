package study

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/report"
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

// document returns the report without its figures.
func (p *plan) document(r *Results) *report.Study {
	d := &report.Study{
		Title: cmp.Or(p.title, p.Name), Caption: p.caption, Warning: strings.Join(r.Warnings, " "), YAML: string(p.Text),
		Cost: fmt.Sprintf("The %d jobs took %.1f core-minutes of processor time, without reading and preparing the data.", r.Finished, r.CoreMinutes),
	}
	flags, departures := p.departures()
	d.Command = report.ShellCommand(append([]string{"cgt", "study", p.source}, flags...)...)
	if len(departures) > 0 {
		d.Title += " (" + strings.Join(departures, "; ") + ")"
		d.Caption = "" // it is free text, so there is no telling which of its words still hold
	}
	likeness, _ := r.likeness()
	d.Sections = slices.DeleteFunc([]report.Section{
		r.overview(),
		r.differences().section("Differences", "Models", r.onDifferences()),
		r.alphas().section("Kernel weight", "Model",
			"α after the last epoch: mean ± standard deviation over all seeds and folds. A deep model gives the mean of its blocks and heads."),
		likeness.section("Likeness of clusters", "Model: stage",
			"The mean cosine between the cluster vectors of a test graph, at each stage of a model. The second figure is the same after subtracting the mean vector of all test graphs."),
		r.choices(),
		r.details(),
	}, func(s report.Section) bool { return len(s.Rows) == 0 })
	return d
}

// figure has a nil Figure while there is nothing to show.
func (r *Results) figure(name string) (f report.Figure, err error) {
	const onSeedBars = "A bar is ±1 standard deviation over the seeds, where there are several."
	f.Name = name
	switch name {
	case scoresFigure:
		g := r.scores()
		panels := g.panels(func(m metric.Name) string { return "Test " + unit(m) })
		f.Caption = "The test score of each model on each dataset."
		f.Figure, err = g.draw(panels, "Mean over seeds and folds.", onSeedBars)
	case differencesFigure:
		g := r.differences()
		panels := g.panels(func(m metric.Name) string { return "Δ " + unit(m) }, 0)
		f.Caption = "Differences in the test score, with their 95% confidence intervals."
		f.Figure, err = g.draw(panels, "Mean difference over the same folds.", "A bar is the 95% confidence interval.")
	case likenessFigure:
		plain, centred := r.likeness()
		panels := plain.panels(func(metric.Name) string { return "Cosine" }, 1)
		panels = append(panels, centred.panels(func(metric.Name) string { return "Centred cosine" }, 0, 1)...)
		f.Caption = "The mean cosine between the cluster vectors of a test graph."
		f.Figure, err = plain.draw(panels, "At 1 all clusters of a graph point the same way. Centred vectors have the mean of all test graphs subtracted.", onSeedBars)
	case kernelWeightFigure:
		cells := slices.DeleteFunc(slices.Clone(r.Cells), func(c Cell) bool { return math.IsNaN(c.mean(lastAlpha)) })
		f.Caption = "The kernel weight α, and 1 − α, against training steps."
		if len(cells) > 0 {
			f.Figure, err = experiment.Chart{Runs: histories(r.Dir, cells)}.KernelWeight(viz.KernelWeightOptions{SideBySide: true})
		}
	}
	return f, err
}

// estimate has a bar of one standard deviation over the seeds.
func (c Cell) estimate(of measure, factor float64) viz.Estimate {
	mean, spread := factor*c.mean(of), factor*fit.Deviation(c.seedMeans(of))
	return viz.Estimate{Value: mean, Low: mean - spread, High: mean + spread, Reference: math.NaN(), Tentative: !c.Complete()}
}

func (r *Results) scores() *grid {
	g := r.newGrid()
	for _, c := range r.Cells {
		e := c.estimate(testScore, scale(c.Metric))
		e.Reference = scale(c.Metric) * c.Published
		g.set(c.Dataset, c.Model, c.String(), e)
	}
	return g
}

// Overview returns the table that heads results.md: a header, a row for each
// model, and one for each that the paper lists. Datasets are the columns.
func (r *Results) Overview() [][]string {
	s := r.overview()
	return append([][]string{s.Header}, s.Rows...)
}

func (r *Results) overview() report.Section {
	g := r.scores()
	for _, c := range r.Cells {
		if c.source != "" {
			g.set(c.Dataset, c.source+", published", score(c.Published, c.Metric), nothing)
		}
	}
	s := g.section("Test scores", "Model", "Mean ± standard deviation over the seeds, each the mean of its folds. In brackets are seeds × folds.")
	for i, c := range r.datasets {
		s.Header[i+1] += ", " + unit(c.metric())
	}
	return s
}

func (r *Results) differences() *grid {
	g := r.newGrid()
	for _, d := range r.Differences {
		text, s := score(d.Mean, d.Metric), scale(d.Metric)
		if d.Low <= d.High {
			text += fmt.Sprintf(" (%s to %s)", score(d.Low, d.Metric), score(d.High, d.Metric))
		}
		if d.Low > 0 || d.High < 0 {
			text += " †"
		}
		e := viz.Estimate{Value: s * d.Mean, Low: s * d.Low, High: s * d.High, Reference: math.NaN(), Tentative: !d.Complete}
		g.set(d.Dataset, d.Model+" − "+d.Other, marked(text, d.Complete), e)
	}
	return g
}

func (r *Results) onDifferences() string {
	note := "The difference in the test score, with its 95% confidence interval. A dagger marks one that excludes 0. No correction is made for the number of comparisons."
	if slices.ContainsFunc(r.Differences, func(d Difference) bool { return d.Folds > 1 }) {
		note += " Over several folds the interval is paired, and corrected for overlapping training sets as by Nadeau and Bengio."
	}
	if slices.ContainsFunc(r.Differences, func(d Difference) bool { return d.Folds == 1 }) {
		note += " On a single split it is Welch's over the seeds, needs two on each side, and says nothing about another split."
	}
	return note
}

func (r *Results) alphas() *grid {
	g := r.newGrid()
	for _, c := range r.Cells {
		if mean := c.mean(lastAlpha); !math.IsNaN(mean) {
			text := withSpread(format("%.3f", mean), format("%.3f", fit.Deviation(c.gather(lastAlpha))))
			g.set(c.Dataset, c.Model, marked(text, c.Complete()), nothing)
		}
	}
	return g
}

func (r *Results) likeness() (plain, centred *grid) {
	plain, centred = r.newGrid(), r.newGrid()
	for _, c := range r.Cells {
		for _, s := range c.stages() {
			text := marked(format("%.3f", s.cosine.Value)+" / "+format("%.3f", s.centred.Value), c.Complete())
			plain.set(c.Dataset, s.label, text, s.cosine)
			centred.set(c.Dataset, s.label, text, s.centred)
		}
	}
	return plain, centred
}

func (r *Results) choices() report.Section {
	s := report.Section{
		Heading: "Settings that the search chose", Note: "Each seed and fold chooses for itself, on its validation score alone.",
		Header: []string{"Dataset", "Model", "Settings", "Times"}, Labels: 3,
	}
	for _, c := range r.Cells {
		times := map[string]int{}
		for _, run := range c.runs {
			if run.candidate != nil {
				times[run.candidate.String()]++
			}
		}
		oftenestFirst := func(a, b string) int { return cmp.Or(times[b]-times[a], cmp.Compare(a, b)) }
		for _, chosen := range slices.SortedFunc(maps.Keys(times), oftenestFirst) {
			s.Rows = append(s.Rows, []string{c.Dataset, c.Model, chosen, strconv.Itoa(times[chosen])})
		}
	}
	return s
}

func (r *Results) details() report.Section {
	s := report.Section{
		Heading: "Each cell", Note: "Both ± are standard deviations: over the seeds' means, and over the folds' means.", Labels: 2,
		Header: []string{"Dataset", "Model", "Seeds × folds", "Test", "± seeds", "± folds", "Published", "Validation", "Parameters", "Core-minutes"},
	}
	for _, c := range r.Cells {
		if c.Seeds == 0 {
			continue
		}
		row := []string{c.Dataset, c.Model, c.counts()}
		for _, x := range []float64{c.Mean, c.SeedStd, c.FoldStd, c.Published, c.Validation} {
			row = append(row, score(x, c.Metric))
		}
		s.Rows = append(s.Rows, append(row, strconv.Itoa(c.Parameters), format("%.1f", c.CoreMinutes)))
	}
	return s
}
