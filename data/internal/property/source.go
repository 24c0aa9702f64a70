package property

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/source"
)

// Source returns the graphs that were read from path, in the order of adding.
func (d *Dataset) Source(format, path string, o source.Options) (*source.Source, error) {
	var found census
	for _, g := range d.graphs {
		found.add(g)
	}
	b, err := d.builder(path, o, found)
	if err != nil {
		return nil, err
	}
	return b.source(format, func(yield func(source.Record, error) bool) {
		for _, g := range d.graphs {
			if !yield(b.build(g), nil) {
				return
			}
		}
	}), nil
}

// census counts the graphs that were read.
type census struct {
	graphs, failed int
	firstErr       error
}

func (c *census) add(g *Graph) {
	if c.graphs++; g.err != nil {
		c.failed, c.firstErr = c.failed+1, cmp.Or(c.firstErr, g.err)
	}
}

func errNoGraphs(path string) error { return fmt.Errorf("%s: there are no graphs", path) }

// builder turns what was read into graphs.
type builder struct {
	*Dataset
	roles                      *column.Roles
	nodeFeatures, edgeFeatures []feature
}

// builder settles what each attribute means, from all the rows added so far.
func (d *Dataset) builder(path string, o source.Options, found census) (b builder, err error) {
	if found.graphs == 0 {
		return b, errNoGraphs(path)
	}
	for _, s := range d.sheets() {
		s.settle()
	}
	b.Dataset = d
	if b.roles, err = column.AssignRoles(path, d.graphSheet.tallies(), o); err != nil {
		if found.failed == found.graphs {
			err = found.firstErr // the likely reason that no labels were found
		}
		return b, err
	}
	nodes, edges := d.nodeSheet.features(Nodes), d.edgeSheet.features(Edges)
	if err := column.CheckSettings(o, append(nodes, edges...), d.graphSheet.tallies()); err != nil {
		return b, fmt.Errorf("%s: %w", path, err)
	}
	if b.nodeFeatures, err = d.nodeSheet.choose(nodes, o); err != nil {
		return b, err
	}
	b.edgeFeatures, err = d.edgeSheet.choose(edges, o)
	return b, err
}

func (b builder) source(format string, records iter.Seq2[source.Record, error]) *source.Source {
	return &source.Source{Format: format, Targets: b.roles.Targets, Directed: b.Directed, Records: records, Close: func() error { return nil }}
}

func (b builder) build(g *Graph) source.Record {
	built := &graph.Graph{ID: g.ID, Nodes: len(g.nodeIDs), NodeIDs: g.nodeIDs}
	var errs [4]error
	if err := b.roles.Apply(built, func(i int) string { return b.graphSheet.attributes[i].cell(g.row) }); err != nil && g.row >= 0 {
		errs[0] = b.graphSheet.places[g.row].Errorf("%w", err)
	}
	built.Edges, errs[1] = b.connect(g)
	built.NodeFeatures, errs[2] = b.nodeSheet.columns(b.nodeFeatures, g.nodeRows)
	built.EdgeFeatures, errs[3] = b.edgeSheet.columns(b.edgeFeatures, g.edgeRows)
	if err := cmp.Or(g.err, cmp.Or(errs[:]...)); err != nil {
		return source.Record{Graph: &graph.Graph{ID: built.ID}, Err: err}
	}
	return source.Record{Graph: built}
}
