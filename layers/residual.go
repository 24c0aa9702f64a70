package layers

// Residual is what follows the attention in a block of Vaswani et al.,
// "Attention Is All You Need" (NeurIPS 2017, arXiv:1706.03762):
//
//	z = LayerNorm(x + Dropout(update))
//	y = LayerNorm(z + MLP(z))
//
// Shapes: x, update and y are (rows, width).
type Residual struct {
	scope         *Scope
	first, second *LayerNorm
	feedForward   *MLP
	dropout       float64
}

// NewResidual returns a Residual of width features, whose MLP is twice as wide inside.
func NewResidual(s *Scope, width int, dropout float64) *Residual {
	return &Residual{
		scope: s, first: NewLayerNorm(s.Sub("norm1"), width), second: NewLayerNorm(s.Sub("norm2"), width),
		feedForward: NewMLP(s.Sub("feed_forward"), width, 2*width, width, dropout), dropout: dropout,
	}
}

// Forward returns y.
func (l *Residual) Forward(x, update *Node) *Node {
	s := l.scope
	z := l.first.Forward(s.Add(x, Dropout(s, update, l.dropout)))
	return l.second.Forward(s.Add(z, l.feedForward.Forward(z)))
}

// Heads splits the width columns into equal slices, calls head with a function
// that picks its slice from any matrix, and joins the results side by side.
// With several heads, each has a scope of its own.
func Heads(s *Scope, heads, width int, head func(s *Scope, slice func(*Node) *Node) *Node) *Node {
	if heads < 1 || width%heads != 0 {
		return s.Failf("a width of %d does not divide into %d heads", width, heads)
	}
	outputs, size := make([]*Node, heads), width/heads
	for i := range outputs {
		own := s
		if heads > 1 {
			own = s.Numbered("head", i)
		}
		outputs[i] = head(own, func(x *Node) *Node { return own.Columns(x, i*size, (i+1)*size) })
	}
	return s.Concat(outputs[0], outputs[1:]...)
}
