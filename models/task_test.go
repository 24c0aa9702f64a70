package models_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/models"
)

func inferTask(labels, setting string) (models.Task, error) {
	d := &data.Dataset{Info: data.Info{Targets: []string{"y"}}}
	for label := range strings.SplitSeq(labels, ",") {
		d.Graphs = append(d.Graphs, &graph.Graph{ID: "g", Targets: []string{label}})
	}
	return models.InferTask(d, setting)
}

func TestTheTaskFollowsTheLabels(t *testing.T) {
	for labels, classes := range map[string][]string{
		"1,-1,1":                            {"-1", "1"},
		"+1,-1,,1.0":                        {"-1", "+1"},
		"active,inactive,Active":            {"inactive", "active"},
		"10,9,2":                            {"2", "9", "10"},
		"9007199254740993,9007199254740992": {"9007199254740992", "9007199254740993"},
		"0.5,1.5,2.25":                      nil,
		"1,2,3,4,5,6,7,8,9,10,100":          nil,
	} {
		task, err := inferTask(labels, "auto")
		require.NoError(t, err)
		assert.Equal(t, classes, task.Targets[0].Classes, labels)
	}
	task, err := inferTask("1,2,3", "regression")
	require.NoError(t, err)
	assert.Equal(t, `regression of "y"`, task.String())
}

func TestLabelsThatCannotBeLearnedAreExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"a,a", "auto", "nothing to learn"},
		{"0.1,0.10", "regression", "nothing to learn"},
		{"1,2,1.79e308", "regression", "change the unit"},
		{"0,1e-200,2e-200", "auto", "change the unit"},
		{",", "auto", "has no labels"},
		{"0.5,1.5,2.5,>10", "auto", `">10", which is not a number`},
		{"a,b,c", "binary", "3 different labels"},
	} {
		_, err := inferTask(c[0], c[1])
		assert.ErrorContains(t, err, c[2])
	}
}

func TestEncodeMatchesOtherSpellingsOfALabel(t *testing.T) {
	task := models.Task{Targets: []models.Target{{Classes: []string{"0", "1"}}, {Classes: []string{"no", "yes"}}, {Classes: []string{"a", "b"}}}}
	truth, err := task.Encode([]string{"-0.0", " Yes", "c"})
	assert.Equal(t, []float64{0, 1}, truth[:2])
	assert.True(t, math.IsNaN(truth[2]))
	assert.ErrorContains(t, err, `"c" is not a label`)
}

func TestTargetsOfBothKindsAreExplained(t *testing.T) {
	d := &data.Dataset{Info: data.Info{Targets: []string{"toxic", "dose"}}}
	for _, labels := range [][]string{{"yes", "0.5"}, {"no", "1.5"}, {"no", "2.5"}} {
		d.Graphs = append(d.Graphs, &graph.Graph{Targets: labels})
	}
	_, err := models.InferTask(d, "auto")
	assert.ErrorContains(t, err, "all classes or all quantities")
}
