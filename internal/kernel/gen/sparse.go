package main

func (f *file) sparse() {
	f.function("spmm", "dst, x matrix, offsets, index []int32, rows, cols int", func() { f.spmm(false) })
	f.function("spmmWeighted", "dst, x, w matrix, offsets, index []int32, rows, cols int", func() { f.spmm(true) })
	f.function("scatter", "dst, x matrix, offsets, index []int32, rows, cols int", func() { f.scatter(false) })
	f.function("scatterWeighted", "dst, x, w matrix, offsets, index []int32, rows, cols int", func() { f.scatter(true) })

	f.function("sddmm", "dst, a, b matrix, offsets, index []int32, rows, cols int", func() {
		s, stride, dst, a := f.span("cols"), f.inBytes("cols"), f.argument("dst"), f.argument("a")
		p := f.pattern(f.argument("b"), stride)
		f.countDown(f.argument("rows"), func() {
			p.eachEntry(func(b gp) {
				sum := f.zero()
				f.along(s, func(offset gp, part *partial) {
					f.addProduct(sum, f.load(indexed(a, offset, 1), part), f.load(indexed(b, offset, 1), part))
				})
				f.VMOVSS(f.total(sum), indexed(dst, p.entry, floatBytes))
			})
			f.ADDQ(stride, a)
		})
	})
}

// spmm sums, for each row of dst, the rows of x that the pattern picks.
func (f *file) spmm(weighted bool) {
	f.sparseStrips(8, weighted, func(s strip, dst, x, stride, w gp) {
		p := f.pattern(x, stride)
		f.countDown(f.argument("rows"), func() {
			sums := f.zeros(s.vectors)
			p.eachEntry(func(source gp) {
				p.addTerms(sums, w, func(v int) vec { return f.load(s.at(source, v), s.part) })
			})
			s.store(sums, dst)
			f.ADDQ(stride, dst)
		})
	})
}

// scatter adds each row of x to the rows of dst that the pattern picks.
func (f *file) scatter(weighted bool) {
	f.sparseStrips(4, weighted, func(s strip, dst, x, stride, w gp) {
		p := f.pattern(dst, stride)
		f.countDown(f.argument("rows"), func() {
			terms := s.load(x)
			p.eachEntry(func(target gp) {
				sums := s.load(target)
				p.addTerms(sums, w, func(v int) vec { return terms[v] })
				s.store(sums, target)
			})
			f.ADDQ(stride, x)
		})
	})
}

// sparseStrips emits body for each strip of dst and x. Unless weighted, w is nil.
func (f *file) sparseStrips(most int, weighted bool, body func(s strip, dst, x, stride, w gp)) {
	stride := f.inBytes("cols")
	var w gp
	if weighted {
		w = f.argument("w")
	}
	f.eachStrip(most, func(s strip, start gp) {
		dst, x := f.argument("dst"), f.argument("x")
		f.ADDQ(start, dst)
		f.ADDQ(start, x)
		body(s, dst, x, stride, w)
	})
}

// addTerms adds each term to its sum, times the current entry's weight unless w is nil.
func (p pattern) addTerms(sums []vec, w gp, term func(v int) vec) {
	if w == nil {
		for v, sum := range sums {
			p.f.VADDPS(term(v), sum, sum)
		}
		return
	}
	weight := p.f.broadcast(indexed(w, p.entry, floatBytes))
	for v, sum := range sums {
		p.f.addProduct(sum, weight, term(v))
	}
}

// pattern walks the arguments offsets and index, which pick rows of a matrix.
type pattern struct {
	f                     *file
	offsets, index, entry gp
	matrix, stride        gp
}

func (f *file) pattern(matrix, stride gp) pattern {
	p := pattern{f, f.argument("offsets"), f.argument("index"), f.GP64(), matrix, stride}
	f.MOVLQSX(at(p.offsets), p.entry)
	return p
}

// eachEntry visits the rows of the matrix that the pattern's next row picks.
func (p pattern) eachEntry(visit func(picked gp)) {
	f, end := p.f, p.f.GP64()
	f.ADDQ(imm(4), p.offsets)
	f.MOVLQSX(at(p.offsets), end)
	f.countUp(p.entry, end, 1, func() {
		picked := f.GP64()
		f.MOVLQSX(indexed(p.index, p.entry, 4), picked)
		f.IMULQ(p.stride, picked)
		f.ADDQ(p.matrix, picked)
		visit(picked)
	})
}
