package ops_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/layers/ops"
)

func stock1(f func(node) (node, error)) func(graph, node) node {
	return func(g graph, x node) node { return g.Stock(f(x)) }
}

func stock2(f func(a, b node) (node, error)) func(graph, node, node) node {
	return func(g graph, a, b node) node { return g.Stock(f(a, b)) }
}

func softplus(v float64) float64 { return math.Log1p(math.Exp(v)) }

// constantLike returns a scalar of Gorgonia's in the precision of x.
func constantLike(x node, v float64) node {
	if x.Dtype() == gorgonia.Float32 {
		return gorgonia.NewConstant(float32(v))
	}
	return gorgonia.NewConstant(v)
}

var stockTrials = map[string]trial{
	"Add":          pairwise("Ac Ac", stock2(gorgonia.Add), plus),
	"Sub":          pairwise("Ac Ac", stock2(gorgonia.Sub), minus),
	"HadamardProd": pairwise("Ac Ac", stock2(gorgonia.HadamardProd), times),
	"HadamardDiv":  pairwise("Ac Ac", stock2(gorgonia.HadamardDiv), over),
	"Pow":          pairwise("Ac+ Ac", stock2(gorgonia.Pow), math.Pow),
	"Pow by a scalar": pointwise("Ac+", stock1(func(x node) (node, error) { return gorgonia.Pow(x, constantLike(x, 1.5)) }),
		func(v float64) float64 { return v * math.Sqrt(v) }),
	"Mul by a scalar": pointwise("Ac", stock1(func(x node) (node, error) { return gorgonia.Mul(x, constantLike(x, 3)) }),
		func(v float64) float64 { return 3 * v }),
	"Sub from a scalar": pointwise("Ac", stock1(func(x node) (node, error) { return gorgonia.Sub(constantLike(x, 3), x) }),
		func(v float64) float64 { return 3 - v }),
	"Neg":               pointwise("Ac", stock1(gorgonia.Neg), func(v float64) float64 { return -v }),
	"Abs":               pointwise("Ac", stock1(gorgonia.Abs), math.Abs),
	"Square":            pointwise("Ac", stock1(gorgonia.Square), func(v float64) float64 { return v * v }),
	"Cube":              pointwise("Ac", stock1(gorgonia.Cube), func(v float64) float64 { return v * v * v }),
	"Sqrt":              pointwise("Ac+", stock1(gorgonia.Sqrt), math.Sqrt),
	"Inverse":           pointwise("Ac", stock1(gorgonia.Inverse), func(v float64) float64 { return 1 / v }),
	"Exp":               pointwise("Ac", stock1(gorgonia.Exp), math.Exp),
	"Expm1":             pointwise("Ac", stock1(gorgonia.Expm1), math.Expm1),
	"Log":               pointwise("Ac+", stock1(gorgonia.Log), math.Log),
	"Log1p":             pointwise("Ac+", stock1(gorgonia.Log1p), math.Log1p),
	"Sin":               pointwise("Ac", stock1(gorgonia.Sin), math.Sin),
	"Cos":               pointwise("Ac", stock1(gorgonia.Cos), math.Cos),
	"Sign":              pointwise("Ac!", stock1(gorgonia.Sign), func(v float64) float64 { return math.Copysign(1, v) }),
	"Floor":             pointwise("Ac!", stock1(gorgonia.Floor), math.Floor),
	"Ceil":              pointwise("Ac!", stock1(gorgonia.Ceil), math.Ceil),
	"Tanh":              pointwise("Ac", stock1(gorgonia.Tanh), math.Tanh),
	"Tanh/live columns": pointwise("AW", stock1(gorgonia.Tanh), math.Tanh),
	"Sigmoid":           pointwise("Ac", stock1(gorgonia.Sigmoid), sigmoid),
	"Softplus":          pointwise("Ac", stock1(gorgonia.Softplus), softplus),
	"Mish":              pointwise("Ac", stock1(gorgonia.Mish), func(v float64) float64 { return v * math.Tanh(softplus(v)) }),
	"Rectify":           pointwise("Ac", stock1(gorgonia.Rectify), relu),
	"LeakyRelu": pointwise("Ac", stock1(func(x node) (node, error) { return gorgonia.LeakyRelu(x, 0.25) }),
		func(v float64) float64 { return max(v, v/4) }),
	"Concat":          twoInputs("Ac Ak", stock2(func(a, b node) (node, error) { return gorgonia.Concat(1, a, b) }), sideBySide),
	"Mul of a row":    twoInputs("1c ck", stock2(gorgonia.Mul), product),
	"Mul by a column": twoInputs("kc c1", stock2(gorgonia.Mul), product),
	"Gt": pairwise("Ac! Ac!", stock2(func(a, b node) (node, error) { return gorgonia.Gt(a, b, true) }),
		func(a, b float64) float64 { return relu(math.Copysign(1, a-b)) }),
	"Mul of fixed matrices":  twoInputs("kc ck", stock2(gorgonia.Mul), product),
	"Transpose of fixed one": oneInput("ck", stock1(func(x node) (node, error) { return gorgonia.Transpose(x) }), transposed),
}

