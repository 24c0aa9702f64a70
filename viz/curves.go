package viz

import (
	"errors"
	"math"
	"slices"
)

// Panel is one set of axes in a figure of Curves.
type Panel struct {
	YLabel string
	Series []Series
	// Log makes the y axis logarithmic. Values that are not positive are skipped.
	Log bool
}

// Curves draws panels side by side, three to a row, such as loss and score
// against epochs. Series that share a label look alike in all panels. A panel
// with no defined value says so.
func Curves(xLabel string, panels ...Panel) (*Figure, error) {
	if len(panels) == 0 {
		return nil, errors.New("no panels to draw")
	}
	drawn := make([]panel, len(panels))
	for i, p := range panels {
		var err error
		if drawn[i], err = curvePanel(xLabel, p); err != nil {
			return nil, err
		}
	}
	return newFigure("", drawn...)
}

func curvePanel(xLabel string, from Panel) (panel, error) {
	p := panel{x: axis{label: xLabel, whole: true}, y: axis{label: from.YLabel, log: from.Log}}
	for _, s := range from.Series {
		t, err := s.trace(from.Log)
		if err != nil {
			return panel{}, err
		}
		if len(t.points) > 0 {
			p.traces = append(p.traces, t)
		}
		if slices.ContainsFunc(t.points, func(s summary) bool { return s.step != math.Round(s.step) }) {
			p.x.whole = false
		}
	}
	if len(p.traces) == 0 {
		return p, nil
	}
	first, last := p.stepRange()
	if p.x.fit(first, last); 0 <= first && first <= last/4 {
		p.x.min = 0 // training starts here, even if its records start a little later
	}
	p.y.fit(p.valueRange())
	return p, nil
}
