package layers

// GatedGCN is the gated graph convolution of Bresson and Laurent, "Residual
// Gated Graph ConvNets" (arXiv:1711.07553), before the nonlinearity:
//
//	gate[i,j] = sigmoid(target(x[i]) + source(x[j]) + e[j → i] A)
//	y[i]      = own(x[i]) + Σⱼ gate[i,j] ∘ (value(x[j]) + e[j → i] B)
//
// The sum is over the edges j → i, and the four named maps are Linear. The terms
// in e are PyTorch Geometric's, and are there only with edge features.
//
// Shapes: x is (N, in), e is (E, edgeFeatures), y is (N, out).
type GatedGCN struct {
	scope                      *Scope
	own, target, source, value *Linear
	edgeGate, edgeValue        *Node
}

// NewGatedGCN returns a GatedGCN from in to out features.
func NewGatedGCN(s *Scope, in, out, edgeFeatures int) *GatedGCN {
	linear := func(name string) *Linear { return NewLinear(s.Sub(name), in, out) }
	l := &GatedGCN{scope: s, own: linear("own"), target: linear("target"), source: linear("source"), value: linear("value")}
	if edgeFeatures > 0 {
		l.edgeGate = s.Param("edge_gate", edgeFeatures, out, FanIn(edgeFeatures))
		l.edgeValue = s.Param("edge_value", edgeFeatures, out, FanIn(edgeFeatures))
	}
	return l
}

// Forward returns the new features of every node in b.
func (l *GatedGCN) Forward(b *Batch, x *Node) *Node {
	s, sourceOf, targetOf := l.scope, b.Adjacency.Column(), b.Adjacency.Row()
	gates := s.Add(s.SpMM(targetOf, l.target.Forward(x)), s.SpMM(sourceOf, l.source.Forward(x))) // (E, out)
	values := s.SpMM(sourceOf, l.value.Forward(x))                                               // (E, out)
	if l.edgeGate != nil {
		e := b.EdgeFeatures()
		gates, values = s.Add(gates, s.MatMul(e, l.edgeGate)), s.Add(values, s.MatMul(e, l.edgeValue))
	}
	return s.Add(l.own.Forward(x), s.SpMM(targetOf.T(), s.Mul(s.Sigmoid(gates), values)))
}
