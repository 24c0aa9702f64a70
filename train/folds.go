package train

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/train/internal/split"
)

// Fold is one division of the examples. Each part lists positions in Data.Examples.
type Fold struct{ Train, Validation, Test []int }

// split sets Folds, and resolves the setting split.
func (d *Data) split(graphs []*graph.Graph, testFolds [][]int) (err error) {
	c := &d.Blueprint.Config
	assigned := slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return g.Split != "" })
	grouped := slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return g.Group != "" })
	if c.Split == "auto" {
		switch {
		case len(testFolds) == c.Folds:
			c.Split = "published"
		case assigned && c.Folds == 1:
			c.Split = "given"
		case grouped:
			c.Split = "group"
		default:
			c.Split = "random"
		}
		if assigned && c.Folds > 1 {
			d.Warnings = append(d.Warnings, fmt.Sprintf("the data's own split is not used, since %d folds were asked for", c.Folds))
		}
	}
	var folds []split.Fold
	switch {
	case c.Split == "published" && len(testFolds) == 0:
		err = errors.New("the data has no published folds")
	case c.Split == "published" && c.Folds != len(testFolds):
		err = fmt.Errorf("the data has %d published folds, but folds is %d: for other folds, set split=random", len(testFolds), c.Folds)
	case c.Split == "published":
		folds = split.Published(len(graphs), testFolds)
	case c.Split == "given" && !assigned:
		err = errors.New("the data has no split column: name it with split_column")
	case c.Split == "given" && c.Folds > 1:
		err = errors.New("the data gives one split, so folds must be 1")
	case c.Split == "group" && !grouped:
		err = errors.New("the data has no group column: name it with group_column")
	case c.Split == "scaffold" && !d.Molecules:
		err = errors.New("only molecules have scaffolds")
	default:
		folds, err = d.divide(graphs)
	}
	if err != nil {
		return fmt.Errorf("%s split: %w", c.Split, err)
	}
	for _, fold := range folds {
		d.Folds = append(d.Folds, Fold(fold))
	}
	if i := slices.IndexFunc(c.OnlyFolds, func(k int) bool { return k > c.Folds }); i >= 0 {
		return fmt.Errorf("setting only_folds: there is no fold %d among %d", c.OnlyFolds[i], c.Folds)
	}
	return nil
}

func (d *Data) divide(graphs []*graph.Graph) ([]split.Fold, error) {
	c := d.Blueprint.Config
	plan := split.Plan{Graphs: len(graphs), Strata: d.strata(), Seed: uint64(c.SplitSeed)}
	var parts []graph.Split
	for _, g := range graphs {
		switch c.Split {
		case "given":
			parts = append(parts, g.Split)
		case "group":
			plan.Groups = append(plan.Groups, g.Group)
		case "scaffold":
			plan.Groups = append(plan.Groups, smiles.Scaffold(g))
		}
	}
	var fold split.Fold
	var err error
	switch {
	case c.Folds > 1:
		return plan.Folds(c.Folds)
	case c.Split == "given":
		fold, err = split.Given(parts, plan.Strata, plan.Seed)
	case c.Split == "scaffold":
		fold, err = split.Scaffold(plan.Groups)
	default:
		fold, err = plan.Single()
	}
	return []split.Fold{fold}, err
}

// strata returns each example's class in the first target, or nil for quantities.
func (d *Data) strata() []int {
	if d.Blueprint.Task.Regression() {
		return nil
	}
	strata := slices.Repeat([]int{-1}, len(d.Examples))
	for i, e := range d.Examples {
		if present(e.Truth[0]) {
			strata[i] = int(e.Truth[0])
		}
	}
	return strata
}
