package report

import (
	"io"
	"regexp"
	"strings"
	"text/template"

	"github.com/cgt-go/cgt/internal/whole"
)

// Study is what a study's results.md and report.html both show. All of it is plain text.
type Study struct {
	Title, Caption, Warning string
	Figures                 []Figure
	Sections                []Section
	Cost, Command, YAML     string
}

// Section is a table, whose first Labels columns hold text and the rest numbers.
type Section struct {
	Heading, Note string
	Header        []string
	Rows          [][]string
	Labels        int
}

// WriteHTML writes a page that stands alone.
func (s *Study) WriteHTML(path string) error { return writePage(path, "study.html", s) }

// WriteMarkdown writes a page that refers to a PNG file for each figure.
func (s *Study) WriteMarkdown(path string) error {
	functions := template.FuncMap{"plain": plain, "indent": strings.NewReplacer("\n", "\n    ", "\r", "\r    ").Replace}
	page := template.Must(template.New("study.md").Funcs(functions).ParseFS(templates, "study.md"))
	return whole.Stream(path, func(w io.Writer) error { return page.Execute(w, s) })
}

// markup matches what Markdown could take for more than text: punctuation with a
// meaning, an underscore that is not inside a word, and the start of a list.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~#$@]|\\b_|_\\b|^[-+=]|^\\d+[.)](?: |$)|://|www\\.")

// plain returns text as one line that Markdown shows as it is.
func plain(text string) string {
	return markup.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), func(match string) string {
		at := strings.IndexFunc(match, func(r rune) bool { return r != 'w' && (r < '0' || r > '9') })
		return match[:at] + `\` + match[at:]
	})
}
