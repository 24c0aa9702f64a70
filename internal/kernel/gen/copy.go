package main

func (f *file) copies() {
	f.mapElements("fill", "dst matrix, v scalar", func(c cell) { c.set("dst", f.scalar("v")) })

	f.mapElements("addInt32", "dst, src []int32, shift int32", func(c cell) {
		c.set("dst", f.apply(f.VPADDD, c.get("src"), f.scalar("shift")))
	})

	// n is a multiple of 4.
	f.function("convert", "dst matrix, src []float64, n int", func() {
		dst, src, i := f.argument("dst"), f.argument("src"), f.counter()
		f.countUp(i, f.argument("n"), 4, func() {
			quad := f.XMM()
			f.VCVTPD2PSY(indexed(src, i, 8), quad)
			f.VMOVUPS(quad, indexed(dst, i, floatBytes))
		})
	})

	// transposeBand turns four columns of src, of rows ≥ 4 rows, into four rows
	// of dst. The last block is moved back to end with the rows.
	f.function("transposeBand", "dst, src matrix, dstRow, srcRow, rows int", func() {
		dstRow, srcRow := f.inBytes("dstRow"), f.inBytes("srcRow")
		dstRow3, srcRow3 := f.triple(dstRow), f.triple(srcRow)
		dst, src, rows := f.argument("dst"), f.argument("src"), f.argument("rows")
		block := func() {
			var quads [4]vec
			for i := range quads {
				quads[i] = f.XMM()
				f.VMOVUPS(rowOf(src, i, srcRow, srcRow3), quads[i])
			}
			for i, quad := range f.interleave(f.interleave(quads)) {
				f.VMOVUPS(quad, rowOf(dst, i, dstRow, dstRow3))
			}
			f.LEAQ(indexed(src, srcRow, 4), src)
			f.ADDQ(imm(4*floatBytes), dst)
		}
		f.inGroups(rows, 4, block)
		f.ifAnyBit(rows, 3, func() {
			f.SUBQ(imm(4), rows)
			f.LEAQ(indexed(dst, rows, floatBytes), dst)
			f.IMULQ(srcRow, rows)
			f.ADDQ(rows, src)
			block()
		})
	})
}

// interleave is a perfect shuffle of 16 values. Two of them transpose a 4×4 block.
func (f *file) interleave(in [4]vec) (out [4]vec) {
	for i := range 2 {
		out[2*i], out[2*i+1] = f.XMM(), f.XMM()
		f.VUNPCKLPS(in[i+2], in[i], out[2*i])
		f.VUNPCKHPS(in[i+2], in[i], out[2*i+1])
	}
	return out
}
