package main

// The loops that most kernels are made of. A kernel gives only its formula, in
// terms of a cell. The caller guarantees that no size is 0.

import "github.com/mmcloughlin/avo/operand"

// cell is one vector's worth of a matrix, and of all operands that go with it.
type cell struct {
	f       *file
	address func(name string) mem // of a matrix or a row
	columns map[string]vec        // each column operand's value in this row
	part    *partial
}

func (c cell) get(name string) vec {
	if v, ok := c.columns[name]; ok {
		return v
	}
	return c.f.load(c.address(name), c.part)
}

func (c cell) set(name string, v vec) { c.f.store(v, c.address(name), c.part) }

// operands holds the pointer arguments of the function being emitted.
type operands struct {
	f        *file
	pointers map[string]gp
	roles    map[string]role
	names    map[role][]string
}

func (f *file) operands() operands {
	o := operands{f, map[string]gp{}, map[string]role{}, map[role][]string{}}
	for _, p := range f.signatures[len(f.signatures)-1].Parameters {
		switch p.role {
		case matrix, row, column, ints:
			o.pointers[p.Name], o.roles[p.Name] = f.argument(p.Name), p.role
			o.names[p.role] = append(o.names[p.role], p.Name)
		}
	}
	return o
}

func (o operands) advance(r role, bytes operand.Op) {
	for _, name := range o.names[r] {
		o.f.ADDQ(bytes, o.pointers[name])
	}
}

// broadcasts loads the named column operands for the i-th row from here.
func (o operands) broadcasts(names []string, i int) map[string]vec {
	values := map[string]vec{}
	for _, name := range names {
		values[name] = o.f.broadcast(at(o.pointers[name]).Offset(i * floatBytes))
	}
	return values
}

// span is a run of floats, split into whole vectors and the rest.
type span struct {
	wholeBytes gp
	rest       *partial
}

func (f *file) span(length string) span {
	whole, count := f.inBytes(length), f.argument(length)
	f.ANDQ(imm(-f.vectorBytes()), whole)
	f.ANDQ(imm(f.lanes-1), count)
	return span{whole, f.firstLanes(count)}
}

// along visits each vector of s, by its offset in bytes.
func (f *file) along(s span, visit func(offset gp, part *partial)) {
	offset := f.counter()
	f.countUp(offset, s.wholeBytes, f.vectorBytes(), func() { visit(offset, nil) })
	f.ifAnyBit(s.rest.count, f.lanes-1, func() { visit(offset, s.rest) })
}

func (f *file) eachCell(o operands, s span, columns map[string]vec, formula func(cell)) {
	f.along(s, func(offset gp, part *partial) {
		formula(cell{f, func(name string) mem { return indexed(o.pointers[name], offset, 1) }, columns, part})
	})
}

// elementLoop applies formula to n elements.
func (f *file) elementLoop(formula func(cell)) { f.eachCell(f.operands(), f.span("n"), nil, formula) }

// rowLoop applies formula to rows × cols elements.
func (f *file) rowLoop(formula func(cell)) {
	s, o, stride := f.span("cols"), f.operands(), f.inBytes("cols")
	f.countDown(f.argument("rows"), func() {
		f.eachCell(o, s, o.broadcasts(o.names[column], 0), formula)
		o.advance(matrix, stride)
		o.advance(column, imm(floatBytes))
	})
}

func (f *file) mapElements(name, parameters string, formula func(cell)) {
	f.function(name, parameters+", n int", func() { f.elementLoop(formula) })
}

func (f *file) mapRows(name, parameters string, formula func(cell)) {
	f.function(name, parameters+", rows, cols int", func() { f.rowLoop(formula) })
}
