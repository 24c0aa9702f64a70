package train

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
)

func TestPublishedFoldsFollowTheirGraphsPastAMissingLabel(t *testing.T) {
	dataset := generated(7)
	dataset.Graphs[1].Targets, dataset.TestFolds = []string{""}, [][]int{{0, 1, 2}, {3, 4}, {5, 6}}
	d, err := Prepare(t.Context(), dataset, configure(t, "folds=3"), 1)
	require.NoError(t, err)
	assert.Equal(t, "published", d.Blueprint.Config.Split)
	assert.Equal(t, Fold{Train: []int{2, 3}, Validation: []int{4, 5}, Test: []int{0, 1}}, d.Folds[0])
	assert.Len(t, d.Skipped, 1)
	assert.Contains(t, d.Warnings[0], "left out 1 of the graphs for having no label")

	_, err = Prepare(t.Context(), dataset, configure(t, "split=published folds=2"), 1)
	assert.ErrorContains(t, err, "3 published folds, but folds is 2")
}

func TestTheSplitFollowsTheData(t *testing.T) {
	dataset := generated(60)
	resolve := func(settings string) *Data {
		d, err := Prepare(t.Context(), dataset, configure(t, settings), 1)
		require.NoError(t, err)
		return d
	}
	assert.Equal(t, "random", resolve("").Blueprint.Config.Split)
	assert.Equal(t, resolve("").Folds, resolve("seed=5").Folds)
	assert.NotEqual(t, resolve("").Folds, resolve("split_seed=5").Folds)

	for i, g := range dataset.Graphs {
		g.Group = fmt.Sprint(i / 4)
	}
	for _, fold := range resolve("folds=3").Folds {
		for _, i := range fold.Test {
			assert.Contains(t, fold.Test, i^1)
		}
	}
	for i, g := range dataset.Graphs {
		g.Split = []graph.Split{graph.Train, graph.Validation, graph.Test}[i/20]
	}
	assert.Equal(t, 40, resolve("").Folds[0].Test[0])
	assert.Contains(t, resolve("folds=3").Warnings[0], "own split is not used")
}

func TestSettingsThatDoNotFitTheDataAreExplained(t *testing.T) {
	for settings, message := range map[string]string{
		"split=scaffold": "only molecules", "split=given": "no split column", "split=group": "no group column",
		"split=published": "no published folds", "folds=3 only_folds=4": "no fold 4 among 3", "metric=rmse": "rmse does not apply",
		"folds=50": "50",
	} {
		_, err := Prepare(t.Context(), generated(20), configure(t, settings), 1)
		assert.ErrorContains(t, err, message, settings)
	}
}

func TestAClassOfOneGraphIsPointedOut(t *testing.T) {
	dataset := generated(20)
	dataset.Graphs[3].Targets = []string{"yse"}
	outline, err := NewOutline(dataset, configure(t, ""))
	require.NoError(t, err)
	require.Len(t, outline.Warnings, 1)
	assert.Contains(t, outline.Warnings[0], `1 had just one, starting with "yse"`)
}

func TestATestGraphWithoutAFinitePredictionIsNotScored(t *testing.T) {
	dataset := generated(20)
	for i, g := range dataset.Graphs {
		g.NodeFeatures = []graph.Column{{Numbers: slices.Repeat([]float64{float64(i)}, g.Nodes)}}
	}
	dataset.Graphs[19].NodeFeatures[0].Numbers[0] = 1e300
	d, err := Prepare(t.Context(), dataset, configure(t, "epochs=1"), 1)
	require.NoError(t, err)
	trainer, err := New(d, Fold{Train: []int{0, 1, 2, 3}, Validation: []int{4, 5}}, 0)
	require.NoError(t, err)
	require.NoError(t, trainer.Run(t.Context()))
	_, err = trainer.Predict(t.Context(), []int{18, 19})
	assert.ErrorContains(t, err, fmt.Sprintf("graph %q: the prediction is not finite", dataset.Graphs[19].ID))
}
