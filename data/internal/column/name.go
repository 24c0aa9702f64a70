package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Max bounds the columns of one table, and the features of a node or an edge.
const Max = 20_000

// Name identifies a column.
type Name struct {
	// Text is empty for a column without a name, which is never used.
	Text string
	// Parent names the list or object that the column is an entry of, if any.
	Parent string
}

// Entry names entry i of a list of n values. A list of one is just its value.
func Entry(list string, i, n int) string {
	if n == 1 {
		return list
	}
	return fmt.Sprintf("%s.%d", list, i)
}

// Is reports whether a user who writes name means this column.
func (n Name) Is(name string) bool {
	name = strings.TrimSpace(name)
	return name != "" && (strings.EqualFold(n.Text, name) || strings.EqualFold(n.Parent, name))
}

// Plain reduces a name to its lower-case letters and digits, so that
// "Graph ID", "graph_id" and "graphId" are one.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Find returns the position of the first of wanted that is among names, or -1.
// Failing a match but for letter case, punctuation and spaces do not count.
func Find(names []string, wanted ...string) int {
	for _, want := range wanted {
		plain := Plain(want)
		if i := slices.IndexFunc(names, Name{Text: want}.Is); i >= 0 {
			return i
		}
		if i := slices.IndexFunc(names, func(name string) bool { return plain != "" && Plain(name) == plain }); i >= 0 {
			return i
		}
	}
	return -1
}

// Compare orders names alphabetically, whatever their case, and a final number
// by its value: f2 comes before f10.
func Compare(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	stemA, stemB := strings.TrimRight(a, digits), strings.TrimRight(b, digits)
	return cmp.Or(cmp.Compare(stemA, stemB), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// List writes names for a message.
func List(names []string) string {
	const most = 30
	var quoted []string
	for _, name := range names {
		if name != "" {
			quoted = append(quoted, Quote(name))
		}
	}
	switch {
	case len(quoted) == 0:
		return "none"
	case len(quoted) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(quoted[:most], ", "), len(quoted)-most)
	}
	return strings.Join(quoted, ", ")
}

// NotFound is the error for a setting that names none of the columns.
func NotFound(setting, name string, columns []string) error {
	return fmt.Errorf("%s names %s, which is not a column; the columns are %s", setting, Quote(name), List(columns))
}
