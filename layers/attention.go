package layers

import (
	"math"

	"github.com/cgt-go/cgt/layers/ops"
)

// maxScores bounds the scores of one softmax attention: 512 MiB in float32.
const maxScores = 1 << 27

// SelfAttention is the multi-head attention of Vaswani et al., "Attention Is All
// You Need" (NeurIPS 2017, arXiv:1706.03762), within each graph:
//
//	q, k, v = Linear(x), Linear(x), Linear(x)
//	y       = Linear(head₁ ‖ head₂ ‖ …)
//
// Each head has its own d columns of q, k and v, and its method says how they meet.
//
// Shapes: x and y are (rows, width).
type SelfAttention struct {
	scope                  *Scope
	heads                  int
	query, key, value, out *Linear
}

// NewSelfAttention returns a SelfAttention of width features, which the heads must divide.
func NewSelfAttention(s *Scope, width, heads int) *SelfAttention {
	linear := func(name string) *Linear { return NewLinear(s.Sub(name), width, width) }
	return &SelfAttention{s, heads, linear("query"), linear("key"), linear("value"), linear("out")}
}

// Softmax has head = (softmax(q kᵀ / √d) ∘ weights) v, over Batch.NodePairs or
// Batch.ClusterPairs. Weights has a row for each pair, or is nil for ones. Time
// and memory grow with the pairs, and a batch with too many is an error.
func (l *SelfAttention) Softmax(pairs *ops.Pairs, x, weights *Node) *Node {
	var entries int
	tooMany := l.scope.When(func() bool {
		entries = pairs.Entries.Size()
		return entries*l.heads > maxScores
	})
	if tooMany {
		return l.scope.Failf("softmax attention holds at most %d scores, and this batch has %d %s for each of %d heads: "+
			"lower batch_nodes or, if one graph is too large, use linear attention (attention=kernel, or a cgt model)",
			maxScores, entries, pairs.Entries, l.heads)
	}
	return l.attend(x, func(s *Scope, q, k, v *Node) *Node {
		scores := s.PairScores(pairs, s.Scale(q, 1/math.Sqrt(float64(s.Width(q)))), k)
		return s.PairSpread(pairs, times(s, s.PairSoftmax(pairs, scores), weights), v)
	})
}

// Kernelized has the head of Katharopoulos et al., "Transformers are RNNs" (ICML
// 2020, arXiv:2006.16236), whose cost is linear in the nodes. With ψ = ELU + 1:
//
//	head[i] = ψ(q[i])ᵀ Σⱼ ψ(k[j]) v[j]ᵀ  /  (ψ(q[i]) · Σⱼ ψ(k[j]) + 1e-12)
func (l *SelfAttention) Kernelized(b *Batch, x *Node) *Node {
	return l.attend(x, func(s *Scope, q, k, v *Node) *Node {
		q, k, graphs := s.ELU1(q), s.ELU1(k), NodeLevel(s, b).blocks(s.Width(k))
		top := s.Spread(graphs, q, s.Collect(graphs, k, v))
		bottom := s.Dot(q, s.SpMM(b.GraphNodes.T(), s.SpMM(b.GraphNodes, k)))
		return s.Div(top, s.Shift(bottom, 1e-12))
	})
}

func (l *SelfAttention) attend(x *Node, head func(s *Scope, q, k, v *Node) *Node) *Node {
	q, k, v := l.query.Forward(x), l.key.Forward(x), l.value.Forward(x)
	return l.out.Forward(Heads(l.scope, l.heads, l.scope.Width(v), func(s *Scope, slice func(*Node) *Node) *Node {
		return head(s, slice(q), slice(k), slice(v))
	}))
}

// GlobalAttention is the [Layer] in which every node attends to its whole graph.
//
// Shapes: x and y are (N, width).
type GlobalAttention struct {
	attention  *SelfAttention
	kernelized bool
}

// NewGlobalAttention returns the Layer of [SelfAttention.Softmax] or [SelfAttention.Kernelized].
func NewGlobalAttention(s *Scope, width, heads int, kernelized bool) *GlobalAttention {
	return &GlobalAttention{NewSelfAttention(s, width, heads), kernelized}
}

// Forward returns the new features of every node in b.
func (l *GlobalAttention) Forward(b *Batch, x *Node) *Node {
	if l.kernelized {
		return l.attention.Kernelized(b, x)
	}
	return l.attention.Softmax(b.NodePairs, x, nil)
}
