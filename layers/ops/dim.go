package ops

import (
	"fmt"
	"strconv"
)

// firstTag starts the numbers that stand for live sizes in a node's shape.
// Each live Dim has its own, so that mixing two of them fails at build time.
const firstTag = 1 << 30

// Dim is the size of one side of a matrix.
type Dim struct {
	name      string
	fixed     int
	live      func() int
	multiples map[int]*Dim
}

// Fixed returns the Dim that is always n.
func Fixed(n int) *Dim { return &Dim{name: strconv.Itoa(n), fixed: n} }

// Live returns a new Dim whose size may differ in every run. It equals no other.
func Live(name string, size func() int) *Dim {
	return &Dim{name: name, live: size, multiples: map[int]*Dim{}}
}

// Size returns the current size.
func (d *Dim) Size() int {
	if d.live != nil {
		return d.live()
	}
	return d.fixed
}

// Times returns the Dim with k rows for each row of d.
func (d *Dim) Times(k int) *Dim {
	switch {
	case k == 1:
		return d
	case d.live == nil:
		return Fixed(k * d.fixed)
	case d.multiples[k] == nil:
		d.multiples[k] = Live(fmt.Sprintf("%d·%s", k, d), func() int { return k * d.Size() })
	}
	return d.multiples[k]
}

func (d *Dim) String() string { return d.name }

func (d *Dim) equals(e *Dim) bool {
	return d == e || d.live == nil && e.live == nil && d.fixed == e.fixed
}

var one = Fixed(1)

type shape struct{ rows, cols *Dim }

func (s shape) equals(t shape) bool { return s.rows.equals(t.rows) && s.cols.equals(t.cols) }

func (s shape) String() string { return fmt.Sprintf("(%s × %s)", s.rows, s.cols) }
