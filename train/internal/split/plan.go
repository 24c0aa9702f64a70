package split

import (
	"fmt"
	"slices"
)

// heldOut is the share of the graphs that validation takes, and so does the
// test part of a single split.
const heldOut = 0.1

// Plan describes a dataset that is to be split at random.
type Plan struct {
	// Graphs is the number of graphs.
	Graphs int
	// Strata optionally holds each graph's class, as any integer. Every part then
	// has the classes in about the proportions of the whole.
	Strata []int
	// Groups optionally names each graph's group. A group is never divided. The
	// empty string is a name like any other.
	Groups []string
	// Seed chooses among the possible splits.
	Seed uint64
}

// Single returns one 80/10/10 split, with no part empty. A class too rare for
// all three parts goes to training first.
func (p Plan) Single() (Fold, error) {
	groups, err := p.atLeast(3, "a split into training, validation and test")
	if err != nil {
		return Fold{}, err
	}
	return foldOf(p.dealer().deal(groups, []float64{1 - 2*heldOut, heldOut, heldOut}, 1)), nil
}

// Folds returns the k folds of a cross-validation, which tests every graph once.
// Each fold validates on about a tenth of all graphs, taken from those that it
// does not test.
func (p Plan) Folds(k int) ([]Fold, error) {
	if k < 2 {
		return nil, fmt.Errorf("cross-validation needs at least 2 folds, not %d", k)
	}
	// The other test parts must hold one group to train on and one to validate on.
	least := 1
	if k == 2 {
		least = 2
	}
	groups, err := p.atLeast(least*k, fmt.Sprintf("cross-validation with %d folds", k))
	if err != nil {
		return nil, err
	}
	d := p.dealer()
	tests := d.deal(groups, slices.Repeat([]float64{1 / float64(k)}, k), least)
	folds := make([]Fold, k)
	for i := range folds {
		test := flatten(tests[i])
		share := min(heldOut*float64(p.Graphs)/float64(p.Graphs-len(test)), 2*heldOut)
		rest := d.deal(slices.Concat(slices.Concat(tests[:i]...), slices.Concat(tests[i+1:]...)), []float64{1 - share, share}, 1)
		folds[i] = Fold{Train: flatten(rest[0]), Validation: flatten(rest[1]), Test: test}
	}
	return folds, nil
}

// atLeast returns the plan's groups, if there are as many as the purpose needs.
func (p Plan) atLeast(needed int, purpose string) ([]group, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	groups, noun := groupsOf(upTo(p.Graphs), p.Groups), "graphs"
	if p.Groups != nil {
		noun = "groups"
	}
	if len(groups) < needed {
		return nil, fmt.Errorf("%s needs at least %d %s, and the data has %d", purpose, needed, noun, len(groups))
	}
	return groups, nil
}

func (p Plan) validate() error {
	switch {
	case p.Graphs < 0:
		return fmt.Errorf("cannot split %d graphs", p.Graphs)
	case p.Strata != nil && len(p.Strata) != p.Graphs:
		return fmt.Errorf("%d strata for %d graphs", len(p.Strata), p.Graphs)
	case p.Groups != nil && len(p.Groups) != p.Graphs:
		return fmt.Errorf("%d group names for %d graphs", len(p.Groups), p.Graphs)
	}
	return nil
}
