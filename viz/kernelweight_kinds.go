package viz

import (
	"errors"
	"fmt"
	"slices"
)

// Kind is a family of series, such as the social networks.
type Kind struct {
	Name   string
	Series []Series
}

// warmThenCool orders the colours so that two kinds of three each get a family.
var warmThenCool = []int{1, 4, 3, 0, 5, 2, 6}

// KernelWeightByKind draws α and 1 − α side by side, against training steps.
// Each kind has its own dashes, and its name in the legend.
func KernelWeightByKind(kinds []Kind) (*Figure, error) {
	var series []Series
	var kindOf []int
	for k, kind := range kinds {
		for _, s := range kind.Series {
			if kind.Name != "" {
				s.Label = fmt.Sprintf("%s (%s)", s.Label, kind.Name)
			}
			if t, err := s.trace(false); err != nil || len(t.points) > 0 {
				series, kindOf = append(series, s), append(kindOf, k)
			}
		}
	}
	if len(series) == 0 {
		return nil, errors.New("no kernel weights to draw")
	}
	var panels []panel
	for _, nodeWeight := range []bool{false, true} {
		alone, err := KernelWeight(series, KernelWeightOptions{NodeWeight: nodeWeight})
		if err != nil {
			return nil, err
		}
		p := alone.panels[0]
		p.complement, p.guided = "", true
		panels = append(panels, p)
	}
	f, err := newFigure("", panels...)
	if err != nil || len(kinds) == 1 || len(kinds) > len(dashes) || len(series) > len(colours) {
		return f, err
	}
	entries := make([]entry, len(series))
	for i, t := range panels[0].traces {
		look := style{hue: warmThenCool[i], dash: kindOf[i]}
		panels[0].traces[i].style, panels[1].traces[i].style = look, look
		entries[i] = entry{label: t.label, style: look, marked: panels[0].hasMarkers(t)}
	}
	f.legend = newLegend(entries, f.grid().X)
	// A column for each kind, if they are equally long and there is room.
	rows := slices.Index(kindOf, kindOf[0]+1)
	if byKind := (legend{entries: slices.Clone(entries)}); rows > 0 && rows*len(kinds) == len(series) && byKind.arrange(rows) <= f.grid().X {
		byKind.centre(rows)
		f.legend = byKind
	}
	return f, nil
}
