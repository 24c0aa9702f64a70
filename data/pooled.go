package data

import (
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/partition"
)

// Pooled is a graph in which each part of a finer graph has become one node.
// Two nodes are neighbours where an edge joins their parts.
type Pooled struct {
	// Sample has an Adjacency, and neither features nor clusters.
	Sample *Sample
	// Parts gives each node of the finer graph its node here.
	Parts []int32

	next func() *Pooled
}

// Pooled returns the graph after several rounds of pooling. Level 0 pools the
// parts of its Clustering, which it must have, and each further level partitions
// the last into half as many parts. Each level is computed once.
func (s *Sample) Pooled(level int) *Pooled {
	c := s.Clustering
	c.pooling.Do(func() { c.pooled = pool(s.Adjacency, c.Parts, c.Count()) })
	pooled := c.pooled
	for range level {
		pooled = pooled.next()
	}
	return pooled
}

func pool(fine graph.Adjacency, parts []int32, count int) *Pooled {
	var cut []graph.Edge
	for u, part := range parts {
		for _, v := range fine.Of(u) {
			if part < parts[v] {
				cut = append(cut, graph.Edge{part, parts[v]})
			}
		}
	}
	coarse, half := graph.NewAdjacency(count, cut), (count+1)/2
	// The copy lets go of the room that the repeated edges took.
	coarse.Neighbours = slices.Clone(coarse.Neighbours)
	return &Pooled{
		Sample: &Sample{Structure: &Structure{Adjacency: coarse}}, Parts: parts,
		next: sync.OnceValue(func() *Pooled { return pool(coarse, partition.Multilevel(coarse, half, 0), half) }),
	}
}
