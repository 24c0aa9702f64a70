package ops_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/layers/internal/schedule"
	"github.com/cgt-go/cgt/layers/ops"
)

// attempt builds, differentiates and runs an expression as the layer
// "block/mine". Its function x gives an input of a shape such as "Ac", with c = 3 and k = 5.
func attempt(build func(g graph, s *stage, x func(string) node) node) error {
	s, handle := newStage(3), newParameter(ops.Float32, "handle", unit)
	program, err := ops.Compile(ops.Float32, func(g graph) {
		y := build(g.Named("block").Named("mine"), s, func(shape string) node { return g.Add(s.feed(g, shape), g.Parameter(handle)) })
		g.Keep(y, new(matrix))
		g.Differentiate(g.Add(g.Sum(y), g.Parameter(handle)))
	})
	if err != nil {
		return err
	}
	return runWhole(program, 0)
}

type mistakes map[string]func(g graph, s *stage, x func(string) node) node

func TestAShapeMistakeNamesTheLayerAndBothShapes(t *testing.T) {
	type input = func(string) node
	for want, build := range (mistakes{
		"Add: the shapes (A × 3) and (B × 3) do not fit":      func(g graph, _ *stage, x input) node { return g.Add(x("Ac"), x("Bc")) },
		"Mul: the shapes (A × 3) and (A × 5) do not fit":      func(g graph, _ *stage, x input) node { return g.Mul(x("Ac"), x("Ak")) },
		"Div: the shapes (A × 3) and (B × 1) do not fit":      func(g graph, _ *stage, x input) node { return g.Div(x("Ac"), x("B1")) },
		"Minus: the shapes (A × 3) and (1 × 5) do not fit":    func(g graph, _ *stage, x input) node { return g.Minus(x("Ac"), x("1k")) },
		"Dot: the shapes (A × 3) and (A × 1) do not fit":      func(g graph, _ *stage, x input) node { return g.Dot(x("Ac"), x("A1")) },
		"MatMul: the shapes (A × 3) and (5 × 3) do not fit":   func(g graph, _ *stage, x input) node { return g.MatMul(x("Ac"), x("kc")) },
		"MatMulNT: the shapes (A × 3) and (3 × 5) do not fit": func(g graph, _ *stage, x input) node { return g.MatMulNT(x("Ac"), x("ck")) },
		"MatMulTN: the shapes (A × 3) and (B × 3) do not fit": func(g graph, _ *stage, x input) node { return g.MatMulTN(x("Ac"), x("Bc")) },
		"Linear: the shapes (A × 5) and (3 × 5) do not fit":   func(g graph, _ *stage, x input) node { return g.Linear(x("Ak"), x("ck"), x("1k")) },
		"Concat: the shapes (A × 3) and (B × 3) do not fit":   func(g graph, _ *stage, x input) node { return g.Concat(x("Ac"), x("Bc")) },
		"SpMM: the shapes (A × B) and (A × 3) do not fit":     func(g graph, s *stage, x input) node { return g.SpMM(s.pattern, x("Ac")) },
		"Max: the shapes (A × B) and (E × 3) do not fit":      func(g graph, s *stage, x input) node { return g.Max(s.pattern, x("Ec")) },
		"Repeat: the shapes (A × 3) and (1 × 3) do not fit": func(g graph, s *stage, x input) node {
			return g.Repeat(x("Ac"), s.dims['1'], s.dims['c'])
		},
		"Reshape: the shapes (11 × 3) and (11 × 5) do not fit": func(g graph, s *stage, x input) node {
			return g.Reshape(x("Ac"), s.dims['A'], s.dims['k'])
		},
		"Linear: the bias has the shape (1 × 3), but must have (1 × 5)": func(g graph, _ *stage, x input) node {
			return g.Linear(x("Ac"), x("ck"), x("1c"))
		},
		"NormRows: beta has the shape (1 × 5), but must have (1 × 3)": func(g graph, _ *stage, x input) node {
			return g.NormRows(x("Ac"), x("1c"), x("1k"), epsilon)
		},
		"WeightedSpMM: w has the shape (E × 3), but must have (E × 1)": func(g graph, s *stage, x input) node {
			return g.WeightedSpMM(s.pattern, x("Ec"), x("Bc"))
		},
		"SDDMM: b has the shape (B × 5), but must have (B × 3)":   func(g graph, s *stage, x input) node { return g.SDDMM(s.pattern, x("Ac"), x("Bk")) },
		"Scores: a has the shape (B × 3), but must have (A × 3)":  func(g graph, s *stage, x input) node { return g.Scores(s.blocks, x("Bc"), x("Ac")) },
		"Spread: w has the shape (A × 3), but must have (A × W)":  func(g graph, s *stage, x input) node { return g.Spread(s.blocks, x("Ac"), x("Bc")) },
		"Collect: a has the shape (B × 3), but must have (A × 3)": func(g graph, s *stage, x input) node { return g.Collect(s.blocks, x("AW"), x("Bc")) },
		"SpSoftmax: scores has the shape (A × 3), but must have (E × 3)": func(g graph, s *stage, x input) node {
			return g.SpSoftmax(s.pattern, x("Ac"))
		},
		"Columns: the shape (A × 3) has no columns from 2 to 4": func(g graph, _ *stage, x input) node { return g.Columns(x("Ac"), 2, 4) },
		"Shape mismatch: (A, 3) and (B, 3)":                     func(g graph, _ *stage, x input) node { return g.Stock(gorgonia.Sub(x("Ac"), x("Bc"))) },
		"Shape mismatch: (A, 3) and (1, 1)":                     func(g graph, _ *stage, x input) node { return g.Stock(gorgonia.HadamardProd(x("Ac"), x("11"))) },
		"Shape mismatch: (3, 1) and (1, 3)":                     func(g graph, _ *stage, x input) node { return g.Stock(gorgonia.Sub(x("c1"), x("1c"))) },
	}) {
		err := attempt(build)
		assert.ErrorContains(t, err, want)
		assert.Regexp(t, "^layer block/mine: ", err, want)
	}
}

