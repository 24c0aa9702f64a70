package split_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/train/internal/split"
)

// requireSound checks what holds for every fold: three ascending, non-empty
// parts that cover the graphs once and divide no group.
func requireSound(t require.TestingT, fold split.Fold, graphs int, groups []string) {
	partOf := map[string]int{}
	for p, part := range [][]int{fold.Train, fold.Validation, fold.Test} {
		require.NotEmpty(t, part)
		require.True(t, slices.IsSorted(part))
		for _, i := range part {
			if groups != nil {
				earlier, seen := partOf[groups[i]]
				require.True(t, !seen || earlier == p, "group %q is divided", groups[i])
				partOf[groups[i]] = p
			}
		}
	}
	requireEachOnce(t, graphs, slices.Concat(fold.Train, fold.Validation, fold.Test))
}

func requireEachOnce(t require.TestingT, graphs int, numbers []int) {
	require.Len(t, numbers, graphs)
	for want, got := range slices.Sorted(slices.Values(numbers)) {
		require.Equal(t, want, got)
	}
}

func inClass(strata, part []int, class int) (count float64) {
	for _, i := range part {
		if strata[i] == class {
			count++
		}
	}
	return count
}

// anyPlan also returns the number of groups.
func anyPlan(t *rapid.T) (split.Plan, int) {
	n := rapid.IntRange(0, 80).Draw(t, "graphs")
	plan := split.Plan{Graphs: n, Seed: rapid.Uint64().Draw(t, "seed")}
	if rapid.Bool().Draw(t, "stratified") {
		plan.Strata = rapid.SliceOfN(rapid.IntRange(-1, 20), n, n).Draw(t, "strata")
	}
	if rapid.Bool().Draw(t, "grouped") {
		plan.Groups = rapid.SliceOfN(rapid.StringMatching("[a-c]{0,2}"), n, n).Draw(t, "groups")
		n = len(slices.Compact(slices.Sorted(slices.Values(plan.Groups))))
	}
	return plan, n
}

// classesOf returns a plan with the given number of graphs in each class.
func classesOf(sizes ...int) split.Plan {
	var strata []int
	for class, size := range sizes {
		strata = append(strata, slices.Repeat([]int{class}, size)...)
	}
	return split.Plan{Graphs: len(strata), Strata: strata}
}

func TestSingleAndScaffoldAreSoundFromThreeGroupsOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, groups := anyPlan(t)
		splitters := []func() (split.Fold, error){plan.Single}
		if plan.Groups != nil {
			splitters = append(splitters, func() (split.Fold, error) { return split.Scaffold(plan.Groups) })
		}
		for _, splitter := range splitters {
			fold, err := splitter()
			if groups < 3 {
				require.ErrorContains(t, err, "at least 3")
				continue
			}
			require.NoError(t, err)
			requireSound(t, fold, plan.Graphs, plan.Groups)
			again, _ := splitter()
			require.Equal(t, fold, again)
		}
	})
}

func TestFoldsTestEveryGraphOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, groups := anyPlan(t)
		k := rapid.IntRange(2, 10).Draw(t, "k")
		folds, err := plan.Folds(k)
		if groups < k || k == 2 && groups < 4 {
			require.ErrorContains(t, err, fmt.Sprint("the data has ", groups))
			return
		}
		require.NoError(t, err)
		require.Len(t, folds, k)
		var tested []int
		for _, fold := range folds {
			requireSound(t, fold, plan.Graphs, plan.Groups)
			tested = append(tested, fold.Test...)
			if plan.Groups == nil {
				require.InDelta(t, float64(plan.Graphs)/float64(k), len(fold.Test), 0.999)
			}
		}
		requireEachOnce(t, plan.Graphs, tested)
	})
}

func TestPartsKeepClassProportions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes, k := rapid.SliceOfN(rapid.IntRange(10, 150), 1, 5).Draw(t, "sizes"), rapid.IntRange(2, 10).Draw(t, "k")
		plan := classesOf(sizes...)
		single, err := plan.Single()
		require.NoError(t, err)
		folds, err := plan.Folds(k)
		require.NoError(t, err)
		for class, size := range sizes {
			require.InDelta(t, float64(size)/10, inClass(plan.Strata, single.Validation, class), 1)
			require.InDelta(t, float64(size)/10, inClass(plan.Strata, single.Test, class), 1)
			for _, fold := range folds {
				require.InDelta(t, float64(size)/float64(k), inClass(plan.Strata, fold.Test, class), 0.999)
				require.InDelta(t, float64(size)/10, inClass(plan.Strata, fold.Validation, class), 1.25)
			}
		}
	})
}

