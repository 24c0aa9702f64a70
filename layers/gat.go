package layers

// negativeSlope is that of the LeakyReLU in GAT.
const negativeSlope = 0.2

// GAT is the attention layer of Veličković et al., "Graph Attention Networks"
// (ICLR 2018, arXiv:1710.10903), equations 3 and 5 before the nonlinearity. In
// each head, with z = xW, and j running over node i's neighbours and i itself:
//
//	score[i,j] = LeakyReLU(target · z[i] + source · z[j] + edge · (e[j → i] V))
//	y[i]       = Σⱼ softmaxⱼ(score[i,j]) z[j] + bias
//
// The edge term is PyTorch Geometric's. It is there only with edge features e,
// and for j = i it takes the mean of the edges into i.
//
// Shapes: x is (N, in), e is (E, edgeFeatures), y is (N, out), which holds the
// heads side by side.
type GAT struct {
	scope                        *Scope
	heads                        int
	weight, source, target, bias *Node
	edgeWeight, edge             *Node
}

// NewGAT returns a GAT from in to out features. The heads must divide out.
func NewGAT(s *Scope, in, out, edgeFeatures, heads int) *GAT {
	vector := func(name string) *Node { return s.Param(name, 1, out, FanIn(max(out/max(heads, 1), 1))) }
	l := &GAT{
		scope: s, heads: heads, weight: s.Param("weight", in, out, FanIn(in)),
		source: vector("source"), target: vector("target"), bias: s.Param("bias", 1, out, Zeros),
	}
	if edgeFeatures > 0 {
		l.edgeWeight, l.edge = s.Param("edge_weight", edgeFeatures, out, FanIn(edgeFeatures)), vector("edge")
	}
	return l
}

// Forward returns the new features of every node in b.
func (l *GAT) Forward(b *Batch, x *Node) *Node {
	z := l.scope.MatMul(x, l.weight)
	heads := Heads(l.scope, l.heads, l.scope.Width(z), func(s *Scope, slice func(*Node) *Node) *Node {
		z, sourceOf, targetOf := slice(z), b.Adjacency.Column(), b.Adjacency.Row()
		source, target := s.MatMulNT(z, slice(l.source)), s.MatMulNT(z, slice(l.target)) // (N, 1)
		own, edges := s.Add(source, target), s.Add(s.SpMM(sourceOf, source), s.SpMM(targetOf, target))
		if l.edge != nil {
			term := s.MatMul(b.EdgeFeatures(), s.MatMulNT(slice(l.edgeWeight), slice(l.edge))) // (E, 1)
			own, edges = s.Add(own, s.SpMean(targetOf.T(), term)), s.Add(edges, term)
		}
		return attendWithSelf(s, b, leakyReLU(s, own), leakyReLU(s, edges), z)
	})
	return l.scope.Add(heads, l.bias)
}

// attendWithSelf returns the mean of z over each node and its neighbours,
// weighted by the softmax of the scores own (N, 1) and edges (E, 1).
func attendWithSelf(s *Scope, b *Batch, own, edges, z *Node) *Node {
	targetOf := b.Adjacency.Row()
	edges = s.Minus(edges, s.SpMM(targetOf, own)) // a node's own score is now 0
	largest := s.Detach(s.ReLU(s.Max(targetOf.T(), edges)))
	own, edges = s.Exp(s.Scale(largest, -1)), s.Exp(s.Minus(edges, s.SpMM(targetOf, largest)))
	total := s.Add(own, s.SpMM(targetOf.T(), edges))
	edges = s.Div(edges, s.SpMM(targetOf, total))
	return s.Add(s.WeightedSpMM(b.Adjacency, edges, z), s.Mul(z, s.Div(own, total)))
}

func leakyReLU(s *Scope, x *Node) *Node {
	return s.Add(s.Scale(x, negativeSlope), s.Scale(s.ReLU(x), 1-negativeSlope))
}
