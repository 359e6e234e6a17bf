// Package asm has the steps that generators of vector code share.
package asm

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Parameter loads a parameter that is a number or a pointer.
func Parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Base loads where a slice starts.
func Base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

// Length loads the length of a slice.
func Length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

// Each emits a loop over a slice, which may be empty, of elements of some size.
func Each(slice string, size int, body func(element operand.Mem)) {
	element, left := Base(slice), Length(slice)
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(slice + "_done"))
	build.Label(slice + "_next")
	body(operand.Mem{Base: element})
	build.ADDQ(operand.U8(size), element)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(slice + "_next"))
	build.Label(slice + "_done")
}

// Along emits a loop over a slice, which is not empty, so many elements at a time.
func Along(slice string, width int, body func(x reg.Register)) {
	x, end := build.GP64(), Length(slice)
	build.XORQ(x, x)
	build.Label("along")
	body(x)
	build.ADDQ(operand.U8(width), x)
	build.CMPQ(x, end)
	build.JLT(operand.LabelRef("along"))
}

// At returns the address of an element of a slice, or of a later one.
func At(slice, index reg.Register, size, later int) operand.Mem {
	return operand.Mem{Base: slice, Index: index, Scale: uint8(size), Disp: later * size}
}

// Zero returns a new register that is empty.
func Zero() reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// Repeated declares a vector in memory that repeats some words of 32 bits. The name must be new to the file.
func Repeated(name string, words ...uint32) operand.Mem {
	const vectorWords = 8
	vector := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range vectorWords {
		build.DATA(4*i, operand.U32(words[i%len(words)]))
	}
	return vector
}

// Emit runs an instruction whose last operand, a new register, is its result.
func Emit(instruction func(...operand.Op), inputs ...operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(append(inputs, result)...)
	return result
}

// Finish ends a function.
func Finish() {
	build.VZEROUPPER()
	build.RET()
}
