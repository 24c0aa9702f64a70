package layers

import (
	"slices"

	"github.com/cgt-go/cgt/layers/ops"
)

// The last parts of the names under which an [N2CAttention] exposes its map, once
// [Batch.Explain] has asked for it. Each has the layout of Batch.NodeClusters.
const (
	// AttentionMap has in [t,i] the weight of node t in the output of cluster i.
	// A column sums to 1, but for the 1e-6 in the attention's denominator.
	AttentionMap = "n2c_map"
	// ClusterLevelMap and NodeLevelMap are the parts of the AttentionMap that come
	// from κ_C and from κ_N, for a kernel that adds the two.
	ClusterLevelMap, NodeLevelMap = "n2c_cluster_level", "n2c_node_level"
)

// Explain opens the layers that are built after it to inspection. They read the
// given matrices as Features, EdgeFeatures and ClusterWalks, or the batch's own
// where one is nil. And each N2CAttention exposes its map.
func (b *Batch) Explain(features, edgeFeatures, clusterWalks *Node) {
	b.fed.features, b.fed.edgeFeatures, b.fed.clusterWalks = features, edgeFeatures, clusterWalks
	b.explaining = true
}

// exposeMaps writes the direct form's weights over their sums, whichever form
// the layer has used.
func (a *attention) exposeMaps(kernel Kernel) {
	if !a.explaining {
		return
	}
	var terms []Term
	var weights *Node
	if separable, ok := kernel.(Separable); ok {
		terms = separable.Terms()
		weights = a.directWeights(terms)
	} else {
		weights = a.literalWeights(kernel)
	}
	inverse := a.Div(a.Constant(1), a.Add(a.Totals(a.NodeClusters, weights), a.epsilon())) // (C, 1)
	inverse = a.Scores(a.NodeClusters, a.Fill(a.Nodes, ops.Fixed(1), 1), inverse)          // (N, M)

	s := a.Numbered("map", len(a.Exposed())) // layers without parameters may share a scope
	s.Expose(AttentionMap, a.Mul(weights, inverse))

	cluster := slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return !t.Cluster || t.Node })
	node := slices.DeleteFunc(slices.Clone(terms), func(t Term) bool { return !t.Node || t.Cluster })
	if len(cluster) > 0 && len(node) > 0 && len(cluster)+len(node) == len(terms) {
		s.Expose(ClusterLevelMap, a.Mul(a.directWeights(cluster), inverse))
		s.Expose(NodeLevelMap, a.Mul(a.directWeights(node), inverse))
	}
}
