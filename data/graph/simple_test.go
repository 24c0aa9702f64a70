package graph

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSimpleMergesAndCounts(t *testing.T) {
	nan := math.NaN()
	g := &Graph{
		Nodes: 4,
		Edges: []Edge{{3, 2}, {1, 0}, {0, 1}, {2, 2}, {0, 1}, {1, 2}, {2, 1}, {1, 2}, {0, 3}, {3, 0}},
		EdgeFeatures: []Column{
			{Name: "size", Numbers: []float64{nan, 1, 2, 9, 6, 0.1, 0.1, 0.1, nan, 5}},
			{Name: "kind", Categories: []string{"z", "c", "b", "a", "d", "x", "x", "x", "y", "y"}},
		},
	}
	before := fmt.Sprint(g)
	simple, dropped := g.Simple()
	assert.Equal(t, []Edge{{0, 1}, {0, 3}, {1, 2}, {2, 3}}, simple.Edges)
	assert.Equal(t, "[{size [3 5 0.1 NaN] []} {kind [] [b y x z]}]", fmt.Sprint(simple.EdgeFeatures))
	assert.Equal(t, Dropped{SelfLoops: 1, Repeats: 2, OneWay: 1, Merged: 1}, dropped)
	assert.Equal(t, before, fmt.Sprint(g))
}

func TestSimpleKeepsTheGraphAndIsFinal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		simple, dropped := g.Simple()
		require.NoError(t, simple.Validate())
		want := NewAdjacency(g.Nodes, g.Edges)
		require.Equal(t, want, NewAdjacency(simple.Nodes, simple.Edges))
		require.Len(t, simple.Edges, want.Edges())
		require.Len(t, g.Edges, 2*len(simple.Edges)-dropped.OneWay+dropped.Repeats+dropped.SelfLoops)
		again, _ := simple.Simple()
		require.Same(t, simple, again)
	})
}

func TestSimpleIgnoresTheOrderAndDirectionOfListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		positions := make([]int, len(g.Edges))
		for i := range positions {
			positions[i] = i
		}
		shuffled := &Graph{Nodes: g.Nodes, EdgeFeatures: []Column{{Name: "size"}, {Name: "kind"}}}
		for _, i := range rapid.Permutation(positions).Draw(t, "order") {
			first := rapid.IntRange(0, 1).Draw(t, "first end")
			shuffled.Edges = append(shuffled.Edges, Edge{g.Edges[i][first], g.Edges[i][1-first]})
			shuffled.EdgeFeatures[0].Numbers = append(shuffled.EdgeFeatures[0].Numbers, g.EdgeFeatures[0].Numbers[i])
			shuffled.EdgeFeatures[1].Categories = append(shuffled.EdgeFeatures[1].Categories, g.EdgeFeatures[1].Categories[i])
		}
		want, _ := g.Simple()
		got, _ := shuffled.Simple()
		require.Equal(t, want, got)
	})
}
