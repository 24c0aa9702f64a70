package study

import (
	_ "embed"
	"html"
	"os"
	"regexp"

	"github.com/cgt-go/cgt/train/experiment/internal/page"
)

//go:embed report.html
var reportContent string

func (d *document) writeReport(path string) error {
	var pictures []page.Picture
	for _, f := range d.Figures {
		picture, err := page.NewPicture(f.Figure, f.caption)
		if err != nil {
			return err
		}
		pictures = append(pictures, picture)
	}
	return page.New(reportContent).Write(path, struct {
		Study    *document
		Pictures []page.Picture
	}{d, pictures})
}

var reportedYAML = regexp.MustCompile(`YAML</summary>\s*<pre>([^<]*)</pre>`)

// readKinds returns the kind of each dataset, which a study's folder keeps only in
// the YAML of its report. Without it, lines differ by colour alone.
func readKinds(report string) map[string]string {
	text, _ := os.ReadFile(report)
	var s Study
	if match := reportedYAML.FindSubmatch(text); match != nil {
		s.Text = []byte(html.UnescapeString(string(match[1])))
		_ = s.parse() // a model that this program lacks does not matter
	}
	kinds := map[string]string{}
	for _, e := range s.datasets {
		kinds[e.name] = e.kind
	}
	return kinds
}