func TestTrainingSeesEveryClassThatItCan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 6), 1, 30).Draw(t, "sizes")
		plan := classesOf(sizes...)
		if plan.Graphs < len(sizes)+2 {
			t.Skip("no graphs to spare")
		}
		fold, err := plan.Single()
		require.NoError(t, err)
		for class := range sizes {
			require.Positive(t, inClass(plan.Strata, fold.Train, class))
		}
	})
}

func TestGroupedSplitsAreBalancedAndFollowTheSeed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var plan split.Plan
	for g := range 200 {
		for range 1 + random.IntN(20) {
			plan.Groups = append(plan.Groups, fmt.Sprint(g))
			plan.Strata = append(plan.Strata, min(random.IntN(2+g%9), 1))
			plan.Graphs++
		}
	}
	var previous []int
	for plan.Seed = range 5 {
		folds, err := plan.Folds(10)
		require.NoError(t, err)
		single, err := plan.Single()
		require.NoError(t, err)
		for _, fold := range append(folds, single) {
			for _, part := range [][]int{fold.Validation, fold.Test} {
				assert.InEpsilon(t, plan.Graphs/10, len(part), 0.05)
				assert.InEpsilon(t, inClass(plan.Strata, slices.Concat(fold.Train, fold.Validation, fold.Test), 0)/10, inClass(plan.Strata, part, 0), 0.15)
			}
		}
		assert.NotEqual(t, previous, single.Test)
		previous = single.Test
	}
}

func TestPlanErrors(t *testing.T) {
	_, err := split.Plan{Graphs: 10}.Folds(1)
	assert.EqualError(t, err, "cross-validation needs at least 2 folds, not 1")
	_, err = split.Plan{Graphs: 4, Groups: []string{"", "", "a", "a"}}.Folds(3)
	assert.EqualError(t, err, "cross-validation with 3 folds needs at least 3 groups, and the data has 2")
	_, err = split.Plan{Graphs: 10, Strata: []int{1}}.Single()
	assert.EqualError(t, err, "1 strata for 10 graphs")
	_, err = split.Plan{Graphs: 10, Groups: []string{"a"}}.Single()
	assert.EqualError(t, err, "1 group names for 10 graphs")
	_, err = split.Plan{Graphs: -1}.Single()
	assert.EqualError(t, err, "cannot split -1 graphs")
}

func TestScaffoldFillsTrainingWithTheCommonest(t *testing.T) {
	// Among scaffolds of one size, the one that appears last is placed first.
	fold, err := split.Scaffold(strings.Split("xaaabbyaab", ""))
	require.NoError(t, err)
	assert.Equal(t, split.Fold{Train: []int{1, 2, 3, 4, 5, 7, 8, 9}, Validation: []int{6}, Test: []int{0}}, fold)

	fold, err = split.Scaffold(strings.Split("xy"+strings.Repeat("a", 98), ""))
	require.NoError(t, err)
	assert.Len(t, fold.Train, 98)
}

func TestPublishedValidatesOnThePreviousTestSet(t *testing.T) {
	assert.Equal(t, []split.Fold{
		{Train: []int{1, 4, 6}, Validation: []int{2, 5}, Test: []int{0, 3}},
		{Train: []int{2, 5, 6}, Validation: []int{0, 3}, Test: []int{1, 4}},
		{Train: []int{0, 3, 6}, Validation: []int{1, 4}, Test: []int{2, 5}},
	}, split.Published(7, [][]int{{3, 0}, {1, 4, 99}, {5, 2}}))
}

func TestGiven(t *testing.T) {
	const train, validation, test = graph.Train, graph.Validation, graph.Test
	fold, err := split.Given([]graph.Split{test, train, validation, train}, nil, 0)
	require.NoError(t, err)
	assert.Equal(t, split.Fold{Train: []int{1, 3}, Validation: []int{2}, Test: []int{0}}, fold)

	strata := classesOf(30, 70, 1).Strata
	fold, err = split.Given(append(slices.Repeat([]graph.Split{train}, 100), test), strata, 0)
	require.NoError(t, err)
	requireSound(t, fold, 101, nil)
	assert.Equal(t, []int{100}, fold.Test)
	assert.Len(t, fold.Validation, 10)
	assert.Equal(t, 3.0, inClass(strata, fold.Validation, 0))

	for message, parts := range map[string][]graph.Split{
		"graph 2 of 3 has no split": {train, "", test},
		`has the split "dev"`:       {train, "dev", test},
		"no graph as train":         {validation, test},
		"no graph as test":          {train, validation},
		"only one as train":         {train, test},
	} {
		_, err := split.Given(parts, nil, 0)
		assert.ErrorContains(t, err, message)
	}
}
