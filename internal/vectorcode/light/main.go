// Light writes package light's AVX2 code: each of the loops in its rows.go and halo.go, with the same steps in the same
// order.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

const (
	colorBytes, colorShift = 16, 4
	pixelBytes, spanBytes  = 4, 12
	lanes, vectorBytes     = 8, 32
	steps                  = 1 << 14
)

func main() {
	addSpans()
	addShares()
	follow()
	flatten()
	mixBytes()
	stamp()
	widen()
	halo()
	build.Generate()
}

// colorParameter loads c into the lower half of a register. It goes a channel at a time, as they were stored: a wider
// load would wait for the stores.
func colorParameter() reg.VecVirtual {
	c := build.YMM()
	for i, name := range []string{"R", "G", "B", "A"} {
		channel, _ := build.Param("c").Field(name).Resolve()
		if i == 0 {
			build.VMOVSS(channel.Addr, c.AsX())
		} else {
			build.VINSERTPS(operand.U8(i<<4), channel.Addr, c.AsX(), c.AsX())
		}
	}
	return c
}

func addSpans() {
	build.TEXT("addSpansAVX2", build.NOSPLIT,
		"func(row [][4]float32, spans [][3]int32, left int, c "+colorType+")")
	row, width, left := asm.Base("row"), asm.Length("row"), asm.Parameter("left")
	start := build.GP64()
	build.XORQ(start, start)
	c := colorParameter()
	asm.Each("spans", spanBytes, func(span operand.Mem) {
		x, end := build.GP64(), build.GP64()
		build.MOVLQSX(span, x)
		build.MOVLQSX(span.Offset(4), end)
		build.ADDQ(left, x)
		build.CMOVQLT(start, x)
		build.ADDQ(left, end)
		build.CMPQ(end, width)
		build.CMOVQGT(width, end)
		build.SUBQ(x, end)
		build.JLE(operand.LabelRef("added"))
		part, sum := build.XMM(), build.XMM()
		build.VBROADCASTSS(span.Offset(8), part)
		build.VMULPS(c.AsX(), part, part)
		build.SHLQ(operand.U8(colorShift), x)
		build.ADDQ(row, x)
		build.Label("add")
		build.VADDPS(operand.Mem{Base: x}, part, sum)
		build.VMOVUPS(sum, operand.Mem{Base: x})
		build.ADDQ(operand.U8(colorBytes), x)
		build.DECQ(end)
		build.JNZ(operand.LabelRef("add"))
		build.Label("added")
	})
	build.RET()
}

func addShares() {
	build.TEXT("addSharesAVX2", build.NOSPLIT,
		"func(rows [][4]float32, stride int, shares []float32, width int, c "+colorType+")")
	rows, stride := asm.Base("rows"), asm.Parameter("stride")
	build.SHLQ(operand.U8(colorShift), stride)
	twice := colorParameter()
	build.VINSERTF128(operand.U8(1), twice.AsX(), twice, twice)
	var pairs [lanes / 2]reg.VecVirtual // each spreads two shares over their colours' channels
	for i := range pairs {
		first, second := uint32(2*i), uint32(2*i+1)
		lanesOf := asm.Repeated(fmt.Sprint("pair", i), first, first, first, first, second, second, second, second)
		pairs[i] = asm.Emit(build.VMOVUPS, lanesOf)
	}
	alongShares(rows, stride, colorBytes, func(group operand.Mem, shares reg.VecVirtual) {
		for i, pair := range pairs {
			pixels := group.Offset(i * vectorBytes)
			part := asm.Emit(build.VMULPS, twice, asm.Emit(build.VPERMPS, shares, pair))
			build.VMOVUPS(asm.Emit(build.VADDPS, pixels, part), pixels)
		}
	})
	asm.Finish()
}

func follow() {
	build.TEXT("followAVX2", build.NOSPLIT, "func(points, leaders [][4]float32, stride int, take, keep float32)")
	points, leaders := asm.Base("points"), asm.Base("leaders")
	end, stride, at := asm.Length("points"), asm.Parameter("stride"), build.GP64()
	build.SHLQ(operand.U8(colorShift), end)
	build.SHLQ(operand.U8(colorShift), stride)
	take, keep := build.Load(build.Param("take"), build.XMM()), build.Load(build.Param("keep"), build.XMM())
	build.VBROADCASTSS(take, take)
	build.VBROADCASTSS(keep, keep)
	build.XORQ(at, at)
	build.Label("next")
	own, led := build.XMM(), build.XMM()
	build.VMULPS(asm.At(points, at, 1, 0), take, own)
	build.VMULPS(asm.At(leaders, at, 1, 0), keep, led)
	build.VADDPS(own, led, own)
	build.VMOVUPS(own, asm.At(points, at, 1, 0))
	build.ADDQ(stride, at)
	build.CMPQ(at, end)
	build.JLT(operand.LabelRef("next"))
	build.RET()
}
