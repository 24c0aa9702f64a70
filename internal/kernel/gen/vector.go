package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

// table is read-only data, emitted at its first use.
func (f *file) table(name string, words ...uint32) mem {
	if !f.tables[name] {
		f.tables[name] = true
		f.StaticGlobal(name)
		f.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, word := range words {
			f.AppendDatum(operand.U32(word))
		}
	}
	return operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
}

func (f *file) broadcast(from mem) vec {
	v := f.vector()
	f.VBROADCASTSS(from, v)
	return v
}

// Constants and scalar arguments are broadcast where they are used: a load
// costs less than the register that would hold them.

func (f *file) scalar(name string) vec { return f.broadcast(f.slot(name)) }

func (f *file) bits(word uint32) vec {
	return f.broadcast(f.table(fmt.Sprintf("bits%08x", word), word))
}

func (f *file) constant(value float32) vec { return f.bits(math.Float32bits(value)) }

func (f *file) zero() vec {
	v := f.vector()
	f.VXORPS(v, v, v)
	return v
}

func (f *file) zeros(n int) []vec {
	vectors := make([]vec, n)
	for i := range vectors {
		vectors[i] = f.zero()
	}
	return vectors
}

type instruction func(...operand.Op)

// apply gives "a op b" in a new register.
func (f *file) apply(op instruction, a vec, b operand.Op) vec {
	result := f.vector()
	op(b, a, result)
	return result
}

func (f *file) add(a, b vec) vec { return f.apply(f.VADDPS, a, b) }
func (f *file) sub(a, b vec) vec { return f.apply(f.VSUBPS, a, b) }
func (f *file) mul(a, b vec) vec { return f.apply(f.VMULPS, a, b) }
func (f *file) div(a, b vec) vec { return f.apply(f.VDIVPS, a, b) }

// atLeast and atMost pass on a NaN in x: the instructions then return their
// second source.
func (f *file) atLeast(x, limit vec) vec { return f.apply(f.VMAXPS, limit, x) }
func (f *file) atMost(x, limit vec) vec  { return f.apply(f.VMINPS, limit, x) }

// addProduct adds a·b to sum, in place.
func (f *file) addProduct(sum, a vec, b operand.Op) vec {
	f.VFMADD231PS(b, a, sum)
	return sum
}

// unary gives op(x) in a new register.
func (f *file) unary(op instruction, x vec) vec {
	result := f.vector()
	op(x, result)
	return result
}

// totals gives the sums of the lanes of four vectors, as the four lanes of a
// quad. Each is added up in the same order.
func (f *file) totals(a, b, c, d vec) vec {
	ab := f.add(f.apply(f.VUNPCKLPS, a, b), f.apply(f.VUNPCKHPS, a, b))
	cd := f.add(f.apply(f.VUNPCKLPS, c, d), f.apply(f.VUNPCKHPS, c, d))
	return f.foldToQuad(f.add(f.apply(f.VUNPCKLPD, ab, cd), f.apply(f.VUNPCKHPD, ab, cd)))
}

// total gives the sum of the lanes of v in the first lane of a quad, added up in
// the same order as by totals.
func (f *file) total(v vec) vec {
	v = f.add(v, f.apply(f.VUNPCKHPD, v, v))
	return f.foldToQuad(f.add(v, f.unary(f.VMOVSHDUP, v)))
}
