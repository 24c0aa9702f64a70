package property

import (
	"cmp"
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/source"
)

// Source returns the graphs that were read from path, in the order of adding.
func (d *Dataset) Source(format, path string, o source.Options) (*source.Source, error) {
	if len(d.graphs) == 0 {
		return nil, fmt.Errorf("%s: there are no graphs", path)
	}
	d.graphSheet.sort()
	roles, err := column.AssignRoles(path, d.graphSheet.tallies(), o)
	if err != nil {
		return nil, cmp.Or(d.errIfAllFailed(), err)
	}
	nodes, edges := d.nodeSheet.features(Nodes), d.edgeSheet.features(Edges)
	if err := column.CheckSettings(o, append(nodes, edges...), d.graphSheet.tallies()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := builder{Dataset: d, roles: roles}
	if b.nodeFeatures, err = d.nodeSheet.choose(nodes, o); err != nil {
		return nil, err
	}
	if b.edgeFeatures, err = d.edgeSheet.choose(edges, o); err != nil {
		return nil, err
	}
	records := func(yield func(source.Record, error) bool) {
		for _, g := range d.graphs {
			if !yield(b.build(g), nil) {
				return
			}
		}
	}
	return &source.Source{Format: format, Targets: roles.Targets, Directed: d.Directed, Records: records, Close: func() error { return nil }}, nil
}

// errIfAllFailed returns the likely reason that no labels were found.
func (d *Dataset) errIfAllFailed() error {
	for _, g := range d.graphs {
		if g.err == nil {
			return nil
		}
	}
	return d.graphs[0].err
}

// builder turns what was read into graphs.
type builder struct {
	*Dataset
	roles                      *column.Roles
	nodeFeatures, edgeFeatures []feature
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
