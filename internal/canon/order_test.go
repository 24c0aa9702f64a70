package canon_test

import (
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/canon"
)

// coloured is a graph with a colour for each node and each entry of Neighbours.
type coloured struct {
	graph.Adjacency
	nodes, edges []uint64
}

var colourSeed = maphash.MakeSeed()

// colour hashes g's features.
func colour(g *graph.Graph) coloured {
	hash := func(columns []graph.Column, row int) (sum uint64) {
		for _, c := range columns {
			if c.Numbers != nil {
				sum = maphash.Comparable(colourSeed, [2]any{sum, c.Numbers[row]})
			} else {
				sum = maphash.Comparable(colourSeed, [2]any{sum, c.Categories[row]})
			}
		}
		return sum
	}
	c := coloured{Adjacency: graph.NewAdjacency(g.Nodes, g.Edges)}
	for v := range g.Nodes {
		c.nodes = append(c.nodes, hash(g.NodeFeatures, v))
	}
	if g.EdgeFeatures != nil {
		c.edges = make([]uint64, len(c.Neighbours))
		for i, e := range g.Edges {
			if e[0] != e[1] {
				sum := hash(g.EdgeFeatures, i)
				c.edges[c.entry(e[0], e[1])], c.edges[c.entry(e[1], e[0])] = sum, sum
			}
		}
	}
	return c
}

func (c coloured) entry(u, v int32) int {
	i, _ := slices.BinarySearch(c.Of(int(u)), v)
	return int(c.Offsets[u]) + i
}

func (c coloured) renumber(order []int32) coloured {
	r := coloured{Adjacency: c.Renumber(order)}
	for i, old := range order {
		r.nodes = append(r.nodes, c.nodes[old])
		if c.edges != nil {
			for _, j := range r.Of(i) {
				r.edges = append(r.edges, c.edges[c.entry(old, order[j])])
			}
		}
	}
	return r
}

func (c coloured) canonical() coloured { return c.renumber(canon.Order(c.Adjacency, c.nodes, c.edges)) }

// stable reports whether some random numberings all give c's canonical form.
func (c coloured) stable(numberings int, random *rand.Rand) bool {
	want, order := c.canonical(), identity(c.Nodes())
	for range numberings {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		got := c.renumber(order).canonical()
		if !slices.Equal(want.Offsets, got.Offsets) || !slices.Equal(want.Neighbours, got.Neighbours) ||
			!slices.Equal(want.nodes, got.nodes) || !slices.Equal(want.edges, got.edges) {
			return false
		}
	}
	return true
}

func identity(n int) []int32 {
	order := make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	return order
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// joining returns the graph with an edge for each u < v that the rule accepts.
func joining(nodes int, rule func(u, v int) bool) *graph.Graph {
	g := &graph.Graph{Nodes: nodes}
	for v := range nodes {
		for u := range v {
			if rule(u, v) {
				g.Edges = append(g.Edges, graph.Edge{int32(u), int32(v)})
			}
		}
	}
	return g
}

// rings returns separate cycles of the given sizes.
func rings(sizes ...int32) *graph.Graph {
	g := new(graph.Graph)
	for _, size := range sizes {
		first := int32(g.Nodes)
		for i := range size {
			g.Edges = append(g.Edges, graph.Edge{first + i, first + (i+1)%size})
		}
		g.Nodes += int(size)
	}
	return g
}

// withHub adds a node that is joined to all the others.
func withHub(g *graph.Graph) *graph.Graph {
	for v := range int32(g.Nodes) {
		g.Edges = append(g.Edges, graph.Edge{v, int32(g.Nodes)})
	}
	g.Nodes++
	return g
}

func TestAnyGraphHasOneCanonicalForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &graph.Graph{Nodes: rapid.IntRange(1, 24).Draw(t, "nodes")}
		end := rapid.Int32Range(0, int32(g.Nodes-1))
		for range rapid.IntRange(0, 4*g.Nodes).Draw(t, "edges") {
			g.Edges = append(g.Edges, graph.Edge{end.Draw(t, "u"), end.Draw(t, "v")})
		}
		labels := func(n int) []graph.Column {
			label := rapid.SampledFrom([]string{"a", "b"})
			return []graph.Column{{Categories: rapid.SliceOfN(label, n, n).Draw(t, "labels")}}
		}
		if rapid.Bool().Draw(t, "node labels") {
			g.NodeFeatures = labels(g.Nodes)
		}
		if rapid.Bool().Draw(t, "edge labels") {
			g.EdgeFeatures = labels(len(g.Edges))
		}
		c := colour(g)
		require.ElementsMatch(t, identity(g.Nodes), canon.Order(c.Adjacency, c.nodes, c.edges))
		require.True(t, c.stable(5, newRandom()))
	})
}

