package layers

import "github.com/cgt-go/cgt/layers/ops"

// DeepSets maps sets to vectors, as in Zaheer et al., "Deep Sets" (NeurIPS
// 2017, arXiv:1703.06114):
//
//	y[i] = enc₂(sum of enc₁(x[t]) over t in set i)
//	enc  = LayerNorm(MLP(·))
//
// enc₁ runs once for each element, however many sets it is in.
//
// Shapes: x is (elements, width), y is (sets, width).
type DeepSets struct {
	scope                *Scope
	element, set         *MLP
	elementNorm, setNorm *LayerNorm
}

// NewDeepSets returns a DeepSets of width features.
func NewDeepSets(s *Scope, width int, dropout float64) *DeepSets {
	return &DeepSets{
		scope:   s,
		element: NewMLP(s.Sub("element"), width, width, width, dropout), elementNorm: NewLayerNorm(s.Sub("element/norm"), width),
		set: NewMLP(s.Sub("set"), width, width, width, dropout), setNorm: NewLayerNorm(s.Sub("set/norm"), width),
	}
}

// Forward returns a vector for each row of sets, a sets × elements pattern.
func (l *DeepSets) Forward(sets *ops.Pattern, x *Node) *Node {
	sums := l.scope.SpMM(sets, l.elementNorm.Forward(l.element.Forward(x)))
	return l.setNorm.Forward(l.set.Forward(sums))
}
