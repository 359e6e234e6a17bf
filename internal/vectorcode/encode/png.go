package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// total returns the sum of a vector's eight words.
func total(v reg.VecVirtual) reg.Register {
	half := build.XMM()
	build.VEXTRACTI128(operand.U8(1), v, half)
	build.VPADDD(v.AsX(), half, half)
	build.VPHADDD(half, half, half)
	build.VPHADDD(half, half, half)
	sum := build.GP32()
	build.VMOVD(half, sum)
	return sum
}

func adler() {
	build.TEXT("adlerAVX2", build.NOSPLIT, "func(data []byte) (sum, weighted uint32)")
	// Bytes from 32 down to 1.
	countdown := asm.Repeated("countdown",
		0x1d1e1f20, 0x191a1b1c, 0x15161718, 0x11121314, 0x0d0e0f10, 0x090a0b0c, 0x05060708, 0x01020304)
	ones := weights("ones", 1, 1)
	data := asm.Base("data")
	zero, sums, withinVectors, earlierSums := asm.Zero(), asm.Zero(), asm.Zero(), asm.Zero()
	asm.Along("data", vectorBytes, func(x reg.Register) {
		bytes := asm.Emit(build.VMOVUPS, asm.At(data, x, 1, 0))
		build.VPADDD(sums, earlierSums, earlierSums)
		eights := build.YMM()
		build.VPSADBW(zero, bytes, eights)
		build.VPADDD(eights, sums, sums)
		pairs := asm.Emit(build.VPMADDUBSW, countdown, bytes)
		build.VPADDD(asm.Emit(build.VPMADDWD, ones, pairs), withinVectors, withinVectors)
	})
	const timesVectorBytes = 5
	weighted := asm.Emit(build.VPADDD, withinVectors, asm.Emit(build.VPSLLD, operand.U8(timesVectorBytes), earlierSums))
	build.Store(total(sums), build.Return("sum"))
	build.Store(total(weighted), build.Return("weighted"))
	asm.Finish()
}

func dropAlpha() {
	build.TEXT("dropAlphaAVX2", build.NOSPLIT, "func(dst, row []byte)")
	colours := asm.Repeated("colours", 0x04020100, 0x09080605, 0x0e0d0c0a, 0x80808080)
	closeUp := asm.Emit(build.VMOVUPS, asm.Repeated("closeUp", 0, 1, 2, 4, 5, 6, 3, 7))
	dst, row := asm.Base("dst"), asm.Base("row")
	asm.Along("row", vectorBytes, func(x reg.Register) {
		halves := asm.Emit(build.VPSHUFB, colours, asm.Emit(build.VMOVUPS, asm.At(row, x, 1, 0)))
		build.VMOVDQU(asm.Emit(build.VPERMD, halves, closeUp), operand.Mem{Base: dst})
		build.ADDQ(operand.U8(vectorBytes/4*3), dst)
	})
	asm.Finish()
}
