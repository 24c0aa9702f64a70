package ops_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/layers/ops"
)

type (
	node   = *ops.Node
	graph  = *ops.Graph
	matrix = ops.Matrix[float64]
	// formula builds an expression of the inputs x.
	formula func(g graph, s *stage, x []node) node
	// reference computes the same with plain loops.
	reference func(s *stage, x []matrix) matrix
)

// trial holds an expression to its reference, and its gradients to the finite
// differences of that reference.
type trial struct {
	// inputs lists shapes in the letters of stage.dims. A + makes an input
	// positive, and a ! says that its gradient is zero by design.
	inputs    string
	formula   formula
	reference reference
	// unfused, if set, is the expression that a fused primitive replaces.
	unfused formula
	// liveColumns is set where the result has them.
	liveColumns bool
}

var tolerances = map[ops.Precision]float64{ops.Float64: 1e-11, ops.Float32: 2e-4}

func (c trial) check(t *testing.T) {
	for _, width := range []int{1, wide} {
		s := newStage(width)
		double, single := c.compile(width, ops.Float64, c.formula), c.compile(width, ops.Float32, c.formula)
		unfused := c.compile(width, ops.Float64, c.unfused)
		for _, s.scene = range scenes {
			where, x := fmt.Sprintf("scene %q, width %d", s.name, width), c.draw(s)
			want := c.reference(s, x)
			in := inputs{s.scene, x, randomMatrix(99, want.Rows, want.Cols)}
			got := double.run(t, in, inOnePiece)

			near(t, want, got[0], tolerances[ops.Float64], "%s: the value", where)
			c.checkGradients(t, s, x, in.weights, got[1:], where)
			allNear(t, got, single.run(t, in, inOnePiece), tolerances[ops.Float32], where+", in float32")
			allNear(t, got, double.runOnTape(t, in), tolerances[ops.Float64], where+", on Gorgonia's machine")
			if c.unfused != nil {
				allNear(t, got, unfused.run(t, in, inOnePiece), 1e-9, where+", unfused")
			}
			if s.parts == nil {
				continue
			}
			for _, p := range []*compiled{double, single} {
				inParts := p.run(t, in, 1)
				allNear(t, got, inParts, tolerances[p.precision], where+", in parts")
				identical(t, inParts, p.run(t, in, 3), where+": three threads")
			}
			require.True(t, double.divided.Load() || !c.divisible(), "%s was not computed in parts", where)
		}
	}
}

// divisible reports whether the first input has live rows, and all that the
// trial keeps has fixed columns.
func (c trial) divisible() bool {
	return c.inputs != "" && strings.Contains("ABEP", c.inputs[:1]) && !strings.Contains(c.inputs, "W") && !c.liveColumns
}

func (c trial) draw(s *stage) (x []matrix) {
	for i, shape := range strings.Fields(c.inputs) {
		m := randomMatrix(i, s.dims[shape[0]].Size(), s.dims[shape[1]].Size())
		if strings.Contains(shape, "+") {
			m = mapped(m, math.Abs)
		}
		x = append(x, m)
	}
	return x
}

// checkGradients tries two random directions for each input, which a wrong
// element has no chance to pass.
func (c trial) checkGradients(t *testing.T, s *stage, x []matrix, weights matrix, gradients []matrix, where string) {
	const h = 1e-7
	for i, shape := range strings.Fields(c.inputs) {
		if strings.Contains(shape, "!") {
			require.Zero(t, dot(gradients[i], gradients[i]), "%s: the gradient of input %d", where, i)
			continue
		}
		for attempt := range 2 {
			direction := randomMatrix(50+attempt, x[i].Rows, x[i].Cols)
			at := func(step float64) matrix {
				moved := slices.Clone(x)
				moved[i] = zipped(x[i], direction, func(v, d float64) float64 { return v + step*d })
				return c.reference(s, moved)
			}
			slopes := zipped(at(h), at(-h), func(up, down float64) float64 { return (up - down) / (2 * h) })
			require.InDelta(t, dot(slopes, weights), dot(gradients[i], direction), 1e-6*(1+math.Sqrt(dot(slopes, slopes))),
				"%s: the gradient of input %d", where, i)
		}
	}
}

func newParameter(precision ops.Precision, name string, value matrix) *ops.Parameter {
	p := &ops.Parameter{
		Name: name, Rows: value.Rows, Cols: value.Cols,
		Value: ops.NewBuffer(precision, len(value.Data)), Gradient: ops.NewBuffer(precision, len(value.Data)),
	}
	p.Value.Set(value.Data)
	return p
}

// randomMatrix has elements between 0.25 and 1.25 in size, away from any kink or
// pole at 0. They are exact in float32.
func randomMatrix(seed, rows, cols int) matrix {
	random := rand.NewPCG(uint64(seed), 7)
	return tabulate(rows, cols, func(int, int) float64 {
		u := float64(int64(random.Uint64())>>42) / (1 << 21)
		return u + math.Copysign(0.25, u)
	})
}

// near compares relative to the largest element of want, or to 1.
func near(t *testing.T, want, got matrix, tolerance float64, format string, args ...any) {
	t.Helper()
	what, largest := fmt.Sprintf(format, args...), 1.0
	require.Equal(t, [3]int{want.Rows, want.Cols, len(want.Data)}, [3]int{got.Rows, got.Cols, len(got.Data)}, what)
	for _, v := range want.Data {
		largest = max(largest, math.Abs(v))
	}
	for i, v := range want.Data {
		if !(math.Abs(v-got.Data[i]) <= tolerance*largest) {
			t.Fatalf("%s has %v at (%d, %d), and should have %v", what, got.Data[i], i/got.Cols, i%got.Cols, v)
		}
	}
}

func allNear(t *testing.T, want, got []matrix, tolerance float64, where string) {
	t.Helper()
	for i := range want {
		near(t, want[i], got[i], tolerance, "%s: result %d", where, i)
	}
}

func identical(t *testing.T, want, got []matrix, what string) {
	t.Helper()
	for i := range want {
		same := slices.EqualFunc(want[i].Data, got[i].Data, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
		require.True(t, same, "%s change result %d", what, i)
	}
}
