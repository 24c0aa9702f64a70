package layers

import (
	"sort"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/ops"
)

// Batch is the graphs of one step, joined into one graph without padding. While
// an expression is built it stands for any batch. Only the parts that the
// expression uses are ever assembled.
type Batch struct {
	// The row spaces. Edges counts both directions.
	Graphs, Nodes, Edges *ops.Dim
	// Memberships counts the pairs of a cluster and a node in it.
	Clusters, Memberships *ops.Dim

	// Adjacency (N × N) has an entry (i, j) for each edge j → i.
	Adjacency *ops.Pattern
	// AdjacencyWithLoops also has (i, i), as the last entry of each row.
	AdjacencyWithLoops *ops.Pattern
	// GraphNodes (G × N) and GraphClusters (G × C) say what is in which graph.
	GraphNodes, GraphClusters *ops.Pattern
	// Members (C × N) says which nodes are in which cluster: Cᵀ in the paper.
	Members *ops.Pattern
	// Links (C × C) joins the clusters that share a node, and each to itself.
	Links *ops.Pattern

	// NodeClusters pairs each graph's nodes with its clusters, as an N × M
	// matrix, and ClusterClusters its clusters with themselves, as C × M.
	NodeClusters, ClusterClusters *ops.Blocks
	// NodePairs has every pair of nodes that share a graph, and ClusterPairs
	// every such pair of clusters.
	NodePairs, ClusterPairs *ops.Pairs

	layout      data.Layout
	samples     []*data.Sample
	first       int
	starts      []start // one for each sample, and the totals
	maxClusters int
	coarsened   []*Coarsened // the levels that expressions have asked for

	scope      *Scope
	fed        inputs
	explaining bool // whether attention exposes its maps: see Explain
}

// start is where a graph's rows begin in each row space.
type start struct{ node, edge, cluster, membership, link, nodePair, clusterPair int }

func newBatch(layout data.Layout) *Batch {
	b := &Batch{layout: layout}
	b.describe(ops.Live("graphs", func() int { return len(b.Samples()) }), "")
	return b
}

// describe sets the exported fields. The prefix starts the names of the nodes and edges.
func (b *Batch) describe(graphs *ops.Dim, prefix string) {
	b.Graphs, b.starts = graphs, []start{{}}
	b.Nodes = ops.Live(prefix+"nodes", func() int { return b.total().node })
	b.Edges = ops.Live(prefix+"edges", func() int { return b.total().edge })
	b.Clusters = ops.Live("clusters", func() int { return b.total().cluster })
	b.Memberships = ops.Live("memberships", func() int { return b.total().membership })
	links := ops.Live("links", func() int { return b.total().link })
	slots := ops.Live("most clusters", func() int { return b.running().maxClusters })

	b.Adjacency = b.pattern(b.Nodes, b.Nodes, b.Edges, func(c *ops.CSR, i int, s *data.Sample) {
		c.AppendRows(s.Adjacency.Offsets, s.Adjacency.Neighbours, b.starts[i].node)
	})
	withLoops := ops.Live(prefix+"edges and loops", func() int { return b.total().edge + b.total().node })
	b.AdjacencyWithLoops = b.pattern(b.Nodes, b.Nodes, withLoops, func(c *ops.CSR, i int, s *data.Sample) {
		for node := range s.Adjacency.Nodes() {
			for _, neighbour := range s.Adjacency.Of(node) {
				c.Index = append(c.Index, int32(b.starts[i].node)+neighbour)
			}
			c.AppendRow(int32(b.starts[i].node + node))
		}
	})
	b.Members = b.pattern(b.Clusters, b.Nodes, b.Memberships, func(c *ops.CSR, i int, s *data.Sample) {
		c.AppendRows(clustering(s).Offsets, s.Clustering.Members, b.starts[i].node)
	})
	b.Links = b.pattern(b.Clusters, b.Clusters, links, func(c *ops.CSR, i int, s *data.Sample) {
		c.AppendRows(clustering(s).LinkOffsets, s.Clustering.Links, b.starts[i].cluster)
	})
	b.GraphNodes = b.pattern(b.Graphs, b.Nodes, b.Nodes, func(c *ops.CSR, i int, _ *data.Sample) {
		appendRun(c, b.starts[i].node, b.starts[i+1].node)
	})
	b.GraphClusters = b.pattern(b.Graphs, b.Clusters, b.Clusters, func(c *ops.CSR, i int, _ *data.Sample) {
		appendRun(c, b.starts[i].cluster, b.starts[i+1].cluster)
	})
	b.NodeClusters = &ops.Blocks{A: b.Nodes, B: b.Clusters, Width: slots, Count: b.Graphs,
		Start: func(i int) (int, int) { return b.starts[i].node, b.starts[i].cluster }}
	b.ClusterClusters = &ops.Blocks{A: b.Clusters, B: b.Clusters, Width: slots, Count: b.Graphs,
		Start: func(i int) (int, int) { return b.starts[i].cluster, b.starts[i].cluster }}
	b.NodePairs = &ops.Pairs{Rows: b.Nodes, Count: b.Graphs,
		Entries: ops.Live("pairs of nodes", func() int { return b.total().nodePair }),
		Start:   func(i int) (int, int) { return b.starts[i].node, b.starts[i].nodePair }}
	b.ClusterPairs = &ops.Pairs{Rows: b.Clusters, Count: b.Graphs,
		Entries: ops.Live("pairs of clusters", func() int { return b.total().clusterPair }),
		Start:   func(i int) (int, int) { return b.starts[i].cluster, b.starts[i].clusterPair }}
}

