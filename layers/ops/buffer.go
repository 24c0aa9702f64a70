package ops

import (
	"slices"

	"github.com/cgt-go/cgt/internal/kernel"
)

// Float is an element type: float32 for use, float64 for checking gradients.
type Float = kernel.Float

// Precision selects the element type of an expression.
type Precision int

// The two precisions.
const (
	Float32 Precision = iota
	Float64
)

// Matrix is a row-major matrix.
type Matrix[T Float] struct {
	Rows, Cols int
	Data       []T
}

// Row returns row i.
func (m Matrix[T]) Row(i int) []T { return m.rows(i, i+1) }

func (m Matrix[T]) rows(lo, hi int) []T { return m.Data[lo*m.Cols : hi*m.Cols] }

// Buffer holds numbers in one precision: the other slice is nil.
type Buffer struct {
	F32 []float32
	F64 []float64
}

// NewBuffer returns n zeros.
func NewBuffer(p Precision, n int) Buffer {
	if p == Float64 {
		return Buffer{F64: make([]float64, n)}
	}
	return Buffer{F32: make([]float32, n)}
}

// Values returns a copy of the numbers.
func (b Buffer) Values() []float64 {
	return appendFloat64(slices.Clone(b.F64), b.F32)
}

// Clone returns a copy in the same precision.
func (b Buffer) Clone() Buffer { return Buffer{slices.Clone(b.F32), slices.Clone(b.F64)} }

// Set overwrites the numbers with as many values.
func (b Buffer) Set(values []float64) {
	if b.F64 != nil {
		copy(b.F64, values)
		return
	}
	kernel.Convert(b.F32, values)
}

func appendFloat64[T Float](dst []float64, src []T) []float64 {
	for _, v := range src {
		dst = append(dst, float64(v))
	}
	return dst
}

// resize sets the length of *s, and keeps none of its contents. A slice that
// has to grow gets some room to spare, since the next batch may be larger again.
func resize[E any](s *[]E, n int) []E {
	if cap(*s) < n {
		*s = make([]E, n+min(n/4, 1<<18))
	}
	*s = (*s)[:n]
	return *s
}

// Parameter is a matrix that outlives a run. Several expressions may share one,
// and may run at once as long as none of them differentiates or assigns to it.
type Parameter struct {
	Name       string
	Rows, Cols int
	Value      Buffer
	// Gradient receives the result of [Graph.Differentiate]. It is empty for
	// a Parameter that is not learned, such as a running mean.
	Gradient Buffer
	// For the optimiser: decoupled weight decay leaves a Spared parameter alone,
	// and a KernelWeight learns at the rate of α.
	Spared, KernelWeight bool
}

// Learned reports whether p has a gradient.
func (p *Parameter) Learned() bool { return p.Gradient.F32 != nil || p.Gradient.F64 != nil }