func TestTheFirstMistakeIsKept(t *testing.T) {
	assert.EqualError(t, attempt(func(g graph, _ *stage, x func(string) node) node {
		y := g.Add(g.Failf("mistake %d", 1), x("Ac"))
		g.Named("later").Failf("mistake 2")
		return gorgonia.Must(gorgonia.Tanh(y)) // panics on the nil
	}), "layer block/mine: mistake 1")
}

func TestAMistakeWithStockNamesItsCause(t *testing.T) {
	type input = func(string) node
	power := func(exponent func(graph) node) func(graph, *stage, input) node {
		return func(g graph, _ *stage, x input) node { return g.Stock(gorgonia.Pow(x("Ac"), exponent(g))) }
	}
	for want, build := range (mistakes{
		"mixes float32 and float64: .*Pow take":       power(func(graph) node { return gorgonia.NewConstant(2.0) }),
		"mixes whole numbers and floats: .*Pow take":  power(func(graph) node { return gorgonia.NewConstant(2) }),
		"do not repeat a 1 × 1 matrix, so use .*Pow$": power(func(g graph) node { return g.Constant(2) }),
		`^Gorgonia got a nil node, which follows a dropped error .* at .*mistakes_test.go:\d+$`: func(g graph, _ *stage, x input) node {
			sum, _ := gorgonia.Add(x("Ac"), x("Bc"))
			return g.Stock(gorgonia.Tanh(sum))
		},
		`Shape mismatch: \(A, 3\) and \(B, 3\) at .*mistakes_test.go:\d+$`: func(g graph, _ *stage, x input) node {
			return g.Stock(gorgonia.Tanh(gorgonia.Must(gorgonia.Add(x("Ac"), x("Bc")))))
		},
		"Gorgonia's Sum or Mean cannot follow":   func(g graph, _ *stage, x input) node { return g.ReLU(gorgonia.Must(gorgonia.Sum(x("Ac"), 1))) },
		"Clamp: no number lies between 2 and 1$": func(g graph, _ *stage, x input) node { return g.Stock(gorgonia.Tanh(g.Clamp(x("Ac"), 2, 1))) },
	}) {
		assert.Regexp(t, want, attempt(build))
	}
}

func TestANodeOfAnEarlierBuildIsRefused(t *testing.T) {
	var kept node
	build := func(g graph, _ *stage, x func(string) node) node {
		kept = cmp.Or(kept, x("1c"))
		return g.Mul(x("Ac"), kept)
	}
	require.NoError(t, attempt(build))
	assert.ErrorContains(t, attempt(build), "layer block/mine: a node comes from an earlier build")
}

