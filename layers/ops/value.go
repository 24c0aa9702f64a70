package ops

import (
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/internal/kernel"
)

// elementsOf returns the memory of one of Gorgonia's values, or a copy of a scalar.
func elementsOf[T Float](v gorgonia.Value) []T {
	if dense, ok := v.(*tensor.Dense); ok && dense.IsMaterializable() {
		v = dense.Materialize()
	}
	if v != nil {
		switch data := v.Data().(type) {
		case []T:
			return data
		case T:
			return []T{data}
		}
	}
	panic(fmt.Sprintf("the value %v is not of the graph's precision, %T", v, T(0)))
}

// valueOf returns m as one of Gorgonia's values, for a node of the given shape.
func valueOf[T Float](m Matrix[T], shape []int) gorgonia.Value {
	switch len(shape) {
	case 0:
		if single, ok := any(m.Data[0]).(float32); ok {
			return gorgonia.NewF32(single)
		}
		return gorgonia.NewF64(float64(m.Data[0]))
	case 2:
		shape = []int{m.Rows, m.Cols}
	case 1:
		shape = []int{m.Cols}
	}
	return tensor.New(tensor.WithShape(shape...), tensor.WithBacking(m.Data))
}

// stockCompute adapts one of Gorgonia's own ops.
func stockCompute[T Float](s *step) Compute[T] {
	if s.addsMatrices() {
		return func(y Matrix[T], x []Matrix[T]) { kernel.Binary(kernel.OpAdd, y.Data, x[0].Data, x[1].Data) }
	}
	return func(y Matrix[T], x []Matrix[T]) {
		// Gorgonia's ops panic on an empty tensor.
		if slices.ContainsFunc(x, func(m Matrix[T]) bool { return len(m.Data) == 0 }) {
			clear(y.Data)
			return
		}
		inputs := make([]gorgonia.Value, len(x))
		for i, m := range x {
			inputs[i] = valueOf(m, s.inputs[i].shape)
		}
		result, err := s.node.Op().Do(inputs...)
		if err != nil {
			panic(err)
		}
		copyInput(y, []Matrix[T]{{Data: elementsOf[T](result)}})
	}
}
