package viz

import (
	"cmp"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Limits on one figure, far above what a reader can take in.
const maxLines, maxPanels = 500, 60

const (
	margin       = 8
	soleWidth    = 5.5 * vg.Inch // a conference paper's text
	sharingWidth = 3.3 * vg.Inch // of a panel among others
)

// Figure is a title, plots, a legend and notes, one below the other. Its fields
// and its plots may be changed. While none is, it can be written many times,
// also concurrently.
type Figure struct {
	Title string
	// Plots are the panels, in the order of reading. The drawing of a graph has none.
	Plots []*plot.Plot
	Notes []string
	// Width is the size on the page, and the height follows from it. The type keeps
	// its size, and curves that have no room side by side go below one another.
	Width vg.Length

	arrange       func(width vg.Length, plots int) (columns int, height vg.Length)
	legend        []entry
	legendColumns int
	traces        map[*plot.Plot][]*trace
	drawing       drawing // takes the place of the plots, if it is set
}

// drawing is a part of a figure.
type drawing interface {
	size() vg.Point
	draw(draw.Canvas)
}

// Narrow returns each plot of f as a figure of its own, as wide as a phone's screen.
func (f *Figure) Narrow() (figures []*Figure) {
	for _, p := range f.Plots {
		one := *f
		one.Plots, one.Width = []*plot.Plot{p}, sharingWidth+2*margin
		figures = append(figures, &one)
	}
	return figures
}

// layOut returns the parts of f from the top down.
func (f *Figure) layOut() stack {
	width, body := f.Width-2*margin, f.drawing
	if body == nil {
		columns, height := f.arrange(width, len(f.Plots))
		body = panels{f.Plots, columns, vg.Point{X: width / vg.Length(columns), Y: height}}
	}
	parts := stack{paragraph{titleText, titleText.wrap(f.Title, width, tallestText)}, body, newLegends(f.legend, cmp.Or(f.legendColumns, 8), width)}
	for _, note := range f.Notes {
		parts = append(parts, paragraph{noteText, noteText.wrap(note, width, tallestText)})
	}
	return parts
}

type stack []drawing

func (s stack) height() vg.Length {
	height := vg.Length(2 * margin)
	for _, part := range s {
		height += part.size().Y
	}
	return height
}

func (s stack) draw(c draw.Canvas) {
	c.SetColor(color.White)
	c.Fill(c.Rectangle.Path())
	c = draw.Crop(c, margin, -margin, 0, -margin)
	for _, part := range s {
		c.Min.Y = c.Max.Y - part.size().Y
		part.draw(c)
		c.Max.Y = c.Min.Y
	}
}

// paragraph is lines of centred text.
type paragraph struct {
	lettering lettering
	lines     []string
}

func (p paragraph) size() vg.Point { return vg.Point{Y: p.lettering.height(len(p.lines))} }

func (p paragraph) draw(c draw.Canvas) {
	p.lettering.write(c, vg.Point{X: c.Center().X, Y: c.Max.Y - p.lettering.size/2}, centre, p.lines...)
}
