package main

// rowSums describes a kernel that reduces each row to one or more values.
type rowSums struct {
	results int                      // how many column operands, from the first, are written
	add     func(c cell, sums []vec) // adds a cell's terms to each result's sum
	finish  func(quad vec)           // optional: changes the totals in place
}

// reduceRows takes four rows at a time, which hides the latency of their sums
// and shares the work of adding up the lanes.
func (f *file) reduceRows(name, parameters string, r rowSums) {
	f.function(name, parameters+", rows, cols int", func() {
		s, o, stride, rows := f.span("cols"), f.operands(), f.inBytes("cols"), f.argument("rows")
		stride3 := f.triple(stride)
		results, inputs := o.names[column][:r.results], o.names[column][r.results:]
		group := func(height int) {
			sums, columns := make([][]vec, height), make([]map[string]vec, height)
			for i := range height {
				sums[i], columns[i] = f.zeros(r.results), o.broadcasts(inputs, i)
			}
			f.along(s, func(offset gp, part *partial) {
				for i := range height {
					r.add(cell{f, func(name string) mem {
						if o.roles[name] == row {
							return indexed(o.pointers[name], offset, 1)
						}
						return rowOf(o.pointers[name], i, stride, stride3)
					}, columns[i], part}, sums[i])
				}
				if part == nil {
					o.advance(matrix, imm(f.vectorBytes()))
				}
			})
			for j, name := range results {
				f.storeTotals(sums, j, at(o.pointers[name]), r.finish)
			}
			for _, name := range o.names[matrix] {
				f.SUBQ(s.wholeBytes, o.pointers[name])
				f.LEAQ(indexed(o.pointers[name], stride, uint8(height)), o.pointers[name])
			}
			o.advance(column, imm(height*floatBytes))
		}
		f.inGroups(rows, 4, func() { group(4) })
		f.inGroups(rows, 1, func() { group(1) })
	})
}

// storeTotals stores the j-th result of one row or of four.
func (f *file) storeTotals(sums [][]vec, j int, to mem, finish func(vec)) {
	var quad vec
	var store instruction
	if len(sums) == 1 {
		quad, store = f.total(sums[0][j]), f.VMOVSS
	} else {
		quad, store = f.totals(sums[0][j], sums[1][j], sums[2][j], sums[3][j]), f.VMOVUPS
	}
	if finish != nil {
		finish(quad)
	}
	store(quad, to)
}

// reduceColumns emits a kernel that adds, to each element of its row operand
// dst, the terms of that column.
func (f *file) reduceColumns(name, parameters string, add func(c cell, sum vec)) {
	f.function(name, parameters+", rows, cols int", func() {
		stride := f.inBytes("cols")
		f.eachStrip(4, func(s strip, start gp) {
			o, sums := f.operands(), f.zeros(s.vectors)
			o.advance(matrix, start)
			o.advance(row, start)
			f.countDown(f.argument("rows"), func() {
				columns := o.broadcasts(o.names[column], 0)
				for v, sum := range sums {
					add(cell{f, func(name string) mem { return s.at(o.pointers[name], v) }, columns, s.part}, sum)
				}
				o.advance(matrix, stride)
				o.advance(column, imm(floatBytes))
			})
			for v, old := range s.load(o.pointers["dst"]) {
				f.VADDPS(old, sums[v], sums[v])
			}
			s.store(sums, o.pointers["dst"])
		})
	})
}
