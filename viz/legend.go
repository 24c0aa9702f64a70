package viz

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	sampleWidth = 24 // of the piece of line beside a label
	columnGap   = 14
)

type entry struct {
	label   string
	samples []plot.Thumbnailer
}

// AddToLegend lists a line in the legend below the plots, unless its label is empty.
func (f *Figure) AddToLegend(label string, samples ...plot.Thumbnailer) {
	if strings.TrimSpace(label) != "" {
		f.legend = append(slices.Clip(f.legend), entry{label, samples})
	}
}

func newLegend() plot.Legend {
	l := plot.Legend{Left: true, ThumbnailWidth: sampleWidth, Padding: 6, TextStyle: draw.TextStyle{YAlign: -0.18}}
	smallText.apply(&l.TextStyle)
	return l
}

// legends stand side by side, as one of gonum's has a single column.
type legends []plot.Legend

// newLegends fills as many columns as the width allows, up to a limit.
func newLegends(entries []entry, columns int, width vg.Length) (all legends) {
	for entries := range slices.Chunk(entries, max(1, (len(entries)+columns-1)/columns)) {
		column := newLegend()
		for _, e := range entries { // SVG would drop a plain space before the label
			column.Add("\u00a0"+smallText.fit(e.label, width-sampleWidth-2*gap), e.samples...)
		}
		all = append(all, column)
	}
	if len(all) > 1 && all.size().X > width {
		return newLegends(entries, len(all)-1, width)
	}
	return all
}

func (all legends) size() vg.Point {
	size := vg.Point{X: -columnGap}
	for _, column := range all {
		own := column.Rectangle(draw.Canvas{}).Size()
		size = vg.Point{X: size.X + columnGap + own.X, Y: max(size.Y, own.Y+3*gap)}
	}
	return size
}

func (all legends) draw(c draw.Canvas) {
	c.Min.X = c.Center().X - all.size().X/2
	for _, column := range all {
		column.Top = true
		column.Draw(c)
		c.Min.X += column.Rectangle(c).Size().X + columnGap
	}
}
