package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// The AVX-512 code is for Life alone, where three-input logic halves the work. A vector holds eight rows.
const wideVectorsPerTile = 8

// The truth tables of three inputs, for VPTERNLOGQ.
const (
	first  = 0xf0
	second = 0xcc
	third  = 0xaa

	parity   = first ^ second ^ third
	majority = first&second | first&third | second&third
)

func wideTile(name string) func(int) operand.Mem {
	base := asm.Parameter(name)
	return func(i int) operand.Mem { return operand.Mem{Base: base, Disp: 64 * i} }
}

func wide(instruction func(...operand.Op), inputs ...operand.Op) vector {
	result := build.ZMM()
	instruction(append(inputs, result)...)
	return result
}

func logic(table uint8, a, b, c vector) vector {
	result := wide(build.VMOVDQA64, a)
	build.VPTERNLOGQ(operand.U8(table), c, b, result)
	return result
}

func wideZero() vector {
	result := build.ZMM()
	build.VPXORQ(result, result, result)
	return result
}

func wideLife() {
	build.TEXT("lifeAVX512", build.NOSPLIT, lifeSignature)
	dst := wideTile("dst")
	west := wideTile("west")
	middle := wideTile("middle")
	east := wideTile("east")
	union := wideZero()
	wideGeneration(middle,
		func(i int, cells vector) (left, right vector) {
			left = wide(build.VPORQ,
				wide(build.VPSLLQ, operand.U8(1), cells), wide(build.VPSRLQ, operand.U8(63), west(i)))
			right = wide(build.VPORQ,
				wide(build.VPSRLQ, operand.U8(1), cells), wide(build.VPSLLQ, operand.U8(63), east(i)))
			return left, right
		},
		func(name string) vector { return wide(build.VPBROADCASTQ, asm.Parameter(name)) },
		func(i int, next vector) {
			build.VPTERNLOGQ(operand.U8(first|(second^third)), dst(i), next, union)
			build.VMOVDQU64(next, dst(i))
		})
	half := build.YMM()
	build.VEXTRACTI64X4(operand.U8(1), union, half)
	returnUnion(or(half, union.AsY()))
}

func wideEvolveLife() {
	build.TEXT("evolveLifeAVX512", build.NOSPLIT, "func(t *[64]uint64, generations int)")
	t := wideTile("t")
	left := asm.Parameter("generations")
	build.Label("again")
	wideGeneration(t,
		func(_ int, cells vector) (left, right vector) {
			return wide(build.VPSLLQ, operand.U8(1), cells), wide(build.VPSRLQ, operand.U8(1), cells)
		},
		func(string) vector { return wideZero() },
		func(i int, next vector) { build.VMOVDQU64(next, t(i)) })
	build.DECQ(left)
	build.JNZ(operand.LabelRef("again"))
	asm.Finish()
}

// wideGeneration emits the same step as generation does.
func wideGeneration(middle tileRows, sides sidesFunc, outer func(string) vector, store func(int, vector)) {
	type counts struct {
		cells      vector
		pair, line [2]vector
	}
	count := func(i int) counts {
		cells := wide(build.VMOVDQU64, middle(i))
		left, right := sides(i, cells)
		return counts{cells, [2]vector{wide(build.VPXORQ, left, right), wide(build.VPANDQ, left, right)},
			[2]vector{logic(parity, left, right, cells), logic(majority, left, right, cells)}}
	}
	previous := [2]vector{outer("above0"), outer("above1")}
	here := count(0)
	for i := range wideVectorsPerTile {
		var next counts
		if i+1 < wideVectorsPerTile {
			next = count(i + 1)
		} else {
			next.line = [2]vector{outer("below0"), outer("below1")}
		}
		var sum, carry [2]vector
		for bit := range 2 {
			above := wide(build.VALIGNQ, operand.U8(7), previous[bit], here.line[bit])
			below := wide(build.VALIGNQ, operand.U8(1), here.line[bit], next.line[bit])
			sum[bit] = logic(parity, above, below, here.pair[bit])
			carry[bit] = logic(majority, above, below, here.pair[bit])
		}
		oneTwo := logic((first^second)&^third, sum[1], carry[0], carry[1])
		store(i, logic(first&(second|third), oneTwo, sum[0], here.cells))
		previous, here = here.line, next
	}
}
