package experiment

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

//go:embed report_page.html
var pageShell string

// page is the template of a report: one file that opens offline.
type page struct{ template *template.Template }

// newPage puts content in the shell that all reports share. The content defines
// "title" and "main", and shows a []picture with {{template "pictures" .}}.
func newPage(content string) page {
	return page{template.Must(template.Must(template.New("page").Parse(pageShell)).Parse(content))}
}

func (p page) write(path string, values any) error {
	return whole.Stream(path, func(w io.Writer) error { return p.template.Execute(w, values) })
}

// picture is a figure inside a page.
type picture struct {
	Source  template.URL
	Caption string
	// Width is the size in CSS pixels at which the type has its intended size.
	Width int
}

// newPicture embeds a figure as SVG or, if that would be large, as PNG.
func newPicture(f *viz.Figure, caption string) (picture, error) {
	const largestSVG, pixelsPerPoint = 60_000, 1.5
	var content bytes.Buffer
	kind, err := "svg+xml", f.Write(&content, "svg")
	if content.Len() > largestSVG {
		content.Reset()
		kind, err = "png", f.Write(&content, "png")
	}
	source := "data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content.Bytes())
	return picture{template.URL(source), caption, int(f.Width() * pixelsPerPoint)}, err
}

var plainWord = regexp.MustCompile(`^[\w./:,+-][\w./:,+=-]*$`)

// shellCommand joins words so that a shell reads each as it is.
func shellCommand(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			// A backslash goes outside the quotes too, as fish reads it inside them.
			quoted[i] = "'" + strings.NewReplacer(`'`, `'\''`, `\`, `'\\'`).Replace(word) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
