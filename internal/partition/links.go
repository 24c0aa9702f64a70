package partition

import (
	"errors"
	"fmt"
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

// countLinks sets c.LinkOffsets, and applies the limits. A node in m clusters
// adds m² to the sum of O and makes m² links by itself, so hubs are caught
// without counting.
func (g *grower) countLinks(c *Clusters) error {
	var overlap, widest int64
	for v := range int32(len(g.home)) {
		m := int64(len(g.clustersOf(v)))
		overlap, widest = overlap+m*m, max(widest, m)
	}
	if widest*widest > maxLinks {
		return fmt.Errorf("one node is in %d of %d clusters, which makes more than %d links: %w", widest, c.Count(), maxLinks, ErrTooDense)
	}
	if overlap > maxOverlap {
		return fmt.Errorf("pairs of the %d clusters share %d nodes in all, more than %d: %w", c.Count(), overlap, int64(maxOverlap), ErrTooDense)
	}
	c.LinkOffsets = make([]int32, c.Count()+1)
	links := int32(0)
	for j := range c.Count() {
		for _, i := range g.tallyRow(c.Of(j)) {
			links, g.tally[i] = links+1, 0
		}
		if links > maxLinks {
			return fmt.Errorf("%d clusters have more than %d links: %w", c.Count(), maxLinks, ErrTooDense)
		}
		c.LinkOffsets[j+1] = links
	}
	return nil
}

// fillLinks computes O = CᵀC. O is symmetric, so writing row j as column j
// fills every row in ascending order.
func (g *grower) fillLinks(c *Clusters) {
	links := c.LinkOffsets[c.Count()]
	c.Links, c.Shared = make([]int32, links), make([]int32, links)
	g.next = append(g.next[:0], c.LinkOffsets...)
	for j := range c.Count() {
		for _, i := range g.tallyRow(c.Of(j)) {
			c.Links[g.next[i]], c.Shared[g.next[i]] = int32(j), g.tally[i]
			g.next[i]++
			g.tally[i] = 0
		}
	}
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
