package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

const (
	colorType  = "struct{ R, G, B, A float32 }"
	tableTypes = "linear *[256]float32, encoded *[16388]uint8"
)

func flatten() {
	build.TEXT("flattenAVX2", build.NOSPLIT, "func(pixels []uint8, row [][4]float32, "+tableTypes+")")
	pixels, row := asm.Base("pixels"), asm.Base("row")
	convert := tables{table("linear"), table("encoded")}
	zero := asm.Zero()
	asm.Along("row", lanes, func(x reg.Register) {
		group := operand.Mem{Base: row}
		union := asm.Emit(build.VMOVUPS, group)
		for i := 1; i < 4; i++ {
			build.VPOR(group.Offset(i*vectorBytes), union, union)
		}
		build.VPTEST(union, union)
		build.JZ(operand.LabelRef("flattened"))
		c := channelsOf(group)
		for i := range 4 {
			build.VMOVUPS(zero, group.Offset(i*vectorBytes))
		}
		whole := asm.Emit(build.VMOVUPS, one)
		share := asm.Emit(build.VDIVPS, asm.Emit(build.VMAXPS, whole, c[3]), whole)
		convert.layOver(asm.At(pixels, x, pixelBytes, 0), c, share, c[3])
		build.Label("flattened")
		build.ADDQ(operand.U32(lanes*colorBytes), row)
	})
	asm.Finish()
}

func stamp() {
	build.TEXT("stampAVX2", build.NOSPLIT,
		"func(pixels []uint8, stride int, shares []float32, width int, c "+colorType+", solid uint32, "+tableTypes+")")
	row, stride := asm.Base("pixels"), asm.Parameter("stride")
	convert := tables{table("linear"), table("encoded")}
	c := colors{everywhere("c", "R"), everywhere("c", "G"), everywhere("c", "B"), everywhere("c", "A")}
	solid := everywhere("solid")
	alongShares(row, stride, pixelBytes, func(pixels operand.Mem, share reg.VecVirtual) {
		build.VPTEST(share, share)
		build.JZ(operand.LabelRef("stamped"))
		coverage := asm.Emit(build.VMULPS, share, c[3])
		short := asm.Emit(build.VXORPS, one, coverage)
		build.VPTEST(short, short)
		build.JNZ(operand.LabelRef("blend"))
		build.VMOVDQU(solid, pixels)
		build.JMP(operand.LabelRef("stamped"))
		build.Label("blend")
		convert.layOver(pixels, c, share, coverage)
		build.Label("stamped")
	})
	asm.Finish()
}

func halo() {
	build.TEXT("haloAVX2", build.NOSPLIT, "func(pixels []uint32, near, wide [][4]float32, strength float32, "+
		"background "+colorType+", unlit uint32, encoded *[16388]uint8)")
	pixels, near, wide := asm.Base("pixels"), asm.Base("near"), asm.Base("wide")
	encoded := table("encoded")
	nearShare, wideShare, faintest := number("nearShare", 0.65), number("wideShare", 0.35), number("faintest", 2e-5)
	asm.Along("pixels", lanes, func(x reg.Register) {
		c, far := channelsOf(operand.Mem{Base: near}), channelsOf(operand.Mem{Base: wide})
		for i := range c {
			build.VMULPS(nearShare, c[i], c[i])
			build.VADDPS(asm.Emit(build.VMULPS, wideShare, far[i]), c[i], c[i])
			build.VMULPS(everywhere("strength"), c[i], c[i])
		}
		whole := asm.Emit(build.VMOVUPS, one)
		deepen := asm.Emit(build.VDIVPS, asm.Emit(build.VMAXPS, c[0], asm.Emit(build.VMAXPS, c[1], c[2])), whole)
		soften := asm.Emit(build.VDIVPS, asm.Emit(build.VADDPS, c[3], whole), whole)
		rest := uncovered(asm.Emit(build.VMULPS, soften, c[3]))
		lit := opaquePixels(encoded, func(channel int) reg.VecVirtual {
			pure := asm.Emit(build.VMULPS, deepen, asm.Emit(build.VMULPS, c[channel], c[channel]))
			under := asm.Emit(build.VMULPS, rest, everywhere("background", "RGB"[channel:channel+1]))
			return asm.Emit(build.VADDPS, under, asm.Emit(build.VMULPS, soften, pure))
		})
		const less = 1
		isFaint := asm.Emit(build.VCMPPS, operand.U8(less), faintest, c[3])
		build.VBLENDVPS(isFaint, everywhere("unlit"), lit, lit)
		build.VMOVDQU(lit, asm.At(pixels, x, pixelBytes, 0))
		build.ADDQ(operand.U32(lanes*colorBytes), near)
		build.ADDQ(operand.U32(lanes*colorBytes), wide)
	})
	asm.Finish()
}
