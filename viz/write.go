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
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/cgt-go/cgt/internal/whole"
)

const dotsPerInch = 200

// Write writes f in a format: "png", "svg" or "pdf", in any letter case. The
// same figure always gives the same bytes.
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
	if f == nil || len(f.panels) == 0 && f.drawing == nil {
		return nil, errors.New("the figure is empty")
	}
	var canvas vg.CanvasWriterTo
	width, height := f.size()
	switch strings.ToLower(format) {
	case "png":
		canvas = pngCanvas{vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}}
	case "svg":
		canvas = svgCanvas{vgsvg.New(width, height)}
	case "pdf":
		canvas = newPDFCanvas(width, height)
	default:
		return nil, fmt.Errorf("unknown figure format %q: use png, svg or pdf", format)
	}
	f.draw(canvas)
	var content bytes.Buffer
	_, err := canvas.WriteTo(&content)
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