func TestStockOps(t *testing.T) {
	for name, c := range stockTrials {
		t.Run(name, c.check)
	}
}

// Gorgonia's ops can overwrite or return an input, and ours work in place and
// hand their buffers on. Random expressions with much sharing put the two together.
func TestRandomMixturesOverwriteNothingInUse(t *testing.T) {
	steps := []trial{
		stockTrials["Add"], stockTrials["Sub"], stockTrials["HadamardProd"], stockTrials["Neg"], stockTrials["Tanh"],
		stockTrials["Mul by a scalar"], stockTrials["Sub from a scalar"], stockTrials["Sin"],
		pairwise("", graph.Add, plus), pairwise("", graph.Minus, minus), pairwise("", graph.Mul, times), elementwiseTrials["Tanh"],
		elementwiseTrials["Softmax"],
	}
	square := append(slices.Clone(steps), productTrials["MatMul"], stockTrials["Mul of fixed matrices"], stockTrials["Transpose of fixed one"])
	// A sum over all rows makes the parts wait for each other, and values outlast a part.
	centred := oneInput("", func(g graph, x node) node { return g.Minus(x, g.Mean(x)) },
		func(m matrix) matrix { return zipped(m, sumTrials["Mean"].reference(nil, []matrix{m}), minus) })
	overRows := append(slices.Clone(steps), centred, centred, centred)
	for seed := range 60 {
		t.Run(fmt.Sprint("parameters/", seed), func(t *testing.T) { checkOnParameters(t, mixture(seed, square), 1+seed%3) })
	}
	for seed := range 40 {
		t.Run(fmt.Sprint("live rows/", seed), func(t *testing.T) {
			c, s := mixture(seed, overRows), newStage(1+seed%3)
			c.inputs = "Ac Ac"
			program := c.compile(1+seed%3, ops.Float64, c.formula)
			for _, s.scene = range []*scene{oneRow, large, ragged} {
				x := c.draw(s)
				weights := randomMatrix(99, x[0].Rows, x[0].Cols)
				got := program.run(t, inputs{s.scene, x, weights}, 1+seed%2)
				near(t, c.reference(s, x), got[0], 1e-11, "the value")
				c.checkGradients(t, s, x, weights, got[1:], s.name)
			}
		})
	}
}

// mixture applies ten random steps, each to earlier values, and adds up the last three.
func mixture(seed int, steps []trial) trial {
	return trial{
		formula: func(g graph, s *stage, x []node) node {
			x = unfold(seed, x, len(steps), func(step int, x []node) node { return steps[step].formula(g, s, x) })
			return g.Add(g.Add(x[0], x[1]), x[2])
		},
		reference: func(s *stage, x []matrix) matrix {
			x = unfold(seed, x, len(steps), func(step int, x []matrix) matrix { return steps[step].reference(s, x) })
			return zipped(zipped(x[0], x[1], plus), x[2], plus)
		},
	}
}

func unfold[V node | matrix](seed int, inputs []V, steps int, apply func(step int, x []V) V) []V {
	random, values := rand.New(rand.NewPCG(uint64(seed), 0)), append([]V{}, inputs...)
	for range 10 {
		values = append(values, apply(random.IntN(steps), []V{values[random.IntN(len(values))], values[random.IntN(len(values))]}))
	}
	return values[len(values)-3:]
}

// checkOnParameters gives c two square parameters as its direct inputs.
func checkOnParameters(t *testing.T, c trial, side int) {
	c.inputs = "cc cc"
	s, weights := newStage(side), randomMatrix(99, side, side)
	x := c.draw(s)
	a, b := newParameter(ops.Float64, "a", x[0]), newParameter(ops.Float64, "b", x[1])
	for _, differentiate := range []bool{false, true} {
		var y matrix
		program, err := ops.Compile(ops.Float64, func(g graph) {
			result := c.formula(g, s, []node{g.Parameter(a), g.Parameter(b)})
			if g.Keep(result, &y); differentiate {
				g.Differentiate(g.Sum(g.Mul(result, g.Feed(s.dims['c'], s.dims['c'], func(w matrix) { copy(w.Data, weights.Data) }))))
			}
		})
		require.NoError(t, err)
		for range 2 {
			require.NoError(t, runWhole(program, 0))
			near(t, c.reference(s, x), y, 1e-11, "the value")
			assert.Equal(t, x[0].Data, a.Value.F64)
			assert.Equal(t, x[1].Data, b.Value.F64)
		}
	}
	c.checkGradients(t, s, x, weights, []matrix{{Rows: side, Cols: side, Data: a.Gradient.F64}, {Rows: side, Cols: side, Data: b.Gradient.F64}}, "parameters")
}
