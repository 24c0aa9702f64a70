package property

import (
	"errors"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
)

// A sheet is stored densely, so one that is large and nearly empty is refused:
// past sparseCells, at least one cell in sparseRatio must have been given.
const (
	sparseCells = 10_000_000
	sparseRatio = 100
)

var errTooWide = errors.New("too many different attributes")

// Value is one attribute of a node, an edge or a graph.
type Value struct {
	Name column.Name
	Text string
	// Quoted is set where the file marks the value as text.
	Quoted bool
	// Default is set where the file gives the value once for all rows.
	Default bool
}

// sheet holds the attributes of all nodes, all edges or all graphs, a row each.
type sheet struct {
	places     []column.Place
	attributes []*attribute
	byName     map[string]*attribute
	// rows and given count all rows and values, the forgotten ones too.
	rows, given int
	// settled is set once the tallies are final.
	settled bool
	// chosen are the attributes that the graphs will have as columns.
	chosen []*attribute
}

type attribute struct {
	column.Tally
	// cells stops at the last row that has the attribute.
	cells       []string
	categorical bool
}

func (a *attribute) cell(row int) string {
	if row < 0 || row >= len(a.cells) {
		return ""
	}
	return a.cells[row]
}

// add appends a row and returns its number.
func (s *sheet) add(at column.Place, values []Value) (int, error) {
	row := len(s.places)
	s.places = append(s.places, at)
	for _, v := range values {
		a := s.attribute(v.Name)
		if len(s.attributes) > column.Max {
			return 0, at.Errorf("%w: the limit is %d", errTooWide, column.Max)
		}
		if len(a.cells) > row {
			return 0, at.Errorf("attribute %s is given twice: rename or remove one", column.Quote(v.Name.Text))
		}
		a.cells = append(append(a.cells, make([]string, row-len(a.cells))...), v.Text)
		if !s.settled {
			a.Add(at, v.Text, v.Quoted)
		}
		if !v.Default {
			s.given++
		}
	}
	s.rows++
	if cells := s.rows * len(s.attributes); !s.settled && cells > sparseCells && cells > sparseRatio*s.given {
		return 0, at.Errorf("%w: there are %d, and over 99%% of their values are absent", errTooWide, len(s.attributes))
	}
	return row, nil
}

// attribute returns the attribute with a name, and adds it if it is new.
func (s *sheet) attribute(name column.Name) *attribute {
	key := strings.ToLower(name.Text)
	if s.byName[key] == nil {
		if s.byName == nil {
			s.byName = map[string]*attribute{}
		}
		s.byName[key] = &attribute{Tally: column.Tally{Name: name}}
		s.attributes = append(s.attributes, s.byName[key])
	}
	return s.byName[key]
}

func (s *sheet) forgetRows() {
	if len(s.places) == 0 {
		return
	}
	s.places = s.places[:0]
	for _, a := range s.attributes {
		a.cells = a.cells[:0]
	}
}

func (s *sheet) tallies() []*column.Tally {
	tallies := make([]*column.Tally, len(s.attributes))
	for i, a := range s.attributes {
		tallies[i] = &a.Tally
	}
	return tallies
}
