package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// The constants that several loops share.
var (
	one      = number("one", 1)
	half     = number("half", 0.5)
	scale    = number("scale", steps-1)
	lastStep = asm.Repeated("lastStep", steps-1)
	lowByte  = asm.Repeated("lowByte", 0xff)
	opaque   = asm.Repeated("opaque", 0xff<<24)
)

func number(name string, value float32) operand.Mem {
	return asm.Repeated(name, math.Float32bits(value))
}

// colors are eight, as a vector for each channel.
type colors [4]reg.VecVirtual

// channelsOf loads eight colours.
func channelsOf(group operand.Mem) colors {
	var pairs [4]reg.VecVirtual
	for i := range pairs {
		pairs[i] = build.YMM()
		build.VBROADCASTF128(group.Offset(i*colorBytes), pairs[i]) // avo would keep a half-written register for ever
		build.VINSERTF128(operand.U8(1), group.Offset((i+4)*colorBytes), pairs[i], pairs[i])
	}
	firstLow, firstHigh := asm.Emit(build.VUNPCKLPS, pairs[1], pairs[0]), asm.Emit(build.VUNPCKHPS, pairs[1], pairs[0])
	lastLow, lastHigh := asm.Emit(build.VUNPCKLPS, pairs[3], pairs[2]), asm.Emit(build.VUNPCKHPS, pairs[3], pairs[2])
	return colors{
		asm.Emit(build.VUNPCKLPD, lastLow, firstLow), asm.Emit(build.VUNPCKHPD, lastLow, firstLow),
		asm.Emit(build.VUNPCKLPD, lastHigh, firstHigh), asm.Emit(build.VUNPCKHPD, lastHigh, firstHigh),
	}
}

// everywhere loads a parameter of 32 bits, or a field of one, into every lane.
func everywhere(parameter string, field ...string) reg.VecVirtual {
	component := build.Param(parameter)
	for _, name := range field {
		component = component.Field(name)
	}
	resolved, _ := component.Resolve()
	return asm.Emit(build.VBROADCASTSS, resolved.Addr)
}

// gather loads the four bytes at each of eight places in a table whose elements are of some size.
func gather(table operand.Mem, places reg.VecVirtual, size int) reg.VecVirtual {
	words := asm.Zero()
	all := asm.Emit(build.VPCMPEQD, words, words)
	table.Index, table.Scale = places, uint8(size)
	build.VPGATHERDD(all, table, words)
	return words
}

func table(parameter string) operand.Mem { return operand.Mem{Base: asm.Parameter(parameter)} }

// uncovered returns the share that some coverage leaves, which is at least 0.
func uncovered(coverage reg.VecVirtual) reg.VecVirtual {
	return asm.Emit(build.VMAXPS, asm.Zero(), asm.Emit(build.VSUBPS, coverage, asm.Emit(build.VMOVUPS, one)))
}

// opaquePixels returns eight, given the light of each of their channels.
func opaquePixels(encoded operand.Mem, light func(channel int) reg.VecVirtual) reg.VecVirtual {
	pixels := asm.Emit(build.VMOVUPS, opaque)
	for channel := range 3 {
		scaled := asm.Emit(build.VMULPS, scale, light(channel))
		step := asm.Emit(build.VCVTTPS2DQ, asm.Emit(build.VADDPS, half, scaled))
		level := asm.Emit(build.VANDPS, lowByte, gather(encoded, asm.Emit(build.VPMINUD, lastStep, step), 1))
		build.VPOR(asm.Emit(build.VPSLLD, operand.U8(8*channel), level), pixels, pixels)
	}
	return pixels
}

// tables convert between levels and light.
type tables struct{ linear, encoded operand.Mem }

// lightOf returns the light of eight opaque pixels. They are often all alike, which saves three slow gathers.
func (t tables) lightOf(pixels operand.Mem) [3]reg.VecVirtual {
	light := [3]reg.VecVirtual{build.YMM(), build.YMM(), build.YMM()}
	levels := asm.Emit(build.VMOVUPS, pixels)
	unlike := asm.Emit(build.VXORPS, asm.Emit(build.VBROADCASTSS, pixels), levels)
	build.VPTEST(unlike, unlike)
	build.JNZ(operand.LabelRef("unlike"))
	for channel, each := range light {
		level := build.GP64()
		build.MOVBQZX(pixels.Offset(channel), level)
		build.VBROADCASTSS(asm.At(t.linear.Base, level, 4, 0), each)
	}
	build.JMP(operand.LabelRef("lit"))
	build.Label("unlike")
	for _, each := range light {
		build.VMOVUPS(gather(t.linear, asm.Emit(build.VANDPS, lowByte, levels), 4), each)
		build.VPSRLD(operand.U8(8), levels, levels)
	}
	build.Label("lit")
	return light
}

// layOver adds a share of some colours to what their coverage leaves of eight pixels.
func (t tables) layOver(pixels operand.Mem, c colors, share, coverage reg.VecVirtual) {
	ground := t.lightOf(pixels)
	rest := uncovered(coverage)
	mixed := opaquePixels(t.encoded, func(channel int) reg.VecVirtual {
		own := asm.Emit(build.VMULPS, share, c[channel])
		return asm.Emit(build.VADDPS, own, asm.Emit(build.VMULPS, rest, ground[channel]))
	})
	build.VMOVDQU(mixed, pixels)
}

// alongShares emits a loop over the parameter shares, which is in rows of the parameter width. The body gets eight of
// them, and their pixels of some size. Those start at row, and their rows are stride bytes apart.
func alongShares(row, stride reg.Register, size int, body func(pixels operand.Mem, shares reg.VecVirtual)) {
	shares, width := asm.Base("shares"), asm.Parameter("width")
	rowBytes, offset := build.GP64(), build.GP64()
	build.IMUL3Q(operand.U32(size), width, rowBytes)
	build.XORQ(offset, offset)
	asm.Along("shares", lanes, func(i reg.Register) {
		body(asm.At(row, offset, 1, 0), asm.Emit(build.VMOVUPS, asm.At(shares, i, 4, 0)))
		build.ADDQ(operand.U32(lanes*size), offset)
		build.CMPQ(offset, rowBytes)
		build.JLT(operand.LabelRef("inRow"))
		build.XORQ(offset, offset)
		build.ADDQ(stride, row)
		build.Label("inRow")
	})
}
