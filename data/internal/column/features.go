package column

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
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
func (f Feature) Ignored(o data.Options) bool { return slices.ContainsFunc(o.Ignore, f.Is) }

// Categorical reports whether the options say that f holds categories.
func (f Feature) Categorical(o data.Options) bool {
	return slices.ContainsFunc(o.Categorical, func(name string) bool { return isAll(name) || f.Is(name) })
}

func isAll(name string) bool { return strings.EqualFold(name, "all") }

// CheckSettings fails if the options ignore, or make categorical, something
// that is neither one of the features nor one of the graph's own columns.
// Options for prediction come from other data, so they may name anything.
func CheckSettings(path string, o data.Options, features []Feature, graphColumns []*Tally) error {
	isUnknown := func(name string) bool {
		return !o.Unlabelled && !slices.ContainsFunc(features, func(f Feature) bool { return f.Is(name) }) &&
			!slices.ContainsFunc(graphColumns, func(t *Tally) bool { return t.Is(name) })
	}
	notFound := func(setting, name string) error {
		var known []string
		for _, f := range features {
			known = append(known, f.String())
		}
		return fmt.Errorf("%s: %w", path, NotFound(setting, name, append(known, texts(graphColumns)...)))
	}
	if i := slices.IndexFunc(o.Categorical, func(name string) bool { return !isAll(name) && isUnknown(name) }); i >= 0 {
		return notFound("the `categorical` setting", o.Categorical[i])
	}
	if i := slices.IndexFunc(o.Ignore, isUnknown); i >= 0 {
		return notFound("the `ignore` setting", o.Ignore[i])
	}
	return nil
}

func texts(columns []*Tally) []string {
	names := make([]string, len(columns))
	for i, t := range columns {
		names[i] = t.Text
	}
	return names
}
