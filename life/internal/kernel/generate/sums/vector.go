package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

func length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

// each emits a loop over a slice, which may be empty, of elements of some size.
func each(slice string, size int, body func(element operand.Mem)) {
	element, left := base(slice), length(slice)
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(slice + "_done"))
	build.Label(slice + "_next")
	body(operand.Mem{Base: element})
	build.ADDQ(operand.U8(size), element)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(slice + "_next"))
	build.Label(slice + "_done")
}

// emit runs an instruction whose last operand, a new register, is its result.
func emit(instruction func(...operand.Op), inputs ...operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(append(inputs, result)...)
	return result
}

// packed returns the numbers of low and then those of high, each narrowed by a packing instruction.
func packed(pack func(...operand.Op), low, high reg.VecVirtual) reg.VecVirtual {
	const inOrder = 0b11_01_10_00 // a pack interleaves the halves of its inputs
	return emit(build.VPERMQ, operand.U8(inOrder), emit(pack, high, low))
}

func narrowMask(v []reg.VecVirtual) reg.GPVirtual {
	mask := build.GP64()
	build.VPMOVMSKB(packed(build.VPACKSSWB, v[0], v[1]), mask.As32())
	return mask
}

func wideMask(v []reg.VecVirtual) reg.GPVirtual {
	return narrowMask([]reg.VecVirtual{packed(build.VPACKSSDW, v[0], v[1]), packed(build.VPACKSSDW, v[2], v[3])})
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}
