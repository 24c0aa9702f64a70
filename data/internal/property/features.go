package property

import (
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
)

// settle ends the tallying, and puts the attributes in the order of their names,
// which every format shares. It returns them as settings address them.
func (s *sheet) settle(owner Owner) []column.Feature {
	s.settled = true
	slices.SortFunc(s.attributes, func(a, b *attribute) int { return column.Compare(a.Text, b.Text) })
	features := make([]column.Feature, len(s.attributes))
	for i, a := range s.attributes {
		features[i] = column.Feature{Name: a.Name, Owner: string(owner), Position: i}
	}
	return features
}

// choose applies the options to the features. For training, a numeric column
// with a cell that is no number is an error, since it may not be numeric at
// all; for prediction, that cell costs only its own graph.
func (s *sheet) choose(features []column.Feature, o data.Options) error {
	var numeric []*column.Tally
	for i, a := range s.attributes {
		if features[i].Ignored(o) {
			continue
		}
		s.chosen, a.categorical = append(s.chosen, a), !a.Numeric() || features[i].Categorical(o)
		if !a.categorical {
			numeric = append(numeric, &a.Tally)
		}
	}
	column.ShareDecimalMark(numeric)
	for _, t := range numeric {
		if err := t.Check(); err != nil && !o.Unlabelled {
			return err
		}
	}
	return nil
}

// columns returns the chosen features of the given rows.
func (s *sheet) columns(rows []int) ([]graph.Column, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	var columns []graph.Column
	for _, f := range s.chosen {
		c := graph.Column{Name: f.Text}
		for _, row := range rows {
			if f.categorical {
				c.Categories = append(c.Categories, column.Category(f.cell(row)))
				continue
			}
			x, err := f.Float(f.cell(row))
			if err != nil {
				return nil, s.places[row].Errorf("%w", err)
			}
			c.Numbers = append(c.Numbers, x)
		}
		columns = append(columns, c)
	}
	return columns, nil
}
