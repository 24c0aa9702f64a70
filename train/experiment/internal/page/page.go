// Package page holds what the reports of runs and studies share: one HTML file
// that opens offline, with its styles and figures inside.
package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/viz"
)

//go:embed page.html
var shell string

// Page is the template of a report.
type Page struct{ template *template.Template }

// New puts content in the shell that all reports share. The content defines
// "title" and "main", and shows a []Picture with {{template "pictures" .}}.
func New(content string) Page {
	return Page{template.Must(template.Must(template.New("page").Parse(shell)).Parse(content))}
}

// Write fills the template with values. The file appears whole or not at all.
func (p Page) Write(path string, values any) error {
	return whole.Stream(path, func(w io.Writer) error { return p.template.Execute(w, values) })
}

// Picture is a figure inside a page.
type Picture struct {
	Source  template.URL
	Caption string
	// Width is the size in CSS pixels at which the type has its intended size.
	Width int
}

// NewPicture embeds a figure as SVG or, if that would be large, as PNG.
func NewPicture(f *viz.Figure, caption string) (Picture, error) {
	const largestSVG, pixelsPerPoint = 60_000, 1.5
	var content bytes.Buffer
	kind, err := "svg+xml", f.Write(&content, "svg")
	if content.Len() > largestSVG {
		content.Reset()
		kind, err = "png", f.Write(&content, "png")
	}
	source := "data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content.Bytes())
	return Picture{template.URL(source), caption, int(f.Width.Points() * pixelsPerPoint)}, err
}

var plainWord = regexp.MustCompile(`^[\w./:,+-][\w./:,+=-]*$`)

// ShellCommand joins words so that a shell reads each as it is.
func ShellCommand(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			// A backslash goes outside the quotes too, as fish reads it inside them.
			quoted[i] = "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(word) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
