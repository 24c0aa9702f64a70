package layers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/shapes"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// stars returns graphs of the given sizes, with two clusters each.
func stars(t *testing.T, sizes ...int) (samples []*data.Sample) {
	settings := data.Settings{Features: "paper", Clusters: 2, Partition: "multilevel", ClusterAdjacency: "binary"}
	for _, nodes := range sizes {
		g := shapes.GraphOf(shapes.Star(nodes))
		schema := data.NewSchema([]*graph.Graph{g}, settings)
		s, err := data.Prepare(g, schema, settings)
		require.NoError(t, err)
		samples = append(samples, data.FitFeaturiser([]*data.Structure{s}, schema, settings).Encode(s, settings))
	}
	return samples
}

func newTape(t *testing.T, g *gorgonia.ExprGraph, build func(*layers.Scope, *layers.Batch)) *layers.Tape {
	tape, err := layers.NewTape(g, layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Training, build)
	require.NoError(t, err)
	return tape
}

func TestAGradientPassesThroughALayerToTheUsersNodes(t *testing.T) {
	g := gorgonia.NewGraph()
	x := gorgonia.NewMatrix(g, gorgonia.Float32, gorgonia.WithName("x"), gorgonia.WithShape(3, 2), gorgonia.WithInit(gorgonia.Ones()))
	factor := gorgonia.NewScalar(g, gorgonia.Float32, gorgonia.WithName("factor"), gorgonia.WithValue(float32(5)))
	var y *gorgonia.Node
	tape := newTape(t, g, func(s *layers.Scope, b *layers.Batch) {
		h := s.Reshape(gorgonia.Must(gorgonia.Square(x)), b.Nodes, ops.Fixed(2))
		h = s.Stock(gorgonia.Mul(s.SpMM(b.AdjacencyWithLoops, h), factor))
		y = s.Reshape(h, ops.Fixed(3), ops.Fixed(2))
	})
	_, err := gorgonia.Grad(gorgonia.Must(gorgonia.Sum(y)), x, factor)
	require.NoError(t, err)
	machine := gorgonia.NewTapeMachine(g, gorgonia.BindDualValues(x, factor))
	assert.ErrorContains(t, machine.RunAll(), "call the Tape's Load")

	machine.Reset()
	require.NoError(t, tape.Load(stars(t, 2, 1), 0))
	require.NoError(t, machine.RunAll())
	dx, _ := x.Grad()
	assert.Equal(t, []float32{20, 20, 20, 20, 10, 10}, dx.Data(), "2x · factor · (degree + 1)")
	dFactor, _ := factor.Grad()
	assert.Equal(t, float32(10), dFactor.Data())

	machine.Reset()
	require.NoError(t, tape.Load(stars(t, 4), 0))
	assert.ErrorContains(t, machine.RunAll(), "Reshape: the shapes (3 × 2) and (4 × 2) do not fit")
}

func TestGorgoniasSolversChangeTheParameters(t *testing.T) {
	rate := gorgonia.WithLearnRate(0.1)
	for _, solver := range []gorgonia.Solver{gorgonia.NewVanillaSolver(rate), gorgonia.NewAdamSolver(rate), gorgonia.NewMomentum(rate)} {
		g, parameters := gorgonia.NewGraph(), layers.NewParameters(ops.Float32, 0)
		var loss *gorgonia.Node
		tape, err := layers.NewTape(g, parameters, data.Layout{}, layers.Training, func(s *layers.Scope, _ *layers.Batch) {
			s.Param("unused", 1, 2, layers.Zeros)
			s.AddLoss(s.Pow(s.Shift(s.Param("single", 1, 1, layers.Zeros), -2), 2))
			loss = s.Sum(s.Pow(s.Shift(s.Param("matrix", 2, 2, layers.Zeros), 3), 2))
		})
		require.NoError(t, err)
		cost, err := tape.Cost(gorgonia.Must(gorgonia.Sum(loss)))
		require.NoError(t, err)
		learnables := tape.Learnables(cost)
		_, err = gorgonia.Grad(cost, learnables...)
		require.NoError(t, err)
		machine := gorgonia.NewTapeMachine(g, gorgonia.BindDualValues(learnables...))
		for range 200 {
			require.NoError(t, tape.Load(nil, 0))
			require.NoError(t, machine.RunAll())
			require.NoError(t, solver.Step(gorgonia.NodesToValueGrads(learnables)))
			machine.Reset()
		}
		assert.InDeltaSlice(t, []float64{2}, parameters.Find("single").Value.Values(), 0.01, "%T", solver)
		assert.InDeltaSlice(t, []float64{-3, -3, -3, -3}, parameters.Find("matrix").Value.Values(), 0.01, "%T", solver)
	}
}

func TestLoadRefusesWhatTheMachineWouldGetWrong(t *testing.T) {
	input := func(g *gorgonia.ExprGraph, name string) *gorgonia.Node {
		return gorgonia.NewMatrix(g, gorgonia.Float32, gorgonia.WithName(name), gorgonia.WithValue(tensor.Ones(tensor.Float32, 2, 2)))
	}
	for want, add := range map[string]func(g *gorgonia.ExprGraph, perNode *gorgonia.Node){
		"matrix product cannot follow the size of a batch": func(g *gorgonia.ExprGraph, y *gorgonia.Node) { gorgonia.Must(gorgonia.Mul(y, input(g, "w"))) },
		"Read cannot follow the size of a batch: use Keep": func(_ *gorgonia.ExprGraph, y *gorgonia.Node) { gorgonia.Read(y, new(gorgonia.Value)) },
		"Sum or Mean cannot follow the size of a batch": func(g *gorgonia.ExprGraph, y *gorgonia.Node) {
			_, err := gorgonia.Grad(gorgonia.Must(gorgonia.Sum(y)), g.ByName("weight#0")...)
			require.NoError(t, err)
		},
		"whose hashes happen to be equal": func(g *gorgonia.ExprGraph, _ *gorgonia.Node) {
			require.Equal(t, input(g, "w16374f75").Hashcode(), input(g, "w25556499").Hashcode())
		},
	} {
		g := gorgonia.NewGraph()
		var y *gorgonia.Node
		tape := newTape(t, g, func(s *layers.Scope, b *layers.Batch) {
			y = s.Repeat(s.Param("weight", 1, 2, layers.Ones), b.Nodes, ops.Fixed(2))
		})
		require.NoError(t, tape.Load(stars(t, 3), 0))
		add(g, y)
		assert.ErrorContains(t, tape.Load(stars(t, 3), 0), want)
	}
}

func TestATapeKeepsToItsOneExpression(t *testing.T) {
	g := gorgonia.NewGraph()
	var perNode *gorgonia.Node
	tape := newTape(t, g, func(s *layers.Scope, b *layers.Batch) {
		s.Sub("small").When(func() bool { return b.Nodes.Size() > 5 })
		s.Prefers(func() bool { return b.Nodes.Size() > 2 })
		perNode = s.Counts(b.Adjacency)
	})
	assert.NoError(t, tape.Load(stars(t, 5), 0))
	assert.ErrorContains(t, tape.Load(stars(t, 6), 0), "layer small: the batch is too large")
	assert.Error(t, gorgonia.NewTapeMachine(g).RunAll(), "a batch that was refused does not run")

	_, err := tape.Cost(perNode)
	assert.ErrorContains(t, err, "must be a scalar or 1 × 1")
	_, err = layers.NewTape(g, layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Training, func(*layers.Scope, *layers.Batch) {})
	assert.ErrorContains(t, err, "has a Tape already")
}
