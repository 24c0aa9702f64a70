package data

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/words"
)

// Schema lists the feature columns that a model reads, in its order.
type Schema struct {
	Nodes []Field `json:"nodes"`
	Edges []Field `json:"edges"`
}

// Field is one feature column.
type Field struct {
	// Name is empty for a column that goes by its position.
	Name        string `json:"name,omitempty"`
	Categorical bool   `json:"categorical,omitempty"`
	// Optional is set where some graphs lack the column. It is then missing.
	Optional bool `json:"optional,omitempty"`
}

// NewSchema returns the columns that occur in graphs. A column that holds
// categories in any graph is categorical.
func NewSchema(graphs []*graph.Graph, s Settings) Schema {
	schema := Schema{Nodes: fieldsOf(graphs, func(g *graph.Graph) ([]graph.Column, int) { return g.NodeFeatures, g.Nodes })}
	if s.EdgeFeatures {
		schema.Edges = fieldsOf(graphs, func(g *graph.Graph) ([]graph.Column, int) { return g.EdgeFeatures, len(g.Edges) })
	}
	return schema
}

func fieldsOf(graphs []*graph.Graph, columnsOf func(*graph.Graph) (columns []graph.Column, rows int)) []Field {
	var fields []Field
	var occurrences []int
	positions, tables := map[string]int{}, 0
	for _, g := range graphs {
		columns, rows := columnsOf(g)
		if rows == 0 {
			continue
		}
		tables++
		for i, c := range columns {
			key := strings.ToLower(c.Name)
			if key == "" {
				key = "\x00" + strconv.Itoa(i)
			}
			at, known := positions[key]
			if !known {
				at, positions[key] = len(fields), len(fields)
				fields, occurrences = append(fields, Field{Name: c.Name}), append(occurrences, 0)
			}
			fields[at].Categorical = fields[at].Categorical || len(c.Categories) > 0
			occurrences[at]++
		}
	}
	for i := range fields {
		fields[i].Optional = fields[i].Name != "" && occurrences[i] < tables
	}
	return fields
}

// Categorical returns the names under which [Options.Categorical] knows the
// categorical columns.
func (s Schema) Categorical() []string {
	var names []string
	for owner, fields := range [][]Field{s.Nodes, s.Edges} {
		for i, f := range fields {
			if f.Categorical && f.Name != "" {
				names = append(names, f.Name)
			} else if f.Categorical {
				names = append(names, fmt.Sprintf("%s.%d", []string{"node", "edge"}[owner], i))
			}
		}
	}
	return names
}

// align returns a column for each field, of the field's kind. Columns match by
// name where both sides have names, and otherwise by position.
func align(owner string, fields []Field, columns []graph.Column, rows int) ([]graph.Column, error) {
	aligned := make([]graph.Column, len(fields))
	if rows == 0 {
		return aligned, nil
	}
	byPosition := positional(fields, columns)
	if byPosition && len(columns) != len(fields) {
		return nil, fmt.Errorf("the graph has %d %s features, but the model takes %d", len(columns), owner, len(fields))
	}
	for i, f := range fields {
		at := i
		if !byPosition && (i >= len(columns) || columns[i].Name != f.Name) {
			at = slices.IndexFunc(columns, f.names)
		}
		var err error
		switch {
		case at >= 0 && f.Name != "" && columns[at].Name != "" && !f.names(columns[at]):
			return nil, fmt.Errorf("%s feature %d is %q, but the model takes %q there", owner, i, columns[at].Name, f.Name)
		case at >= 0:
			aligned[i], err = f.convert(columns[at])
		case f.Optional:
			aligned[i], err = f.convert(graph.Column{Categories: make([]string, rows)})
		default:
			return nil, fmt.Errorf("the graph lacks the %s feature %q, which the model takes", owner, f.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s feature %d %q: %w", owner, i, f.Name, err)
		}
	}
	return aligned, nil
}

func (f Field) names(c graph.Column) bool { return strings.EqualFold(c.Name, f.Name) }

func positional(fields []Field, columns []graph.Column) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Name == "" }) ||
		slices.ContainsFunc(columns, func(c graph.Column) bool { return c.Name == "" })
}

// Warnings says where a graph that [Prepare] accepts may not be read as its
// owner expects: columns that go unused, or that have names on one side only.
func (s Schema) Warnings(g *graph.Graph) []string {
	warnings := doubts("node", s.Nodes, g.NodeFeatures)
	if len(s.Edges) > 0 && len(g.Edges) > 0 {
		warnings = append(warnings, doubts("edge", s.Edges, g.EdgeFeatures)...)
	}
	return warnings
}

func doubts(owner string, fields []Field, columns []graph.Column) []string {
	byPosition, taken := positional(fields, columns), map[string]bool{}
	for _, f := range fields {
		taken[strings.ToLower(f.Name)] = true
	}
	var names []string
	for i, c := range columns {
		if byPosition && i < len(fields) && !fields[i].names(c) {
			names = append(names, fmt.Sprintf("%s.%d is %q", owner, i, cmp.Or(c.Name, fields[i].Name)))
		} else if !byPosition && !taken[strings.ToLower(c.Name)] {
			names = append(names, strconv.Quote(c.Name))
		}
	}
	switch {
	case len(names) == 0:
		return nil
	case byPosition:
		return []string{fmt.Sprintf("only one of the model and the data names its %s features, so they go by position: check that %s", owner, strings.Join(names, ", "))}
	}
	return []string{fmt.Sprintf("the model does not read the %s features %s", owner, words.FirstFew(names, ", "))}
}

// convert returns c with the kind of f: formats differ in how they type a column.
func (f Field) convert(c graph.Column) (graph.Column, error) {
	switch {
	case f.Categorical && len(c.Numbers) > 0:
		categories := make([]string, len(c.Numbers))
		for i, x := range c.Numbers {
			if !math.IsNaN(x) {
				categories[i] = strconv.FormatFloat(x, 'f', -1, 64)
			}
		}
		return graph.Column{Categories: categories}, nil
	case !f.Categorical && len(c.Categories) > 0:
		numbers := slices.Repeat([]float64{math.NaN()}, len(c.Categories))
		for i, text := range c.Categories {
			if text == "" {
				continue
			}
			var err error
			if numbers[i], err = strconv.ParseFloat(text, 64); err != nil || math.IsInf(numbers[i], 0) {
				return c, fmt.Errorf("%q is not a number", text)
			}
		}
		return graph.Column{Numbers: numbers}, nil
	}
	return c, nil
}
