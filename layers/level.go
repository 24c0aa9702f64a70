package layers

import (
	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/ops"
)

// Level is one step in a hierarchy of learned clusters: a batch's own graphs, or
// the small dense ones that [DiffPool] and [MinCutPool] make of them. Each has a
// symmetric adjacency A. That of the batch's own graphs stays sparse.
type Level struct {
	// Graphs (G × rows) says which rows are in which graph, for a Readout.
	Graphs *ops.Pattern

	scope *Scope
	batch *Batch
	rows  *ops.Dim
	start func(graph int) int // a graph's first row
	dense *Node               // A, (G·k, k), or nil for the batch's edges
}

// NodeLevel returns the Level of the batch's own nodes and edges.
func NodeLevel(s *Scope, b *Batch) *Level {
	return &Level{Graphs: b.GraphNodes, scope: s, batch: b, rows: b.Nodes, start: func(i int) int { return b.starts[i].node }}
}

// above returns the Level with k rows for each graph and the adjacency a, (G·k, k).
func (l *Level) above(a *Node) *Level {
	b, k := l.batch, l.scope.Width(a)
	rows := b.Graphs.Times(k)
	graphs := b.pattern(b.Graphs, rows, rows, func(c *ops.CSR, i int, _ *data.Sample) { appendRun(c, i*k, (i+1)*k) })
	return &Level{Graphs: graphs, scope: l.scope, batch: b, rows: rows, start: func(i int) int { return i * k }, dense: a}
}

// blocks pairs each graph's rows with k new ones.
func (l *Level) blocks(k int) *ops.Blocks {
	graphs := l.batch.Graphs
	return &ops.Blocks{A: l.rows, B: graphs.Times(k), Width: ops.Fixed(k), Count: graphs,
		Start: func(i int) (int, int) { return l.start(i), i * k }}
}

// Neighbours returns Ax.
func (l *Level) Neighbours(x *Node) *Node {
	if l.dense == nil {
		return l.scope.SpMM(l.batch.Adjacency, x)
	}
	return l.scope.Spread(l.blocks(l.scope.Width(l.dense)), l.dense, x)
}

// Degrees returns the row sums of A, (rows, 1).
func (l *Level) Degrees() *Node {
	if l.dense == nil {
		return l.scope.Counts(l.batch.Adjacency)
	}
	return l.scope.SumRows(l.dense)
}

// Pool returns Sᵀx for each graph, (G·k, width), from an assignment S, (rows, k).
func (l *Level) Pool(assignment, x *Node) *Node {
	return l.scope.Collect(l.blocks(l.scope.Width(assignment)), assignment, x)
}

// inner returns the sum of a ∘ b over each graph, (G, 1): the trace of aᵀb.
func (l *Level) inner(a, b *Node) *Node { return l.scope.SpMM(l.Graphs, l.scope.Dot(a, b)) }

// squaredNorm returns the sum of the squares of each graph's A, (G, 1).
func (l *Level) squaredNorm() *Node {
	if l.dense == nil {
		return l.scope.SpMM(l.Graphs, l.Degrees())
	}
	return l.inner(l.dense, l.dense)
}

// nonZero returns x from 1e-6 up, and 1 for 0. It makes a divisor safe where the
// dividend is 0 too, as in a graph without edges, and keeps the gradient small.
func nonZero(s *Scope, x *Node) *Node {
	return s.Add(x, s.Detach(s.ReLU(s.Shift(s.Scale(x, -1e6), 1))))
}

// root returns √x, or almost 0 where rounding has left x near or below 0.
func root(s *Scope, x *Node) *Node {
	x = s.ReLU(x)
	return s.Mul(x, s.Rsqrt(nonZero(s, x)))
}
