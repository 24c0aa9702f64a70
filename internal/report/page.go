// Package report writes the reports of runs and studies: one HTML file that opens
// offline, with its styles and figures inside, and for a study the same in Markdown.
package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/viz"
)

//go:embed *.html study.md
var templates embed.FS

// writePage fills page.html, for which the template content defines "title" and "main".
func writePage(path, content string, values any) error {
	page := template.Must(template.ParseFS(templates, "page.html", content))
	return whole.Stream(path, func(w io.Writer) error { return page.Execute(w, values) })
}

// Figure is a figure in a report. Name is that of its files, if it has any.
type Figure struct {
	*viz.Figure
	Name, Caption string
}

// Panels returns a figure for each panel, so that they can wrap on a narrow screen.
func Panels(f *viz.Figure, captions ...string) (panels []Figure) {
	for i, panel := range f.Narrow() {
		panels = append(panels, Figure{Figure: panel, Caption: captions[i]})
	}
	return panels
}

// Source returns the figure as SVG or, if that would be large, as PNG.
func (f Figure) Source() (template.URL, error) {
	const largestSVG = 60_000
	var content bytes.Buffer
	kind, err := "svg+xml", f.Write(&content, "svg")
	if content.Len() > largestSVG {
		content.Reset()
		kind, err = "png", f.Write(&content, "png")
	}
	return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content.Bytes())), err
}

// Pixels is the width on the page at which the type has its intended size.
func (f Figure) Pixels() int { return int(1.5 * f.Width.Points()) }

var plainWord = regexp.MustCompile(`^[\w./:,+-][\w./:,+=-]*$`)

// ShellCommand joins words so that a shell reads each as it is.
func ShellCommand(words ...string) string {
	// A backslash goes outside the quotes too, as fish reads it inside them.
	escape := strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`)
	var quoted []string
	for _, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + escape.Replace(word) + "'"
		}
		quoted = append(quoted, word)
	}
	return strings.Join(quoted, " ")
}
