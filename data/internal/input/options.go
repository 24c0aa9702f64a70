package input

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
)

// RefuseRoles fails where o names a column for a role, in a format that has no
// such columns. Options for unlabelled data come from a trained model, perhaps
// of another format, and pass.
func RefuseRoles(path string, o data.Options, format string) error {
	for _, role := range [][2]string{{"SMILES", o.SMILES}, {"id", o.ID}, {"group", o.Group}, {"split", o.Split}} {
		if column.Demands(o, role[1]) {
			return fmt.Errorf("%s: the %s column %q cannot be used: %s data has no %[2]s column", path, role[0], role[1], format)
		}
	}
	return nil
}

// Numbered names count columns "name", or else "name.0", "name.1" and so on.
func Numbered(name string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = column.Entry(name, i, count)
	}
	return names
}

// PickTargets returns the targets that o names, or else the usual ones, with the
// position of each in available, and cuts each row of labels down to them. The position
// is -1 for a target that the data lacks, which is an error unless o is Unlabelled.
func PickTargets(path string, o data.Options, available, usual []string, rows [][]string) (names []string, positions []int, err error) {
	names = slices.Clone(o.Targets)
	if len(names) == 0 {
		names = slices.Clone(usual)
	}
	for i, name := range names {
		position := column.Find(available, name)
		if position >= 0 && slices.Contains(positions, position) {
			return nil, nil, fmt.Errorf("%s: the target %q is named twice", path, name)
		} else if position >= 0 {
			names[i] = available[position]
		} else if !o.Unlabelled {
			return nil, nil, fmt.Errorf("%s: no target %q: the data has %s", path, name, column.List(available))
		}
		positions = append(positions, position)
	}
	for i, row := range rows {
		rows[i] = make([]string, len(positions))
		for k, position := range positions {
			if position >= 0 && position < len(row) {
				rows[i][k] = row[position]
			}
		}
	}
	return names, positions, nil
}

// Recast leaves out the features of g that o ignores, and turns those that it
// calls categorical into categories. It returns them all, for [column.CheckSettings].
func Recast(g *graph.Graph, o data.Options) (features []column.Feature) {
	if len(o.Categorical)+len(o.Ignore) == 0 {
		return nil
	}
	recast := func(owner string, columns []graph.Column) (kept []graph.Column) {
		for i, c := range columns {
			f := column.Feature{Name: column.Name{Text: c.Name}, Owner: owner, Position: i}
			features = append(features, f)
			if f.Categorical(o) {
				c = AsCategories(c)
			}
			if !f.Ignored(o) {
				kept = append(kept, c)
			}
		}
		return kept
	}
	g.NodeFeatures, g.EdgeFeatures = recast("node", g.NodeFeatures), recast("edge", g.EdgeFeatures)
	return features
}

// AsCategories returns c with each number written as a category.
func AsCategories(c graph.Column) graph.Column {
	if c.Numbers == nil {
		return c
	}
	categories, interned := make([]string, len(c.Numbers)), map[float64]string{}
	for i, x := range c.Numbers {
		if _, ok := interned[x]; !ok {
			interned[x] = strconv.FormatFloat(x, 'f', -1, 64)
		}
		categories[i] = interned[x]
	}
	return graph.Column{Name: c.Name, Categories: categories}
}
