package property

import (
	"cmp"
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Source returns the graphs that each visits. It goes through them once to settle
// what each attribute means, and the Source does so again.
func (d *Dataset) Source(format, path string, o data.Options, each func(visit func(*Graph) error) error) (*input.Source, error) {
	var firstErr error
	anySound := false
	err := each(func(g *Graph) error {
		firstErr, anySound = cmp.Or(firstErr, g.err), anySound || g.err == nil
		return nil
	})
	if err != nil {
		return nil, err
	}
	if firstErr == nil && !anySound {
		return nil, errNoGraphs(path)
	}
	d.graphSheet.settle(Graphs)
	nodes, edges := d.nodeSheet.settle(Nodes), d.edgeSheet.settle(Edges)
	roles, err := column.AssignRoles(path, d.graphSheet.tallies(), o)
	if err != nil && !anySound {
		return nil, firstErr // the likely reason that no labels were found
	} else if err != nil {
		return nil, err
	}
	if err := cmp.Or(column.CheckSettings(path, o, append(nodes, edges...), d.graphSheet.tallies()), d.nodeSheet.choose(nodes, o), d.edgeSheet.choose(edges, o)); err != nil {
		return nil, err
	}
	return &input.Source{Info: data.Info{Format: format, Targets: roles.Targets}, Directed: d.Directed, Each: func(visit func(data.Record) error) error {
		return each(func(g *Graph) error { return visit(d.build(g, roles)) })
	}}, nil
}

func errNoGraphs(path string) error { return fmt.Errorf("%s: there are no graphs", path) }

func (d *Dataset) build(g *Graph, roles *column.Roles) data.Record {
	built := &graph.Graph{ID: g.ID, Nodes: len(g.nodeIDs), NodeIDs: g.nodeIDs}
	row := -1
	if g.described {
		row = g.row
	}
	var errs [4]error
	if err := roles.Apply(built, func(i int) string { return d.graphSheet.attributes[i].cell(row) }); err != nil && g.described {
		errs[0] = d.graphSheet.places[row].Errorf("%w", err)
	}
	built.Edges, errs[1] = d.connect(g)
	built.NodeFeatures, errs[2] = d.nodeSheet.columns(g.nodeRows)
	built.EdgeFeatures, errs[3] = d.edgeSheet.columns(g.edgeRows)
	return data.Record{Graph: built, Err: cmp.Or(g.err, cmp.Or(errs[:]...))}
}
