package layers

import "github.com/cgt-go/cgt/layers/ops"

// sumScale keeps the sum over a typical graph near the size of the mean.
const sumScale = 1.0 / 16

// Readout pools the rows of each graph into one vector. Its kinds are
//
//	mean       the mean, which is blind to the graph's size
//	sum        the sum, scaled by 1/16
//	mean+sum   both, side by side
//	attention  a mean weighted by softmax(x[i] · query), where query is learned
//
// Shapes: x is (rows, width), y is (G, width), or (G, 2·width) for mean+sum.
type Readout struct {
	scope *Scope
	kind  string
	query *Node
}

// NewReadout returns a Readout of the given kind for width features.
func NewReadout(s *Scope, kind string, width int) *Readout {
	l := &Readout{scope: s, kind: kind}
	if kind == "attention" {
		l.query = s.Param("query", width, 1, FanIn(width))
	}
	return l
}

// Forward pools x over the rows of graphs: Batch.GraphNodes or Batch.GraphClusters.
func (l *Readout) Forward(graphs *ops.Pattern, x *Node) *Node {
	s := l.scope
	switch l.kind {
	case "mean":
		return s.SpMean(graphs, x)
	case "sum":
		return s.Scale(s.SpMM(graphs, x), sumScale)
	case "mean+sum":
		return s.Concat(s.SpMean(graphs, x), s.Scale(s.SpMM(graphs, x), sumScale))
	case "attention":
		scores := s.SpMM(graphs.Column(), s.MatMul(x, l.query))
		return s.WeightedSpMM(graphs, s.SpSoftmax(graphs, scores), x)
	}
	return s.Failf("there is no readout %q: choose mean, sum, mean+sum or attention", l.kind)
}