func TestSymmetricGraphsHaveOneCanonicalForm(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"no nodes":                  {},
		"no edges":                  {Nodes: 9},
		"clique":                    joining(40, func(u, v int) bool { return true }),
		"complete bipartite":        joining(20, func(u, v int) bool { return u%2 != v%2 }),
		"clique without a matching": joining(20, func(u, v int) bool { return u/2 != v/2 }),
		"hypercube":                 joining(64, func(u, v int) bool { return (u^v)&((u^v)-1) == 0 }),
		"mesh":                      joining(400, func(u, v int) bool { return v == u+20 || v == u+1 && v%20 > 0 }),
		"binary tree":               joining(255, func(u, v int) bool { return u == (v-1)/2 }),
		"star":                      withHub(&graph.Graph{Nodes: 5000}),
		"long ring":                 rings(5000),
		"many unequal rings":        rings(slices.Repeat([]int32{3, 4, 6}, 500)...),
		"unequal rings on a hub":    withHub(rings(3, 3, 4, 5, 6, 6)),
	} {
		assert.True(t, colour(g).stable(10, newRandom()), name)
	}
}

// Refinement alone sees nothing in a regular graph.
func TestRegularGraphsHaveOneCanonicalForm(t *testing.T) {
	random := newRandom()
	for range 200 {
		g := rings(2 * (4 + random.Int32N(20)))
		g.EdgeFeatures = []graph.Column{{Numbers: make([]float64, g.Nodes)}}
		for pair := range slices.Chunk(random.Perm(g.Nodes), 2) {
			g.Edges = append(g.Edges, graph.Edge{int32(pair[0]), int32(pair[1])})
			g.EdgeFeatures[0].Numbers = append(g.EdgeFeatures[0].Numbers, 1)
		}
		require.True(t, colour(g).stable(3, random), "with coloured chords: %v", g.Edges)
		g.EdgeFeatures = nil
		require.True(t, colour(g).stable(3, random), "%v", g.Edges)
	}
}

// Large graphs take another path. This one is sparse, so it has many components.
func TestLargeGraphHasOneCanonicalForm(t *testing.T) {
	const nodes = 20_000
	random, g := newRandom(), &graph.Graph{Nodes: nodes}
	for range nodes {
		g.Edges = append(g.Edges, graph.Edge{random.Int32N(nodes), random.Int32N(nodes)})
	}
	assert.True(t, colour(g).stable(2, random), "without features")

	coins := func() []graph.Column {
		column := graph.Column{Numbers: make([]float64, nodes)}
		for i := range column.Numbers {
			column.Numbers[i] = float64(random.IntN(2))
		}
		return []graph.Column{column}
	}
	g.NodeFeatures, g.EdgeFeatures = coins(), coins()
	assert.True(t, colour(g).stable(2, random), "with features")
}

func TestNodesThatDifferOnlyInEdgeColoursAreNotTwins(t *testing.T) {
	g := joining(8, func(u, v int) bool { return true })
	ring := colour(rings(3, 5))
	var onRing graph.Column
	for _, e := range g.Edges {
		onRing.Categories = append(onRing.Categories, fmt.Sprint(slices.Contains(ring.Of(int(e[0])), e[1])))
	}
	g.EdgeFeatures = []graph.Column{onRing}
	assert.True(t, colour(g).stable(20, newRandom()))
}

func TestNeighboursGetNearbyNumbers(t *testing.T) {
	ordered := colour(rings(1000)).canonical()
	for v := range ordered.Nodes() {
		for _, u := range ordered.Of(v) {
			require.InDelta(t, v, u, 2)
		}
	}
}
