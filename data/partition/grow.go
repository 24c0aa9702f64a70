package partition

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

const (
	// maxLinks bounds the entries of O. It lets 4,096 clusters all be linked.
	maxLinks = 1 << 24
	// maxOverlap bounds the sum of O's entries, which is the work of computing it.
	maxOverlap = 1 << 32
)

// ErrTooDense marks a partition whose clusters overlap too much to be linked:
// O would have more than 2²⁴ entries, or entries that sum to more than 2³².
// The usual cause is a hub, which belongs to every cluster next to it.
var ErrTooDense = errors.New("the clusters overlap too much; fewer clusters help")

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
	if err := g.checkDensity(c); err != nil {
		return Clusters{}, err
	}
	g.link(&c)
	return c, nil
}

// grower is the working memory of Grow.
type grower struct {
	home               []int32 // by node: the cluster grown from its part
	offsets, joined    []int32 // the rows of C: the clusters that each node is in
	tally              []int32 // by cluster; zero between uses
	row, links, shared []int32
}

func (g *grower) clustersOf(v int32) []int32 { return g.joined[g.offsets[v]:g.offsets[v+1]] }

// numberClusters fills home, and returns the number of clusters.
func (g *grower) numberClusters(part []int32) int {
	used := g.row[:0]
	g.home = zeroed(g.home, len(part))
	for _, p := range part {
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
	next := g.tally
	for j := range next {
		next[j] = c.Offsets[j]
		c.Offsets[j+1] += c.Offsets[j]
	}
	for v := range int32(len(g.home)) {
		for _, j := range g.clustersOf(v) {
			c.Members[next[j]] = v
			next[j]++
		}
	}
	clear(g.tally)
	return c
}

// checkDensity applies the limits. A node in m clusters adds m² to the sum of
// O, and makes m² links by itself. Only if these bounds leave the matter open
// are links counted, and then only up to the limit.
func (g *grower) checkDensity(c Clusters) error {
	var overlap, widest int64
	for v := range int32(len(g.home)) {
		m := int64(len(g.clustersOf(v)))
		overlap, widest = overlap+m*m, max(widest, m)
	}
	clusters, links := int64(c.Count()), widest*widest
	if links <= maxLinks && overlap > maxOverlap {
		return fmt.Errorf("%d clusters share nodes %d times, and the limit is %d: %w", clusters, overlap, int64(maxOverlap), ErrTooDense)
	}
	if links <= maxLinks && min(clusters*clusters, overlap) > maxLinks {
		links = 0
		for j := 0; j < c.Count() && links <= maxLinks; j++ {
			for _, i := range g.tallyRow(c.Of(j)) {
				links, g.tally[i] = links+1, 0
			}
		}
	}
	if links > maxLinks {
		return fmt.Errorf("%d clusters have more than %d links, with one node in %d of them: %w", clusters, maxLinks, widest, ErrTooDense)
	}
	return nil
}

// tallyRow counts how many of the nodes each cluster holds, and returns the
// clusters that hold any. The caller clears their tallies.
func (g *grower) tallyRow(nodes []int32) []int32 {
	row, tally := g.row[:0], g.tally
	for _, v := range nodes {
		for _, i := range g.clustersOf(v) {
			if tally[i] == 0 {
				row = append(row, i)
			}
			tally[i]++
		}
	}
	g.row = row
	return row
}

// link computes O = CᵀC, a row at a time.
func (g *grower) link(c *Clusters) {
	c.LinkOffsets = make([]int32, c.Count()+1)
	links, shared := g.links[:0], g.shared[:0]
	for j := range c.Count() {
		row := g.tallyRow(c.Of(j))
		slices.Sort(row)
		for _, i := range row {
			links, shared = append(links, i), append(shared, g.tally[i])
			g.tally[i] = 0
		}
		c.LinkOffsets[j+1] = int32(len(links))
	}
	g.links, g.shared = links, shared
	c.Links, c.Shared = slices.Clone(links), slices.Clone(shared)
}
