package layers

import (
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

// Explain opens the layers that are built after it to inspection. Each node's
// Features are multiplied by its entry of scale, (N, 1), so that the gradient of
// a scale of ones is gradient × input. And each N2CAttention exposes its map.
func (b *Batch) Explain(scale *Node) {
	b.fed.features = b.scope.Mul(b.Features(), scale)
	b.explaining = true
}

// exposeMaps writes the direct form's weights over their sums, whichever form
// the layer has used.
func (a *attention) exposeMaps(fractions []fraction) {
	if !a.explaining {
		return
	}
	var whole, cluster, node *Node
	additive := true
	for _, f := range fractions {
		inverse := times(a.Scope, f.inverseTotals(f.directWeights(f.terms)), f.share)
		for _, term := range f.terms {
			part := a.Mul(f.directWeights([]Term{term}), inverse)
			whole, additive = plus(a.Scope, whole, part), additive && term.Cluster != term.Node
			if term.Cluster {
				cluster = plus(a.Scope, cluster, part)
			} else {
				node = plus(a.Scope, node, part)
			}
		}
	}
	s := a.mapScope()
	s.Expose(AttentionMap, whole)
	if additive && cluster != nil && node != nil {
		s.Expose(ClusterLevelMap, cluster)
		s.Expose(NodeLevelMap, node)
	}
}

func (a *attention) exposeLiteralMap(weights *Node) {
	if a.explaining {
		a.mapScope().Expose(AttentionMap, a.Mul(weights, a.inverseTotals(weights)))
	}
}

// mapScope is numbered, as layers without parameters may share a scope.
func (a *attention) mapScope() *Scope { return a.Numbered("map", len(a.Exposed())) }

// inverseTotals returns 1 over the denominator of each weight's cluster, (N, M).
func (a *attention) inverseTotals(weights *Node) *Node {
	inverse := a.divide(a.Constant(1), a.Totals(a.NodeClusters, weights)) // (C, 1)
	return a.Scores(a.NodeClusters, a.Fill(a.Nodes, ops.Fixed(1), 1), inverse)
}
