package ops_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/layers/internal/schedule"
	"github.com/cgt-go/cgt/layers/ops"
)

// A node's shape holds a tag where its value's holds the size. If another version
// of Gorgonia compares the two, or allocates by the node's, this test says so.
func TestGorgoniaAcceptsLiveShapes(t *testing.T) {
	rows := 0
	live := ops.Live("rows", func() int { return rows })
	var negated, sums node
	expr := gorgonia.NewGraph()
	guest, err := ops.Attach(expr, ops.Float32, func(g graph) {
		negated = g.Stock(gorgonia.Neg(g.Fill(live, ops.Fixed(2), 3)))
		sums = g.SumColumns(negated)
	})
	require.NoError(t, err)
	assert.Greater(t, negated.Shape()[0], 1_000_000_000)
	tape := gorgonia.NewTapeMachine(expr)
	for _, rows = range []int{5, 1000, 1, 7} {
		require.NoError(t, guest.Ready(0))
		require.NoError(t, tape.RunAll())
		assert.Equal(t, []int{rows, 2}, []int(negated.Value().Shape()))
		assert.Equal(t, []float32{-3 * float32(rows), -3 * float32(rows)}, sums.Value().Data())
		tape.Reset()
	}
}

func TestParametersAndAssign(t *testing.T) {
	for precision := range tolerances {
		used := newParameter(precision, "w", matrix{Rows: 1, Cols: 2, Data: []float64{2, -3}})
		unused, count := newParameter(precision, "w", unit), newParameter(precision, "count", unit)
		unused.Gradient.Set([]float64{9})
		count.Gradient = ops.Buffer{}
		program, err := ops.Compile(precision, func(g graph) {
			g.Parameter(unused)
			g.Assign(count, g.Shift(g.Parameter(count), 1))
			g.Differentiate(g.Mul(g.Dot(g.Parameter(used), g.Parameter(used)), g.Parameter(count)))
		})
		require.NoError(t, err)
		for run := 1.0; run <= 3; run++ {
			require.NoError(t, runWhole(program, 0))
			assert.Equal(t, []float64{4 * run, -6 * run}, used.Gradient.Values(), "a run sees the count as it was before")
			assert.Equal(t, []float64{run + 1}, count.Value.Values())
			assert.Equal(t, []float64{0}, unused.Gradient.Values())
		}
	}
	_, err := ops.Compile(ops.Float32, func(g graph) { g.Parameter(newParameter(ops.Float64, "w", unit)) })
	assert.ErrorContains(t, err, "parameter w is 1 × 1, but has 0 values of the graph's precision")
}

func TestMask(t *testing.T) {
	const n, keep = 1 << 16, 0.25
	masks := func(precision ops.Precision, options ops.RunOptions) (first, second matrix) {
		program, err := ops.Compile(precision, func(g graph) {
			g.Keep(g.Mask(ops.Fixed(n/8), ops.Fixed(8), keep), &first)
			g.Keep(g.Mask(ops.Fixed(n/8), ops.Fixed(8), keep), &second)
		})
		require.NoError(t, err)
		require.NoError(t, runWhole(program, options.Seed))
		return first, second
	}
	first, second := masks(ops.Float32, ops.RunOptions{Seed: 1})
	again, _ := masks(ops.Float64, ops.RunOptions{Seed: 1})
	reseeded, _ := masks(ops.Float32, ops.RunOptions{Seed: 2})

	assert.Equal(t, []float64{0, 1 / keep}, slices.Compact(slices.Sorted(slices.Values(first.Data))))
	identical(t, []matrix{first}, []matrix{again}, "the two precisions")
	// An element has the mean 1 and the variance 3, and a product of two the variance 15.
	assert.InDelta(t, 1, total(n, func(i int) float64 { return first.Data[i] })/n, 5*math.Sqrt(3.0/n))
	assert.InDelta(t, 1, dot(first, second)/n, 5*math.Sqrt(15.0/n), "two masks are independent")
	assert.InDelta(t, 1, dot(first, reseeded)/n, 5*math.Sqrt(15.0/n), "two seeds are independent")
}

