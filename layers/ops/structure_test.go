package ops_test

import (
	"math"

	"github.com/cgt-go/cgt/layers/ops"
)

// spMM is the trial of SpMM on a pattern that is derived from the stage's.
func spMM(shape string, rows byte, derive func(*ops.Pattern) *ops.Pattern, to, from func(*stage, int) int) trial {
	return trial{
		inputs:    shape,
		formula:   func(g graph, s *stage, x []node) node { return g.SpMM(derive(s.pattern), x[0]) },
		reference: func(s *stage, x []matrix) matrix { return moveRows(s, s.dims[rows].Size(), to, from, unit, x[0]) },
	}
}

// featureColumns gives the columns of a row with n entries, of which two may be the same.
func featureColumns(n float64) []int32 { return [][]int32{{}, {1}, {2, 0}, {1, 2, 1}}[int(n)] }

// sparseFeatures returns an A × k matrix with a value of w for each entry of the pattern.
func sparseFeatures(g graph, s *stage, w node) node {
	return g.Sparse(ops.NewPattern(s.dims['A'], s.dims['k'], s.dims['E'], func(c *ops.CSR) {
		for _, n := range counts(s).Data {
			c.AppendRow(featureColumns(n)...)
		}
	}), w)
}

func denseFeatures(s *stage, w matrix) matrix {
	y, values := zeros(s.rowsA(), s.dims['k'].Size()), w.Data
	for row, n := range counts(s).Data {
		for _, column := range featureColumns(n) {
			y.Row(row)[column] += values[0]
			values = values[1:]
		}
	}
	return y
}

func sddmm(s *stage, x []matrix) matrix {
	return tabulate(len(s.entries), 1, func(e, _ int) float64 { return rowDot(x[0], rowOf(s, e), x[1], columnOf(s, e)) })
}

func spSoftmax(s *stage, rows int, group func(*stage, int) int, scores matrix) matrix {
	e := mapped(scores, math.Exp)
	return zipped(e, moveRows(s, e.Rows, entry, group, unit, moveRows(s, rows, group, entry, unit, e)), over)
}

func extreme(method func(graph, *ops.Pattern, node) node, beats func(v, best float64) bool) trial {
	return trial{
		inputs:  "Bc",
		formula: func(g graph, s *stage, x []node) node { return method(g, s.pattern, x[0]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsA(), x[0].Cols)
			for e, ends := range s.entries {
				for c, v := range x[0].Row(ends[1]) {
					if e == 0 || rowOf(s, e-1) != ends[0] || beats(v, y.Row(ends[0])[c]) {
						y.Row(ends[0])[c] = v
					}
				}
			}
			return y
		},
	}
}

