package main

// This file holds all that differs between the instruction sets.

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type isa struct {
	name          string
	lanes         int // float32 values in a vector
	registers     int
	maskRegisters bool
}

var (
	avx2   = isa{name: "AVX2", lanes: 8, registers: 16}
	avx512 = isa{name: "AVX512", lanes: 16, registers: 32, maskRegisters: true}
)

const floatBytes = 4

func (set isa) vectorBytes() int { return set.lanes * floatBytes }

type (
	vec = reg.VecVirtual
	gp  = reg.GPVirtual
	mem = operand.Mem
)

func (f *file) vector() vec {
	if f.lanes == 16 {
		return f.ZMM()
	}
	return f.YMM()
}

// partial is the first lanes of a vector. A nil *partial is a whole vector.
type partial struct {
	count gp // less than the number of lanes
	mask  reg.Register
}

func (f *file) firstLanes(count gp) *partial {
	onesThenZeros := append(slices.Repeat([]uint32{math.MaxUint32}, f.lanes), make([]uint32, f.lanes)...)
	table, back := f.GP64(), f.copyOf(count)
	f.LEAQ(f.table("laneMasks", onesThenZeros...), table)
	f.NEGQ(back)
	mask := f.load(mem{Base: table, Index: back, Scale: floatBytes, Disp: f.vectorBytes()}, nil)
	if !f.maskRegisters {
		return &partial{count, mask}
	}
	k := f.K()
	f.VPMOVD2M(mask, k)
	return &partial{count, k}
}

// load reads no memory beyond part, and gives zeros there.
func (f *file) load(from mem, part *partial) vec {
	v := f.vector()
	switch {
	case part == nil:
		f.VMOVUPS(from, v)
	case f.maskRegisters:
		f.VMOVUPS_Z(from, part.mask, v)
	default:
		f.VMASKMOVPS(from, part.mask, v)
	}
	return v
}

// store may destroy v.
func (f *file) store(v vec, to mem, part *partial) {
	switch {
	case part == nil:
		f.VMOVUPS(v, to)
	case f.maskRegisters:
		f.VMOVUPS(v, part.mask, to)
	default:
		f.storeInPieces(v, to, part.count)
	}
}

// storeInPieces stands in for the masked store of AVX2, which is slow on AMD.
func (f *file) storeInPieces(v vec, to mem, count gp) {
	p, x := f.GP64(), v.AsX()
	f.LEAQ(to, p)
	f.ifAnyBit(count, 4, func() {
		f.VMOVUPS(x, at(p))
		f.VEXTRACTF128(operand.U8(1), v, x)
		f.ADDQ(imm(4*floatBytes), p)
	})
	f.ifAnyBit(count, 2, func() {
		f.VMOVLPS(x, at(p))
		f.VMOVHLPS(x, x, x)
		f.ADDQ(imm(2*floatBytes), p)
	})
	f.ifAnyBit(count, 1, func() { f.VMOVSS(x, at(p)) })
}

// keep zeroes the lanes of v beyond part.
func (f *file) keep(v vec, part *partial) vec {
	if part == nil {
		return v
	}
	return f.masked(v, part.mask)
}

func (f *file) masked(v vec, mask reg.Register) vec {
	kept := f.vector()
	if f.maskRegisters {
		f.VMOVAPS_Z(v, mask, kept)
	} else {
		f.VANDPS(v, mask, kept)
	}
	return kept
}

// Predicates of VCMPPS.
const (
	less    = operand.U8(0x11) // false for NaN
	notLess = operand.U8(0x15) // true for NaN
)

// where gives v in the lanes where a and b satisfy the predicate, and 0 elsewhere.
func (f *file) where(a vec, predicate operand.U8, b, v vec) vec {
	var mask reg.Register = f.vector()
	if f.maskRegisters {
		mask = f.K()
	}
	f.VCMPPS(predicate, b, a, mask)
	return f.masked(v, mask)
}

// foldToQuad adds up the groups of four lanes in v.
func (f *file) foldToQuad(v vec) vec {
	if f.lanes == 16 {
		half := f.YMM()
		f.VEXTRACTF64X4(operand.U8(1), v, half)
		f.VADDPS(v.AsY(), half, half)
		v = half
	}
	quad := f.XMM()
	f.VEXTRACTF128(operand.U8(1), v, quad)
	f.VADDPS(v.AsX(), quad, quad)
	return quad
}

// checkRegisters is needed because avo hands out all 32 vector registers, and
// the assembler then quietly uses AVX-512 encodings.
func (f *file) checkRegisters(code *ir.File) error {
	for _, function := range code.Functions() {
		for _, instruction := range function.Instructions() {
			for _, r := range instruction.Registers() {
				if r.Kind() == reg.KindVector && int(reg.ToPhysical(r).PhysicalIndex()) >= f.registers {
					return fmt.Errorf("%s needs more than %d vector registers", function.Name, f.registers)
				}
			}
		}
	}
	return nil
}
