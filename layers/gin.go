package layers

// GIN is the graph isomorphism layer of Xu et al., "How Powerful are Graph
// Neural Networks?" (ICLR 2019, arXiv:1810.00826), equation 4.1 with ε = 0:
//
//	y[i] = MLP(x[i] + sum of x[j] over edges j → i)
//
// With edge features e it is the GINE of Hu et al., "Strategies for Pre-training
// Graph Neural Networks" (ICLR 2020, arXiv:1905.12265): each x[j] in the sum
// becomes ReLU(x[j] + Linear(e[j → i])). The MLP is Linear, ReLU, Linear, ReLU.
//
// Shapes: x is (N, in), e is (E, edgeFeatures), y is (N, out).
type GIN struct {
	scope             *Scope
	edge, hidden, out *Linear
}

// NewGIN returns a GIN from in to out features, or a GINE where edgeFeatures is not 0.
func NewGIN(s *Scope, in, out, edgeFeatures int) *GIN {
	l := &GIN{scope: s, hidden: NewLinear(s.Sub("hidden"), in, out), out: NewLinear(s.Sub("out"), out, out)}
	if edgeFeatures > 0 {
		l.edge = NewLinear(s.Sub("edge"), edgeFeatures, in)
	}
	return l
}

// Forward returns the new features of every node in b.
func (l *GIN) Forward(b *Batch, x *Node) *Node {
	return l.out.ReLU(l.hidden.ReLU(l.aggregate(b, x)))
}

func (l *GIN) aggregate(b *Batch, x *Node) *Node {
	s := l.scope
	if l.edge == nil {
		return b.PlusNeighbours(s, x)
	}
	source, target := b.Adjacency.Column(), b.Adjacency.Row()
	messages := s.ReLU(s.Add(s.SpMM(source, x), l.edge.Forward(b.EdgeFeatures()))) // (E, in)
	return s.Add(s.SpMM(target.T(), messages), x)
}
