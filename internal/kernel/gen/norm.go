package main

// The LayerNorm kernels are separate passes, which package kernel runs over a
// few rows at a time. The argument count is cols as a float.
func (f *file) norms() {
	deviation := func(c cell) vec { return f.sub(c.get("x"), c.get("mean")) }
	addSquare := func(c cell, sum vec) {
		d := f.keep(deviation(c), c.part)
		f.addProduct(sum, d, d)
	}
	average := func(quad vec) { f.VDIVPS(f.scalar("count").AsX(), quad, quad) }

	f.reduceRows("rowMeans", "mean column, x matrix, count scalar",
		oneSum(func(c cell, sum vec) { f.VADDPS(c.get("x"), sum, sum) }, average))
	f.reduceRows("rowScales", "rstd, mean column, x matrix, count, eps scalar", oneSum(addSquare, func(quad vec) {
		average(quad)
		f.VADDPS(f.scalar("eps").AsX(), quad, quad)
		f.VSQRTPS(quad, quad)
		f.VDIVPS(quad, f.constant(1).AsX(), quad)
	}))
	f.mapRows("normRows", "y, x matrix, gamma, beta row, mean, rstd column", func(c cell) {
		c.set("y", f.addProduct(c.get("beta"), f.mul(deviation(c), c.get("rstd")), c.get("gamma")))
	})

	f.reduceColumns("gammaGrad", "dst row, grad, x matrix, mean, rstd column", func(c cell, sum vec) {
		f.addProduct(sum, f.mul(deviation(c), c.get("rstd")), c.get("grad"))
	})
	f.reduceRows("rowTrends", "shift, slope, mean column, grad, x matrix, gamma row, count scalar", rowSums{
		results: 2,
		add: func(c cell, sums []vec) {
			scaled := f.mul(c.get("grad"), c.get("gamma"))
			f.VADDPS(scaled, sums[0], sums[0])
			f.addProduct(sums[1], scaled, deviation(c))
		},
		finish: average,
	})
	f.mapRows("normRowsGrad", "dx, grad, x matrix, gamma row, mean, rstd, shift, slope column", func(c cell) {
		rstd := c.get("rstd")
		centred := c.get("grad")
		f.VFMSUB132PS(c.get("gamma"), c.get("shift"), centred)
		f.VFNMADD231PS(deviation(c), f.mul(f.mul(c.get("slope"), rstd), rstd), centred)
		c.set("dx", f.mul(centred, rstd))
	})

	f.reduceColumns("columnSquares", "dst row, x matrix, mean row", addSquare)
	f.reduceColumns("columnDeviations", "dst row, a, x matrix, mean row", func(c cell, sum vec) {
		f.addProduct(sum, deviation(c), c.get("a"))
	})
	affine := func(c cell) vec { return f.addProduct(c.get("shift"), deviation(c), c.get("scale")) }
	f.mapRows("affineColumns", "dst, x matrix, mean, scale, shift row", func(c cell) { c.set("dst", affine(c)) })
	f.mapRows("normColumnsGrad", "dx, grad, x matrix, mean, gradScale, scale, shift row", func(c cell) {
		c.set("dx", f.addProduct(affine(c), c.get("grad"), c.get("gradScale")))
	})
}
