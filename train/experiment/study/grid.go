package study

import (
	"math"
	"slices"

	"github.com/cgt-go/cgt/internal/report"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

// grid has a column for each dataset, and is shown as a table or as a figure. Its
// rows are in the order in which they were first set.
type grid struct {
	datasets []*column
	labels   []string
	values   map[[2]string]value
}

type value struct {
	text string
	viz.Estimate
}

var nothing = viz.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN(), Reference: math.NaN()}

func (r *Results) newGrid() *grid {
	return &grid{datasets: r.datasets, values: map[[2]string]value{}}
}

func (g *grid) set(dataset, label, text string, e viz.Estimate) {
	g.values[[2]string{dataset, label}] = value{text, e}
	if !slices.Contains(g.labels, label) {
		g.labels = append(g.labels, label)
	}
}

func (g *grid) get(dataset, label string) value {
	if v, ok := g.values[[2]string{dataset, label}]; ok {
		return v
	}
	return value{blank, nothing}
}

func (g *grid) section(heading, corner, note string) report.Section {
	s := report.Section{Heading: heading, Note: note, Header: []string{corner}, Labels: 1}
	for _, c := range g.datasets {
		s.Header = append(s.Header, c.name)
	}
	for _, label := range g.labels {
		row := []string{label}
		for _, c := range g.datasets {
			row = append(row, g.get(c.name, label).text)
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

func (g *grid) panels(axis func(metric.Name) string, guides ...float64) (panels []viz.EstimatePanel) {
	for _, c := range g.datasets {
		panel := viz.EstimatePanel{Title: c.name, Axis: axis(c.metric()), Guides: guides}
		for _, label := range g.labels {
			panel.Estimates = append(panel.Estimates, g.get(c.name, label).Estimate)
		}
		panels = append(panels, panel)
	}
	return panels
}

// draw adds notes on what the figure holds. It returns nil while there is nothing to show.
func (g *grid) draw(panels []viz.EstimatePanel, note, onBars string) (*viz.Figure, error) {
	var dots, bars, strokes, hollow bool
	for _, v := range g.values {
		if !math.IsNaN(v.Value) {
			dots = true
			bars = bars || !math.IsNaN(v.Low)
			strokes = strokes || !math.IsNaN(v.Reference)
			hollow = hollow || v.Tentative
		}
	}
	if !dots {
		return nil, nil
	}
	notes := []string{note}
	if bars {
		notes = append(notes, onBars)
	}
	if strokes {
		notes = append(notes, "An upright stroke is the published figure.")
	}
	if hollow {
		notes = append(notes, "A hollow dot lacks some of its seeds or folds.")
	}
	return viz.Estimates(g.labels, panels, notes...)
}
