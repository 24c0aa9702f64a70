package layertest_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/layertest"
	"github.com/cgt-go/cgt/layers/ops"
)

type (
	scope = *layers.Scope
	batch = *layers.Batch
	node  = *layers.Node
)

// wrongSine has the derivative of the cosine.
func wrongSine(s scope, x node) node {
	return s.Map("Sin", x, math.Sin, func(y node) node { return s.Scale(y, -1) })
}

// positions gives each row its place among those of its graph.
func positions(s scope, b batch) node {
	return s.Feed(b.Nodes, ops.Fixed(1), func(m ops.Matrix[float64]) {
		m.Data = m.Data[:0]
		for _, sample := range b.Samples() {
			for i := range sample.Adjacency.Nodes() {
				m.Data = append(m.Data, float64(i))
			}
		}
	})
}

func TestSoundLayersPass(t *testing.T) {
	for name, build := range map[string]layertest.Build{
		"a row per node": func(s scope, b batch, x node) node { return s.SpMean(b.Adjacency, x) },
		"a row per edge": func(s scope, b batch, x node) node {
			return s.Concat(s.SDDMM(b.Adjacency, x, s.Tanh(x)), b.EdgeFeatures())
		},
		"a row per cluster": func(s scope, b batch, x node) node { return s.Concat(s.Max(b.Members, x), b.ClusterWalks()) },
		"a row per graph":   func(s scope, b batch, x node) node { return s.SpMM(b.GraphNodes, x) },
		"a constant":        func(s scope, b batch, _ node) node { return s.Counts(b.Adjacency) },
		"an added loss": func(s scope, _ batch, x node) node {
			s.AddLoss(s.Mean(s.Mul(s.Exp(x), s.Param("weight", 1, 1, layers.Ones))))
			return x
		},
		"a state that training changes": func(s scope, _ batch, x node) node {
			steps, state := s.State("steps", 1, 1, layers.Ones)
			if s.Training() {
				s.Assign(state, s.Shift(steps, 1))
			}
			return s.Mul(x, steps)
		},
	} {
		assert.NoError(t, layertest.Check(build), name)
	}
}

