package data

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/encoding"
	"github.com/cgt-go/cgt/internal/graphs"
	"github.com/cgt-go/cgt/internal/partition"
)

// Clustering is a partition of a graph with the clusters that grow from it.
type Clustering struct {
	// Parts gives each node's part.
	Parts []int32
	partition.Clusters
	// Weights is the cluster adjacency Aᴾ, one value for each of the Links.
	Weights []float64
	// Walks is the random-walk encoding, clusters × Settings.ClusterRWSE.
	Walks []float64

	pooling sync.Once
	pooled  *Pooled
}

// Cluster partitions the graph anew, as if a random share edgeDrop of its edges
// were not there. The clusters still grow along all edges.
func (s *Structure) Cluster(settings Settings, seed uint64, edgeDrop float64) (*Clustering, error) {
	nodes := s.Adjacency.Nodes()
	if settings.Partition == "random" {
		return s.Grow(partition.Random(nodes, settings.parts(nodes), seed), settings)
	}
	return s.Grow(partition.Multilevel(dropEdges(s.Adjacency, edgeDrop, seed), settings.parts(nodes), seed), settings)
}

// Grow makes the clusters of a given partition.
func (s *Structure) Grow(parts []int32, settings Settings) (*Clustering, error) {
	clusters, err := partition.Grow(s.Adjacency, parts)
	if err != nil {
		return nil, fmt.Errorf("%w: raise nodes_per_cluster, or set it to 0 and lower clusters", err)
	}
	c := &Clustering{Parts: parts, Clusters: clusters}
	if settings.ClusterAdjacency == "normalized" {
		c.Weights = clusters.Normalized()
	} else {
		c.Weights = clusters.Binary()
	}
	if settings.ClusterRWSE > 0 {
		overlap := make([]float64, len(clusters.Shared))
		for i, shared := range clusters.Shared {
			overlap[i] = float64(shared)
		}
		c.Walks = encoding.WeightedRandomWalk(clusters.LinkOffsets, clusters.Links, overlap, settings.ClusterRWSE)
	}
	return c, nil
}

// Clusters lists the nodes of each cluster in the user's numbering, ascending.
// It is nil where the settings ask for no clusters.
func (s *Structure) Clusters() [][]int32 {
	if s.Clustering == nil {
		return nil
	}
	clusters := make([][]int32, s.Clustering.Count())
	for j := range clusters {
		clusters[j] = graphs.Pick(s.Order, s.Clustering.Of(j))
		slices.Sort(clusters[j])
	}
	return clusters
}

func dropEdges(adjacency graph.Adjacency, share float64, seed uint64) graph.Adjacency {
	if share == 0 {
		return adjacency
	}
	random := rand.New(rand.NewPCG(seed, 1))
	kept := make([]graph.Edge, 0, adjacency.Edges())
	for u, v := range graphs.Edges(adjacency) {
		if random.Float64() >= share {
			kept = append(kept, graph.Edge{u, v})
		}
	}
	return graph.NewAdjacency(adjacency.Nodes(), kept)
}
