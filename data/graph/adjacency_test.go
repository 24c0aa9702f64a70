package graph

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAdjacencyListsEachNeighbourOnceInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		a := NewAdjacency(g.Nodes, g.Edges)
		require.Equal(t, g.Nodes, a.Nodes())
		ends := 0
		for u := range int32(g.Nodes) {
			want := []int32{}
			for v := range int32(g.Nodes) {
				if u != v && (slices.Contains(g.Edges, Edge{u, v}) || slices.Contains(g.Edges, Edge{v, u})) {
					want = append(want, v)
				}
			}
			require.Equal(t, want, a.Of(int(u)))
			ends += len(want)
		}
		require.Equal(t, ends/2, a.Edges())
	})
}

func TestRenumberEqualsBuildingFromRenumberedEdges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		order := rapid.Permutation([]int32{0, 1, 2, 3, 4, 5, 6}[:g.Nodes]).Draw(t, "order")
		var renumbered []Edge
		for _, e := range g.Edges {
			renumbered = append(renumbered, Edge{int32(slices.Index(order, e[0])), int32(slices.Index(order, e[1]))})
		}
		require.Equal(t, NewAdjacency(g.Nodes, renumbered), NewAdjacency(g.Nodes, g.Edges).Renumber(order))
	})
}

func TestAdjacencyOfNothing(t *testing.T) {
	for _, a := range []Adjacency{{}, NewAdjacency(0, nil)} {
		assert.Zero(t, a.Nodes())
		assert.Zero(t, a.Edges())
	}
}