func TestEachFaultIsNamed(t *testing.T) {
	calls := 0
	for name, c := range map[string]struct {
		build layertest.Build
		want  []string // a pattern for each line of the error
	}{
		"a wrong gradient of the input": {
			func(s scope, _ batch, x node) node { return wrongSine(s, x) },
			[]string{`^gradient: element 0 of the gradient of the input x is \S+, but finite differences give \S+$`},
		},
		"a wrong gradient of parameters": {
			func(s scope, _ batch, x node) node {
				return s.Mul(x, wrongSine(s, s.Add(s.Param("a", 1, 1, layers.Ones), s.Sub("inner").Param("b", 1, 1, layers.Ones))))
			},
			[]string{`^gradient: the gradient of parameter a is \S+, but finite differences give \S+; also wrong for inner/b$`},
		},
		"a gradient that is off by a thousandth": {
			func(s scope, _ batch, x node) node {
				return s.Map("Exp", x, math.Exp, func(y node) node { return s.Scale(y, 1.001) })
			},
			[]string{`^gradient: .* the input x`},
		},
		"a wrong gradient behind a parameter that starts at zero": {
			func(s scope, _ batch, x node) node {
				return s.Mul(wrongSine(s, x), s.Param("gate", 1, 1, layers.Zeros))
			},
			[]string{`^gradient: .* the input x`},
		},
		"a wrong gradient in training alone": {
			func(s scope, _ batch, x node) node {
				if s.Training() {
					return wrongSine(s, x)
				}
				return x
			},
			[]string{`^gradient: in training, .* the input x`},
		},
		"a wrong gradient of an added loss": {
			func(s scope, _ batch, x node) node {
				s.AddLoss(s.Sum(wrongSine(s, x)))
				return x
			},
			[]string{`^gradient: .* the input x`},
		},
		"a leak between graphs": {
			func(s scope, _ batch, x node) node { return s.Minus(x, s.Mean(x)) },
			[]string{`^batch: the other graphs of a batch leak into a result: element 0 of the result for node \d+ of the graph of 17 nodes is \S+ alone, but \S+ in a batch of 6 graphs and 42 nodes$`},
		},
		"a softmax over the unused columns of a block": {
			func(s scope, b batch, x node) node {
				clusters := s.SpMean(b.Members, x)
				return s.Spread(b.NodeClusters, s.Softmax(s.Scores(b.NodeClusters, x, clusters)), clusters)
			},
			[]string{`^batch: the other graphs of a batch leak`},
		},
		"node results that depend on numbering": {
			func(s scope, b batch, x node) node { return s.Add(x, positions(s, b)) },
			[]string{`^numbering: the layer depends on how nodes are numbered: element 0 of the result for node \d+ of the graph of 17 nodes is \S+, but \S+ after renumbering$`},
		},
		"edge results that depend on numbering": {
			func(s scope, b batch, _ node) node { return s.SpMM(b.Adjacency.Column(), positions(s, b)) },
			[]string{`^numbering: .* edge \d+ → \d+ of`},
		},
		"cluster results that depend on numbering": {
			func(s scope, b batch, _ node) node { return s.SpMM(b.Members, positions(s, b)) },
			[]string{`^numbering: .* cluster \d of`},
		},
		"graph results that depend on numbering": {
			func(s scope, b batch, x node) node { return s.SpMM(b.GraphNodes, s.Mul(x, positions(s, b))) },
			[]string{`^numbering: .* the result for the graph of 17 nodes`},
		},
		"an added loss that depends on numbering": {
			func(s scope, b batch, x node) node {
				s.AddLoss(s.Sum(s.Mul(x, positions(s, b))))
				return x
			},
			[]string{`^numbering: the layer depends on how nodes are numbered: the sum of the terms given to AddLoss is`},
		},
		"a division by the degree": {
			func(s scope, b batch, x node) node { return s.Div(s.SpMM(b.Adjacency, x), s.Counts(b.Adjacency)) },
			[]string{`^degenerate graphs: on the graph of one node, element 0 of the result for node 0 of the graph of one node is NaN$`},
		},
		"a root of zero": {
			func(s scope, b batch, x node) node {
				w := s.Mul(s.Counts(b.Adjacency), s.Param("weight", 1, 1, layers.Ones))
				return s.Map("Sqrt", w, math.Sqrt, func(y node) node { return s.Div(s.Scale(y, 0.5), w) })
			},
			[]string{`^degenerate graphs: on the graph of one node, the gradient of parameter weight is NaN$`},
		},
		"an index past a small graph": {
			func(s scope, b batch, _ node) node {
				return s.Sub("second").Feed(b.Nodes, ops.Fixed(1), func(m ops.Matrix[float64]) { m.Data[1] = 0 })
			},
			[]string{`^degenerate graphs: on the graph of one node, .*second.*index out of range`},
		},
		"cancellation in float32": {
			func(s scope, _ batch, x node) node { return s.Shift(s.Shift(x, 1e5), -1e5) },
			[]string{`^float32: element \d of the result for node .* is \S+ in float64, but \S+ in float32$`},
		},
		"a size that outlives its batch": {
			func(s scope, b batch, x node) node {
				largest := 0
				if !s.Training() {
					return x
				}
				return s.Mul(x, s.Feed(ops.Fixed(1), ops.Fixed(1), func(m ops.Matrix[float64]) {
					largest = max(largest, b.Nodes.Size())
					m.Data[0] = 1 / float64(largest)
				}))
			},
			[]string{`^batch size: something is left over from an earlier run: .* in a new network, but \S+ after a batch of 8 graphs`, `^float32: in training`},
		},
		"an expression that grows with each call": {
			func(s scope, _ batch, x node) node {
				calls++
				for range calls {
					x = s.Scale(x, 1)
				}
				return x
			},
			[]string{`^threads: .*came out differently`},
		},
		"a parameter of training alone": {
			func(s scope, _ batch, x node) node {
				if s.Training() {
					s.AddLoss(s.Param("extra", 1, 1, layers.Ones))
				}
				return x
			},
			[]string{`^parameters: extra exists only in training`},
		},
		"a shape mistake": {
			func(s scope, _ batch, x node) node { return layers.NewLinear(s.Sub("mine"), 5, 3).Forward(x) },
			[]string{`^layer mine: Linear: the shapes \(nodes × 8\) and \(5 × 3\) do not fit$`},
		},
		"rows of another kind": {
			func(s scope, _ batch, x node) node { return s.SumColumns(x) },
			[]string{`\(1 × 8\), but must have a row for each node, edge, cluster or graph$`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			err := layertest.Check(c.build)
			require.Error(t, err)
			lines := strings.Split(err.Error(), "\n")
			require.Len(t, lines, len(c.want), "%v", err)
			for i, pattern := range c.want {
				assert.Regexp(t, pattern, lines[i])
			}
		})
	}
}
