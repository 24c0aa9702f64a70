package layers

// Linear is the affine map y = xW + b.
//
// Shapes: x is (rows, in), y is (rows, out).
type Linear struct {
	scope        *Scope
	weight, bias *Node
}

// NewLinear returns a Linear from in to out features.
func NewLinear(s *Scope, in, out int) *Linear {
	return &Linear{s, s.Param("weight", in, out, FanIn(in)), s.Param("bias", 1, out, FanIn(in))}
}

// Forward returns xW + b.
func (l *Linear) Forward(x *Node) *Node { return l.scope.Linear(x, l.weight, l.bias) }

// ReLU returns ReLU(xW + b).
func (l *Linear) ReLU(x *Node) *Node { return l.scope.LinearReLU(x, l.weight, l.bias) }

// MLP is a perceptron with one hidden layer:
//
//	y = Linear(Dropout(ReLU(Linear(x))))
//
// Shapes: x is (rows, in), y is (rows, out).
type MLP struct {
	scope       *Scope
	hidden, out *Linear
	dropout     float64
}

// NewMLP returns an MLP from in through hidden to out features.
func NewMLP(s *Scope, in, hidden, out int, dropout float64) *MLP {
	return &MLP{s, NewLinear(s.Sub("hidden"), in, hidden), NewLinear(s.Sub("out"), hidden, out), dropout}
}

// Forward returns y.
func (l *MLP) Forward(x *Node) *Node {
	return l.out.Forward(Dropout(l.scope, l.hidden.ReLU(x), l.dropout))
}
