package layers

// DiffPool is the pooling of Ying et al., "Hierarchical Graph Representation
// Learning with Differentiable Pooling" (NeurIPS 2018, arXiv:1806.08804),
// equations 3 and 4 with the losses of section 3.3. For a graph of n rows:
//
//	S = softmax(scores)      y = Sᵀx      A' = SᵀAS
//	link    = ‖A − SSᵀ‖ / n²
//	entropy = mean over the rows of −Σ S log S
//
// It returns the Level of A', and adds the mean of each loss over the graphs to
// what training minimises. They are exposed as "link" and "entropy". No n × n
// matrix is formed, since ‖A − SSᵀ‖² = ‖A‖² − 2 tr(SᵀAS) + ‖SᵀS‖².
//
// Shapes: x is (rows, width), scores is (rows, k), y is (G·k, width).
func DiffPool(s *Scope, level *Level, x, scores *Node) (y *Node, pooled *Level) {
	logS := s.LogSoftmax(scores)
	S := s.Exp(logS)
	AS, overlap := level.Neighbours(S), level.Pool(S, S)
	pooled = level.above(level.Pool(S, AS))

	n := s.Counts(level.Graphs)
	misfit := s.Minus(s.Add(level.squaredNorm(), pooled.inner(overlap, overlap)), s.Scale(level.inner(S, AS), 2))
	addGraphLoss(s, "link", s.Div(root(s, misfit), s.Mul(n, n)))
	addGraphLoss(s, "entropy", s.Scale(s.Div(level.inner(S, logS), n), -1))
	return level.Pool(S, x), pooled
}

// addGraphLoss exposes a loss for each graph, (G, 1), and has training minimise its mean.
func addGraphLoss(s *Scope, name string, losses *Node) {
	s.Expose(name, losses)
	s.AddLoss(s.Mean(losses))
}
