package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/source"
)

// Feature is a column of the nodes or of the edges, as settings address it.
type Feature struct {
	Name
	// Owner is "node" or "edge".
	Owner    string
	Position int
}

// String returns the feature's name or, if it has none, its address: "node.0".
func (f Feature) String() string {
	if f.Text != "" {
		return f.Text
	}
	return f.address()
}

func (f Feature) address() string { return fmt.Sprintf("%s.%d", f.Owner, f.Position) }

// Is reports whether name means f, as "weight", "edge.weight" or "edge.0" may.
func (f Feature) Is(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	own, owned := strings.CutPrefix(name, f.Owner+".")
	return f.Name.Is(name) || owned && (f.Name.Is(own) || name == f.address())
}

// Ignored reports whether the options leave f out.
func (f Feature) Ignored(o source.Options) bool { return slices.ContainsFunc(o.Ignore, f.Is) }

// Categorical reports whether the options say that f holds categories.
func (f Feature) Categorical(o source.Options) bool {
	return slices.ContainsFunc(o.Categorical, func(name string) bool { return isAll(name) || f.Is(name) })
}

func isAll(name string) bool { return strings.EqualFold(name, "all") }

// CheckSettings fails if the options ignore, or make categorical, something
// that is neither one of the features nor one of the graph's own columns.
// Options for prediction come from other data, so they may name anything.
func CheckSettings(o source.Options, features []Feature, graphColumns []*Tally) error {
	if o.Unlabelled {
		return nil
	}
	check := func(setting string, names []string) error {
		for _, name := range names {
			if slices.ContainsFunc(features, func(f Feature) bool { return f.Is(name) }) ||
				slices.ContainsFunc(graphColumns, func(t *Tally) bool { return t.Is(name) }) {
				continue
			}
			var known []string
			for _, f := range features {
				known = append(known, f.String())
			}
			return NotFound(setting, name, append(known, texts(graphColumns)...))
		}
		return nil
	}
	if err := check("the `categorical` setting", slices.DeleteFunc(slices.Clone(o.Categorical), isAll)); err != nil {
		return err
	}
	return check("the `ignore` setting", o.Ignore)
}

func texts(columns []*Tally) []string {
	names := make([]string, len(columns))
	for i, t := range columns {
		names[i] = t.Text
	}
	return names
}
