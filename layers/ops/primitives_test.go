package ops_test

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cgt-go/cgt/layers/ops"
)

// primitives has the trials of each method of Graph, under its name. A slash
// and any text after it tell several trials apart.
func primitives() map[string]trial {
	all := map[string]trial{}
	for _, family := range []map[string]trial{
		arithmeticTrials(), elementwiseTrials, sumTrials, productTrials, normTrials, copyTrials, sparseTrials, blockTrials, pairTrials,
	} {
		maps.Copy(all, family)
	}
	return all
}

func TestPrimitives(t *testing.T) {
	for name, c := range primitives() {
		t.Run(name, c.check)
	}
}

func TestEveryPrimitiveHasATrial(t *testing.T) {
	tested := map[string]func(*testing.T){
		"Apply": TestMistakesInANewPrimitive, "Failf": TestTheFirstMistakeIsKept, "Mask": TestMask,
		"Parameter": TestParametersAndAssign, "Stock": TestStockOps,
	}
	for name, c := range primitives() {
		method, _, _ := strings.Cut(name, "/")
		tested[method] = c.check
	}
	for method := range reflect.TypeFor[graph]().Methods() {
		if slices.Contains(slices.Collect(method.Type.Outs()), reflect.TypeFor[node]()) {
			assert.NotNil(t, tested[method.Name], "Graph.%s needs an entry in primitives()", method.Name)
		}
	}
}

func oneInput(shape string, method func(graph, node) node, want func(matrix) matrix) trial {
	return trial{
		inputs:    shape,
		formula:   func(g graph, _ *stage, x []node) node { return method(g, x[0]) },
		reference: func(_ *stage, x []matrix) matrix { return want(x[0]) },
	}
}

func twoInputs(shapes string, method func(graph, node, node) node, want func(a, b matrix) matrix) trial {
	return trial{
		inputs:    shapes,
		formula:   func(g graph, _ *stage, x []node) node { return method(g, x[0], x[1]) },
		reference: func(_ *stage, x []matrix) matrix { return want(x[0], x[1]) },
	}
}

func pointwise(shape string, method func(graph, node) node, f func(float64) float64) trial {
	return oneInput(shape, method, func(m matrix) matrix { return mapped(m, f) })
}

func pairwise(shapes string, method func(graph, node, node) node, f func(a, b float64) float64) trial {
	return twoInputs(shapes, method, func(a, b matrix) matrix { return zipped(a, b, f) })
}

func (c trial) replaces(unfused formula) trial {
	c.unfused = unfused
	return c
}

func arithmeticTrials() map[string]trial {
	trials := map[string]trial{
		"Mul/live columns":  pairwise("AW A1", graph.Mul, times),
		"Mul/by itself":     pointwise("Ac", func(g graph, x node) node { return g.Mul(x, x) }, func(v float64) float64 { return v * v }),
		"Add/smaller first": pairwise("Ac 1c", func(g graph, a, b node) node { return g.Add(b, a) }, plus),
		"Mul/smaller first": pairwise("Ac A1", func(g graph, a, b node) node { return g.Mul(b, a) }, times),
		"Scale":             pointwise("Ac", func(g graph, x node) node { return g.Scale(x, -3) }, func(v float64) float64 { return -3 * v }),
		"Shift":             pointwise("Ac", func(g graph, x node) node { return g.Shift(x, 2) }, func(v float64) float64 { return v + 2 }),
	}
	for _, shape := range []string{"Ac", "1c", "A1", "11"} {
		trials["Add/"+shape] = pairwise("Ac "+shape, graph.Add, plus)
		trials["Minus/"+shape] = pairwise("Ac "+shape, graph.Minus, minus)
		trials["Mul/"+shape] = pairwise("Ac "+shape, graph.Mul, times)
		trials["Div/"+shape] = pairwise("Ac "+shape, graph.Div, over)
		trials["Minus/from "+shape] = pairwise("Ac "+shape, func(g graph, a, b node) node { return g.Minus(b, a) }, func(a, b float64) float64 { return b - a })
		trials["Div/of "+shape] = pairwise("Ac "+shape, func(g graph, a, b node) node { return g.Div(b, a) }, func(a, b float64) float64 { return b / a })
		trials["Repeat/"+shape] = trial{
			inputs:    shape,
			formula:   func(g graph, s *stage, x []node) node { return g.Repeat(x[0], s.dims['A'], s.dims['c']) },
			reference: func(s *stage, x []matrix) matrix { return zipped(zeros(s.rowsA(), s.dims['c'].Size()), x[0], plus) },
		}
	}
	return trials
}

