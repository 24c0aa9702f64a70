package layers

// GCN is the graph convolution of Kipf and Welling, "Semi-Supervised
// Classification with Graph Convolutional Networks" (ICLR 2017,
// arXiv:1609.02907), equation 2 before the nonlinearity:
//
//	y = D^-½ (A + I) D^-½ x W + bias
//
// D holds the row sums of A + I. Edge features are not used.
//
// Shapes: x is (N, in), y is (N, out).
type GCN struct {
	scope        *Scope
	weight, bias *Node
}

// NewGCN returns a GCN from in to out features.
func NewGCN(s *Scope, in, out int) *GCN {
	return &GCN{s, s.Param("weight", in, out, FanIn(in)), s.Param("bias", 1, out, Zeros)}
}

// Forward returns the new features of every node in b.
func (l *GCN) Forward(b *Batch, x *Node) *Node {
	s := l.scope
	norm := s.Rsqrt(s.Shift(s.Counts(b.Adjacency), 1)) // (N, 1)
	sent := s.Mul(s.MatMul(x, l.weight), norm)
	return s.Add(s.Mul(b.PlusNeighbours(s, sent), norm), l.bias)
}
