package main

// strip is a range of columns that is held in a fixed number of registers. Its
// last vector is moved back to end with the range, and may overlap the one
// before it: both then compute the same values. So only a strip narrower than
// one vector needs a mask.
type strip struct {
	f       *file
	vectors int
	last    gp // the offset of the last vector in bytes, if there are several
	part    *partial
}

// at addresses the v-th vector of the strip that starts at p.
func (s strip) at(p gp, v int) mem {
	if v > 0 && v == s.vectors-1 {
		return indexed(p, s.last, 1)
	}
	return at(p).Offset(v * s.f.vectorBytes())
}

func (s strip) load(p gp) []vec {
	values := make([]vec, s.vectors)
	for v := range values {
		values[v] = s.f.load(s.at(p, v), s.part)
	}
	return values
}

func (s strip) store(values []vec, p gp) {
	for v, value := range values {
		s.f.store(value, s.at(p, v), s.part)
	}
}

// byWidth emits body for each kind of strip up to the given number of vectors,
// and runs the one that fits width.
func (f *file) byWidth(width gp, most int, body func(strip)) {
	done := f.newLabel("done")
	f.CMPQ(width, imm(f.lanes))
	f.unless(f.JGE, func() {
		body(strip{f: f, vectors: 1, part: f.firstLanes(width)})
		f.JMP(done)
	})
	last := f.GP64()
	f.IMUL3Q(imm(floatBytes), width, last)
	f.SUBQ(imm(f.vectorBytes()), last)
	for vectors := 1; vectors < most; vectors++ {
		f.CMPQ(width, imm(vectors*f.lanes))
		f.unless(f.JGT, func() {
			body(strip{f: f, vectors: vectors, last: last})
			f.JMP(done)
		})
	}
	body(strip{f: f, vectors: most, last: last})
	f.place(done)
}

// eachStrip covers the argument cols with strips. Their start is in bytes.
func (f *file) eachStrip(most int, body func(s strip, start gp)) {
	start, left := f.counter(), f.argument("cols")
	f.repeat(func() {
		width := f.copyOf(imm(most * f.lanes))
		f.CMPQ(left, width)
		f.CMOVQLT(left, width)
		f.byWidth(width, most, func(s strip) { body(s, start) })
		f.ADDQ(imm(most*f.vectorBytes()), start)
		f.SUBQ(imm(most*f.lanes), left)
	}, f.JGT)
}
