package data_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
)

func TestEachLevelHalvesTheLastAndJoinsTouchingParts(t *testing.T) {
	ring := &graph.Graph{Nodes: 30}
	for i := range int32(ring.Nodes) {
		ring.Edges = append(ring.Edges, graph.Edge{i, (i + 1) % 30}, graph.Edge{i, (i + 2) % 30})
	}
	s, err := data.Prepare(ring, data.Schema{}, data.Settings{Clusters: 7})
	require.NoError(t, err)
	sample, finer := &data.Sample{Structure: s, Clustering: s.Clustering}, s.Adjacency
	assert.Equal(t, s.Clustering.Parts, sample.Pooled(0).Parts)
	for level, nodes := range []int{7, 4, 2, 1, 1} {
		pooled := sample.Pooled(level)
		require.Len(t, pooled.Parts, finer.Nodes())
		var edges []graph.Edge
		for u, part := range pooled.Parts {
			for _, v := range finer.Of(u) {
				edges = append(edges, graph.Edge{part, pooled.Parts[v]})
			}
		}
		assert.Equal(t, graph.NewAdjacency(nodes, edges), pooled.Sample.Adjacency)
		assert.Same(t, pooled, sample.Pooled(level))
		finer = pooled.Sample.Adjacency
	}
}
