package layers

// Layer maps the nodes' features (N, in) to new ones (N, out).
type Layer interface {
	Forward(b *Batch, x *Node) *Node
}

// Stack is a graph network of several layers, each followed by
//
//	h = ReLU(BatchNorm(layer(h))) + h
//
// The first has no residual term, as its input has another width. Where there
// are edge features, a Linear first brings the input to the full width, so that
// nodes and edges meet there and not among one-hot columns.
//
// Shapes: x is (N, in), y is (N, width).
type Stack struct {
	scope  *Scope
	embed  *Linear
	layers []Layer
	norms  []*BatchNorm
}

// NewStack returns a Stack of depth layers, which newLayer makes.
func NewStack(s *Scope, b *Batch, in, width, depth int, newLayer func(s *Scope, in, out int) Layer) *Stack {
	l := &Stack{scope: s}
	if b.EdgeWidth() > 0 {
		l.embed, in = NewLinear(s.Sub("embed"), in, width), width
	}
	for i := range depth {
		layer := s.Numbered("layer", i)
		l.layers = append(l.layers, newLayer(layer, in, width))
		l.norms = append(l.norms, NewBatchNorm(layer.Sub("norm"), width))
		in = width
	}
	return l
}

// Forward returns the new features of every node in b.
func (l *Stack) Forward(b *Batch, x *Node) *Node {
	if l.embed != nil {
		x = l.embed.Forward(x)
	}
	for i, layer := range l.layers {
		y := l.scope.ReLU(l.norms[i].Forward(layer.Forward(b, x)))
		if i > 0 || l.embed != nil {
			y = l.scope.Add(y, x)
		}
		x = y
	}
	return x
}

// NodeWise is the Layer that ignores the edges: ReLU(Linear(x)).
//
// Shapes: x is (N, in), y is (N, out).
type NodeWise struct{ linear *Linear }

// NewNodeWise returns a NodeWise from in to out features.
func NewNodeWise(s *Scope, in, out int) *NodeWise { return &NodeWise{NewLinear(s, in, out)} }

// Forward returns the new features of every node.
func (l *NodeWise) Forward(_ *Batch, x *Node) *Node { return l.linear.ReLU(x) }