func TestUnsoundStockOpsAreRefused(t *testing.T) {
	type input = func(string) node
	for name, c := range map[string]struct {
		build func(x input) (node, error)
		want  string
	}{
		"Mul":              {func(x input) (node, error) { return gorgonia.Mul(x("Ac"), x("ck")) }, "cannot follow the size of a batch: use MatMul"},
		"Transpose":        {func(x input) (node, error) { return gorgonia.Transpose(x("Ac")) }, "use MatMulNT"},
		"BroadcastAdd":     {func(x input) (node, error) { return gorgonia.BroadcastAdd(x("Ac"), x("1c"), nil, []byte{0}) }, "Add, Mul or Div, which broadcast"},
		"Sum":              {func(x input) (node, error) { return gorgonia.Sum(x("Ac"), 1) }, "SumRows"},
		"Sum, fixed":       {func(x input) (node, error) { return gorgonia.Sum(x("kc")) }, "does not mix with primitives: use Sum"},
		"Mean":             {func(x input) (node, error) { return gorgonia.Mean(x("Ac"), 0) }, "SpMean"},
		"Max":              {func(x input) (node, error) { return gorgonia.Max(x("Ac"), 0) }, "use Max"},
		"Reshape":          {func(x input) (node, error) { return gorgonia.Reshape(x("kc"), tensor.Shape{3, 5}) }, "use Reshape"},
		"Slice":            {func(x input) (node, error) { return gorgonia.Slice(x("Ak"), nil, gorgonia.S(0, 2)) }, "use Columns"},
		"Concat by rows":   {func(x input) (node, error) { return gorgonia.Concat(0, x("kc"), x("kc")) }, "joins columns"},
		"SoftMax":          {func(x input) (node, error) { return gorgonia.SoftMax(x("Ac")) }, "use Softmax"},
		"LogSoftMax":       {func(x input) (node, error) { return gorgonia.LogSoftMax(x("kc")) }, "LogSoftmax"},
		"Dropout":          {func(x input) (node, error) { return gorgonia.Dropout(x("Ac"), 0.5) }, "Mask"},
		"InverseSqrt":      {func(x input) (node, error) { return gorgonia.InverseSqrt(x("Ac")) }, "wrong gradient: use Rsqrt"},
		"Log2":             {func(x input) (node, error) { return gorgonia.Log2(x("Ac")) }, "wrong gradient: use Log"},
		"MaxBetween":       {func(x input) (node, error) { return gorgonia.MaxBetween(x("Ac"), x("Ac")) }, "use Map, or Apply"},
		"a float64 scalar": {func(x input) (node, error) { return gorgonia.Mul(x("Ac"), gorgonia.NewConstant(2.0)) }, "mixes float32 and float64: Scale"},
		"an input": {func(x input) (node, error) {
			y := x("kc")
			return gorgonia.Add(y, gorgonia.NewMatrix(y.Graph(), y.Dtype(), gorgonia.WithShape(5, 3), gorgonia.WithName("w"), gorgonia.WithInit(gorgonia.Ones())))
		}, `input "w" would be neither learned nor saved: use Param`},
	} {
		t.Run(name, func(t *testing.T) {
			err := attempt(func(g graph, _ *stage, x input) node { return g.Stock(c.build(x)) })
			assert.ErrorContains(t, err, c.want)
			assert.Regexp(t, "^layer block/mine: ", err)

			err = attempt(func(g graph, _ *stage, x input) node {
				if y := gorgonia.Must(c.build(x)); y.Dims() == 2 {
					return y
				}
				return x("Ac")
			})
			assert.ErrorContains(t, err, c.want, "without Stock")
		})
	}
}

