package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

var halfByte = asm.Repeated("halfByte", 0x00800080)

// between returns bytes that are some 256ths of the way from first to last. Those of the low and the high half of each
// lane have their own shares, in words.
func between(first, last, lowShares, highShares reg.VecVirtual) reg.VecVirtual {
	zero := asm.Zero()
	mixed := func(widen func(...operand.Op), shares reg.VecVirtual) reg.VecVirtual {
		start := asm.Emit(widen, zero, first)
		moved := asm.Emit(build.VPMULLW, shares, asm.Emit(build.VPSUBW, start, asm.Emit(widen, zero, last)))
		sum := asm.Emit(build.VPADDW, moved, asm.Emit(build.VPSLLW, operand.U8(8), start))
		return asm.Emit(build.VPSRLW, operand.U8(8), asm.Emit(build.VPADDW, halfByte, sum))
	}
	return asm.Emit(build.VPACKUSWB, mixed(build.VPUNPCKHBW, highShares), mixed(build.VPUNPCKLBW, lowShares))
}

func mixBytes() {
	build.TEXT("mixBytesAVX2", build.NOSPLIT, "func(out, from, to []uint8, share int)")
	out, from, to := asm.Base("out"), asm.Base("from"), asm.Base("to")
	share := build.YMM()
	build.VMOVQ(asm.Parameter("share"), share.AsX())
	build.VPBROADCASTW(share.AsX(), share)
	asm.Along("out", vectorBytes, func(x reg.Register) {
		first, last := asm.Emit(build.VMOVUPS, asm.At(from, x, 1, 0)), asm.Emit(build.VMOVUPS, asm.At(to, x, 1, 0))
		build.VMOVDQU(between(first, last, share, share), asm.At(out, x, 1, 0))
	})
	asm.Finish()
}

func widen() {
	build.TEXT("widenAVX2", build.NOSPLIT, "func(pixels []uint8, points, places []uint32)")
	pixels, places := asm.Base("pixels"), asm.Base("places")
	points := operand.Mem{Base: asm.Base("points")}
	// These copy the low byte of each place into a word for each channel.
	lowShares := asm.Repeated("lowShares", 0x80008000, 0x80008000, 0x80048004, 0x80048004)
	highShares := asm.Repeated("highShares", 0x80088008, 0x80088008, 0x800c800c, 0x800c800c)
	asm.Along("places", lanes, func(x reg.Register) {
		place := asm.Emit(build.VMOVUPS, asm.At(places, x, 4, 0))
		point := asm.Emit(build.VPSRLD, operand.U8(8), place)
		first, last := gather(points, point, pixelBytes), gather(points.Offset(pixelBytes), point, pixelBytes)
		low, high := asm.Emit(build.VPSHUFB, lowShares, place), asm.Emit(build.VPSHUFB, highShares, place)
		build.VMOVDQU(between(first, last, low, high), asm.At(pixels, x, pixelBytes, 0))
	})
	asm.Finish()
}
