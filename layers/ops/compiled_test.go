package ops_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/layers/internal/schedule"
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
	lanes     []schedule.Lane
	tape      *tape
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
		p.lanes = append(p.lanes, schedule.Lane{Program: program, Load: func(part int) { s.load(p.scene, part) }})
	}
	p.take(in)
	parts := len(in.scene.parts)
	if threads == inOnePiece {
		parts = 1
	}
	require.NoError(t, p.lanes[0].Program.Run(p.lanes[:max(threads, 1)], parts, 0))
	return slices.Clone(p.results)
}

func (p *compiled) take(in inputs) {
	p.inputs, p.results[0] = in, matrix{}
	for i, m := range in.x {
		p.results[1+i] = zeros(m.Rows, m.Cols)
	}
}

// tape is the formula on Gorgonia's machine.
type tape struct {
	*stage
	schedule.Guest
	gorgonia.VM
}

func (p *compiled) runOnTape(t *testing.T, in inputs) []matrix {
	if p.tape == nil {
		s, expr := newStage(p.width), gorgonia.NewGraph()
		guest, err := ops.Attach(expr, p.precision, func(g graph) { p.build(g, s) })
		require.NoError(t, err)
		p.tape = &tape{s, guest, gorgonia.NewTapeMachine(expr)}
	}
	p.take(in)
	p.tape.load(in.scene, schedule.Whole)
	require.NoError(t, p.tape.Ready(0))
	p.tape.Reset()
	require.NoError(t, p.tape.RunAll())
	return slices.Clone(p.results)
}

func runWhole(program schedule.Program, seed uint64) error {
	return program.Run([]schedule.Lane{{Program: program, Load: func(int) {}}}, 1, seed)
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
