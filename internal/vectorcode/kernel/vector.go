package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

func tile(name string) func(int) operand.Mem { return vectorsAt(asm.Parameter(name)) }

func vectorsAt(base reg.Register) func(int) operand.Mem {
	return func(i int) operand.Mem { return operand.Mem{Base: base, Disp: 32 * i} }
}

func binary(instruction func(a, b, result operand.Op), a vector, b operand.Op) vector {
	return asm.Emit(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, b, a)
}

func xor(a vector, b operand.Op) vector { return binary(build.VPXOR, a, b) }
func and(a vector, b operand.Op) vector { return binary(build.VPAND, a, b) }
func or(a vector, b operand.Op) vector  { return binary(build.VPOR, a, b) }
func andNot(a, b vector) vector         { return binary(build.VPANDN, b, a) }

func shiftLeft(a vector, n uint8) vector  { return asm.Emit(build.VPSLLQ, operand.U8(n), a) }
func shiftRight(a vector, n uint8) vector { return asm.Emit(build.VPSRLQ, operand.U8(n), a) }

func load(from operand.Mem) vector {
	result := build.YMM()
	build.VMOVDQU(from, result)
	return result
}

func broadcast(name string) vector {
	low := build.XMM()
	build.VMOVQ(asm.Parameter(name), low)
	return asm.Emit(build.VPBROADCASTQ, low)
}

// beside returns the west and east neighbours of some cells, given the same rows of the tiles on each side.
func beside(cells vector, west, east operand.Mem) (left, right vector) {
	return or(shiftLeft(cells, 1), shiftRight(load(west), 63)), or(shiftRight(cells, 1), shiftLeft(load(east), 63))
}

// straddle returns the last two rows of a and the first two of b.
func straddle(a, b vector) vector {
	result := build.YMM()
	build.VPERM2I128(operand.U8(0x21), b, a, result)
	return result
}

// shiftedIn returns the four rows that start one row after low's, given that high's start two rows after.
func shiftedIn(high, low vector) vector { return asm.Emit(build.VPALIGNR, operand.U8(8), low, high) }

// returnUnion returns the OR of a vector's four rows.
func returnUnion(v vector) {
	half, result := build.XMM(), build.GP64()
	build.VEXTRACTI128(operand.U8(1), v, half)
	build.VPOR(v.AsX(), half, v.AsX())
	build.VPSRLDQ(operand.U8(8), v.AsX(), half)
	build.VPOR(v.AsX(), half, half)
	build.VMOVQ(half, result)
	build.Store(result, build.ReturnIndex(0))
	asm.Finish()
}
