package split

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// Fold is one division of a dataset. Each part lists graph numbers in ascending
// order, and each graph is in exactly one part.
type Fold struct{ Train, Validation, Test []int }

// Published returns the folds of a benchmark that publishes only its test sets.
// Fold k tests on set k, validates on set k − 1 (the first on the last), and
// trains on all other graphs. It ignores numbers that are not those of a graph.
func Published(graphs int, testFolds [][]int) []Fold {
	folds := make([]Fold, len(testFolds))
	for k, test := range testFolds {
		parts := slices.Repeat([]graph.Split{graph.Train}, max(graphs, 0))
		mark := func(members []int, part graph.Split) {
			for _, i := range members {
				if i >= 0 && i < graphs {
					parts[i] = part
				}
			}
		}
		mark(testFolds[(k+len(testFolds)-1)%len(testFolds)], graph.Validation)
		mark(test, graph.Test)
		folds[k] = collect(parts)
	}
	return folds
}

// Given returns the split that the data itself assigns. If that has no
// validation part, a tenth of the training part becomes one, stratified as in a
// Plan. Strata may be nil.
func Given(parts []graph.Split, strata []int, seed uint64) (Fold, error) {
	plan := Plan{Graphs: len(parts), Strata: strata, Seed: seed}
	if err := plan.validate(); err != nil {
		return Fold{}, err
	}
	for i, part := range parts {
		if part == "" {
			return Fold{}, fmt.Errorf("graph %d of %d has no split: give train, validation or test for every graph", i+1, len(parts))
		}
		if part != graph.Train && part != graph.Validation && part != graph.Test {
			return Fold{}, fmt.Errorf("graph %d of %d has the split %q: give train, validation or test", i+1, len(parts), part)
		}
	}
	fold := collect(parts)
	switch {
	case len(fold.Train) == 0:
		return Fold{}, errors.New("the data's split marks no graph as train")
	case len(fold.Test) == 0:
		return Fold{}, errors.New("the data's split marks no graph as test")
	case len(fold.Validation) > 0:
		return fold, nil
	case len(fold.Train) == 1:
		return Fold{}, errors.New("the data's split marks no graph as validation, and only one as train")
	}
	d := plan.dealer()
	dealt := d.deal(groupsOf(fold.Train, nil), []float64{1 - heldOut, heldOut}, 1)
	fold.Train, fold.Validation = flatten(dealt[0]), flatten(dealt[1])
	return fold, nil
}

func collect(parts []graph.Split) Fold {
	var fold Fold
	for i, part := range parts {
		switch part {
		case graph.Train:
			fold.Train = append(fold.Train, i)
		case graph.Validation:
			fold.Validation = append(fold.Validation, i)
		case graph.Test:
			fold.Test = append(fold.Test, i)
		}
	}
	return fold
}