var sparseTrials = map[string]trial{
	"SpMM":              spMM("Bc", 'A', func(p *ops.Pattern) *ops.Pattern { return p }, rowOf, columnOf),
	"SpMM/live columns": spMM("BW", 'A', func(p *ops.Pattern) *ops.Pattern { return p.T().T() }, rowOf, columnOf),
	"SpMM/T":            spMM("Ac", 'B', (*ops.Pattern).T, columnOf, rowOf),
	"SpMM/Row":          spMM("Ac", 'E', (*ops.Pattern).Row, entry, rowOf),
	"SpMM/Column":       spMM("Bc", 'E', (*ops.Pattern).Column, entry, columnOf),
	"SpMM/Row of T":     spMM("Bc", 'E', func(p *ops.Pattern) *ops.Pattern { return p.T().Row() }, entry, columnOf),
	"SpMM/Column of T":  spMM("Ac", 'E', func(p *ops.Pattern) *ops.Pattern { return p.T().Column() }, entry, rowOf),
	"SpMM/T of Row":     spMM("Ec", 'A', func(p *ops.Pattern) *ops.Pattern { return p.Row().T() }, rowOf, entry),
	"WeightedSpMM": {
		inputs:    "E1 Bc",
		formula:   func(g graph, s *stage, x []node) node { return g.WeightedSpMM(s.pattern, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix { return moveRows(s, s.rowsA(), rowOf, columnOf, x[0], x[1]) },
		unfused: func(g graph, s *stage, x []node) node {
			return g.SpMM(s.pattern.Row().T(), g.Mul(g.SpMM(s.pattern.Column(), x[1]), x[0]))
		},
	},
	"WeightedSpMM/T": {
		inputs:    "E1 Ac",
		formula:   func(g graph, s *stage, x []node) node { return g.WeightedSpMM(s.pattern.T(), x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix { return moveRows(s, s.rowsB(), columnOf, rowOf, x[0], x[1]) },
	},
	"SDDMM": {
		inputs:    "Ac Bc",
		formula:   func(g graph, s *stage, x []node) node { return g.SDDMM(s.pattern, x[0], x[1]) },
		reference: sddmm,
		unfused: func(g graph, s *stage, x []node) node {
			return g.Dot(g.SpMM(s.pattern.Row(), x[0]), g.SpMM(s.pattern.Column(), x[1]))
		},
	},
	"SDDMM/T": {
		inputs:    "Ac Bc",
		formula:   func(g graph, s *stage, x []node) node { return g.SDDMM(s.pattern.T(), x[1], x[0]) },
		reference: sddmm,
	},
	"Max": extreme(graph.Max, func(v, best float64) bool { return v > best }),
	"Min": extreme(graph.Min, func(v, best float64) bool { return v < best }),
	"Counts": {
		formula:   func(g graph, s *stage, _ []node) node { return g.Counts(s.pattern) },
		reference: func(s *stage, _ []matrix) matrix { return counts(s) },
	},
	"SpMean": {
		inputs:  "Bc",
		formula: func(g graph, s *stage, x []node) node { return g.SpMean(s.pattern, x[0]) },
		reference: func(s *stage, x []matrix) matrix {
			return zipped(moveRows(s, s.rowsA(), rowOf, columnOf, unit, x[0]), counts(s), func(sum, n float64) float64 { return sum / max(n, 1) })
		},
	},
	"SpSoftmax": {
		inputs:    "Ec",
		formula:   func(g graph, s *stage, x []node) node { return g.SpSoftmax(s.pattern, x[0]) },
		reference: func(s *stage, x []matrix) matrix { return spSoftmax(s, s.rowsA(), rowOf, x[0]) },
	},
	"SpSoftmax/T": {
		inputs:    "Ec",
		formula:   func(g graph, s *stage, x []node) node { return g.SpSoftmax(s.pattern.T(), x[0]) },
		reference: func(s *stage, x []matrix) matrix { return spSoftmax(s, s.rowsB(), columnOf, x[0]) },
	},
	"Sparse": {
		inputs:    "E1!",
		formula:   func(g graph, s *stage, x []node) node { return sparseFeatures(g, s, x[0]) },
		reference: func(s *stage, x []matrix) matrix { return denseFeatures(s, x[0]) },
	},
	"Sparse/in LinearReLU": {
		inputs:  "E1! kc 1c",
		formula: func(g graph, s *stage, x []node) node { return g.LinearReLU(sparseFeatures(g, s, x[0]), x[1], x[2]) },
		reference: func(s *stage, x []matrix) matrix {
			return mapped(zipped(product(denseFeatures(s, x[0]), x[1]), x[2], plus), relu)
		},
		unfused: func(g graph, s *stage, x []node) node {
			return g.LinearReLU(g.Detach(sparseFeatures(g, s, x[0])), x[1], x[2])
		},
	},
}

var blockTrials = map[string]trial{
	"Scores": {
		inputs: "Ac Bc", liveColumns: true,
		formula: func(g graph, s *stage, x []node) node { return g.Scores(s.blocks, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsA(), s.width)
			s.pairs(func(i, j, column int) { y.Row(i)[column] = rowDot(x[0], i, x[1], j) })
			return y
		},
	},
	"Spread/of Scores": { // nothing with live columns is kept, so this runs in parts
		inputs: "Ac Bc",
		formula: func(g graph, s *stage, x []node) node {
			return g.Spread(s.blocks, g.Scores(s.blocks, x[0], x[1]), x[1])
		},
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsA(), x[1].Cols)
			s.pairs(func(i, j, _ int) { addRow(y, i, rowDot(x[0], i, x[1], j), x[1], j) })
			return y
		},
	},
	"Spread": {
		inputs:  "AW Bc",
		formula: func(g graph, s *stage, x []node) node { return g.Spread(s.blocks, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsA(), x[1].Cols)
			s.pairs(func(i, j, column int) { addRow(y, i, at(x[0], i, column), x[1], j) })
			return y
		},
	},
	"Totals": {
		inputs:  "AW",
		formula: func(g graph, s *stage, x []node) node { return g.Totals(s.blocks, x[0]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsB(), 1)
			s.pairs(func(i, j, column int) { y.Data[j] += at(x[0], i, column) })
			return y
		},
	},
	"Collect/of a Linear": {
		inputs:  "AW Ac cc 1c",
		formula: func(g graph, s *stage, x []node) node { return g.Collect(s.blocks, x[0], g.Linear(x[1], x[2], x[3])) },
		reference: func(s *stage, x []matrix) matrix {
			y, a := zeros(s.rowsB(), x[1].Cols), zipped(product(x[1], x[2]), x[3], plus)
			s.pairs(func(i, j, column int) { addRow(y, j, at(x[0], i, column), a, i) })
			return y
		},
	},
	"Collect": {
		inputs:  "AW Ac",
		formula: func(g graph, s *stage, x []node) node { return g.Collect(s.blocks, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsB(), x[1].Cols)
			s.pairs(func(i, j, column int) { addRow(y, j, at(x[0], i, column), x[1], i) })
			return y
		},
	},
}

// pairRows calls do for each row i of A, with its run [lo, hi) and its first entry.
func pairRows(s *stage, do func(i, lo, hi, entry int)) {
	entry := 0
	for run, hi := range s.a[1:] {
		for i := s.a[run]; i < hi; i++ {
			do(i, s.a[run], hi, entry)
			entry += hi - s.a[run]
		}
	}
}

var pairTrials = map[string]trial{
	"PairScores": {
		inputs:  "Ac Ac",
		formula: func(g graph, s *stage, x []node) node { return g.PairScores(s.square, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.dims['P'].Size(), 1)
			pairRows(s, func(i, lo, hi, entry int) {
				for j := lo; j < hi; j++ {
					y.Data[entry+j-lo] = rowDot(x[0], i, x[1], j)
				}
			})
			return y
		},
	},
	"PairSpread": {
		inputs:  "P1 Ac",
		formula: func(g graph, s *stage, x []node) node { return g.PairSpread(s.square, x[0], x[1]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(s.rowsA(), x[1].Cols)
			pairRows(s, func(i, lo, hi, entry int) {
				for j := lo; j < hi; j++ {
					addRow(y, i, x[0].Data[entry+j-lo], x[1], j)
				}
			})
			return y
		},
	},
	"PairSoftmax": {
		inputs:  "P1",
		formula: func(g graph, s *stage, x []node) node { return g.PairSoftmax(s.square, x[0]) },
		reference: func(s *stage, x []matrix) matrix {
			y := zeros(x[0].Rows, 1)
			pairRows(s, func(_, lo, hi, entry int) {
				copy(y.Data[entry:], softmax(matrix{Rows: 1, Cols: hi - lo, Data: x[0].Data[entry : entry+hi-lo]}).Data)
			})
			return y
		},
	},
}
