package encoding

import (
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// Below this degree a walk is cheaper than the search for twins.
const minTwinDegree = 8

// twins groups nodes that have the same neighbours, apart from each other: the
// leaves of a star, or the authors who share just one paper. A walk cannot tell
// them apart, so it can run on a graph with one node per group. In social
// networks that removes nine tenths of the work, and loses no precision.
type twins struct {
	adj     graph.Adjacency
	groupOf []int32
	groups  []twinGroup
}

type twinGroup struct {
	first, size int32
	linked      bool // the members form a clique; otherwise no two are neighbours
}

// findTwins groups the nodes of adj, and reports whether that saves any work.
func findTwins(adj graph.Adjacency) (twins, bool) {
	n, maxDegree := adj.Nodes(), 0
	for i := range n {
		maxDegree = max(maxDegree, len(adj.Of(i)))
	}
	if maxDegree < minTwinDegree {
		return twins{}, false
	}
	t := twins{adj: adj, groupOf: make([]int32, n), groups: make([]twinGroup, 0, n)}
	byHash := make(map[uint64]int32, 2*n)
	for i := range int32(n) {
		// Linked twins have one neighbourhood once each is counted in its own.
		var open uint64
		for _, v := range adj.Of(int(i)) {
			open += scramble(v)
		}
		closed := open + scramble(i)
		g, found := byHash[open]
		if !found {
			g, found = byHash[closed]
		}
		if found && areTwins(adj, t.groups[g].first, i) {
			t.groups[g].size++
			_, t.groups[g].linked = slices.BinarySearch(adj.Of(int(i)), t.groups[g].first)
		} else {
			g = int32(len(t.groups))
			t.groups = append(t.groups, twinGroup{first: i, size: 1})
			byHash[open], byHash[closed] = g, g
		}
		t.groupOf[i] = g
	}
	// Weights slow each step down, so a few twins do not pay.
	return t, len(t.groups) < n-n/16
}

func scramble(node int32) uint64 {
	x := uint64(node+1) * 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}

// areTwins reports whether u and v have the same neighbours besides each other.
func areTwins(adj graph.Adjacency, u, v int32) bool {
	a, b := adj.Of(int(u)), adj.Of(int(v))
	for {
		switch {
		case len(a) > 0 && len(b) > 0 && a[0] == b[0]:
			a, b = a[1:], b[1:]
		case len(a) > 0 && a[0] == v:
			a = a[1:]
		case len(b) > 0 && b[0] == u:
			b = b[1:]
		default:
			return len(a) == 0 && len(b) == 0
		}
	}
}

// merged returns the walk between groups. A weight counts the edges between two.
func (t twins) merged() *chain {
	most := 0
	for _, group := range t.groups {
		most += min(len(t.adj.Of(int(group.first))), len(t.groups))
	}
	offsets, index, weights := make([]int32, len(t.groups)+1), make([]int32, 0, most), make([]float64, 0, most)
	for g, group := range t.groups {
		size := float64(group.size)
		if group.linked {
			index, weights = append(index, int32(g)), append(weights, size*(size-1))
		}
		for _, v := range t.adj.Of(int(group.first)) {
			if other := t.groups[t.groupOf[v]]; other.first == v {
				index, weights = append(index, t.groupOf[v]), append(weights, size*float64(other.size))
			}
		}
		offsets[g+1] = int32(len(index))
	}
	return newChain(offsets, index, weights)
}

// expand turns the return probabilities of the groups into those of the nodes.
//
// A walk that is back in its group of c nodes is spread evenly over them, but
// for the c − 1 eigenvectors that sum to zero within the group. Their eigenvalue
// λ is −1/degree for linked twins and 0 for the others, so after s steps
//
//	P(node) = (P(group) + (c − 1) λˢ) / c
func (t twins) expand(ofGroups []float64, steps int) []float64 {
	out := make([]float64, len(t.groupOf)*steps)
	for i, g := range t.groupOf {
		size, eigenvalue := float64(t.groups[g].size), 0.0
		if t.groups[g].linked {
			eigenvalue = -1 / float64(len(t.adj.Of(i)))
		}
		// The first column stays 0: no walk is back after one step.
		for s, power := 1, eigenvalue; s < steps; s++ {
			power *= eigenvalue
			out[i*steps+s] = max(0, (ofGroups[int(g)*steps+s]+(size-1)*power)/size)
		}
	}
	return out
}
