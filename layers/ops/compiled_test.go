package ops_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/layers/ops"
)

// compiled runs a formula, and differentiates a weighted sum of its result.
type compiled struct {
	inputs
	shapes    []string
	formula   formula
	width     int
	precision ops.Precision
	handle    *ops.Parameter
	lanes     []ops.Lane
	results   []matrix    // the value, then the gradient of each input
	divided   atomic.Bool // an input has been asked for a later part
}

type inputs struct {
	scene   *scene
	x       []matrix
	weights matrix
}

func (c trial) compile(width int, precision ops.Precision, f formula) *compiled {
	shapes := strings.Fields(c.inputs)
	return &compiled{
		shapes: shapes, formula: f, width: width, precision: precision,
		handle: newParameter(precision, "handle", unit), results: make([]matrix, 1+len(shapes)),
	}
}

// inOnePiece is the number of threads that stands for ignoring a scene's parts.
const inOnePiece = 0

func (p *compiled) run(t *testing.T, in inputs, threads int) []matrix {
	for len(p.lanes) < max(threads, 1) {
		s := newStage(p.width)
		program, err := ops.Compile(p.precision, func(g graph) { p.build(g, s) })
		require.NoError(t, err)
		p.lanes = append(p.lanes, ops.Lane{Program: program, Load: func(part int) { s.load(p.scene, part) }})
	}
	p.inputs, p.results[0] = in, matrix{}
	for i, m := range in.x {
		p.results[1+i] = zeros(m.Rows, m.Cols)
	}
	parts := len(in.scene.parts)
	if threads == inOnePiece {
		parts = 1
	}
	require.NoError(t, ops.RunParts(p.lanes, parts, ops.RunOptions{Threads: threads}))
	return slices.Clone(p.results)
}

func (p *compiled) build(g graph, s *stage) {
	// A Feed has no gradient, so each input hangs on a parameter and keeps its own.
	x := make([]node, len(p.shapes))
	for i, shape := range p.shapes {
		x[i] = g.Apply(ops.Primitive{
			Name: "Input", Inputs: []node{g.Parameter(p.handle)}, Rows: s.dims[shape[0]], Cols: s.dims[shape[1]],
			Float32: readInput[float32](p, s, i), Float64: readInput[float64](p, s, i),
			Gradient: func(_, dy node) []node {
				g.Keep(dy, &p.results[1+i])
				return []node{nil}
			},
		})
	}
	y := p.formula(g, s, x)
	g.Keep(y, &p.results[0])
	rows, cols := g.Shape(y)
	weights := g.Feed(rows, cols, func(w matrix) { copy(w.Data, s.share(p.weights, rows)) })
	g.Differentiate(g.Add(g.Sum(g.Mul(y, weights)), g.Parameter(p.handle)))
}

func readInput[T ops.Float](p *compiled, s *stage, i int) ops.Compute[T] {
	return func(y ops.Matrix[T], _ []ops.Matrix[T]) {
		if len(s.earlier) > 0 {
			p.divided.Store(true)
		}
		for j, v := range s.share(p.x[i], s.dims[p.shapes[i][0]])[:len(y.Data)] {
			y.Data[j] = T(v)
		}
	}
}
