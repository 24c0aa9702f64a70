package moltable

import (
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/table"
	"github.com/cgt-go/cgt/data/smiles"
)

// Format is this format's name for people.
const Format = "SMILES table"

// Open reads the table once to learn what its columns hold. The Source then
// reads it again a row at a time, so neither pass needs memory for the rows.
func Open(path string, o data.Options) (*input.Source, error) {
	l, err := findLayout(path, o)
	if err != nil {
		return nil, err
	}
	tallies, err := l.tally()
	if err != nil {
		return nil, err
	}
	r := reader{layout: l, options: o}
	if r.roles, err = column.AssignRoles(path, tallies, o, l.smiles); err != nil {
		return nil, err
	}
	ethane, _ := smiles.Parse("CC") // has the features of every molecule
	if err := column.CheckSettings(path, o, input.Recast(ethane, o), tallies); err != nil {
		return nil, err
	}
	return &input.Source{Info: data.Info{Format: Format, Targets: r.roles.Targets, Molecules: true}, Each: r.each}, nil
}

func (l layout) tally() ([]*column.Tally, error) {
	tallies := make([]*column.Tally, len(l.Columns))
	for i, name := range l.Columns {
		tallies[i] = &column.Tally{Name: column.Name{Text: name}}
	}
	rows := 0
	err := l.Each(func(row table.Row) error {
		if rows++; row.Err == nil {
			for i, t := range tallies {
				t.Add(row.Place, row.Cells[i], false)
			}
		}
		return nil
	})
	if err == nil && rows == 0 {
		err = fmt.Errorf("%s: there are no rows below the header", l.Path)
	}
	return tallies, err
}

type reader struct {
	layout
	roles   *column.Roles
	options data.Options
}

// each fails outright on a bad split: training skips rows that it cannot read,
// and would so lose a whole part of the data.
func (r reader) each(visit func(data.Record) error) error {
	return r.Each(func(row table.Row) error {
		text := row.Cell(r.smiles)
		g := &graph.Graph{ID: text}
		err := r.roles.Apply(g, row.Cell)
		if row.Err != nil {
			return visit(data.Record{Graph: g, Err: row.Err})
		}
		if err != nil {
			return row.Errorf("%w", err)
		}
		molecule, err := smiles.Parse(text)
		if err != nil {
			return visit(data.Record{Graph: g, Err: row.Errorf("%s: %w", column.Quote(text), err)})
		}
		g.Nodes, g.Edges, g.NodeFeatures, g.EdgeFeatures = molecule.Nodes, molecule.Edges, molecule.NodeFeatures, molecule.EdgeFeatures
		input.Recast(g, r.options)
		return visit(data.Record{Graph: g})
	})
}
