package layers

// Kernel combines the two granularities of Node-to-Cluster Attention into one
// score. This one method is all that a new combination needs.
type Kernel interface {
	// Combine returns κ, element by element, from the cluster-level κ_C and
	// the node-level κ_N. All three have one shape, and none is negative.
	Combine(cluster, node *Node) *Node
}

// Separable is a Kernel that is a sum of Terms. That is what gives it a message
// form, and a faster direct form.
type Separable interface {
	Kernel
	Terms() []Term
}

// Term is Weight, times κ_C if Cluster is set, times κ_N if Node is set.
type Term struct {
	// Weight is 1 × 1, or nil for 1.
	Weight        *Node
	Cluster, Node bool
}

// ProductKernel returns κ = κ_C · κ_N, the tensor product of the two kernels:
// N2C-Attn-T.
func ProductKernel(s *Scope) Kernel { return SumOf(s, Term{Cluster: true, Node: true}) }

// ConvexKernel returns κ = α κ_C + (1 − α) κ_N: N2C-Attn-L. The cluster-kernel
// weight α is the first of the softmax of two learned numbers, so it starts at
// 0.5. It is tracked as "alpha".
func ConvexKernel(s *Scope) Kernel {
	weights := s.Softmax(s.Param("alpha_logits", 1, 2, Zeros))
	alpha := s.Columns(weights, 0, 1)
	s.Track("alpha", alpha)
	return SumOf(s, Term{Weight: alpha, Cluster: true}, Term{Weight: s.Columns(weights, 1, 2), Node: true})
}

// ClusterKernel returns κ = κ_C, the ablation α = 1.
func ClusterKernel(s *Scope) Kernel { return SumOf(s, Term{Cluster: true}) }

// NodeKernel returns κ = κ_N, the ablation α = 0.
func NodeKernel(s *Scope) Kernel { return SumOf(s, Term{Node: true}) }

// ConstantKernel returns κ = 1, which makes the attention a plain mean.
func ConstantKernel(s *Scope) Kernel { return SumOf(s, Term{}) }

// SumOf returns the kernel that is the sum of the terms.
func SumOf(s *Scope, terms ...Term) Separable { return termSum{s, terms} }

type termSum struct {
	scope *Scope
	terms []Term
}

func (k termSum) Terms() []Term { return k.terms }

func (k termSum) Combine(cluster, node *Node) *Node {
	s := k.scope
	rows, cols := s.Shape(cluster)
	sum := s.Fill(rows, cols, 0)
	for _, term := range k.terms {
		value := times(s, s.Constant(1), term.Weight)
		if term.Cluster {
			value = s.Mul(value, cluster)
		}
		if term.Node {
			value = s.Mul(value, node)
		}
		sum = s.Add(sum, value)
	}
	return sum
}

// times is Mul, with a nil factor standing for 1.
func times(s *Scope, x, factor *Node) *Node {
	if factor == nil {
		return x
	}
	return s.Mul(x, factor)
}

// plus is Add, with a nil sum standing for 0.
func plus(s *Scope, sum, x *Node) *Node {
	if sum == nil {
		return x
	}
	return s.Add(sum, x)
}
