// Light writes package light's AVX2 code: each of the loops in its rows.go, with the same steps in the same order.
package main

import (
	"math"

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
	follow()
	flatten()
	mixBytes()
	build.Generate()
}

func addSpans() {
	build.TEXT("addSpansAVX2", build.NOSPLIT,
		"func(row [][4]float32, spans [][3]int32, left int, c struct{ R, G, B, A float32 })")
	row, width, left := asm.Base("row"), asm.Length("row"), asm.Parameter("left")
	start := build.GP64()
	build.XORQ(start, start)
	// A channel at a time, as they were stored: a wider load would wait for the stores.
	c := build.YMM()
	for i, name := range []string{"R", "G", "B", "A"} {
		channel, _ := build.Param("c").Field(name).Resolve()
		if i == 0 {
			build.VMOVSS(channel.Addr, c.AsX())
		} else {
			build.VINSERTPS(operand.U8(i<<4), channel.Addr, c.AsX(), c.AsX())
		}
	}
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

func flatten() {
	build.TEXT("flattenAVX2", build.NOSPLIT,
		"func(pixels []uint8, row [][4]float32, linear *[256]float32, encoded *[16388]uint8)")
	pixels, colors := asm.Base("pixels"), asm.Base("row")
	linear, encoded := asm.Parameter("linear"), asm.Parameter("encoded")
	one, half := asm.Repeated("one", math.Float32bits(1)), asm.Repeated("half", math.Float32bits(0.5))
	scale, lastStep := asm.Repeated("scale", math.Float32bits(steps-1)), asm.Repeated("lastStep", steps-1)
	lowByte, opaque := asm.Repeated("lowByte", 0xff), asm.Repeated("opaque", 0xff<<24)
	zero := asm.Zero()
	asm.Along("row", lanes, func(x reg.Register) {
		group := operand.Mem{Base: colors}
		union := asm.Emit(build.VMOVUPS, group)
		for i := 1; i < 4; i++ {
			build.VPOR(group.Offset(i*vectorBytes), union, union)
		}
		build.VPTEST(union, union)
		build.JZ(operand.LabelRef("flattened"))
		channels := channelsOf(group)
		for i := range 4 {
			build.VMOVUPS(zero, group.Offset(i*vectorBytes))
		}
		whole := asm.Emit(build.VMOVUPS, one)
		own := asm.Emit(build.VDIVPS, asm.Emit(build.VMAXPS, whole, channels[3]), whole)
		rest := asm.Emit(build.VMAXPS, zero, asm.Emit(build.VSUBPS, channels[3], whole))
		ground, result := asm.Emit(build.VMOVUPS, asm.At(pixels, x, pixelBytes, 0)), asm.Emit(build.VMOVUPS, opaque)
		for i, channel := range channels[:3] {
			under := gather(linear, asm.Emit(build.VANDPS, lowByte, ground), 4)
			build.VPSRLD(operand.U8(8), ground, ground)
			mix := asm.Emit(build.VADDPS, asm.Emit(build.VMULPS, own, channel), asm.Emit(build.VMULPS, rest, under))
			step := asm.Emit(build.VCVTTPS2DQ, asm.Emit(build.VADDPS, half, asm.Emit(build.VMULPS, scale, mix)))
			level := asm.Emit(build.VANDPS, lowByte, gather(encoded, asm.Emit(build.VPMINUD, lastStep, step), 1))
			build.VPOR(asm.Emit(build.VPSLLD, operand.U8(8*i), level), result, result)
		}
		build.VMOVDQU(result, asm.At(pixels, x, pixelBytes, 0))
		build.Label("flattened")
		build.ADDQ(operand.U32(lanes*colorBytes), colors)
	})
	asm.Finish()
}

// channelsOf loads eight colours as a vector for each channel.
func channelsOf(group operand.Mem) [4]reg.VecVirtual {
	var pairs [4]reg.VecVirtual
	for i := range pairs {
		pairs[i] = build.YMM()
		build.VMOVUPS(group.Offset(i*colorBytes), pairs[i].AsX())
		build.VINSERTF128(operand.U8(1), group.Offset((i+4)*colorBytes), pairs[i], pairs[i])
	}
	firstLow, firstHigh := asm.Emit(build.VUNPCKLPS, pairs[1], pairs[0]), asm.Emit(build.VUNPCKHPS, pairs[1], pairs[0])
	lastLow, lastHigh := asm.Emit(build.VUNPCKLPS, pairs[3], pairs[2]), asm.Emit(build.VUNPCKHPS, pairs[3], pairs[2])
	return [4]reg.VecVirtual{
		asm.Emit(build.VUNPCKLPD, lastLow, firstLow), asm.Emit(build.VUNPCKHPD, lastLow, firstLow),
		asm.Emit(build.VUNPCKLPD, lastHigh, firstHigh), asm.Emit(build.VUNPCKHPD, lastHigh, firstHigh),
	}
}

// gather loads the four bytes at each of eight places in a table whose elements are of some size.
func gather(table reg.Register, places reg.VecVirtual, size int) reg.VecVirtual {
	words := asm.Zero()
	all := asm.Emit(build.VPCMPEQD, words, words)
	build.VPGATHERDD(all, asm.At(table, places, size, 0), words)
	return words
}

func mixBytes() {
	build.TEXT("mixBytesAVX2", build.NOSPLIT, "func(out, from, to []uint8, share int)")
	out, from, to := asm.Base("out"), asm.Base("from"), asm.Base("to")
	share := build.YMM()
	build.VMOVQ(asm.Parameter("share"), share.AsX())
	build.VPBROADCASTW(share.AsX(), share)
	zero, half := asm.Zero(), asm.Repeated("halfByte", 0x00800080)
	asm.Along("out", vectorBytes, func(x reg.Register) {
		first, last := asm.Emit(build.VMOVUPS, asm.At(from, x, 1, 0)), asm.Emit(build.VMOVUPS, asm.At(to, x, 1, 0))
		mixed := func(widen func(...operand.Op)) reg.VecVirtual {
			start := asm.Emit(widen, zero, first)
			moved := asm.Emit(build.VPMULLW, share, asm.Emit(build.VPSUBW, start, asm.Emit(widen, zero, last)))
			sum := asm.Emit(build.VPADDW, moved, asm.Emit(build.VPSLLW, operand.U8(8), start))
			return asm.Emit(build.VPSRLW, operand.U8(8), asm.Emit(build.VPADDW, half, sum))
		}
		both := asm.Emit(build.VPACKUSWB, mixed(build.VPUNPCKHBW), mixed(build.VPUNPCKLBW))
		build.VMOVDQU(both, asm.At(out, x, 1, 0))
	})
	asm.Finish()
}
