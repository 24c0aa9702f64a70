package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

const (
	panelVectors = 4 // as in package kernel
	tallestTile  = 8 // two pointers into A reach four rows each
)

// gemm emits the product for one panel: at most panelVectors vectors of
// columns, and all rows. The sums begin at the rows of start, which is the bias,
// zeros, or C itself. Strides are in bytes.
func (f *file) gemm() {
	f.function("gemmPanel", "c, a, b, start matrix, rows, width, depth, cRow, aRow, aCol, bRow, startRow int, relu bool", func() {
		p := panel{
			f: f, c: f.argument("c"), a: f.argument("a"), start: f.argument("start"),
			aRow: f.argument("aRow"), aCol: f.argument("aCol"), bRow: f.argument("bRow"),
		}
		p.aRow3 = f.triple(p.aRow)
		rows := f.argument("rows")
		f.byWidth(f.argument("width"), panelVectors, func(s strip) {
			tallest := f.tileHeight(s.vectors)
			f.inGroups(rows, tallest, func() {
				p.tile(s, tallest)
				step := f.GP64()
				f.IMUL3Q(imm(tallest), p.aRow, step)
				f.ADDQ(step, p.a)
			})
			for height := 1; height < tallest; height++ {
				f.CMPQ(rows, imm(height))
				f.unless(f.JNE, func() { p.tile(s, height) })
			}
		})
	})

	f.function("packPanel", "dst, b matrix, depth, bRow int", func() {
		dst, b, bRow := f.argument("dst"), f.argument("b"), f.inBytes("bRow")
		f.countDown(f.argument("depth"), func() {
			for v := range panelVectors {
				offset := v * f.vectorBytes()
				f.store(f.load(at(b).Offset(offset), nil), at(dst).Offset(offset), nil)
			}
			f.ADDQ(bRow, b)
			f.ADDQ(imm(panelVectors*f.vectorBytes()), dst)
		})
	})
}

// tileHeight is the most rows for which the registers hold the sums, the shorter
// of the two factors, and one vector of the other.
func (f *file) tileHeight(vectors int) int {
	height := tallestTile
	for height*vectors+min(height, vectors)+1 > f.registers {
		height--
	}
	return height
}

type panel struct {
	f                       *file
	c, a, start             gp
	aRow, aRow3, aCol, bRow gp
}

// tile computes some rows of the panel, and moves c and start past them.
func (p panel) tile(s strip, height int) {
	f := p.f
	f.Commentf("Tile of %d by %d vectors", height, s.vectors)
	sums := make([][]vec, height)
	for i := range sums {
		sums[i] = s.load(p.start)
		f.ADDQ(f.slot("startRow"), p.start)
	}

	a, b, depth := []gp{f.copyOf(p.a)}, f.argument("b"), f.argument("depth")
	if height > 4 {
		a = append(a, f.GP64())
		f.LEAQ(indexed(p.a, p.aRow, 4), a[1])
	}
	if height == f.tileHeight(s.vectors) {
		f.alignLoop()
	}
	f.countDown(depth, func() {
		f.addOuterProduct(sums,
			func(i int) vec { return f.broadcast(rowOf(a[i/4], i%4, p.aRow, p.aRow3)) },
			func(v int) vec { return f.load(s.at(b, v), s.part) })
		for _, pointer := range a {
			f.ADDQ(p.aCol, pointer)
		}
		f.ADDQ(p.bRow, b)
	})

	f.CMPB(f.slot("relu"), operand.U8(0))
	f.unless(f.JEQ, func() {
		zero := f.zero()
		for _, sum := range slices.Concat(sums...) {
			f.VMAXPS(sum, zero, sum)
		}
	})
	for _, row := range sums {
		s.store(row, p.c)
		f.ADDQ(f.slot("cRow"), p.c)
	}
}

// addOuterProduct adds a(i)·b(v) to sums[i][v]. It holds the shorter factor in
// registers, and streams the other past it.
func (f *file) addOuterProduct(sums [][]vec, a, b func(int) vec) {
	held, streamed, heldCount, streamedCount := b, a, len(sums[0]), len(sums)
	sum := func(h, s int) vec { return sums[s][h] }
	if streamedCount < heldCount {
		held, streamed, heldCount, streamedCount = a, b, streamedCount, heldCount
		sum = func(h, s int) vec { return sums[h][s] }
	}
	factors := make([]vec, heldCount)
	for h := range factors {
		factors[h] = held(h)
	}
	for s := range streamedCount {
		other := streamed(s)
		for h, factor := range factors {
			f.addProduct(sum(h, s), factor, other)
		}
	}
}

// peak emits multiply-adds that wait for nothing.
func (f *file) peak() {
	const chains = 12 // as in package kernel
	f.function("spin", "rounds int", func() {
		sums, factor, rounds := f.zeros(chains), f.constant(0.7), f.argument("rounds")
		f.alignLoop()
		f.countDown(rounds, func() {
			for _, sum := range sums {
				f.addProduct(sum, factor, factor)
			}
		})
	})
}
