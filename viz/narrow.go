package viz

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Narrow returns each panel of f as a figure of its own, as wide as a column of
// a two-column paper or a phone's screen. A drawing without axes stays as it is.
func (f *Figure) Narrow() []*Figure {
	if len(f.panels) == 0 || f.cell.X == sharingWidth && len(f.panels) == 1 {
		return []*Figure{f}
	}
	figures := make([]*Figure, len(f.panels))
	for i := range figures {
		figures[i] = f.alone(i, vg.Point{X: sharingWidth, Y: sharingHeight})
	}
	return figures
}

// alone lays one panel out anew, at the given size.
func (f *Figure) alone(panel int, size vg.Point) *Figure {
	one := *f
	one.panels, one.cell, one.notes = f.panels[panel:panel+1], size, nil
	one.title = titleText.wrap(strings.Join(f.title, " "), size.X)
	one.legend = newLegend(slices.Clone(f.legend.entries), size.X)
	for _, note := range f.notes {
		one.notes = append(one.notes, noteText.wrap(note, size.X)...)
	}
	return &one
}

// Width returns the width of f in points, of which an inch has 72.
func (f *Figure) Width() float64 {
	width, _ := f.size()
	return width.Points()
}
