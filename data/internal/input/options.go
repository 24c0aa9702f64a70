package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/source"
)

// RefuseRoles fails where o names a column for a role, in a format that has no
// such columns. Options for unlabelled data come from a trained model, perhaps
// of another format, and pass.
func RefuseRoles(o source.Options, format string) error {
	for _, role := range [][2]string{{"SMILES", o.SMILES}, {"id", o.ID}, {"group", o.Group}, {"split", o.Split}} {
		if role[1] != "" && !o.Unlabelled {
			return fmt.Errorf("the %s column %q cannot be used: %s data has no %[1]s column", role[0], role[1], format)
		}
	}
	return nil
}

// Numbered names count columns "name", or else "name.0", "name.1" and so on.
func Numbered(name string, count int) []string {
	if count == 1 {
		return []string{name}
	}
	names := make([]string, count)
	for i := range names {
		names[i] = name + "." + strconv.Itoa(i)
	}
	return names
}

// PickTargets returns the targets that o names, or else the usual ones, with
// the position of each in available. The position is -1 for a target that the
// data lacks, which is an error unless o is Unlabelled.
func PickTargets(o source.Options, available, usual []string) (names []string, positions []int, err error) {
	names = slices.Clone(o.Targets)
	if len(names) == 0 {
		names = slices.Clone(usual)
	}
	for i, name := range names {
		position := slices.IndexFunc(available, func(have string) bool { return strings.EqualFold(have, strings.TrimSpace(name)) })
		if position >= 0 {
			names[i] = available[position]
		} else if !o.Unlabelled {
			return nil, nil, fmt.Errorf("no target %q: the data has %q", name, available)
		}
		positions = append(positions, position)
	}
	return names, positions, nil
}

// Select returns a row's labels at the positions that PickTargets gave.
func Select(row []string, positions []int) []string {
	labels := make([]string, len(positions))
	for i, position := range positions {
		if position >= 0 && position < len(row) {
			labels[i] = row[position]
		}
	}
	return labels
}

// Recast leaves out the features of g that o ignores, and turns those that it
// calls categorical into categories. A column answers to its name and to its
// position, as in "node.0" or "edge.1".
func Recast(g *graph.Graph, o source.Options) error {
	if len(o.Categorical)+len(o.Ignore) == 0 {
		return nil
	}
	known := []string{"all"}
	recast := func(owner string, columns []graph.Column) (kept []graph.Column) {
		for i, c := range columns {
			address := owner + "." + strconv.Itoa(i)
			known = append(known, address, c.Name)
			if lists(o.Ignore, address) || lists(o.Ignore, c.Name) {
				continue
			}
			if lists(o.Categorical, address) || lists(o.Categorical, c.Name) || lists(o.Categorical, "all") {
				c = AsCategories(c)
			}
			kept = append(kept, c)
		}
		return kept
	}
	nodeColumns, edgeColumns := len(g.NodeFeatures), len(g.EdgeFeatures)
	g.NodeFeatures, g.EdgeFeatures = recast("node", g.NodeFeatures), recast("edge", g.EdgeFeatures)
	for i, name := range slices.Concat(o.Categorical, o.Ignore) {
		if i == len(o.Categorical) {
			known = known[1:] // "all" is a word of Categorical alone.
		}
		if !lists(known, name) && !o.Unlabelled {
			return fmt.Errorf("no feature %q: the data has %d node and %d edge features, known as node.0, node.1, edge.0 and so on", name, nodeColumns, edgeColumns)
		}
	}
	return nil
}

func lists(names []string, name string) bool {
	return name != "" && slices.ContainsFunc(names, func(listed string) bool { return strings.EqualFold(listed, name) })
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
