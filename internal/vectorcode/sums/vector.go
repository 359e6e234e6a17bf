package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// packed returns the numbers of low and then those of high, each narrowed by a packing instruction.
func packed(pack func(...operand.Op), low, high reg.VecVirtual) reg.VecVirtual {
	const inOrder = 0b11_01_10_00 // a pack interleaves the halves of its inputs
	return asm.Emit(build.VPERMQ, operand.U8(inOrder), asm.Emit(pack, high, low))
}

func narrowMask(v []reg.VecVirtual) reg.GPVirtual {
	mask := build.GP64()
	build.VPMOVMSKB(packed(build.VPACKSSWB, v[0], v[1]), mask.As32())
	return mask
}

func wideMask(v []reg.VecVirtual) reg.GPVirtual {
	return narrowMask([]reg.VecVirtual{packed(build.VPACKSSDW, v[0], v[1]), packed(build.VPACKSSDW, v[2], v[3])})
}
