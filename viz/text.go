package viz

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// typeface is Liberation Sans, which has Greek letters and Arial's widths.
var typeface = font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, 0)

// boxMissing puts a box for each letter that the typeface lacks, which would
// otherwise vanish.
func boxMissing(text string) string {
	return strings.Map(func(r rune) rune {
		if glyph, _ := typeface.Face.GlyphIndex(nil, r); glyph == 0 {
			return '□'
		}
		return r
	}, text)
}

// lettering is a size and colour of text.
type lettering struct {
	size   vg.Length
	colour color.Color
}

var (
	titleText    = lettering{11, ink}
	labelText    = lettering{10, ink}
	smallText    = lettering{9, ink}
	exponentText = lettering{6.5, ink}
	noteText     = lettering{8, grey}
)

// Where a line of text has its anchor, as a share of its width.
const left, centre, right = 0, 0.5, 1

// tallestText is the most lines of a title, a label or a note.
const tallestText = 3

func (l lettering) face() font.Face {
	face := typeface
	face.Font.Size = l.size
	return face
}

func (l lettering) width(text string) vg.Length {
	face := l.face()
	return face.Width(boxMissing(text))
}

func (l lettering) height(lines int) vg.Length { return 1.3 * l.size * vg.Length(lines) }

// write draws lines of text downwards, the first centred on the anchor's height.
func (l lettering) write(c draw.Canvas, anchor vg.Point, align vg.Length, lines ...string) {
	c.SetColor(l.colour)
	for i, line := range lines {
		c.FillString(l.face(), anchor.Sub(vg.Point{X: align * l.width(line), Y: 0.35*l.size + l.height(i)}), line)
	}
}

// apply gives a text of gonum's this lettering, and leaves its alignment.
func (l lettering) apply(s *draw.TextStyle) {
	s.Font, s.Color, s.Handler = l.face().Font, l.colour, plot.DefaultTextHandler
}

// fit wraps a text of gonum's.
func (l lettering) fit(text string, width vg.Length) string {
	return strings.Join(l.wrap(text, width, tallestText), "\n")
}

// shorten fits text on one line.
func (l lettering) shorten(text string, width vg.Length) string {
	return strings.Join(l.wrap(text, width, 1), "")
}

// wrap breaks text into lines no wider than width, at a space or slash if it can.
// Text that needs too many lines loses its middle, as labels tend to differ at their ends.
func (l lettering) wrap(text string, width vg.Length, mostLines int) []string {
	const mostLetters = 400
	letters := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) }), " "))
	for keep := min(len(letters), mostLetters); ; keep = keep * 9 / 10 {
		rest := letters
		if keep < len(letters) {
			rest = []rune(string(letters[:keep/2]) + "…" + string(letters[len(letters)-keep/2:]))
		}
		var lines []string
		for len(rest) > 0 && len(lines) < mostLines {
			end := l.lineEnd(rest, width)
			lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
		}
		if len(rest) == 0 {
			return lines
		}
	}
}

func (l lettering) lineEnd(letters []rune, width vg.Length) int {
	fits := max(1, sort.Search(len(letters), func(i int) bool { return l.width(string(letters[:i+1])) > width }))
	for end := fits; fits < len(letters) && end > fits/2; end-- {
		if letters[end-1] == ' ' || letters[end-1] == '/' {
			return end
		}
	}
	return fits
}
