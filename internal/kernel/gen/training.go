package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// training follows dropout.go and adam.go of package kernel.
func (f *file) training() {
	f.function("dropoutMask", "dst matrix, inner, outer uint32, threshold, value scalar, n int", func() {
		laneNumbers := make([]uint32, f.lanes)
		for i := range laneNumbers {
			laneNumbers[i] = uint32(i)
		}
		counter := f.apply(f.VPADDD, f.scalar("inner"), f.table("laneNumbers", laneNumbers...))
		f.elementLoop(func(c cell) {
			const drawBits = 24
			hash := f.scramble(f.apply(f.VXORPS, f.scramble(counter), f.scalar("outer")))
			draw := f.unary(f.VCVTDQ2PS, f.apply(f.VPSRLD, hash, operand.U8(32-drawBits)))
			c.set("dst", f.where(draw, less, f.scalar("threshold"), f.scalar("value")))
			f.VPADDD(f.bits(uint32(f.lanes)), counter, counter)
		})
	})

	const factors = "gradientScale, weightDecay, beta1, rest1, beta2, rest2, step, rootScale, epsilon, tiny scalar"
	f.mapElements("adam", "p, grad, m, v matrix, "+factors, func(c cell) {
		times := func(x vec, factor string) vec { return f.mul(x, f.scalar(factor)) }
		dropTiny := func(x vec) vec {
			return f.where(f.apply(f.VANDPS, x, f.bits(math.MaxInt32)), notLess, f.scalar("tiny"), x)
		}
		p := c.get("p")
		gradient := f.addProduct(times(c.get("grad"), "gradientScale"), p, f.scalar("weightDecay"))
		m := dropTiny(f.addProduct(times(c.get("m"), "beta1"), gradient, f.scalar("rest1")))
		v := dropTiny(f.addProduct(times(c.get("v"), "beta2"), gradient, times(gradient, "rest2")))
		root := f.addProduct(f.scalar("epsilon"), f.unary(f.VSQRTPS, v), f.scalar("rootScale"))
		c.set("p", dropTiny(f.sub(p, times(f.div(m, root), "step"))))
		c.set("m", m)
		c.set("v", v)
	})
}

func (f *file) scramble(x vec) vec {
	fold := func(x vec, shift operand.U8) vec { return f.apply(f.VXORPS, x, f.apply(f.VPSRLD, x, shift)) }
	x = f.apply(f.VPMULLD, fold(x, 16), f.bits(0x7feb352d))
	x = f.apply(f.VPMULLD, fold(x, 15), f.bits(0x846ca68b))
	return fold(x, 16)
}