// Samples returns the graphs that are being computed. It is for use inside the
// function of a Feed, a Pattern or a live Dim. Where those have live rows, the
// graphs may be a part of the batch, and several threads may be at work.
func (b *Batch) Samples() []*data.Sample { return b.running().samples }

// First returns the position in the whole batch of the first of the Samples.
func (b *Batch) First() int { return b.running().first }

// running returns b, unless the expression is being built: there is no batch then.
func (b *Batch) running() *Batch {
	if b.scope.Building() {
		panic("there is no batch while a layer is built: Size, Samples and First belong in the function of a Feed, a Pattern or a live Dim, but one is called outside")
	}
	return b
}

func (b *Batch) load(samples []*data.Sample, first int) {
	b.samples, b.first = samples, first
	b.starts, b.maxClusters = b.starts[:1], 0
	var next start
	for _, s := range samples {
		next.node += s.Adjacency.Nodes()
		next.nodePair += s.Adjacency.Nodes() * s.Adjacency.Nodes()
		next.edge += len(s.Adjacency.Neighbours)
		if c := s.Clustering; c != nil {
			next.cluster += c.Count()
			next.clusterPair += c.Count() * c.Count()
			next.membership += len(c.Members)
			next.link += len(c.Links)
			b.maxClusters = max(b.maxClusters, c.Count())
		}
		b.starts = append(b.starts, next)
	}
	for level, c := range b.coarsened {
		c.pool(b, level)
	}
}

func (b *Batch) total() *start { return &b.running().starts[len(b.starts)-1] }

// pattern returns the Pattern to which each sample appends its rows.
func (b *Batch) pattern(rows, cols, entries *ops.Dim, add func(c *ops.CSR, i int, s *data.Sample)) *ops.Pattern {
	return ops.NewPattern(rows, cols, entries, func(c *ops.CSR) {
		for i, s := range b.samples {
			add(c, i, s)
		}
	})
}

// appendRun adds a row with entries in the columns from lo up to hi.
func appendRun(c *ops.CSR, lo, hi int) {
	for column := lo; column < hi; column++ {
		c.Index = append(c.Index, int32(column))
	}
	c.AppendRow()
}

// clustering is called inside a primitive, which reports a panic as its error.
func clustering(s *data.Sample) *data.Clustering {
	if s.Clustering == nil {
		panic("the layer needs clusters: set Clusters in the model's Definition, and the setting clusters above 0")
	}
	return s.Clustering
}

// firstMembership returns the first entry of Members in the row of a cluster.
func (b *Batch) firstMembership(cluster int) int {
	i := sort.Search(len(b.samples), func(i int) bool { return b.starts[i+1].cluster > cluster })
	if i == len(b.samples) {
		return b.total().membership
	}
	return b.starts[i].membership + int(b.samples[i].Clustering.Offsets[cluster-b.starts[i].cluster])
}
