package moltable

import (
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/source"
	"github.com/cgt-go/cgt/data/internal/table"
	"github.com/cgt-go/cgt/data/smiles"
)

// Open reads the table once to learn what its columns hold. The Source then
// reads it again a row at a time, so neither pass needs memory for the rows.
func Open(path string, o source.Options) (*source.Source, error) {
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
	if err := column.CheckSettings(o, moleculeFeatures(), tallies); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &source.Source{
		Format: "SMILES table", Targets: r.roles.Targets, Molecules: true,
		Records: r.records, Close: func() error { return nil },
	}, nil
}

func (l layout) tally() ([]*column.Tally, error) {
	tallies := make([]*column.Tally, len(l.Columns))
	for i, name := range l.Columns {
		tallies[i] = &column.Tally{Name: column.Name{Text: name}}
	}
	rows := 0
	for row, err := range l.Rows() {
		if err != nil {
			return nil, err
		}
		if rows++; row.Err == nil {
			for i, t := range tallies {
				t.Add(row.Place, row.Cells[i], false)
			}
		}
	}
	if rows == 0 {
		return nil, fmt.Errorf("%s: there are no rows below the header", l.Path)
	}
	return tallies, nil
}

type reader struct {
	layout
	roles   *column.Roles
	options source.Options
}

func (r reader) records(yield func(source.Record, error) bool) {
	for row, err := range r.Rows() {
		var record source.Record
		if err == nil {
			record, err = r.read(row)
		}
		if !yield(record, err) || err != nil {
			return
		}
	}
}

// read fails outright on a bad split: training skips rows that it cannot read,
// and would so lose a whole part of the data.
func (r reader) read(row table.Row) (source.Record, error) {
	text := row.Cell(r.smiles)
	g := &graph.Graph{ID: text}
	err := r.roles.Apply(g, row.Cell)
	if row.Err != nil {
		return source.Record{Graph: &graph.Graph{ID: g.ID}, Err: row.Err}, nil
	}
	if err != nil {
		return source.Record{}, row.Errorf("%w", err)
	}
	molecule, err := smiles.Parse(text)
	if err != nil {
		return source.Record{Graph: &graph.Graph{ID: g.ID}, Err: row.Errorf("%s: %w", column.Quote(text), err)}, nil
	}
	g.Nodes, g.Edges = molecule.Nodes, molecule.Edges
	g.NodeFeatures = r.withoutIgnored("node", molecule.NodeFeatures)
	g.EdgeFeatures = r.withoutIgnored("edge", molecule.EdgeFeatures)
	return source.Record{Graph: g}, nil
}

func (r reader) withoutIgnored(owner string, columns []graph.Column) []graph.Column {
	if len(r.options.Ignore) == 0 {
		return columns
	}
	var kept []graph.Column
	for _, f := range features(owner, columns) {
		if !f.Ignored(r.options) {
			kept = append(kept, columns[f.Position])
		}
	}
	return kept
}

func features(owner string, columns []graph.Column) []column.Feature {
	features := make([]column.Feature, len(columns))
	for i, c := range columns {
		features[i] = column.Feature{Name: column.Name{Text: c.Name}, Owner: owner, Position: i}
	}
	return features
}

// moleculeFeatures returns the features that every molecule has.
func moleculeFeatures() []column.Feature {
	ethane, _ := smiles.Parse("CC")
	return slices.Concat(features("node", ethane.NodeFeatures), features("edge", ethane.EdgeFeatures))
}
