package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// weights declares what VPMADDWD multiplies each pair of 16-bit numbers by.
func weights(name string, first, second int16) operand.Mem {
	return asm.Repeated(name, uint32(uint16(first))|uint32(uint16(second))<<16)
}

// channels are eight pixels, or sums of pixels, as pairs of 16-bit numbers.
type channels struct{ redAndBlue, greenTwice reg.VecVirtual }

// formula is a weighted sum of channels.
type formula struct {
	redAndBlue, greenTwice, offset operand.Mem
	shift                          uint8
}

func (f formula) of(c channels) reg.VecVirtual {
	sum := asm.Emit(build.VPMADDWD, f.redAndBlue, c.redAndBlue)
	build.VPADDD(asm.Emit(build.VPMADDWD, f.greenTwice, c.greenTwice), sum, sum)
	return asm.Emit(build.VPSRAD, operand.U8(f.shift), asm.Emit(build.VPADDD, f.offset, sum))
}

func combined(instruction func(...operand.Op), a, b channels) channels {
	redAndBlue := asm.Emit(instruction, b.redAndBlue, a.redAndBlue)
	return channels{redAndBlue, asm.Emit(instruction, b.greenTwice, a.greenTwice)}
}

func addNeighbours(operands ...operand.Op) { build.VPHADDD(operands[0], operands[1], operands[2]) }

// packed returns sixteen numbers as bytes, in the low half of a register. order undoes the packs' interleaving.
func packed(first, last reg.VecVirtual, order reg.VecVirtual) reg.VecVirtual {
	words := asm.Emit(build.VPACKUSDW, last, first)
	return asm.Emit(build.VPERMD, asm.Emit(build.VPACKUSWB, words, words), order)
}

func convert() {
	build.TEXT("convertAVX2", build.NOSPLIT, "func(blue, red, upperLuma, lowerLuma, upper, lower []byte)")
	middle := asm.Repeated("middle", 128<<18+1<<17)
	black := asm.Repeated("black", 16<<16+1<<15)
	luma := formula{weights("lumaOuter", 11966, 4064), weights("lumaGreen", 40254/2, 40254/2), black, 16}
	blueness := formula{weights("blueOuter", -6596, 28785), weights("blueGreen", -22189, 0), middle, 18}
	redness := formula{weights("redOuter", 28785, -2640), weights("redGreen", -26145, 0), middle, 18}
	outer := asm.Repeated("outer", 0x00ff00ff)
	greens := asm.Repeated("greens", 0x80018001, 0x80058005, 0x80098009, 0x800d800d)
	order := asm.Emit(build.VMOVUPS, asm.Repeated("order", 0, 4, 1, 5))
	blue, red := asm.Base("blue"), asm.Base("red")
	upperLuma, lowerLuma := asm.Base("upperLuma"), asm.Base("lowerLuma")
	upper, lower := asm.Base("upper"), asm.Base("lower")
	asm.Along("blue", 8, func(x reg.Register) {
		// convertRow writes the luma of sixteen pixels, and returns the sum of each pair of them.
		convertRow := func(pixels, lumas reg.Register) channels {
			var halves [2]channels
			for i := range halves {
				eight := asm.Emit(build.VMOVUPS, asm.At(pixels, x, 8, 0).Offset(i*vectorBytes))
				halves[i] = channels{asm.Emit(build.VANDPS, outer, eight), asm.Emit(build.VPSHUFB, greens, eight)}
			}
			build.VMOVDQU(packed(luma.of(halves[0]), luma.of(halves[1]), order).AsX(), asm.At(lumas, x, 2, 0))
			return combined(addNeighbours, halves[0], halves[1])
		}
		blocks := combined(build.VPADDW, convertRow(upper, upperLuma), convertRow(lower, lowerLuma))
		const inOrder = 0b11_01_10_00 // the sums of pairs are interleaved too
		blues := asm.Emit(build.VPERMQ, operand.U8(inOrder), blueness.of(blocks))
		reds := asm.Emit(build.VPERMQ, operand.U8(inOrder), redness.of(blocks))
		both := packed(blues, reds, order)
		build.VMOVQ(both.AsX(), asm.At(blue, x, 1, 0))
		build.VMOVHPD(both.AsX(), asm.At(red, x, 1, 0))
	})
	asm.Finish()
}
