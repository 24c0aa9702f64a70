package kernel

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
)

// eachLevel runs test on every float32 path that this CPU has.
func eachLevel[R interface{ Run(string, func(R)) bool }](r R, test func(R)) {
	defer func(saved level) { active = saved }(active)
	for active = portable; active <= supported(); active++ {
		r.Run(active.String(), test)
	}
}

type shape struct{ rows, cols int }

// lengths has one row of every short length, and some long ones.
func lengths() (shapes []shape) {
	for n := range 131 {
		shapes = append(shapes, shape{1, n})
	}
	return append(shapes, shape{1, 1000}, shape{1, 4099}, shape{1, 20011})
}

// matrices has every short width, and heights around the groups and blocks of rows.
func matrices() (shapes []shape) {
	for cols := range 131 {
		shapes = append(shapes, shape{1 + cols%3, cols}, shape{4 + cols%7, cols})
	}
	return append(shapes, shape{0, 0}, shape{0, 9}, shape{300, 1}, shape{261, 8}, shape{131, 20}, shape{67, 128}, shape{19, 1031})
}

// onAllPaths holds the assembly, its float32 twin and the float64 loop to the
// same formulas.
func onAllPaths(t *testing.T, shapes []shape, single func(*trial[float32]), double func(*trial[float64])) {
	eachLevel(t, func(t *testing.T) { runTrials(t, shapes, single) })
	t.Run("float64", func(t *testing.T) { runTrials(t, shapes, double) })
}

// A trial is one call of a kernel. Its operands end at a page that faults, begin
// at one, or lie at any alignment, and have a margin that must stay intact.
type trial[T Float] struct {
	shape
	*rand.Rand
	t         *testing.T
	placement int
	used      int
	margins   [][]byte
}

const (
	atEnd = iota
	atStart
	anywhere
	placements
)

func runTrials[T Float](t *testing.T, shapes []shape, body func(*trial[T])) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range shapes {
		for placement := range placements {
			r := &trial[T]{shape: s, Rand: random, t: t, placement: placement}
			body(r)
			for _, margin := range r.margins {
				if bytes.Count(margin, []byte{poison}) != len(margin) {
					require.Failf(t, "wrote outside an operand", "%v", r)
				}
			}
		}
	}
}

func (r *trial[T]) String() string {
	return fmt.Sprintf("%d×%d, placement %d", r.rows, r.cols, r.placement)
}

// poison makes a float NaN, so that reading it spoils the result.
const poison = 0xff

var arenas [][]byte

// place returns n poisoned elements.
func place[E any, T Float](r *trial[T], n int) []E {
	const arenaBytes, marginBytes = 1 << 20, 128
	if r.used == len(arenas) {
		arenas = append(arenas, fenced(arenaBytes))
	}
	arena, element := arenas[r.used], int(unsafe.Sizeof(*new(E)))
	r.used++
	start := [placements]int{arenaBytes - n*element, 0, marginBytes + r.IntN(16)*element}[r.placement]
	end := start + n*element
	low, high := max(start-marginBytes, 0), min(end+marginBytes, arenaBytes)
	copy(arena[low:high], bytes.Repeat([]byte{poison}, high-low))
	r.margins = append(r.margins, arena[low:start], arena[end:high])
	return unsafe.Slice((*E)(unsafe.Pointer(unsafe.SliceData(arena[start:]))), n)
}

func (r *trial[T]) size() int { return r.rows * r.cols }

func (r *trial[T]) output(n int) []T { return place[T](r, n) }

// input returns n values in (−2, 2), and the same values as float64.
func (r *trial[T]) input(n int) ([]T, []float64) { return r.between(-2, 2, n) }

func (r *trial[T]) between(low, high float64, n int) ([]T, []float64) {
	values, exact := r.output(n), make([]float64, n)
	for i := range values {
		values[i] = T(low + (high-low)*r.Float64())
		exact[i] = float64(values[i])
	}
	return values, exact
}

// outputOr returns input in a third of the trials, to work in place.
func (r *trial[T]) outputOr(input []T) []T {
	if r.IntN(3) == 0 {
		return input
	}
	return r.output(len(input))
}

// equal requires the correctly rounded value.
func (r *trial[T]) equal(got []T, want func(i int) float64) { r.near(got, 0, want) }

// near allows an error of so many roundings of 1 + |want|.
func (r *trial[T]) near(got []T, roundings float64, want func(i int) float64) {
	unit := 0x1p-53
	if isFloat32[T]() {
		unit = 0x1p-24
	}
	for i, v := range got {
		w := float64(T(want(i)))
		if !(math.Abs(float64(v)-w) <= roundings*unit*(1+math.Abs(w))) {
			require.Failf(r.t, "wrong value", "%v: element %d is %v, not %v", r, i, v, w)
		}
	}
}

// sumError is the roundings allowed to a sum of n terms of order 1.
func sumError(n int) float64 { return 16 + 4*float64(n) }

func sumOf(n int, term func(i int) float64) (sum float64) {
	for i := range n {
		sum += term(i)
	}
	return sum
}
