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
