package data_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
)

func TestALookupsLabelAnswersItsQuery(t *testing.T) {
	for name, lookup := range data.Lookups() {
		lookup.Graphs = 400
		labels, byKey, byTopic := map[string]int{}, false, false
		for _, g := range lookup.Generate(name, 0).Graphs {
			require.NoError(t, g.Validate())
			require.Equal(t, 64, g.Nodes)
			column := func(i int) []string { return g.NodeFeatures[i].Categories }
			topics, keys, values := column(2), column(3), column(4)
			first := slices.Index(topics, column(0)[0]) / 16 * 16
			item := first + slices.Index(keys[first:], column(1)[0])
			assert.Equal(t, values[item], g.Targets[0])
			labels[g.Targets[0]]++
			byKey, byTopic = byKey || values[8] != values[9], byTopic || values[8] != values[16+8]
		}
		assert.Equal(t, [2]bool{name != "lookup-cluster", name != "lookup-node"}, [2]bool{byKey, byTopic}, name)
		require.Len(t, labels, 4)
		for _, count := range labels {
			assert.InDelta(t, 100, count, 35, name)
		}
	}
}
