package viz

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	sampleWidth = 24 // of the piece of line beside a label
	columnGap   = 14
)

// entry is one line's place in the legend.
type entry struct {
	label  string
	style  style
	marked bool

	lines  []string // the label, wrapped
	offset vg.Point // from the middle of the legend's top
}

// legend lists the lines in centred columns.
type legend struct {
	entries []entry
	height  vg.Length
}

// newLegend fills as few rows as the width allows, column by column.
func newLegend(entries []entry, width vg.Length) legend {
	if len(entries) == 0 {
		return legend{}
	}
	for i := range entries {
		entries[i].lines = smallText.wrap(entries[i].label, width-sampleWidth-2*gap)
	}
	l := legend{entries: entries}
	rows := 1
	for l.arrange(rows) > width && rows < len(entries) {
		rows++
	}
	l.centre(rows)
	return l
}

// centre arranges the entries about the middle.
func (l *legend) centre(rows int) {
	half := l.arrange(rows) / 2
	for i := range l.entries {
		l.entries[i].offset.X -= half
	}
}

// arrange places the entries in columns of so many rows, and returns their width.
func (l *legend) arrange(rows int) (width vg.Length) {
	l.height = 0
	at := vg.Point{}
	for i := range l.entries {
		if i > 0 && i%rows == 0 {
			at = vg.Point{X: width + columnGap}
		}
		e := &l.entries[i]
		e.offset = at
		for _, line := range e.lines {
			width = max(width, at.X+sampleWidth+2*gap+smallText.width(line))
		}
		at.Y -= smallText.height(len(e.lines)) + 1
		l.height = max(l.height, -at.Y)
	}
	return width
}

func (l legend) draw(c draw.Canvas, top vg.Point) {
	for _, e := range l.entries {
		at := top.Add(e.offset).Sub(vg.Point{Y: smallText.height(1) / 2})
		c.StrokeLine2(e.style.pen(), at.X, at.Y, at.X+sampleWidth, at.Y)
		if e.marked {
			e.style.mark(c, at.Add(vg.Point{X: sampleWidth / 2}))
		}
		smallText.write(c, at.Add(vg.Point{X: sampleWidth + 2*gap}), left, e.lines...)
	}
}
