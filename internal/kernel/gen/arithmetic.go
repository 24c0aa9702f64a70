package main

func (f *file) arithmetic() {
	f.binary("binary", "dst, a, b matrix, n int", func(op instruction) {
		f.elementLoop(func(c cell) { c.set("dst", f.apply(op, c.get("a"), c.get("b"))) })
	})
	f.binary("binaryScalar", "dst, a matrix, b scalar, n int", func(op instruction) {
		b := f.scalar("b")
		f.elementLoop(func(c cell) { c.set("dst", f.apply(op, c.get("a"), b)) })
	})
	byRows := func(op instruction) {
		f.rowLoop(func(c cell) { c.set("dst", f.apply(op, c.get("a"), c.get("b"))) })
	}
	f.binary("binaryRow", "dst, a matrix, b row, rows, cols int", byRows)
	f.binary("binaryColumn", "dst, a matrix, b column, rows, cols int", byRows)
}

// binary emits a kernel with one loop for each Op of package kernel.
func (f *file) binary(name, parameters string, loop func(instruction)) {
	f.function(name, "op int, "+parameters, func() {
		for code, op := range []instruction{f.VADDPS, f.VSUBPS, f.VMULPS, f.VDIVPS} {
			f.CMPQ(f.slot("op"), imm(code))
			f.unless(f.JNE, func() { loop(op) })
		}
	})
}

func (f *file) sums() {
	plain := func(c cell, sum vec) { f.VADDPS(c.get("a"), sum, sum) }
	product := func(c cell, sum vec) { f.addProduct(sum, c.get("a"), c.get("b")) }
	f.reduceRows("sumRows", "dst column, a matrix", oneSum(plain, nil))
	f.reduceRows("dotRows", "dst column, a, b matrix", oneSum(product, nil))
	f.reduceColumns("sumColumns", "dst row, a matrix", plain)
	f.reduceColumns("dotColumns", "dst row, a, b matrix", product)
}

func oneSum(add func(cell, vec), finish func(vec)) rowSums {
	return rowSums{1, func(c cell, sums []vec) { add(c, sums[0]) }, finish}
}
