package layers

// Knockout says which kernels of Node-to-Cluster Attention are made constant.
// What a trained model loses by that is what it owes to them.
type Knockout struct{ Cluster, Node bool }

// KnockOut applies to every [N2CAttention] that is built after it.
func (s *Scope) KnockOut(k Knockout) { s.knockout = k }

// Attends reports whether there is an [N2CAttention] among the layers built so far.
func (s *Scope) Attends() bool { return s.attends }

// knockOut gives all keys of a level their mean over the graph. The level then
// prefers no node, but keeps its size beside the other one.
func (a *attention) knockOut() {
	a.attends = true
	if a.knockout.Cluster {
		a.K = a.SpMM(a.GraphClusters.T(), a.SpMean(a.GraphClusters, a.K))
	}
	if a.knockout.Node {
		a.k = a.SpMM(a.GraphNodes.T(), a.SpMean(a.GraphNodes, a.k))
	}
}
