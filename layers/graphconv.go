package layers

// GraphConv passes messages on a [Level], whose edges have weights. With a sum it
// is the layer of Morris et al., "Weisfeiler and Leman Go Neural" (AAAI 2019,
// arXiv:1810.02244), before the nonlinearity:
//
//	y = Linear(x) + A x W
//
// With a mean, each row of Ax is divided by its degree, or by 1 if that is more.
// That is the GraphSAGE of Hamilton et al., "Inductive Representation Learning
// on Large Graphs" (NeurIPS 2017, arXiv:1706.02216).
//
// Shapes: x is (rows, in), y is (rows, out).
type GraphConv struct {
	scope  *Scope
	own    *Linear
	weight *Node
	mean   bool
}

// NewGraphConv returns a GraphConv from in to out features that sums the neighbours.
func NewGraphConv(s *Scope, in, out int) *GraphConv {
	return &GraphConv{scope: s, own: NewLinear(s.Sub("own"), in, out), weight: s.Param("weight", in, out, FanIn(in))}
}

// NewSAGE returns a GraphConv from in to out features that takes their mean.
func NewSAGE(s *Scope, in, out int) *GraphConv {
	l := NewGraphConv(s, in, out)
	l.mean = true
	return l
}

// Forward returns the new features of every row of the level.
func (l *GraphConv) Forward(level *Level, x *Node) *Node {
	s := l.scope
	received := level.Neighbours(s.MatMul(x, l.weight))
	if l.mean {
		received = s.Div(received, s.Shift(s.ReLU(s.Shift(level.Degrees(), -1)), 1))
	}
	return s.Add(l.own.Forward(x), received)
}
