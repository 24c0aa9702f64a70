package nodelink

import (
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/lines"
	"github.com/cgt-go/cgt/data/internal/property"
	"github.com/cgt-go/cgt/data/internal/source"
)

// maxGraphBytes bounds the text of one graph, as in JSON Lines.
const maxGraphBytes = input.MaxLineBytes

func format(o source.Options) property.Format {
	lists := map[string]list{}
	return property.Format{Name: "node-link JSON", Extension: ".json", Read: func(d *property.Dataset, path string) error {
		return (&reader{d, o, lists}).readFile(path)
	}}
}

// Holds reports whether dir has a JSON file.
func Holds(dir string) bool { return format(source.Options{}).Holds(dir) }

// Open opens a file that holds one graph, an array of graphs or a graph on each
// line, or a folder of such files.
func Open(path string, o source.Options) (*source.Source, error) { return format(o).Open(path, o) }

type reader struct {
	*property.Dataset
	options source.Options
	// lists holds the first value of each attribute, by owner and name.
	lists map[string]list
}

func (r *reader) readFile(path string) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if isArray, err := jsonvalue.EachElement(column.Place{File: path, Line: 1}, file, maxGraphBytes, r.passOn); isArray {
		return err
	}
	l, err := lines.Open(path, maxGraphBytes)
	if err != nil {
		return err
	}
	defer l.Close()
	if hasGraphPerLine(l) {
		return r.readLines(l)
	}
	return r.readWhole(l)
}

func (r *reader) passOn(v jsonvalue.Value) error {
	if err := r.readGraph(v); err != nil {
		return err
	}
	return r.Flush()
}

// hasGraphPerLine skips blank lines, and reports whether one of the next two is
// a whole object: the other may be broken.
func hasGraphPerLine(l *lines.Reader) bool {
	first, ok := l.Peek(0)
	for ; ok && strings.TrimSpace(first) == ""; first, ok = l.Peek(0) {
		l.Skip(1)
	}
	second, _ := l.Peek(1)
	isObject := func(line string) bool {
		v, err := jsonvalue.Parse(column.Place{}, []byte(line))
		return err == nil && v.IsObject()
	}
	return strings.HasPrefix(strings.TrimSpace(first), "{") && (isObject(first) || isObject(second))
}

func (r *reader) readLines(l *lines.Reader) error {
	for text, ok := l.Peek(0); ok; text, ok = l.Peek(0) {
		at := l.Place()
		if l.Skip(1); strings.TrimSpace(text) == "" {
			continue
		}
		if v, err := jsonvalue.Parse(at, []byte(text)); err != nil {
			r.AddGraph("").Fail(err)
		} else if err := r.readGraph(v); err != nil {
			return err
		}
		if err := r.Flush(); err != nil {
			return err
		}
	}
	return l.Err()
}

// readWhole reads the remaining lines as one graph.
func (r *reader) readWhole(l *lines.Reader) error {
	at := l.Place()
	var whole []byte
	for text, ok := l.Peek(0); ok; text, ok = l.Peek(0) {
		if whole = append(append(whole, text...), '\n'); len(whole) > maxGraphBytes {
			return at.Errorf("the graph is longer than the limit of %d MiB", maxGraphBytes>>20)
		}
		l.Skip(1)
	}
	if err := l.Err(); err != nil || whole == nil {
		return err
	}
	v, err := jsonvalue.Parse(at, whole)
	if err != nil {
		return err
	}
	return r.passOn(v)
}
