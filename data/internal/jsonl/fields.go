package jsonl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
)

// fields reads what describes a graph as a whole: its id, split, group and targets.
type fields struct {
	all    []*field
	byName map[string]*field
	// entries holds a column for each entry of each field.
	entries []entry
	roles   *column.Roles
	// lenient makes a label of the wrong length missing rather than an error.
	lenient bool
}

type field struct {
	name    string
	widths  vote
	tallies []column.Tally
}

type entry struct {
	*field
	position int
}

func (fs *fields) survey(l line, isStructural func(name string) bool) {
	if fs.byName == nil {
		fs.byName = map[string]*field{}
	}
	for _, m := range l.Object {
		key := strings.ToLower(m.Name)
		f, known := fs.byName[key]
		if !known && len(fs.byName) < column.Max {
			if !isStructural(m.Name) {
				f = &field{name: m.Name, tallies: make([]column.Tally, 1)}
				fs.all = append(fs.all, f)
			}
			fs.byName[key] = f
		}
		if f == nil || m.IsNull() {
			continue
		}
		if leaves := m.Leaves(); len(leaves) > 0 && len(leaves) <= column.Max {
			f.widths.add(len(leaves))
			f.tallies = tally(f.tallies, leaves)
		}
	}
}

// assignRoles ends the survey, and returns the columns that it found.
func (fs *fields) assignRoles(path string, o data.Options) (tallies []*column.Tally, err error) {
	for _, f := range fs.all {
		width := max(f.widths.winner, 1)
		for i := range width {
			t := &f.tallies[i]
			t.Name = column.Name{Text: column.Entry(f.name, i, width), Parent: f.name}
			tallies, fs.entries = append(tallies, t), append(fs.entries, entry{f, i})
		}
	}
	if y := fs.byName["y"]; y != nil && len(o.Targets) == 0 && y.widths.winner > 0 {
		for _, t := range y.tallies[:y.widths.winner] {
			o.Targets = append(o.Targets, t.Text)
		}
	}
	if fs.byName["group"] != nil && !slices.ContainsFunc(o.Targets, column.Name{Text: "group"}.Is) {
		o.Group = cmp.Or(o.Group, "group")
	}
	fs.lenient = o.Unlabelled
	fs.roles, err = column.AssignRoles(path, tallies, o)
	return tallies, err
}

func (fs *fields) apply(g *graph.Graph, l line) error {
	var lengthErr error
	texts := map[*field][]string{}
	err := fs.roles.Apply(g, func(i int) string {
		e := fs.entries[i]
		if texts[e.field] == nil {
			var err error
			texts[e.field], err = e.texts(l)
			lengthErr = cmp.Or(lengthErr, err)
		}
		return texts[e.field][e.position]
	})
	if fs.lenient {
		return err
	}
	return cmp.Or(lengthErr, err)
}

// texts returns the field's entries on a line. With an error, all are missing.
func (f *field) texts(l line) ([]string, error) {
	v, texts := l.Get(f.name), make([]string, max(f.widths.winner, 1))
	leaves := v.Leaves()
	if v.IsNull() || len(leaves) == 0 {
		return texts, nil
	}
	if len(leaves) != len(texts) {
		return texts, fmt.Errorf("%s has %d values, where most graphs have %d: write null for a missing one", column.Quote(f.name), len(leaves), len(texts))
	}
	if slices.ContainsFunc(leaves, jsonvalue.Value.IsObject) {
		return texts, fmt.Errorf("%s holds an object, not a number or a string", column.Quote(f.name))
	}
	for i, leaf := range leaves {
		texts[i] = leaf.Text()
	}
	return texts, nil
}
