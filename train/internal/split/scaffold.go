package split

import (
	"cmp"
	"fmt"
	"slices"
)

// Scaffold returns the 80/10/10 split of the Open Graph Benchmark, given each
// molecule's scaffold. From the commonest scaffold to the rarest, each goes to
// the first part that has room for it, so a model is tested on unfamiliar ones.
//
// For data on which that rule fails, the commonest scaffold always goes to
// training, and a part left empty takes a rare one from another.
func Scaffold(keys []string) (Fold, error) {
	groups := groupsOf(upTo(len(keys)), keys)
	if len(groups) < 3 {
		return Fold{}, fmt.Errorf("a scaffold split needs at least 3 different scaffolds, and the data has %d", len(groups))
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Or(len(b)-len(a), b[0]-a[0]) })
	parts := make([][]group, 3)
	var train, validation int
	for i, g := range groups {
		switch {
		case i == 0 || 10*(train+len(g)) <= 8*len(keys):
			parts[0], train = append(parts[0], g), train+len(g)
		case 10*(train+validation+len(g)) <= 9*len(keys):
			parts[1], validation = append(parts[1], g), validation+len(g)
		default:
			parts[2] = append(parts[2], g)
		}
	}
	topUp(parts, 1, func(part []group) int { return len(part) - 1 })
	return foldOf(parts), nil
}
