package viz

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/internal/whole"
)

const dotsPerInch = 200

// Write writes f in a format: "png", "svg" or "pdf", in any letter case, or
// "csv" for the numbers of its curves. The same figure always gives the same bytes.
func (f *Figure) Write(w io.Writer, format string) error {
	content, err := f.render(format)
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

// Save writes f to a file, in the format that its extension names. The file
// appears whole or not at all.
func (f *Figure) Save(path string) error {
	content, err := f.render(strings.TrimPrefix(filepath.Ext(path), "."))
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return whole.Write(path, content)
}

func (f *Figure) render(format string) ([]byte, error) {
	switch {
	case f == nil || f.drawing == nil && (len(f.Plots) == 0 || f.arrange == nil):
		return nil, errors.New("the figure is empty")
	case !(vg.Inch <= f.Width && f.Width <= 50*vg.Inch):
		return nil, fmt.Errorf("a figure is 1 to 50 inches wide, and not %.3g", f.Width/vg.Inch)
	}
	var canvas vg.CanvasWriterTo
	parts := f.layOut()
	width, height := f.Width, parts.height()
	switch strings.ToLower(format) {
	case "png":
		canvas = pngCanvas{vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}}
	case "svg":
		canvas = svgCanvas{vgsvg.New(width, height)}
	case "pdf":
		canvas = newPDFCanvas(width, height)
	case "csv":
		return f.numbers()
	default:
		return nil, fmt.Errorf("unknown figure format %q: use png, svg, pdf or csv", format)
	}
	parts.draw(draw.New(canvas))
	var content bytes.Buffer
	_, err := canvas.WriteTo(&content)
	return content.Bytes(), err
}

// numbers has a row for each point of a curve within the range of its x axis.
func (f *Figure) numbers() ([]byte, error) {
	if f.traces == nil {
		return nil, errors.New("only a figure of curves can be written as csv")
	}
	var content bytes.Buffer
	out := sheet.NewWriter(&content)
	out.Write([]string{"line", "quantity", strings.ReplaceAll(strings.ToLower(f.Plots[0].X.Label.Text), " ", "_"), "mean", "low", "high"})
	for _, p := range f.Plots {
		for _, t := range f.traces[p] {
			for _, s := range t.points {
				if p.X.Min <= s.step && s.step <= p.X.Max {
					out.Write([]string{t.label, p.Y.Label.Text, sheet.Number(s.step), sheet.Number(s.mean), sheet.Number(s.low), sheet.Number(s.high)})
				}
			}
		}
	}
	err := out.Flush()
	return content.Bytes(), err
}

type pngCanvas struct{ vgimg.PngCanvas }

func (c pngCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.PngCanvas.FillString(face, at, boxMissing(text))
}

// svgCanvas names fallbacks for the typeface, which a viewer may lack, and rounds
// the corners of lines as the other formats do.
type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var svg strings.Builder
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	// Labels are escaped, so neither pattern can occur in one.
	n, err := strings.NewReplacer(
		`"font-family:Liberation Sans`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif`,
		`<svg `, `<svg stroke-linejoin="round" `,
	).WriteString(w, svg.String())
	return int64(n), err
}
