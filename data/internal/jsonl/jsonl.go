package jsonl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/nodelink"
)

// headLines is how many lines settle what the features are.
const headLines = 1000

// These end a survey early.
var (
	errNodeLink = errors.New("the lines hold node-link JSON")
	errEnough   = errors.New("the head has been read")
)

// Open surveys the file's fields. The Source then reads it a line at a time.
// Lines in NetworkX's node-link form are left to package nodelink.
func Open(path string, o data.Options) (*input.Source, error) {
	r := &reader{path: path, nodes: newMatrix("node", "node_feat", "x", "node_attr"), edges: newMatrix("edge", "edge_attr", "edge_feat")}
	if err := r.survey(o); errors.Is(err, errNodeLink) {
		return nodelink.Open(path, o)
	} else if err != nil && err != errEnough {
		return nil, err
	}
	tallies, err := r.fields.assignRoles(path, o)
	if err != nil {
		return nil, err
	}
	if err := column.CheckSettings(path, o, append(r.nodes.settle(o), r.edges.settle(o)...), tallies); err != nil {
		return nil, err
	}
	return &input.Source{Info: data.Info{Format: "JSON Lines", Targets: r.fields.roles.Targets}, Directed: true, Each: r.each}, nil
}

type reader struct {
	path         string
	nodes, edges *matrix
	fields       fields
	// countsFromZero is set once an edge has node 0. Numbering from 1 would
	// otherwise add a node to each graph that does not state its size.
	countsFromZero bool
}

// line is a line that is not blank, with the reason that it holds no graph, if any.
type line struct {
	column.Place
	jsonvalue.Object
	err error
}

func (r *reader) eachLine(visit func(line) error) error {
	return jsonvalue.EachLine(r.path, func(v jsonvalue.Value, err error) error {
		l := line{Place: v.Place, err: err}
		if v.IsList() {
			l.err = l.Errorf("a list starts here: write one graph a line, with no brackets around them and no commas between")
		} else if err == nil {
			l.Object, l.err = v.Members()
		}
		if l.err == nil && !l.Get("edge_index").IsList() {
			l.err = l.Errorf(`a graph needs "edge_index": [[sources], [targets]]`)
		}
		return visit(l)
	})
}

// survey looks at the features of the first lines and, for training, at the
// labels of all.
func (r *reader) survey(o data.Options) error {
	var firstErr error
	graphs := 0
	err := r.eachLine(func(l line) error {
		if l.err != nil {
			if graphs == 0 && l.Get("nodes").IsList() && l.Get("edges", "links").IsList() {
				return errNodeLink
			}
			firstErr = cmp.Or(firstErr, l.err)
			return nil
		}
		r.countsFromZero = r.countsFromZero || hasNodeZero(l)
		if graphs++; graphs <= headLines {
			r.nodes.survey(l)
			r.edges.survey(l)
		} else if o.Unlabelled && r.countsFromZero {
			return errEnough
		}
		r.fields.survey(l, r.isStructural)
		return nil
	})
	if graphs == 0 {
		return cmp.Or(err, firstErr, fmt.Errorf("%s: the file is empty", r.path))
	}
	return err
}

func (r *reader) isStructural(field string) bool {
	return column.Find([]string{field}, slices.Concat([]string{"edge_index", "num_nodes", "num_edges"}, r.nodes.fields, r.edges.fields)...) == 0
}

func (r *reader) each(visit func(data.Record) error) error {
	return r.eachLine(func(l line) error {
		g := &graph.Graph{}
		labelErr := r.fields.apply(g, l)
		if l.err == nil {
			if err := cmp.Or(r.readStructure(g, l), labelErr); err != nil {
				l.err = l.Errorf("%w", err)
			}
		}
		return visit(data.Record{Graph: g, Err: l.err})
	})
}
