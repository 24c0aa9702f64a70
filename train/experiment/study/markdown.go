package study

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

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

func (d *document) markdown() []byte {
	var out bytes.Buffer
	paragraph := func(format, text string) {
		if text != "" {
			fmt.Fprintf(&out, format+"\n\n", plain(text))
		}
	}
	paragraph("# %s", d.Title)
	paragraph("**%s**", d.Warning)
	for _, f := range d.Figures {
		fmt.Fprintf(&out, "![%s](%s.png)\n\n", f.caption, f.name)
	}
	paragraph("%s", d.Caption)
	for _, s := range d.Sections {
		paragraph("## %s", s.Heading)
		paragraph("%s", s.Note)
		writeRow(&out, s.Header)
		fmt.Fprintf(&out, "|%s%s\n", strings.Repeat("---|", s.Labels), strings.Repeat("--:|", len(s.Header)-s.Labels))
		for _, row := range s.Rows {
			writeRow(&out, row)
		}
		out.WriteString("\n")
	}
	paragraph("## %s", "Command and cost")
	paragraph("%s", d.Cost)
	fmt.Fprintln(&out, "   ", strings.NewReplacer("\n", "\n    ", "\r", "\r    ").Replace(d.Command))
	return out.Bytes()
}

func writeRow(out *bytes.Buffer, cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(out, "| %s ", plain(cell))
	}
	out.WriteString("|\n")
}
