package jsonl

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/lines"
	"github.com/cgt-go/cgt/data/internal/nodelink"
	"github.com/cgt-go/cgt/data/internal/source"
)

// headLines is how many lines settle what the features are.
const headLines = 1000

var errNodeLink = errors.New("the lines hold node-link JSON")

// Open surveys the file's fields. The Source then reads it a line at a time.
// Lines in NetworkX's node-link form are left to package nodelink.
func Open(path string, o source.Options) (*source.Source, error) {
	r := &reader{path: path, nodes: newMatrix("node", "node_feat", "x", "node_attr"), edges: newMatrix("edge", "edge_attr", "edge_feat")}
	if err := r.survey(o); errors.Is(err, errNodeLink) {
		return nodelink.Open(path, o)
	} else if err != nil {
		return nil, err
	}
	tallies, err := r.fields.assignRoles(path, o)
	if err != nil {
		return nil, err
	}
	if err := column.CheckSettings(o, append(r.nodes.settle(o), r.edges.settle(o)...), tallies); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &source.Source{
		Format: "JSON Lines", Targets: r.fields.roles.Targets, Directed: true,
		Records: r.records, Close: func() error { return nil },
	}, nil
}

type reader struct {
	path         string
	nodes, edges *matrix
	fields       fields
	// countsFromZero is set once an edge has node 0. Numbering from 1 would
	// otherwise add a node to each graph that does not state its size.
	countsFromZero bool
}

// line is a line that is not blank, as an object or as the reason it is none.
type line struct {
	column.Place
	jsonvalue.Object
	err error
}

func (r *reader) lines() iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		file, err := lines.Open(r.path, input.MaxLineBytes)
		if err != nil {
			yield(line{}, err)
			return
		}
		defer file.Close()
		for text, ok := file.Peek(0); ok; text, ok = file.Peek(0) {
			l := line{Place: file.Place()}
			if file.Skip(1); strings.TrimSpace(text) == "" {
				continue
			}
			value, err := jsonvalue.Parse(l.Place, []byte(text))
			if l.err = err; strings.HasPrefix(text, "[") {
				l.err = l.Errorf("a list starts here: write one graph a line, with no brackets around them and no commas between")
			} else if err == nil {
				l.Object, l.err = value.Members()
			}
			if !yield(l, nil) {
				return
			}
		}
		if err := file.Err(); err != nil {
			yield(line{}, err)
		}
	}
}

// survey looks at the features of the first lines and, for training, at the
// labels of all.
func (r *reader) survey(o source.Options) error {
	var firstErr error
	graphs := 0
	for l, err := range r.lines() {
		if err != nil {
			return err
		}
		if err := l.check(); err != nil {
			if graphs == 0 && l.Get("nodes").IsList() && l.Get("edges", "links").IsList() {
				return errNodeLink
			}
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		r.countsFromZero = r.countsFromZero || hasNodeZero(l)
		if graphs++; graphs <= headLines {
			r.nodes.survey(l)
			r.edges.survey(l)
		} else if o.Unlabelled && r.countsFromZero {
			break
		}
		r.fields.survey(l, r.isStructural)
	}
	if graphs == 0 {
		return cmp.Or(firstErr, fmt.Errorf("%s: the file is empty", r.path))
	}
	return nil
}

func (l line) check() error {
	if l.err == nil && !l.Get("edge_index").IsList() {
		return l.Errorf(`a graph needs "edge_index": [[sources], [targets]]`)
	}
	return l.err
}

func (r *reader) isStructural(field string) bool {
	return column.Find([]string{field}, slices.Concat([]string{"edge_index", "num_nodes", "num_edges"}, r.nodes.fields, r.edges.fields)...) == 0
}

func (r *reader) records(yield func(source.Record, error) bool) {
	for l, err := range r.lines() {
		if err != nil {
			yield(source.Record{}, err)
			return
		}
		record := source.Record{Graph: &graph.Graph{}}
		labelErr := r.fields.apply(record.Graph, l)
		if record.Err = l.check(); record.Err == nil {
			if err := cmp.Or(r.readStructure(record.Graph, l), labelErr); err != nil {
				record.Err = l.Errorf("%w", err)
			}
		}
		if record.Err != nil {
			record.Graph = &graph.Graph{ID: record.Graph.ID}
		}
		if !yield(record, nil) {
			return
		}
	}
}
