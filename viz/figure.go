package viz

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Limits on one figure, far above what a reader can take in.
const (
	maxLines  = 500
	maxPanels = 60
)

const (
	margin        = 8
	panelsPerRow  = 3
	soleWidth     = 5.5 * vg.Inch // a conference paper's text
	soleHeight    = 3.1 * vg.Inch
	sharingWidth  = 3.3 * vg.Inch
	sharingHeight = 2.5 * vg.Inch
)

// Figure is a finished drawing. It can be written many times, also concurrently.
type Figure struct {
	title, notes []string
	panels       []panel
	cell         vg.Point // the size of a panel
	legend       legend
	drawing      drawing // takes the place of panels, if it is set
}

// drawing is the body of a figure that has no axes.
type drawing interface {
	size() vg.Point
	draw(draw.Canvas)
}

// newFigure gives each line its style, and lays out the text around the panels.
func newFigure(title string, panels ...panel) (*Figure, error) {
	entries := assignStyles(panels)
	if len(entries) > maxLines || len(panels) > maxPanels {
		return nil, fmt.Errorf("%d lines in %d panels: a figure holds at most %d in %d", len(entries), len(panels), maxLines, maxPanels)
	}
	f := &Figure{panels: panels, cell: vg.Point{X: sharingWidth, Y: sharingHeight}, notes: notes(panels)}
	if len(panels) == 1 {
		f.cell = vg.Point{X: soleWidth - 2*margin, Y: soleHeight}
	}
	width := f.grid().X
	f.title = titleText.wrap(title, width)
	f.legend = newLegend(slices.DeleteFunc(entries, func(e entry) bool { return strings.TrimSpace(e.label) == "" }), width)
	return f, nil
}

// assignStyles gives lines of one label one style across panels. Within a panel
// all lines differ, whatever their labels.
func assignStyles(panels []panel) []entry {
	var entries []entry
	entryOf := map[*trace]int{}
	withLabel := map[string][]int{}
	for _, p := range panels {
		seen := map[string]int{}
		for i, t := range p.traces {
			if seen[t.label] == len(withLabel[t.label]) {
				withLabel[t.label] = append(withLabel[t.label], len(entries))
				entries = append(entries, entry{label: t.label, marked: p.hasMarkers(t)})
			}
			entryOf[&p.traces[i]] = withLabel[t.label][seen[t.label]]
			seen[t.label]++
		}
	}
	for t, n := range entryOf {
		t.style = nthStyle(n, len(entries))
		entries[n].style = t.style
	}
	return entries
}

// notes explains the bands and rings that the panels have.
func notes(panels []panel) []string {
	var banded, stopped bool
	for _, p := range panels {
		for _, t := range p.traces {
			banded, stopped = banded || t.banded, stopped || t.firstStop != nil
		}
	}
	var lines []string
	if banded {
		lines = append(lines, "Mean over folds, with a band of ±1 standard deviation within their range.")
	}
	if stopped {
		lines = append(lines, "A ring marks where the first fold stops; stopped folds keep their last value.")
	}
	return lines
}

// grid returns the size of all panels together.
func (f *Figure) grid() vg.Point {
	if f.drawing != nil {
		return f.drawing.size()
	}
	columns, rows := min(len(f.panels), panelsPerRow), (len(f.panels)+panelsPerRow-1)/panelsPerRow
	return vg.Point{X: vg.Length(columns) * f.cell.X, Y: vg.Length(rows) * (f.cell.Y + margin)}
}

func (f *Figure) size() (width, height vg.Length) {
	height = margin + titleText.height(len(f.title)) + f.grid().Y
	if below := f.legend.height + noteText.height(len(f.notes)); below > 0 {
		height += below + margin
	}
	return f.grid().X + 2*margin, height
}

// draw stacks the title, panels, legend and notes.
func (f *Figure) draw(canvas vg.CanvasSizer) {
	c := draw.New(canvas)
	c.SetColor(color.White)
	c.Fill(c.Rectangle.Path())
	at := vg.Point{X: c.Center().X, Y: c.Max.Y - margin}
	titleText.write(c, at.Sub(vg.Point{Y: titleText.size / 2}), centre, f.title...)
	at.Y -= titleText.height(len(f.title))
	for i, p := range f.panels {
		corner := vg.Point{
			X: margin + vg.Length(i%panelsPerRow)*f.cell.X,
			Y: at.Y - vg.Length(i/panelsPerRow)*(f.cell.Y+margin) - f.cell.Y,
		}
		p.draw(draw.Canvas{Canvas: canvas, Rectangle: vg.Rectangle{Min: corner, Max: corner.Add(f.cell)}})
	}
	if f.drawing != nil {
		f.drawing.draw(draw.Crop(c, margin, -margin, at.Y-f.grid().Y, at.Y-c.Max.Y))
	}
	at.Y -= f.grid().Y
	f.legend.draw(c, at)
	at.Y -= f.legend.height
	noteText.write(c, at.Sub(vg.Point{Y: noteText.size}), centre, f.notes...)
}
