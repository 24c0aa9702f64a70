package split

import "slices"

// group lists, in ascending order, graphs that stay together.
type group []int

// groupsOf gathers graphs by name, in order of first appearance. Without names,
// each graph is a group.
func groupsOf(graphs []int, names []string) []group {
	var groups []group
	if names == nil {
		for alone := range slices.Chunk(graphs, 1) {
			groups = append(groups, alone)
		}
		return groups
	}
	position := map[string]int{}
	for _, i := range graphs {
		g, seen := position[names[i]]
		if !seen {
			g, position[names[i]] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func flatten(groups []group) []int {
	graphs := slices.Concat(groups...)
	slices.Sort(graphs)
	return graphs
}

// foldOf takes the groups of the training, validation and test parts.
func foldOf(parts [][]group) Fold {
	return Fold{Train: flatten(parts[0]), Validation: flatten(parts[1]), Test: flatten(parts[2])}
}

// topUp gives every part at least the given number of groups. It takes them from
// the part that has the most, where spare picks the one to give up.
func topUp(parts [][]group, least int, spare func([]group) int) {
	for needy := range parts {
		for len(parts[needy]) < least {
			rich := slices.MaxFunc(upTo(len(parts)), func(a, b int) int { return len(parts[a]) - len(parts[b]) })
			i := spare(parts[rich])
			parts[needy] = append(parts[needy], parts[rich][i])
			parts[rich] = slices.Delete(parts[rich], i, i+1)
		}
	}
}
