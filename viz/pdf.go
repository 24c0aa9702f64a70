package viz

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"math/cmplx"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas stands in for gonum's vgpdf, which has no Greek letters and darkens
// translucent colours.
//
// A canvas counts y up from the bottom of the page, and fpdf down from the top.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
}

func newPDFCanvas(width, height vg.Length) pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	// These three keep the bytes the same from run to run.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	return pdfCanvas{doc, width, height}
}

func (c pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }
func (c pdfCanvas) SetLineWidth(width vg.Length)    { c.doc.SetLineWidth(width.Points()) }
func (c pdfCanvas) Push()                           { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                            { c.doc.TransformEnd() }
func (c pdfCanvas) Translate(by vg.Point)           { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c pdfCanvas) Rotate(angle float64) {
	c.doc.TransformRotate(angle*180/math.Pi, 0, c.height.Points())
}
func (c pdfCanvas) Scale(x, y float64) { c.doc.TransformScale(100*x, 100*y, 0, c.height.Points()) }
func (c pdfCanvas) Fill(path vg.Path)  { c.paint(path, "F") }

func (c pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.paint(path, "D")
	}
}

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	points := make([]float64, len(pattern))
	for i, length := range pattern {
		points[i] = length.Points()
	}
	c.doc.SetDashPattern(points, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	plain := color.NRGBAModel.Convert(cmp.Or[color.Color](colour, color.Black)).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(plain.A)/math.MaxUint8, "Normal")
}

func (c pdfCanvas) xy(at vg.Point) (x, y float64) { return at.X.Points(), (c.height - at.Y).Points() }

func (c pdfCanvas) paint(path vg.Path, operator string) {
	for i, piece := range path {
		switch piece.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.xy(piece.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.xy(piece.Pos))
		case vg.ArcComp:
			const sides = 24
			for k := range sides + 1 {
				at := piece.Pos.Add(pointAt(cmplx.Rect(piece.Radius.Points(), piece.Start+piece.Angle*float64(k)/sides)))
				if i+k == 0 {
					c.doc.MoveTo(c.xy(at))
				}
				c.doc.LineTo(c.xy(at))
			}
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetError(errors.New("a PDF figure cannot hold Bézier curves"))
		}
	}
	c.doc.DrawPath(operator)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if c.doc.GetFontDesc(face.Name(), "").Ascent == 0 { // not yet embedded
		var file bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &file)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(face.Name(), "", file.Bytes())
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, boxMissing(text))
}

func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetError(errors.New("a PDF figure cannot hold images"))
}

func (c pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var content bytes.Buffer
	if err := c.doc.Output(&content); err != nil {
		return 0, err
	}
	return content.WriteTo(w)
}
