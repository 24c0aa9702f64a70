package main

import (
	"fmt"
	"log"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// function emits a kernel. See parseSignature for the parameters.
func (f *file) function(name, parameters string, body func()) {
	s := parseSignature(name, parameters)
	f.signatures = append(f.signatures, s)
	f.labels = 0
	f.Function(name + f.name)
	f.Attributes(attr.NOSPLIT)
	f.SignatureExpr("func(" + s.Lists().Assembly + ")")
	body()
	f.VZEROUPPER()
	f.RET()
}

// slot is where the caller has put an argument.
func (f *file) slot(name string) mem {
	basic, err := f.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}

func (f *file) argument(name string) gp { return f.copyOf(f.slot(name)) }

// inBytes loads an argument that counts floats.
func (f *file) inBytes(name string) gp {
	r := f.argument(name)
	f.SHLQ(operand.U8(2), r)
	return r
}

func (f *file) copyOf(source operand.Op) gp {
	r := f.GP64()
	f.MOVQ(source, r)
	return r
}

func (f *file) counter() gp {
	r := f.GP64()
	f.XORQ(r, r)
	return r
}

func (f *file) triple(r gp) gp {
	product := f.GP64()
	f.LEAQ(indexed(r, r, 2), product)
	return product
}

func imm(n int) operand.Op { return operand.I32(n) }

func at(p reg.Register) mem { return mem{Base: p} }

func indexed(p, index reg.Register, scale uint8) mem { return mem{Base: p, Index: index, Scale: scale} }

// rowOf addresses one of four rows from p on, given the stride and three times it.
func rowOf(p gp, i int, stride, stride3 gp) mem {
	return [4]mem{at(p), indexed(p, stride, 1), indexed(p, stride, 2), indexed(p, stride3, 1)}[i]
}

func (f *file) newLabel(prefix string) operand.LabelRef {
	f.labels++
	return operand.LabelRef(fmt.Sprint(prefix, f.labels))
}

func (f *file) place(label operand.LabelRef) { f.Label(string(label)) }

// unless emits body, and a jump over it.
func (f *file) unless(jump func(operand.Op), body func()) {
	skip := f.newLabel("skip")
	jump(skip)
	body()
	f.place(skip)
}

func (f *file) ifAnyBit(r gp, bits int, body func()) {
	f.TESTQ(imm(bits), r)
	f.unless(f.JZ, body)
}

// repeat emits body, which sets the flags, and a jump back to its start.
func (f *file) repeat(body func(), jump func(operand.Op)) {
	loop := f.newLabel("loop")
	f.place(loop)
	body()
	jump(loop)
}

// countDown runs body n ≥ 1 times, and uses up n.
func (f *file) countDown(n gp, body func()) {
	f.repeat(func() {
		body()
		f.DECQ(n)
	}, f.JNZ)
}

// countUp runs body and steps i for as long as i < end.
func (f *file) countUp(i gp, end operand.Op, step int, body func()) {
	f.CMPQ(i, end)
	f.unless(f.JGE, func() {
		f.repeat(func() {
			body()
			f.ADDQ(imm(step), i)
			f.CMPQ(i, end)
		}, f.JLT)
	})
}

// inGroups runs body, and takes size from n, for as long as n ≥ size.
func (f *file) inGroups(n gp, size int, body func()) {
	f.CMPQ(n, imm(size))
	f.unless(f.JLT, func() {
		f.repeat(func() {
			body()
			f.SUBQ(imm(size), n)
			f.CMPQ(n, imm(size))
		}, f.JGE)
	})
}

func (f *file) alignLoop() {
	f.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(32)}})
}
