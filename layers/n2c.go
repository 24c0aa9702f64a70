package layers

import (
	"math"
	"slices"
)

// N2CAttention is the Node-to-Cluster Attention of Huang, Song, Zhou and Lin,
// "Cluster-wise Graph Transformer with Dual-granularity Kernelized Attention"
// (NeurIPS 2024, arXiv:2410.06746). Cluster i attends to every node t of every
// cluster j that it is linked to:
//
//	out[i] = Σⱼ Aᴾ[i,j] Σₜ C[t,j] κ v[t]  /  (Σⱼ Aᴾ[i,j] Σₜ C[t,j] κ + 1e-6)
//
// A Kernel combines κ from two granularities:
//
//	κ_C = ψ(Q[i]) · ψ(K[j])   or   exp(Q[i] · K[j] / √d)
//	κ_N = ψ(q[i]) · ψ(k[t])
//
// Normalised apart, each term of κ is an attention of its own, and out is their
// weighted mean: α out_C + (1 − α) out_N for the convex kernel.
//
// The layer has no parameters but the Kernel's. Its two forms give the same
// values: see n2c_direct.go and n2c_message.go.
//
// Shapes: out is (C, width of v), and [N2CInputs] gives the others.
type N2CAttention struct {
	scope    *Scope
	kernel   Kernel
	settings N2CSettings
}

// N2CSettings are the choices within N2CAttention. The zero value is the
// authors' choice.
type N2CSettings struct {
	FeatureMap    string `yaml:"feature_map" choices:"elu,relu,softmax" help:"ψ in the attention's kernels: ELU + 1, ReLU, or a softmax over the features"`
	ClusterKernel string `yaml:"cluster_kernel" choices:"map,exp" help:"κ_C is ψ(Q)·ψ(K), as in the authors' settings, or exp(Q·K/√d), as in the paper's text"`
	Normalise     string `yaml:"normalise" choices:"jointly,apart" help:"the terms of a kernel share one denominator, as in the paper, or each has its own, so that α is the cluster level's share of the attention"`
	Form          string `yaml:"form" choices:"auto,direct,message" help:"how the attention is computed; auto takes the cheaper form for each batch"`
}

// N2CInputs are the queries, keys and values, before ψ.
type N2CInputs struct {
	ClusterQuery, ClusterKey *Node // Q and K, (C, d)
	NodeQuery                *Node // q, (C, d)
	NodeKey, Value           *Node // k and v, (N, d)
}

// NewN2CAttention returns the attention with the given kernel combination.
func NewN2CAttention(s *Scope, kernel Kernel, settings N2CSettings) *N2CAttention {
	if !slices.Contains([]string{"", "elu", "relu", "softmax"}, settings.FeatureMap) ||
		!slices.Contains([]string{"", "jointly", "apart"}, settings.Normalise) ||
		!slices.Contains([]string{"", "map", "exp"}, settings.ClusterKernel) ||
		!slices.Contains([]string{"", "auto", "direct", "message"}, settings.Form) {
		s.Failf("the attention has no such settings as %+v", settings)
	}
	return &N2CAttention{s, kernel, settings}
}

// Forward returns each cluster's output.
func (l *N2CAttention) Forward(b *Batch, in N2CInputs) *Node {
	s := l.scope
	a := attention{Scope: s, Batch: b, Q: in.ClusterQuery, K: in.ClusterKey, q: l.psi(in.NodeQuery), k: l.psi(in.NodeKey), v: in.Value}
	a.exponential = l.settings.ClusterKernel == "exp"
	if a.exponential {
		a.Q = s.Scale(a.Q, 1/math.Sqrt(float64(s.Width(a.Q))))
	} else {
		a.Q, a.K = l.psi(a.Q), l.psi(a.K)
	}
	a.knockOut()

	separable, ok := l.kernel.(Separable)
	if !ok {
		if l.settings.Form == "message" {
			return s.Failf("the kernel has no message form: give it a Terms method, or set form to direct")
		}
		weights := a.literalWeights(l.kernel)
		a.exposeLiteralMap(weights)
		return a.divide(a.weightedSum(weights))
	}
	var out *Node
	fractions, messages := l.fractions(a, separable.Terms()), l.sendsMessages(b, s.Width(a.v))
	for _, f := range fractions {
		out = plus(s, out, times(s, f.output(messages), f.share))
	}
	a.exposeMaps(fractions)
	return out
}

