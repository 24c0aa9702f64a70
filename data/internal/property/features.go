package property

import (
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/source"
)

// feature is an attribute that the graphs will have as a column.
type feature struct {
	*attribute
	numeric bool
}

// features returns the attributes as settings address them.
func (s *sheet) features(owner Owner) []column.Feature {
	features := make([]column.Feature, len(s.attributes))
	for i, a := range s.attributes {
		features[i] = column.Feature{Name: a.Name, Owner: string(owner), Position: i}
	}
	return features
}

// choose applies the options to the features. For training, a numeric column
// with a cell that is no number is an error, since it may not be numeric at
// all; for prediction, that cell costs only its own graph.
func (s *sheet) choose(features []column.Feature, o source.Options) ([]feature, error) {
	var (
		chosen  []feature
		numeric []*column.Tally
	)
	for _, f := range features {
		if a := s.attributes[f.Position]; !f.Ignored(o) {
			isNumeric := a.Numeric() && !f.Categorical(o)
			if chosen = append(chosen, feature{a, isNumeric}); isNumeric {
				numeric = append(numeric, &a.Tally)
			}
		}
	}
	column.ShareDecimalMark(numeric)
	for _, t := range numeric {
		if err := t.Check(); err != nil && !o.Unlabelled {
			return nil, err
		}
	}
	return chosen, nil
}

// columns returns the features of the given rows.
func (s *sheet) columns(features []feature, rows []int) ([]graph.Column, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	var columns []graph.Column
	for _, f := range features {
		c := graph.Column{Name: f.Text}
		for _, row := range rows {
			if !f.numeric {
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
