package layers

import "github.com/cgt-go/cgt/layers/ops"

const (
	normEpsilon  = 1e-5
	normMomentum = 0.1
)

// LayerNorm standardises each row (Ba et al., "Layer Normalization",
// arXiv:1607.06450):
//
//	y[i] = (x[i] − mean(x[i])) / √(var(x[i]) + 1e-5) · scale + shift
//
// Shapes: x and y are (rows, width).
type LayerNorm struct {
	scope        *Scope
	scale, shift *Node
}

// NewLayerNorm returns a LayerNorm of width features.
func NewLayerNorm(s *Scope, width int) *LayerNorm {
	return &LayerNorm{s, s.Param("scale", 1, width, Ones), s.Param("shift", 1, width, Zeros)}
}

// Forward returns y.
func (l *LayerNorm) Forward(x *Node) *Node {
	return l.scope.NormRows(x, l.scale, l.shift, normEpsilon)
}

// BatchNorm standardises each column (Ioffe and Szegedy, "Batch Normalization",
// ICML 2015). Training uses the mean and variance of the batch. Evaluation uses
// their running averages, so that a graph's result does not depend on its batch.
//
// Shapes: x and y are (rows, width).
type BatchNorm struct {
	scope                    *Scope
	scale, shift             *Node
	mean, variance           *Node
	meanState, varianceState *ops.Parameter
}

// NewBatchNorm returns a BatchNorm of width features.
func NewBatchNorm(s *Scope, width int) *BatchNorm {
	l := &BatchNorm{scope: s, scale: s.Param("scale", 1, width, Ones), shift: s.Param("shift", 1, width, Zeros)}
	l.mean, l.meanState = s.State("mean", 1, width, Zeros)
	l.variance, l.varianceState = s.State("variance", 1, width, Ones)
	return l
}

// Forward returns y.
func (l *BatchNorm) Forward(x *Node) *Node {
	s := l.scope
	if !s.Training() {
		scale := s.Mul(l.scale, s.Rsqrt(s.Shift(l.variance, normEpsilon)))
		return s.Add(s.Mul(s.Minus(x, l.mean), scale), l.shift)
	}
	y, mean, variance := s.NormColumns(x, l.scale, l.shift, normEpsilon)
	s.Assign(l.meanState, s.Add(s.Scale(l.mean, 1-normMomentum), s.Scale(mean, normMomentum)))
	s.Assign(l.varianceState, s.Add(s.Scale(l.variance, 1-normMomentum), s.Scale(variance, normMomentum)))
	return y
}
