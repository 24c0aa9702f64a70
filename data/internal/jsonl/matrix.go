package jsonl

import (
	"cmp"
	"fmt"
	"math"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
)

// matrix reads the features of the nodes, or of the edges: a row for each.
type matrix struct {
	owner string
	// fields are the names that it may go by.
	fields []string

	widths   vote
	tallies  []column.Tally
	features []feature
}

type feature struct {
	column.Feature
	tally                *column.Tally
	ignored, categorical bool
}

// vote finds the commonest width, so that one odd line does not spoil the rest.
type vote struct {
	counts map[int]int
	winner int
}

func (v *vote) add(width int) {
	if v.counts == nil {
		v.counts = map[int]int{}
	}
	if v.counts[width]++; v.counts[width] > v.counts[v.winner] {
		v.winner = width
	}
}

func newMatrix(owner string, fields ...string) *matrix { return &matrix{owner: owner, fields: fields} }

func (m *matrix) rows(l line) []jsonvalue.Value {
	v := l.Get(m.fields...)
	if !v.IsNull() && !v.IsList() {
		return []jsonvalue.Value{v}
	}
	return v.Elements()
}

func (m *matrix) survey(l line) {
	for n, row := range m.rows(l) {
		cells := row.Leaves()
		if len(cells) > column.Max {
			return
		}
		if n == 0 {
			m.widths.add(len(cells))
		}
		m.tallies = tally(m.tallies, cells)
	}
}

// tally counts each cell in its column's tally, and adds the tallies that are lacking.
func tally(tallies []column.Tally, cells []jsonvalue.Value) []column.Tally {
	tallies = append(tallies, make([]column.Tally, max(0, len(cells)-len(tallies)))...)
	for i, cell := range cells {
		tallies[i].Add(cell.Place, cell.Text(), cell.IsText())
	}
	return tallies
}

// settle ends the survey, and returns the features as settings address them.
func (m *matrix) settle(o data.Options) []column.Feature {
	features := make([]column.Feature, m.widths.winner)
	for i := range features {
		f := column.Feature{Owner: m.owner, Position: i}
		features[i], m.tallies[i].Text = f, f.String()
		m.features = append(m.features, feature{f, &m.tallies[i], f.Ignored(o), f.Categorical(o) || !m.tallies[i].Numeric()})
	}
	return features
}

// columns turns the rows of count nodes or edges into columns.
func (m *matrix) columns(rows []jsonvalue.Value, count int) ([]graph.Column, error) {
	if len(rows) == 0 && (count == 0 || len(m.features) == 0) {
		return nil, nil
	}
	if len(rows) != count {
		return nil, fmt.Errorf("%s has %d rows for %d %ss", m.fields[0], len(rows), count, m.owner)
	}
	all := make([]graph.Column, len(m.features))
	for n, row := range rows {
		cells := row.Leaves()
		if len(cells) > column.Max {
			return nil, fmt.Errorf("%s has %d columns: the limit is %d", m.fields[0], len(cells), column.Max)
		}
		if len(cells) != len(m.features) {
			return nil, fmt.Errorf("%s has %d values for %s %d, where most graphs have %d", m.fields[0], len(cells), m.owner, n, len(m.features))
		}
		for i, f := range m.features {
			if err := f.appendTo(&all[i], cells[i]); err != nil {
				return nil, fmt.Errorf("%s of %s %d: %w", m.fields[0], m.owner, n, err)
			}
		}
	}
	var kept []graph.Column
	for i, f := range m.features {
		if !f.ignored {
			kept = append(kept, all[i])
		}
	}
	return kept, nil
}

func (f feature) appendTo(c *graph.Column, cell jsonvalue.Value) error {
	switch {
	case f.ignored:
	case cell.IsNull():
		return f.errMissing()
	case cell.IsObject():
		return fmt.Errorf("%s is an object, not a number or a string", f)
	case f.categorical:
		c.Categories = append(c.Categories, column.Category(cell.Text()))
	default:
		x, err := f.tally.Float(cell.Text())
		if math.IsNaN(x) {
			return cmp.Or(err, f.errMissing())
		}
		c.Numbers = append(c.Numbers, x)
	}
	return nil
}

func (f feature) errMissing() error {
	return fmt.Errorf("%s is null, NaN or missing: in this format every feature needs a value", f)
}