var elementwiseTrials = map[string]trial{
	"ReLU":                 pointwise("Ac", graph.ReLU, relu),
	"ELU1":                 pointwise("Ac", graph.ELU1, func(v float64) float64 { return math.Exp(min(v, 0)) + relu(v) }),
	"Exp":                  pointwise("Ac", graph.Exp, math.Exp),
	"Sigmoid":              pointwise("Ac", graph.Sigmoid, sigmoid),
	"Tanh":                 pointwise("Ac", graph.Tanh, math.Tanh),
	"Log":                  pointwise("Ac+", graph.Log, math.Log),
	"Rsqrt":                pointwise("Ac+", graph.Rsqrt, func(v float64) float64 { return 1 / math.Sqrt(v) }),
	"Pow":                  pointwise("Ac+", func(g graph, x node) node { return g.Pow(x, -1.5) }, func(v float64) float64 { return 1 / (v * math.Sqrt(v)) }),
	"Pow/of negatives":     pointwise("Ac", func(g graph, x node) node { return g.Pow(x, 3) }, func(v float64) float64 { return v * v * v }),
	"Clamp":                pointwise("Ac", func(g graph, x node) node { return g.Clamp(x, -0.6, 0.9) }, func(v float64) float64 { return -0.6 + relu(v+0.6) - relu(v-0.9) }),
	"MaxRows":              oneInput("Ac", graph.MaxRows, rowMaxima),
	"MaxRows/live columns": oneInput("AW", graph.MaxRows, rowMaxima),
	"Map": pointwise("Ac", func(g graph, x node) node {
		return g.Map("Tan", x, math.Tan, func(y node) node { return g.Shift(g.Mul(y, y), 1) })
	}, math.Tan),
	"Softmax":              oneInput("Ac", graph.Softmax, softmax),
	"Softmax/live columns": oneInput("AW", graph.Softmax, softmax),
	"LogSoftmax":           oneInput("Ac", graph.LogSoftmax, func(m matrix) matrix { return mapped(softmax(m), math.Log) }),
}

var sumTrials = map[string]trial{
	"Sum":                     oneInput("Ac", graph.Sum, func(m matrix) matrix { return rowSums(columnSums(m)) }),
	"SumRows":                 oneInput("Ac", graph.SumRows, rowSums),
	"SumRows/live columns":    oneInput("AW", graph.SumRows, rowSums),
	"SumColumns":              oneInput("Ac", graph.SumColumns, columnSums),
	"SumColumns/live columns": oneInput("AW", graph.SumColumns, columnSums),
	"Mean":                    oneInput("Ac", graph.Mean, func(m matrix) matrix { return rowMeans(matrix{Rows: 1, Cols: len(m.Data), Data: m.Data}) }),
	"Dot": twoInputs("Ac Ac", graph.Dot, func(a, b matrix) matrix { return rowSums(zipped(a, b, times)) }).
		replaces(func(g graph, _ *stage, x []node) node { return g.SumRows(g.Mul(x[0], x[1])) }),
}

var productTrials = map[string]trial{
	"MatMul":                 twoInputs("Ac ck", graph.MatMul, product),
	"MatMul/live inner side": twoInputs("AW Wc", graph.MatMul, product),
	"MatMulNT":               twoInputs("Ac kc", graph.MatMulNT, func(a, b matrix) matrix { return product(a, transposed(b)) }),
	"MatMulTN":               twoInputs("Ac Ak", graph.MatMulTN, func(a, b matrix) matrix { return product(transposed(a), b) }),
	"Linear": {
		inputs:    "Ac ck 1k",
		formula:   func(g graph, _ *stage, x []node) node { return g.Linear(x[0], x[1], x[2]) },
		reference: func(_ *stage, x []matrix) matrix { return zipped(product(x[0], x[1]), x[2], plus) },
		unfused:   func(g graph, _ *stage, x []node) node { return g.Add(g.MatMul(x[0], x[1]), x[2]) },
	},
	"LinearReLU": {
		inputs:    "Ac ck 1k",
		formula:   func(g graph, _ *stage, x []node) node { return g.LinearReLU(x[0], x[1], x[2]) },
		reference: func(_ *stage, x []matrix) matrix { return mapped(zipped(product(x[0], x[1]), x[2], plus), relu) },
		unfused:   func(g graph, _ *stage, x []node) node { return g.ReLU(g.Add(g.MatMul(x[0], x[1]), x[2])) },
	},
}