func (l *N2CAttention) psi(x *Node) *Node {
	switch l.settings.FeatureMap {
	case "relu":
		return l.scope.ReLU(x)
	case "softmax":
		return l.scope.Softmax(x)
	}
	return l.scope.ELU1(x)
}

// fraction is the attention of some terms that have one denominator.
type fraction struct {
	attention
	terms []Term
	// share is its part of the output, 1 × 1, or nil for all.
	share *Node
}

func (l *N2CAttention) fractions(a attention, terms []Term) (all []fraction) {
	if l.settings.Normalise != "apart" || len(terms) == 1 {
		return []fraction{{a.stabilised(terms), terms, nil}}
	}
	var total *Node
	for _, term := range terms {
		alone := []Term{{Cluster: term.Cluster, Node: term.Node}}
		weight := times(a.Scope, a.Constant(1), term.Weight)
		all, total = append(all, fraction{a.stabilised(alone), alone, weight}), plus(a.Scope, total, weight)
	}
	for i := range all {
		all[i].share = a.Div(all[i].share, total)
	}
	return all
}

func (f *fraction) output(messages bool) *Node {
	if messages {
		return f.divide(f.byMessages(f.terms))
	}
	return f.divide(f.weightedSum(f.directWeights(f.terms)))
}

// sendsMessages chooses the form. The direct one works on N × M scores, and
// the message form on a d × d matrix for each membership and each link.
func (l *N2CAttention) sendsMessages(b *Batch, d int) bool {
	if l.settings.Form == "direct" || l.settings.Form == "message" {
		return l.settings.Form == "message"
	}
	return l.scope.Prefers(func() bool {
		direct := float64(b.Nodes.Size()*b.NodeClusters.Width.Size()) * float64(d+scoreOverhead)
		message := (membershipCost*float64(b.Memberships.Size()) + linkCost*float64(b.Links.Entries().Size())) * float64(d*d)
		return message < direct
	})
}

// The costs that sendsMessages weighs, relative to one multiply-add of a matrix
// product. They are fitted to the crossing points in docs/speed.md.
const (
	scoreOverhead  = 32
	membershipCost = 1.5
	linkCost       = 6
)

// attention holds what the two forms work on. Q, K, q and k have passed through
// ψ, except that for the exponential kernel Q is scaled and K is as it came.
type attention struct {
	*Scope
	*Batch
	Q, K, q, k, v *Node
	exponential   bool
	// shift (C, 1) and unit = exp(−shift) are nil unless stabilised sets them.
	shift, unit *Node
}

// stabilised keeps the exponential finite. Row i's top and bottom are both
// divided by exp(shift[i]), where shift[i] is the row's largest exponent, or 0.
// Terms without κ_C and the 1e-6 are divided too, so the result is unchanged.
func (a attention) stabilised(terms []Term) attention {
	if a.exponential && slices.ContainsFunc(terms, func(t Term) bool { return t.Cluster }) {
		a.shift = a.Detach(a.ReLU(a.Max(a.Links.Row().T(), a.SDDMM(a.Links, a.Q, a.K))))
		a.unit = a.Exp(a.Scale(a.shift, -1))
	}
	return a
}

func (a *attention) divide(top, bottom *Node) *Node { return a.Div(top, a.Add(bottom, a.epsilon())) }

func (a *attention) epsilon() *Node {
	if a.unit == nil {
		return a.Constant(1e-6)
	}
	// The unit may round to zero, and a row without any weight must not be 0/0.
	return a.Shift(a.Scale(a.unit, 1e-6), 1e-24)
}