func TestEachPartHasAMaskOfItsOwn(t *testing.T) {
	const n = 1 << 12
	rows, mask := 0, matrix{}
	program, err := ops.Compile(ops.Float32, func(g graph) {
		g.Keep(g.Mask(ops.Live("rows", func() int { return rows }), ops.Fixed(n), 0.5), &mask)
	})
	require.NoError(t, err)
	require.NoError(t, program.Run([]schedule.Lane{{Program: program, Load: func(part int) {
		if rows = 1; part == schedule.Whole {
			rows = 2
		}
	}}}, 2, 0))
	assert.InDelta(t, 1, rowDot(mask, 0, mask, 1)/n, 5*math.Sqrt(3.0/n))
}

func TestWhenLimitsAProgram(t *testing.T) {
	small := true
	program, err := ops.Compile(ops.Float32, func(g graph) {
		assert.True(t, g.When(func() bool { return small }))
		g.Keep(g.Constant(1), new(matrix))
	})
	require.NoError(t, err)
	assert.True(t, program.Applies())
	small = false
	assert.False(t, program.Applies())
}

func TestEdgesOfTheDomain(t *testing.T) {
	row := func(values ...float64) matrix { return matrix{Rows: 1, Cols: len(values), Data: values} }
	oneRowOfTwo := ops.NewPattern(ops.Fixed(1), ops.Fixed(2), ops.Fixed(2), func(c *ops.CSR) { c.AppendRow(0, 1) })
	for name, c := range map[string]struct {
		method             func(graph, node) node
		x, value, gradient matrix // the gradient is that of the first element of the value
	}{
		"ReLU at 0":                   {graph.ReLU, row(0), row(0), row(0)},
		"Softmax of large numbers":    {graph.Softmax, row(1000, 1000), row(0.5, 0.5), row(0.25, -0.25)},
		"LogSoftmax of a wide spread": {graph.LogSoftmax, row(-1000, 1000), row(-2000, 0), row(1, -1)},
		"Sigmoid far out":             {graph.Sigmoid, row(-1000, 1000), row(0, 1), row(0, 0)},
		"Tanh far out":                {graph.Tanh, row(-1000, 1000), row(-1, 1), row(0, 0)},
		"ELU1 far out":                {graph.ELU1, row(1000, -1000), row(1001, 0), row(1, 0)},
		"SpSoftmax of large numbers": {func(g graph, x node) node { return g.SpSoftmax(oneRowOfTwo, x) },
			transposed(row(1000, 1000)), transposed(row(0.5, 0.5)), row(0.25, -0.25)},
		"MaxRows of equals":  {graph.MaxRows, row(-2, -2, -3), row(-2), row(1, 0, 0)},
		"Clamp at its bound": {func(g graph, x node) node { return g.Clamp(x, 1, math.Inf(1)) }, row(1, -1e30, 5), row(1, 1, 5), row(1, 0, 0)},
		"Pow of 0 to the 0":  {func(g graph, x node) node { return g.Pow(x, 0) }, row(0), row(1), row(0)},
		"Pow of 0 to the 2":  {func(g graph, x node) node { return g.Pow(x, 2) }, row(0), row(0), row(0)},
		"Max of equals":      {func(g graph, x node) node { return g.Max(oneRowOfTwo, x) }, transposed(row(-2, -2)), row(-2), row(1, 0)},
	} {
		for precision := range tolerances {
			x, y := newParameter(precision, "x", c.x), matrix{}
			program, err := ops.Compile(precision, func(g graph) {
				result := c.method(g, g.Parameter(x))
				g.Keep(result, &y)
				rows, cols := g.Shape(result)
				g.Differentiate(g.Sum(g.Mul(result, g.Feed(rows, cols, func(m matrix) { m.Data[0] = 1 }))))
			})
			require.NoError(t, err)
			require.NoError(t, runWhole(program, 0))
			near(t, c.value, y, 1e-6, "%s", name)
			near(t, c.gradient, row(x.Gradient.Values()...), 1e-6, "the gradient of %s", name)
		}
	}
}
