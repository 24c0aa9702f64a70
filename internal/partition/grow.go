package partition

import (
	"fmt"
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

var growers = sync.Pool{New: func() any { return new(grower) }}

// Grow makes a cluster of each part and its one-hop neighbours. Unused part
// numbers are skipped, and the others keep their order. It fails with
// [ErrTooDense] before it builds any link.
func Grow(adj graph.Adjacency, part []int32) (Clusters, error) {
	if len(part) != adj.Nodes() {
		return Clusters{}, fmt.Errorf("the partition has %d entries for %d nodes", len(part), adj.Nodes())
	}
	if v := slices.IndexFunc(part, func(p int32) bool { return p < 0 }); v >= 0 {
		return Clusters{}, fmt.Errorf("node %d is in part %d: parts are numbered from 0", v, part[v])
	}
	g := growers.Get().(*grower)
	defer growers.Put(g)
	g.findMemberships(adj, g.numberClusters(part))
	c := g.listMembers()
	if err := g.countLinks(&c); err != nil {
		return Clusters{}, err
	}
	g.fillLinks(&c)
	return c, nil
}

// grower is the working memory of Grow.
type grower struct {
	home            []int32 // by node: the cluster grown from its part
	offsets, joined []int32 // the rows of C: the clusters that each node is in
	tally           []int32 // by cluster; zero between uses
	next            []int32 // by cluster: where its next entry goes
	row             []int32 // scratch
}

func (g *grower) clustersOf(v int32) []int32 { return g.joined[g.offsets[v]:g.offsets[v+1]] }

// numberClusters fills home, and returns the number of clusters.
func (g *grower) numberClusters(part []int32) int {
	used := g.row[:0]
	g.home = zeroed(g.home, len(part))
	for _, p := range part {
		// home marks the usual, small numbers as seen, which keeps the sort short.
		if int(p) >= len(part) {
			used = append(used, p)
		} else if g.home[p] == 0 {
			used, g.home[p] = append(used, p), 1
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	g.row = used
	copy(g.home, part)
	if len(used) > 0 && int(used[len(used)-1]) >= len(used) {
		for v, p := range part {
			rank, _ := slices.BinarySearch(used, p)
			g.home[v] = int32(rank)
		}
	}
	return len(used)
}

// findMemberships puts each node in its own cluster and in its neighbours'.
func (g *grower) findMemberships(adj graph.Adjacency, clusters int) {
	g.offsets, g.tally = zeroed(g.offsets, len(g.home)+1), zeroed(g.tally, clusters)
	joined, lastSeenBy := slices.Grow(g.joined[:0], 2*len(g.home)), g.tally
	for v, own := range g.home {
		mark := int32(v + 1)
		joined, lastSeenBy[own] = append(joined, own), mark
		for _, u := range adj.Of(v) {
			if j := g.home[u]; lastSeenBy[j] != mark {
				joined, lastSeenBy[j] = append(joined, j), mark
			}
		}
		g.offsets[v+1] = int32(len(joined))
	}
	g.joined = joined
	clear(g.tally)
}

// listMembers transposes the memberships.
func (g *grower) listMembers() Clusters {
	c := Clusters{Offsets: make([]int32, len(g.tally)+1), Members: make([]int32, len(g.joined))}
	for _, j := range g.joined {
		c.Offsets[j+1]++
	}
	for j := range c.Count() {
		c.Offsets[j+1] += c.Offsets[j]
	}
	g.next = append(g.next[:0], c.Offsets...)
	for v := range int32(len(g.home)) {
		for _, j := range g.clustersOf(v) {
			c.Members[g.next[j]] = v
			g.next[j]++
		}
	}
	return c
}
