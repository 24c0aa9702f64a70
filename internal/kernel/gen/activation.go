package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

const (
	expLowest  = -87.33654 // the least float32 whose exp is not denormal
	expHighest = 89        // overflows
	tanhFlat   = 10        // tanh rounds to 1 from here on
)

func (f *file) activations() {
	activation := func(name string, formula func(x vec) vec) {
		f.mapElements(name, "dst, x matrix", func(c cell) { c.set("dst", formula(c.get("x"))) })
	}
	activation("relu", func(x vec) vec { return f.atLeast(x, f.zero()) })
	activation("exp", f.exp)
	activation("elu1", func(x vec) vec {
		power, rest := f.splitExp(f.clamp(x, expLowest, 0))
		scale := f.twoToThe(power)
		return f.add(f.flush(x, f.addProduct(scale, scale, rest)), f.atLeast(x, f.zero()))
	})
	activation("sigmoid", func(x vec) vec {
		sum := f.add(f.exp(f.sub(f.zero(), x)), f.constant(1))
		return f.flush(x, f.div(f.constant(1), sum))
	})
	activation("tanh", func(x vec) vec {
		// exp(2x)−1 is formed without cancellation near 0.
		power, rest := f.splitExp(f.clamp(f.add(x, x), -2*tanhFlat, 2*tanhFlat))
		scale := f.twoToThe(power)
		expm1 := f.addProduct(f.sub(scale, f.constant(1)), scale, rest)
		return f.div(expm1, f.add(expm1, f.constant(2)))
	})

	// The assembler reserves the name g.
	f.mapElements("gate", "dst, grad, y matrix", func(c cell) {
		c.set("dst", f.where(f.zero(), less, c.get("y"), c.get("grad")))
	})
	f.mapElements("gate1", "dst, grad, y matrix", func(c cell) {
		c.set("dst", f.mul(c.get("grad"), f.atMost(c.get("y"), f.constant(1))))
	})
}

func (f *file) clamp(x vec, low, high float32) vec {
	return f.atMost(f.atLeast(x, f.constant(low)), f.constant(high))
}

// flush gives 0 in place of y where exp(x) is denormal.
func (f *file) flush(x, y vec) vec { return f.where(x, notLess, f.constant(expLowest), y) }

func (f *file) exp(x vec) vec {
	power, rest := f.splitExp(f.clamp(x, expLowest, expHighest))
	// 2¹²⁸ is not a float32, so the power is applied in halves.
	half := f.apply(f.VPSRAD, power, operand.U8(1))
	scale := f.twoToThe(half)
	return f.flush(x, f.mul(f.addProduct(scale, scale, rest), f.twoToThe(f.apply(f.VPSUBD, power, half))))
}

// splitExp uses up x, and gives exp(x) as 2^power · (1 + rest). The power is an
// integer plus a multiple of 1024, which twoToThe shifts out.
func (f *file) splitExp(x vec) (power, rest vec) {
	// Adding this rounds to an integer, and leaves it in the low bits.
	const rounder = 3 << 22
	power = f.addProduct(f.constant(rounder), x, f.constant(math.Log2E))
	n := f.sub(power, f.constant(rounder))

	// r = x − n·ln 2, with ln 2 in two parts to keep the low bits.
	const ln2High = 0x1.62e4p-1
	r := f.addProduct(x, n, f.constant(-ln2High))
	r = f.addProduct(r, n, f.constant(ln2High-math.Ln2))

	// For |r| ≤ ln 2 / 2, the Taylor series to degree 7 is off by 0.1 ulp.
	// Taking its terms in pairs shortens the chain of dependent instructions.
	pair := func(even, odd float32) vec { return f.addProduct(f.constant(1/even), r, f.constant(1/odd)) }
	square := f.mul(r, r)
	series := f.addProduct(pair(2, 6), square, f.addProduct(pair(24, 120), square, pair(720, 5040)))
	return power, f.addProduct(r, square, series)
}

func (f *file) twoToThe(power vec) vec {
	const mantissaBits = 23
	return f.apply(f.VPADDD, f.apply(f.VPSLLD, power, operand.U8(mantissaBits)), f.constant(1))
}
