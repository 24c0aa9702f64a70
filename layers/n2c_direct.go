package layers

import "github.com/cgt-go/cgt/layers/ops"

// The direct form of N2CAttention writes down the weight of every node for every
// cluster of its graph. That is far cheaper than sending messages while a graph
// has few clusters. In all matrices here, a column is an attending cluster i.

// maxExponent caps the exponent of κ_C for a kernel that is not Separable,
// since nothing says that such a kernel may be rescaled.
const maxExponent = 30

// directWeights returns w[t,i] = Σⱼ Aᴾ[i,j] C[t,j] κ, (N, M). κ_N does not
// depend on j, so the sum over j is taken first.
func (a *attention) directWeights(terms []Term) *Node {
	ap := a.ClusterAdjacency()                       // Aᴾ[j,i], (C, M)
	cluster := a.Scores(a.ClusterClusters, a.K, a.Q) // κ_C[j,i], (C, M)
	node := a.Scores(a.NodeClusters, a.k, a.q)       // κ_N[t,i], (N, M)
	var unit *Node
	if a.shift != nil {
		// Only an unlinked pair, which Aᴾ then removes, can exceed the shift.
		cluster = a.Exp(a.atMost(a.Minus(cluster, a.perColumn(a.shift)), maxExponent))
		unit = a.perColumn(a.unit)
	}
	var weights *Node
	for _, term := range terms {
		gate := times(a.Scope, ap, unit)
		if term.Cluster {
			gate = a.Mul(ap, cluster)
		}
		w := a.SpMM(a.Members.T(), times(a.Scope, gate, term.Weight))
		if term.Node {
			w = a.Mul(w, node)
		}
		weights = plus(a.Scope, weights, w)
	}
	return weights
}

// literalWeights is directWeights for any kernel. It evaluates κ once for each
// membership (j, t) and cluster i, as the definition does.
func (a *attention) literalWeights(kernel Kernel) *Node {
	clusterOf, nodeOf := a.Members.Row(), a.Members.Column()
	cluster := a.Scores(a.ClusterClusters, a.K, a.Q)
	if a.exponential {
		cluster = a.Exp(a.atMost(cluster, maxExponent))
	}
	// A kernel with a root or a logarithm has no slope at 0, which unused columns hold.
	cluster, node := a.Shift(cluster, 1e-18), a.Shift(a.Scores(a.NodeClusters, a.k, a.q), 1e-18)
	kappa := kernel.Combine(a.SpMM(clusterOf, cluster), a.SpMM(nodeOf, node))
	return a.SpMM(nodeOf.T(), a.Mul(kappa, a.SpMM(clusterOf, a.ClusterAdjacency())))
}

// weightedSum returns Σₜ w[t,i] v[t] and Σₜ w[t,i] for each cluster i.
func (a *attention) weightedSum(w *Node) (top, bottom *Node) {
	return a.Collect(a.NodeClusters, w, a.v), a.Totals(a.NodeClusters, w)
}

// perColumn turns x[i], (C, 1), into the matrix [j,i] = x[i], (C, M).
func (a *attention) perColumn(x *Node) *Node {
	return a.Scores(a.ClusterClusters, a.Fill(a.Clusters, ops.Fixed(1), 1), x)
}

// atMost returns min(x, limit).
func (a *attention) atMost(x *Node, limit float64) *Node {
	below := a.ReLU(a.Shift(a.Scale(x, -1), limit))
	return a.Shift(a.Scale(below, -1), limit)
}
