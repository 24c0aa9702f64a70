package viz

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// Panel is one set of axes in a figure of Curves.
type Panel struct {
	YLabel string
	Series []Series

	// mirrored draws 1 − y. A guide, if it is set, lies between the bands and the lines.
	mirrored bool
	guide    plot.Plotter
}

// Curves draws panels side by side, such as loss and score against epochs. All
// have the same series in the same order. A panel with no defined value says so.
func Curves(xLabel string, panels ...Panel) (*Figure, error) {
	if len(panels) == 0 {
		return nil, errors.New("no panels to draw")
	}
	series := panels[0].Series
	if len(series) > maxLines || len(panels) > maxPanels {
		return nil, fmt.Errorf("%d lines in %d panels: a figure holds at most %d in %d", len(series), len(panels), maxLines, maxPanels)
	}
	styles, kinds := stylesOf(series)
	f := &Figure{Width: soleWidth, arrange: sideBySide, legendColumns: kinds, traces: map[*plot.Plot][]*trace{}}
	if len(panels) > 1 {
		f.Width = vg.Length(min(len(panels), 3))*sharingWidth + 2*margin
	}
	listed := make([]*trace, len(series))
	for _, panel := range panels {
		if len(panel.Series) != len(series) {
			return nil, fmt.Errorf("panel %q has %d series, and the first %d", panel.YLabel, len(panel.Series), len(series))
		}
		var traces []*trace
		for i, s := range panel.Series {
			t, err := s.trace(panel.mirrored)
			if err != nil {
				return nil, err
			}
			if len(t.points) > 0 {
				t.style, listed[i] = styles[i], t
				traces = append(traces, t)
			}
		}
		p := panel.plot(xLabel, traces)
		f.Plots, f.traces[p] = append(f.Plots, p), traces
	}
	for _, t := range listed {
		if t != nil {
			f.AddToLegend(t.label, t)
		}
	}
	f.explainCurves()
	return f, nil
}

// sideBySide gives each plot room for its axes, and a height that suits its width.
func sideBySide(width vg.Length, plots int) (columns int, height vg.Length) {
	columns = max(1, min(plots, int(width/(2.5*vg.Inch))))
	return columns, 1.6*vg.Inch + 0.3*width/vg.Length(columns)
}

func (panel Panel) plot(xLabel string, traces []*trace) *plot.Plot {
	p := newPlot(xLabel, panel.YLabel)
	if len(traces) == 0 {
		sayUndefined(p, 0)
		p.Y.Tick.Marker = plot.ConstantTicks{}
		return p
	}
	whole := true
	for _, t := range traces {
		whole = whole && !slices.ContainsFunc(t.points, func(s summary) bool { return s.step != math.Round(s.step) })
		if t.banded {
			p.Add(band{t, len(traces)})
		}
	}
	if panel.guide != nil {
		p.Add(panel.guide)
	}
	for _, t := range traces {
		p.Add(t)
	}
	for _, t := range traces {
		if t.firstStop != nil {
			p.Add(dots(t.style.ring(), plotter.XY{X: t.firstStop.step, Y: t.firstStop.mean}))
		}
	}
	start := min(p.X.Min, 0) // training starts here, even if its records start later
	p.X.Min, p.X.Tick.Marker = start, roundTicks{whole: whole}
	widen(&p.X)
	widen(&p.Y)
	p.X.Min = start
	return p
}

// explainCurves adds notes on the bands and rings that the plots have.
func (f *Figure) explainCurves() {
	all := slices.Concat(slices.Collect(maps.Values(f.traces))...)
	if slices.ContainsFunc(all, func(t *trace) bool { return t.banded }) {
		f.Notes = append(f.Notes, "Mean over folds, with a band of ±1 standard deviation within their range.")
	}
	if slices.ContainsFunc(all, func(t *trace) bool { return t.firstStop != nil }) {
		f.Notes = append(f.Notes, "A ring marks where the first fold stops; stopped folds keep their last value.")
	}
}