// unfusedNorm standardises along the side that sum adds up.
func unfusedNorm(sum func(graph, node) node) formula {
	return func(g graph, s *stage, x []node) node {
		count := sum(g, g.Fill(s.dims['A'], s.dims['c'], 1))
		count = g.Shift(g.ReLU(g.Shift(count, -1)), 1) // at least 1
		centred := g.Minus(x[0], g.Div(sum(g, x[0]), count))
		variance := g.Div(sum(g, g.Mul(centred, centred)), count)
		return g.Add(g.Mul(g.Mul(centred, g.Rsqrt(g.Shift(variance, epsilon))), x[1]), x[2])
	}
}

var normTrials = map[string]trial{
	"NormRows": {
		inputs:    "Ac 1c 1c",
		formula:   func(g graph, _ *stage, x []node) node { return g.NormRows(x[0], x[1], x[2], epsilon) },
		reference: func(_ *stage, x []matrix) matrix { return zipped(zipped(standardRows(x[0]), x[1], times), x[2], plus) },
		unfused:   unfusedNorm(graph.SumRows),
	},
	"NormColumns": {
		inputs: "Ac 1c 1c",
		formula: func(g graph, _ *stage, x []node) node {
			y, _, _ := g.NormColumns(x[0], x[1], x[2], epsilon)
			return y
		},
		reference: func(_ *stage, x []matrix) matrix {
			return zipped(zipped(transposed(standardRows(transposed(x[0]))), x[1], times), x[2], plus)
		},
		unfused: unfusedNorm(graph.SumColumns),
	},
	"NormColumns/statistics": {
		inputs: "Ac! 1c! 1c!",
		formula: func(g graph, _ *stage, x []node) node {
			_, mean, variance := g.NormColumns(x[0], x[1], x[2], epsilon)
			return g.Concat(mean, variance)
		},
		reference: func(_ *stage, x []matrix) matrix {
			mean := transposed(rowMeans(transposed(x[0])))
			return sideBySide(mean, columnSums(zipped(x[0], mean, func(v, mean float64) float64 {
				return (v - mean) * (v - mean) / float64(max(x[0].Rows-1, 1))
			})))
		},
	},
}

var copyTrials = map[string]trial{
	"Detach": pointwise("Ac!", graph.Detach, func(v float64) float64 { return v }),
	"Concat": twoInputs("Ac Ak", func(g graph, a, b node) node { return g.Concat(a, b, a) },
		func(a, b matrix) matrix { return sideBySide(sideBySide(a, b), a) }),
	"Columns": oneInput("Ak", func(g graph, x node) node {
		width := g.Width(x)
		return g.Concat(g.Columns(x, 1, width-1), g.Columns(x, 0, 1), g.Columns(x, width-1, width))
	}, func(m matrix) matrix {
		columns := func(lo, n int) matrix { return tabulate(m.Rows, n, func(i, j int) float64 { return at(m, i, lo+j) }) }
		return sideBySide(sideBySide(columns(1, m.Cols-2), columns(0, 1)), columns(m.Cols-1, 1))
	}),
	"Reshape": {
		inputs: "Ak",
		formula: func(g graph, s *stage, x []node) node {
			return g.Reshape(x[0], s.dims['A'].Times(g.Width(x[0])), ops.Fixed(1))
		},
		reference: func(_ *stage, x []matrix) matrix { return matrix{Rows: len(x[0].Data), Cols: 1, Data: x[0].Data} },
	},
	"Fill": {
		formula:   func(g graph, s *stage, _ []node) node { return g.Fill(s.dims['A'], s.dims['W'], 1) },
		reference: func(s *stage, _ []matrix) matrix { return zipped(zeros(s.rowsA(), s.width), unit, plus) },
	},
	"Constant": {
		formula:   func(g graph, _ *stage, _ []node) node { return g.Constant(1) },
		reference: func(*stage, []matrix) matrix { return unit },
	},
	"Feed": { // writes only the rows that have entries, so the others must be zeros
		formula: func(g graph, s *stage, _ []node) node {
			return g.Feed(s.dims['A'], ops.Fixed(1), func(m matrix) {
				for _, e := range s.entries {
					m.Data[e[0]]++
				}
			})
		},
		reference: func(s *stage, _ []matrix) matrix { return counts(s) },
	},
}
