package layers

// GPS is the layer of Rampášek et al., "Recipe for a General, Powerful, Scalable
// Graph Transformer" (NeurIPS 2022, arXiv:2205.12454), in which message passing
// and attention work side by side:
//
//	z = BatchNorm(x + Dropout(local(x))) + BatchNorm(x + Dropout(global(x)))
//	y = BatchNorm(z + Dropout(MLP(z)))
//
// Shapes: x and y are (N, width).
type GPS struct {
	scope                       *Scope
	local, global               Layer
	localNorm, globalNorm, norm *BatchNorm
	feedForward                 *MLP
	dropout                     float64
}

// NewGPS returns a GPS around two layers of width features. Its MLP is twice as wide inside.
func NewGPS(s *Scope, width int, local, global Layer, dropout float64) *GPS {
	norm := func(name string) *BatchNorm { return NewBatchNorm(s.Sub(name), width) }
	return &GPS{
		scope: s, local: local, global: global, localNorm: norm("local_norm"), globalNorm: norm("global_norm"), norm: norm("norm"),
		feedForward: NewMLP(s.Sub("feed_forward"), width, 2*width, width, dropout), dropout: dropout,
	}
}

// Forward returns the new features of every node in b.
func (l *GPS) Forward(b *Batch, x *Node) *Node {
	s := l.scope
	residual := func(norm *BatchNorm, x, update *Node) *Node {
		return norm.Forward(s.Add(x, Dropout(s, update, l.dropout)))
	}
	z := s.Add(residual(l.localNorm, x, l.local.Forward(b, x)), residual(l.globalNorm, x, l.global.Forward(b, x)))
	return residual(l.norm, z, l.feedForward.Forward(z))
}
