package layers

import (
	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/ops"
)

// inputs are those of the expression being built. Each is nil until it is asked for.
type inputs struct {
	features, plainFeatures, neighbourhoodSums, edgeFeatures *Node
	clusterWalks, linkWeights, clusterAdjacency, pairWeights *Node
}

// Features returns the nodes' input features (N × F). Laplacian eigenvectors,
// if there are any, come last, and their signs flip at random in training.
func (b *Batch) Features() *Node {
	return b.once(&b.fed.features, func(s *Scope) *Node {
		if b.layout.LapPE == 0 {
			return b.plainFeatures()
		}
		vectors := b.stack(b.Nodes, b.layout.LapPE, func(s *data.Sample) []float64 { return s.Eigenvectors })
		if s.Training() {
			signs := s.Shift(s.Mask(b.Graphs, ops.Fixed(b.layout.LapPE), 0.5), -1)
			vectors = s.Mul(vectors, s.SpMM(b.GraphNodes.T(), signs))
		}
		return s.Concat(b.plainFeatures(), vectors)
	})
}

func (b *Batch) plainFeatures() *Node {
	return b.once(&b.fed.plainFeatures, func(*Scope) *Node {
		return b.sparseRows(b.Nodes, b.layout.Features, b.layout.Sparse, func(s *data.Sample) data.Rows { return s.Features })
	})
}

// PlusNeighbours returns each node's row of x plus those of its neighbours.
// For the input features that sum never changes, and is not computed again.
func (b *Batch) PlusNeighbours(s *Scope, x *Node) *Node {
	if x == nil || x != b.fed.plainFeatures {
		return s.Add(s.SpMM(b.Adjacency, x), x)
	}
	return b.once(&b.fed.neighbourhoodSums, func(*Scope) *Node {
		return b.sparseRows(b.Nodes, b.layout.Features, b.layout.Sparse, (*data.Sample).NeighbourhoodSums)
	})
}

// EdgeFeatures returns the features of the entries of Adjacency (E × F), or nil
// where the data has none.
func (b *Batch) EdgeFeatures() *Node {
	if b.layout.EdgeFeatures == 0 {
		return nil
	}
	return b.once(&b.fed.edgeFeatures, func(*Scope) *Node {
		return b.sparseRows(b.Edges, b.layout.EdgeFeatures, b.layout.EdgeFeatures > 64, func(s *data.Sample) data.Rows { return s.EdgeFeatures })
	})
}

// EdgeWidth returns the number of columns of EdgeFeatures, which may be 0.
func (b *Batch) EdgeWidth() int { return b.layout.EdgeFeatures }

// ClusterWalks returns the clusters' random-walk encoding (C × steps), or nil
// where the settings ask for none.
func (b *Batch) ClusterWalks() *Node {
	if b.layout.ClusterRWSE == 0 {
		return nil
	}
	return b.once(&b.fed.clusterWalks, func(*Scope) *Node {
		return b.stack(b.Clusters, b.layout.ClusterRWSE, func(s *data.Sample) []float64 { return clustering(s).Walks })
	})
}

// LinkWeights returns the cluster adjacency Aᴾ, one row for each entry of Links.
func (b *Batch) LinkWeights() *Node {
	return b.once(&b.fed.linkWeights, func(*Scope) *Node {
		return b.stack(b.Links.Entries(), 1, func(s *data.Sample) []float64 { return clustering(s).Weights })
	})
}

// ClusterAdjacency returns Aᴾ, which is symmetric, in the layout of
// ClusterClusters (C × M).
func (b *Batch) ClusterAdjacency() *Node {
	return b.once(&b.fed.clusterAdjacency, func(s *Scope) *Node {
		return s.Feed(b.Clusters, b.ClusterClusters.Width, func(ap ops.Matrix[float64]) {
			for i, sample := range b.samples {
				c := clustering(sample)
				densify(ap.Data[b.starts[i].cluster*ap.Cols:], ap.Cols, data.Rows{Offsets: c.LinkOffsets, Columns: c.Links, Values: c.Weights})
			}
		})
	})
}

// PairWeights returns Aᴾ, one row for each entry of ClusterPairs.
func (b *Batch) PairWeights() *Node {
	return b.once(&b.fed.pairWeights, func(s *Scope) *Node {
		return s.Feed(b.ClusterPairs.Entries, ops.Fixed(1), func(ap ops.Matrix[float64]) {
			for i, sample := range b.samples {
				c := clustering(sample)
				densify(ap.Data[b.starts[i].clusterPair:], c.Count(), data.Rows{Offsets: c.LinkOffsets, Columns: c.Links, Values: c.Weights})
			}
		})
	})
}

func (b *Batch) begin(s *Scope) { b.scope, b.fed, b.explaining = s.Sub("batch"), inputs{}, false }

// once builds an input the first time that an expression asks for it.
func (b *Batch) once(input **Node, build func(*Scope) *Node) *Node {
	if *input == nil {
		*input = build(b.scope)
	}
	return *input
}

// stack feeds the samples' dense matrices, one below the other.
func (b *Batch) stack(rows *ops.Dim, cols int, of func(*data.Sample) []float64) *Node {
	return b.scope.Feed(rows, ops.Fixed(cols), func(m ops.Matrix[float64]) {
		rest := m.Data
		for _, s := range b.samples {
			rest = rest[copy(rest, of(s)):]
		}
	})
}

// sparseRows feeds the samples' sparse matrices, one below the other, and
// keeps them sparse if asked.
func (b *Batch) sparseRows(rows *ops.Dim, cols int, sparse bool, of func(*data.Sample) data.Rows) *Node {
	if !sparse {
		return b.scope.Feed(rows, ops.Fixed(cols), func(m ops.Matrix[float64]) {
			rest := m.Data
			for _, s := range b.samples {
				rest = densify(rest, cols, of(s))
			}
		})
	}
	entries := ops.Live("features", func() int {
		count := 0
		for _, s := range b.samples {
			count += len(of(s).Columns)
		}
		return count
	})
	pattern := b.pattern(rows, ops.Fixed(cols), entries, func(c *ops.CSR, _ int, s *data.Sample) {
		r := of(s)
		c.AppendRows(r.Offsets, r.Columns, 0)
	})
	return b.scope.Sparse(pattern, b.stack(entries, 1, func(s *data.Sample) []float64 { return of(s).Values }))
}

// densify writes r into zeros, as rows of the given width, and returns what follows them.
func densify(dst []float64, width int, r data.Rows) []float64 {
	for i, end := range r.Offsets[1:] {
		values := r.Values[r.Offsets[i]:end]
		for e, column := range r.Columns[r.Offsets[i]:end] {
			dst[column] = values[e]
		}
		dst = dst[width:]
	}
	return dst
}
