package layers

import (
	"math"

	"github.com/cgt-go/cgt/layers/ops"
)

// MinCutPool is the pooling of Bianchi et al., "Spectral Clustering with Graph
// Neural Networks for Graph Pooling" (ICML 2020, arXiv:1907.00481). For each
// graph, with D the degrees of A:
//
//	S = softmax(scores)      y = Sᵀx
//	cut           = −tr(SᵀAS) / tr(SᵀDS),   or 0 without edges
//	orthogonality = ‖ SᵀS / ‖SᵀS‖ − I / √k ‖
//	A' = R^-½ B R^-½,   where B is SᵀAS without its diagonal and R the row sums of B
//
// It returns the Level of A', and adds the mean of each loss over the graphs to
// what training minimises. They are exposed as "cut" and "orthogonality".
//
// Shapes: x is (rows, width), scores is (rows, k), y is (G·k, width).
func MinCutPool(s *Scope, level *Level, x, scores *Node) (y *Node, pooled *Level) {
	S, k := s.Softmax(scores), s.Width(scores)
	AS, overlap := level.Neighbours(S), level.Pool(S, S)
	pooled = level.above(level.Pool(S, AS))
	pooled.dense = normalisedWithoutLoops(s, pooled)

	volume := level.inner(S, s.Mul(S, level.Degrees()))
	addGraphLoss(s, "cut", s.Scale(s.Div(level.inner(S, AS), nonZero(s, volume)), -1))
	// Both matrices have the norm 1, so their squared distance is 2 − 2 cos.
	cosine := s.Mul(level.inner(S, S), s.Rsqrt(pooled.inner(overlap, overlap)))
	addGraphLoss(s, "orthogonality", root(s, s.Shift(s.Scale(cosine, -2/math.Sqrt(float64(k))), 2)))
	return level.Pool(S, x), pooled
}

func normalisedWithoutLoops(s *Scope, level *Level) *Node {
	k := s.Width(level.dense)
	offDiagonal := s.Feed(level.rows, ops.Fixed(k), func(m ops.Matrix[float64]) {
		for i := range m.Data {
			if i%k != i/k%k {
				m.Data[i] = 1
			}
		}
	})
	B := s.Mul(level.dense, offDiagonal)
	scale := s.Rsqrt(nonZero(s, s.SumRows(B))) // (G·k, 1)
	return s.Mul(B, s.Scores(level.blocks(k), scale, scale))
}
