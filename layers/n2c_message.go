package layers

import "github.com/cgt-go/cgt/layers/ops"

// The message form of N2CAttention is the paper's. Each cluster j sums up its
// nodes once,
//
//	S[j] = Σₜ ψ(k[t]) v[t]ᵀ   and   z[j] = Σₜ ψ(k[t])
//
// The sums travel along the links, and cluster i reads what it receives with
// ψ(q[i]). The time is linear in the memberships and the links.

// byMessages returns the top and the bottom of the attention's fraction.
func (a *attention) byMessages(terms []Term) (top, bottom *Node) {
	ap := a.LinkWeights()                 // Aᴾ[i,j], (links, 1)
	cluster := a.SDDMM(a.Links, a.Q, a.K) // κ_C[i,j], (links, 1)
	var unit *Node
	if a.shift != nil {
		cluster = a.Exp(a.Minus(cluster, a.SpMM(a.Links.Row(), a.shift)))
		unit = a.SpMM(a.Links.Row(), a.unit)
	}
	for _, term := range terms {
		gate := times(a.Scope, ap, unit)
		if term.Cluster {
			gate = a.Mul(ap, cluster)
		}
		gate = times(a.Scope, gate, term.Weight)
		send := func(summary *Node) *Node { return a.WeightedSpMM(a.Links, gate, summary) }

		if term.Node {
			top = plus(a.Scope, top, a.read(send(a.summaries())))
			bottom = plus(a.Scope, bottom, a.Dot(a.q, send(a.SpMM(a.Members, a.k))))
		} else {
			// Without κ_N, a cluster's summed values and its size say it all.
			top = plus(a.Scope, top, send(a.SpMM(a.Members, a.v)))
			bottom = plus(a.Scope, bottom, send(a.Counts(a.Members)))
		}
	}
	return top, bottom
}

// summaries returns each cluster's S as one row, (C, d²).
func (a *attention) summaries() *Node {
	d, nodeOf := a.Width(a.k), a.Members.Column()
	members := &ops.Blocks{A: a.Memberships, B: a.Clusters.Times(d), Width: ops.Fixed(d), Count: a.Clusters,
		Start: func(j int) (int, int) { return a.firstMembership(j), j * d }}
	sums := a.Collect(members, a.SpMM(nodeOf, a.k), a.SpMM(nodeOf, a.v))
	return a.Reshape(sums, a.Clusters, ops.Fixed(d*a.Width(a.v)))
}

// read returns ψ(q[i])ᵀ S for the S that each cluster i has received.
func (a *attention) read(received *Node) *Node {
	d := a.Width(a.k)
	own := &ops.Blocks{A: a.Clusters, B: a.Clusters.Times(d), Width: ops.Fixed(d), Count: a.Clusters,
		Start: func(i int) (int, int) { return i, i * d }}
	return a.Spread(own, a.q, a.Reshape(received, own.B, ops.Fixed(a.Width(a.v))))
}