func TestMistakesInANewPrimitive(t *testing.T) {
	for want, spoil := range map[string]func(graph, *stage, *ops.Primitive){
		"a primitive needs Rows, Cols, Float32 and Float64$": func(_ graph, _ *stage, p *ops.Primitive) { p.Float64 = nil },
		`the shape \(A × 0\) is empty$`:                      func(_ graph, _ *stage, p *ops.Primitive) { p.Cols = ops.Fixed(0) },
		"2 gradients for 1 inputs$": func(_ graph, _ *stage, p *ops.Primitive) {
			p.Gradient = func(_, dy node) []node { return []node{dy, dy} }
		},
		`the gradient of input 0 has the shape \(A × 1\), but must have \(A × 3\)$`: func(g graph, _ *stage, p *ops.Primitive) {
			p.Gradient = func(_, dy node) []node { return []node{g.SumRows(dy)} }
		},
		"on purpose$": func(_ graph, _ *stage, p *ops.Primitive) {
			p.Float32 = func(ops.Matrix[float32], []ops.Matrix[float32]) { panic("on purpose") }
		},
		`runtime error: index out of range .* at .*mistakes_test.go:\d+$`: func(_ graph, _ *stage, p *ops.Primitive) {
			p.Float32 = func(y ops.Matrix[float32], x []ops.Matrix[float32]) { copy(y.Data, x[1].Data) }
		},
	} {
		assert.Regexp(t, "^layer block/mine: Mine: "+want, attempt(func(g graph, s *stage, x func(string) node) node {
			p := ops.Primitive{
				Name: "Mine", Inputs: []node{x("Ac")}, Rows: s.dims['A'], Cols: s.dims['c'],
				Float32:  func(y ops.Matrix[float32], x []ops.Matrix[float32]) { copy(y.Data, x[0].Data) },
				Float64:  func(y matrix, x []matrix) { copy(y.Data, x[0].Data) },
				Gradient: func(_, dy node) []node { return []node{dy} },
			}
			spoil(g, s, &p)
			return g.Apply(p)
		}))
	}
}

func TestAPanicOrABadStructureIsAnError(t *testing.T) {
	type input = func(string) node
	pattern := func(fill func(*ops.CSR)) func(graph, *stage, input) node {
		return func(g graph, s *stage, x input) node {
			return g.SpMM(ops.NewPattern(s.dims['1'], s.dims['c'], s.dims['1'], fill), x("ck"))
		}
	}
	for want, build := range (mistakes{
		"^layer block/mine: Feed: no data$": func(g graph, s *stage, _ input) node {
			return g.Feed(s.dims['A'], s.dims['c'], func(matrix) { panic("no data") })
		},
		`nil pointer dereference at .*mistakes_test.go:\d+$`: func(g graph, _ *stage, x input) node { return g.SpMM(nil, x("Ac")) },
		"^layer block/mine: Mine: no value$": func(g graph, _ *stage, x input) node {
			return g.Map("Mine", x("Ac"), func(float64) float64 { panic("no value") }, func(y node) node { return y })
		},
		`^no derivative at .*mistakes_test.go:\d+$`: func(g graph, _ *stage, x input) node {
			return g.Map("Mine", x("Ac"), relu, func(node) node { panic("no derivative") })
		},
		"columns below 3$": pattern(func(c *ops.CSR) { c.AppendRow(3) }),
		"in columns below": pattern(func(c *ops.CSR) { c.AppendRow(-1) }),
		"must have 1 rows": pattern(func(*ops.CSR) {}),
		"and 1 entries":    pattern(func(c *ops.CSR) { c.AppendRow(0, 1) }),
		"wider than Blocks.Width$": func(g graph, s *stage, x input) node {
			s.blocks.Width = s.dims['1']
			return g.Scores(s.blocks, x("Ac"), x("Bc"))
		},
	}) {
		assert.Regexp(t, want, attempt(build))
	}
}

func TestAProgramRunsAgainAfterAPanicInOnePart(t *testing.T) {
	values, y := []float64{0, 0, 0, -1}, matrix{}
	lanes := make([]schedule.Lane, 2)
	for i := range lanes {
		var loaded []float64
		rows := ops.Live("rows", func() int { return len(loaded) })
		program, err := ops.Compile(ops.Float64, func(g graph) {
			g.Keep(g.Sum(g.Feed(rows, ops.Fixed(1), func(m matrix) {
				if copy(m.Data, loaded); loaded[0] < 0 {
					panic("negative")
				}
			})), &y)
		})
		require.NoError(t, err)
		lanes[i] = schedule.Lane{Program: program, Load: func(part int) {
			if loaded = values; part != schedule.Whole {
				loaded = values[part : part+1]
			}
		}}
	}
	assert.EqualError(t, lanes[0].Program.Run(lanes, len(values), 0), "Feed: negative")
	values[3] = 2
	require.NoError(t, lanes[0].Program.Run(lanes, len(values), 0))
	assert.Equal(t, []float64{2}, y.Data)
}
