package ops

import (
	"math"
	"slices"

	"github.com/cgt-go/cgt/internal/kernel"
)

// ReLU returns max(x, 0). Its slope at 0 is 0.
func (g *Graph) ReLU(x *Node) *Node {
	return g.unary("ReLU", x, kernel.ReLU[float32], kernel.ReLU[float64], g.reluGradient)
}

func (g *Graph) reluGradient(y, dy *Node) *Node {
	return g.gate("Gate", dy, y, kernel.Gate[float32], kernel.Gate[float64])
}

// ELU1 returns ELU(x) + 1, which is x + 1 above 0 and exp(x) below.
func (g *Graph) ELU1(x *Node) *Node {
	return g.unary("ELU1", x, kernel.ELU1[float32], kernel.ELU1[float64], func(y, dy *Node) *Node {
		return g.gate("Gate1", dy, y, kernel.Gate1[float32], kernel.Gate1[float64])
	})
}

// Exp returns eˣ.
func (g *Graph) Exp(x *Node) *Node {
	return g.unary("Exp", x, kernel.Exp[float32], kernel.Exp[float64], func(y, dy *Node) *Node { return g.Mul(dy, y) })
}

// Sigmoid returns 1 / (1 + e⁻ˣ).
func (g *Graph) Sigmoid(x *Node) *Node {
	return g.unary("Sigmoid", x, kernel.Sigmoid[float32], kernel.Sigmoid[float64], func(y, dy *Node) *Node {
		return g.Mul(dy, g.Minus(y, g.Mul(y, y)))
	})
}

// Tanh returns the hyperbolic tangent.
func (g *Graph) Tanh(x *Node) *Node {
	return g.unary("Tanh", x, kernel.Tanh[float32], kernel.Tanh[float64], func(y, dy *Node) *Node {
		return g.Minus(dy, g.Mul(dy, g.Mul(y, y)))
	})
}

// Log returns the natural logarithm.
func (g *Graph) Log(x *Node) *Node {
	return g.unary("Log", x, each[float32](math.Log), each[float64](math.Log), func(_, dy *Node) *Node { return g.Div(dy, x) })
}

// Rsqrt returns 1 / √x.
func (g *Graph) Rsqrt(x *Node) *Node {
	return g.Map("Rsqrt", x, func(v float64) float64 { return 1 / math.Sqrt(v) }, func(y *Node) *Node {
		return g.Scale(g.Div(y, x), -0.5)
	})
}

// Pow returns x to a fixed power.
func (g *Graph) Pow(x *Node, exponent float64) *Node {
	return g.Map("Pow", x, func(v float64) float64 { return math.Pow(v, exponent) }, func(y *Node) *Node {
		if exponent == 0 { // 0 · x⁻¹ would be NaN at 0
			return g.Constant(0)
		}
		return g.Scale(g.Pow(x, exponent-1), exponent)
	})
}

// Clamp returns min(max(x, lo), hi). Either bound may be infinite. Its slope is 1
// where it changes nothing, and elsewhere 0.
func (g *Graph) Clamp(x *Node, lo, hi float64) *Node {
	if !(lo <= hi) {
		return g.Failf("Clamp: no number lies between %v and %v", lo, hi)
	}
	return g.Map("Clamp", x, func(v float64) float64 { return min(max(v, lo), hi) }, func(y *Node) *Node {
		return g.constant("Unchanged", g.shape(x), equal[float32], equal[float64], x, y)
	})
}

func equal[T Float](y Matrix[T], x []Matrix[T]) {
	clear(y.Data)
	for i, v := range x[0].Data {
		if v == x[1].Data[i] {
			y.Data[i] = 1
		}
	}
}

// Map applies f to each element of x. The derivative of f is given as an
// expression of x and the result y.
func (g *Graph) Map(name string, x *Node, f func(float64) float64, derivative func(y *Node) *Node) *Node {
	return g.unary(name, x, each[float32](f), each[float64](f), func(y, dy *Node) *Node { return g.Mul(dy, derivative(y)) })
}

// Softmax returns the softmax of each row.
func (g *Graph) Softmax(x *Node) *Node {
	e := g.Exp(g.belowRowMax(x))
	return g.Div(e, g.SumRows(e))
}

// LogSoftmax returns the logarithm of the softmax of each row.
func (g *Graph) LogSoftmax(x *Node) *Node {
	shifted := g.belowRowMax(x)
	return g.Minus(shifted, g.Log(g.SumRows(g.Exp(shifted))))
}

// MaxRows returns the largest element of each row, r × 1. The first of equal
// elements has the gradient.
func (g *Graph) MaxRows(x *Node) *Node {
	s := g.shape(x)
	return g.Apply(Primitive{
		Name: "MaxRows", Inputs: []*Node{x}, Rows: s.rows, Cols: one, Float32: rowMax[float32], Float64: rowMax[float64],
		Gradient: func(y, dy *Node) []*Node {
			return []*Node{g.constant("MaxRowsGrad", s, routeToRowMax[float32], routeToRowMax[float64], x, y, dy)}
		},
	})
}

func routeToRowMax[T Float](dx Matrix[T], in []Matrix[T]) {
	x, y, dy := in[0], in[1], in[2]
	clear(dx.Data)
	for r, largest := range y.Data {
		if c := slices.Index(x.Row(r), largest); c >= 0 {
			dx.Row(r)[c] = dy.Data[r]
		}
	}
}

// belowRowMax subtracts from each row its largest element, held constant.
func (g *Graph) belowRowMax(x *Node) *Node {
	return g.Minus(x, g.constant("RowMax", shape{g.shape(x).rows, one}, rowMax[float32], rowMax[float64], x))
}

func rowMax[T Float](y Matrix[T], x []Matrix[T]) {
	if x[0].Cols == 0 {
		clear(y.Data)
		return
	}
	for r := range y.Data {
		y.Data[r] = slices.Max(x[0].Row(r))
	}
}

func each[T Float](f func(float64) float64) func(dst, x []T) {
	return func(dst, x []T) {
		for i, v := range x {
			dst[i] = T(f(float64(v)))
		}
	}
}

func (g *Graph) unary(name string, x *Node, f32 func(dst, x []float32), f64 func(dst, x []float64), gradient func(y, dy *Node) *Node) *Node {
	s := g.shape(x)
	return g.Apply(Primitive{
		Name: name, Inputs: []*Node{x}, Rows: s.rows, Cols: s.cols, inPlace: true,
		Float32: unary(f32), Float64: unary(f64),
		Gradient: func(y, dy *Node) []*Node { return []*Node{gradient(y, dy)} },
	})
}

func unary[T Float](f func(dst, x []T)) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) { f(y.Data, x[0].Data) }
}

// gate multiplies dy by a slope that is a function of y. It occurs only in
// gradients and has none itself: the primitives are closed to first order.
func (g *Graph) gate(name string, dy, y *Node, f32 func(dst, dy, y []float32), f64 func(dst, dy, y []float64)) *Node {
	s := g.shape(y)
	return g.Apply(Primitive{
		Name: name, Inputs: []*Node{y, dy}, Rows: s.rows, Cols: s.cols, inPlace: true,
		Float32: gate(f32), Float64: gate(f64),
	})
}

func gate[T Float](f func(dst, dy, y []T)) Compute[T] {
	return func(y Matrix[T], x []Matrix[T]) { f(y.Data, x[1].Data, x[0].Data) }
}
