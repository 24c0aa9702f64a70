package nodelink

import (
	"bytes"
	"fmt"
	"io"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/property"
	"github.com/cgt-go/cgt/data/internal/source"
)

const extension = ".json"

// Holds reports whether dir has a JSON file.
func Holds(dir string) bool {
	paths, _ := property.Files(dir, extension)
	return len(paths) > 0
}

// Open reads a file that holds one graph, an array of graphs or a graph on each
// line, or a folder of such files.
func Open(path string, o source.Options) (*source.Source, error) {
	r := &reader{options: o, lists: map[string]list{}}
	if err := r.ReadFiles(path, extension, r.readFile); err != nil {
		return nil, err
	}
	return r.Source("node-link JSON", path, o)
}

type reader struct {
	property.Dataset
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
	text, err := io.ReadAll(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	whole, err := jsonvalue.Parse(column.Place{File: path, Line: 1}, text)
	switch {
	case err != nil && hasGraphPerLine(text):
		return r.readLines(path, text)
	case err != nil:
		return err
	case !whole.IsList():
		return r.readGraph(whole)
	}
	for _, element := range whole.Elements() {
		if err := r.readGraph(element); err != nil {
			return err
		}
	}
	return nil
}

// hasGraphPerLine reports whether one of the first two lines is a whole graph:
// the other may be broken.
func hasGraphPerLine(text []byte) bool {
	tried := 0
	for line := range bytes.Lines(bytes.TrimSpace(text)) {
		if tried++; tried > 2 || tried == 1 && line[0] != '{' {
			break
		}
		if v, err := jsonvalue.Parse(column.Place{}, line); err == nil && v.IsObject() {
			return true
		}
	}
	return false
}

func (r *reader) readLines(path string, text []byte) error {
	at := column.Place{File: path}
	for line := range bytes.Lines(text) {
		if at.Line++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if v, err := jsonvalue.Parse(at, bytes.TrimSpace(line)); err != nil {
			r.AddGraph("").Fail(err)
		} else if err := r.readGraph(v); err != nil {
			return err
		}
	}
	return nil
}
