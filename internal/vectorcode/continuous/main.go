// Continuous writes package continuous' AVX2 code: each of the loops in its loops.go.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

const (
	stripWidth, groupWidth = 16, 32
	lanes, vectorBytes     = 4, 32
	valueBytes, realBytes  = 2, 8
)

func main() {
	allZero()
	widen()
	butterflies()
	sumAlong()
	grow()
	build.Generate()
}

func allZero() {
	build.TEXT("allZeroAVX2", build.NOSPLIT, "func(values []uint16) bool")
	values, union := asm.Base("values"), asm.Zero()
	asm.Along("values", stripWidth, func(x reg.Register) { build.VPOR(asm.At(values, x, valueBytes, 0), union, union) })
	result := build.GP8()
	build.VPTEST(union, union)
	build.SETEQ(result)
	build.Store(result, build.ReturnIndex(0))
	asm.Finish()
}

func widen() {
	build.TEXT("widenAVX2", build.NOSPLIT, "func(row []float64, values []uint16)")
	row, values := asm.Base("row"), asm.Base("values")
	asm.Along("row", stripWidth, func(x reg.Register) {
		for later := 0; later < stripWidth; later += lanes {
			whole := build.XMM()
			build.VPMOVZXWD(asm.At(values, x, valueBytes, later), whole)
			build.VMOVUPD(asm.Emit(build.VCVTDQ2PD, whole), asm.At(row, x, realBytes, later))
		}
	})
	asm.Finish()
}

func butterflies() {
	build.TEXT("butterfliesAVX2", build.NOSPLIT, "func(reals, imags []float64, list [][4]float64)")
	reals, imags := asm.Base("reals"), asm.Base("imags")
	asm.Each("list", 4*realBytes, func(butterfly operand.Mem) {
		a, b := build.GP64(), build.GP64()
		build.MOVQ(butterfly, a)
		build.MOVQ(butterfly.Offset(realBytes), b)
		cos := asm.Emit(build.VBROADCASTSD, butterfly.Offset(2*realBytes))
		sin := asm.Emit(build.VBROADCASTSD, butterfly.Offset(3*realBytes))
		spread := func(part reg.Register, later int, turned reg.VecVirtual) {
			first := asm.Emit(build.VMOVUPD, asm.At(part, a, realBytes, later))
			build.VMOVUPD(asm.Emit(build.VADDPD, turned, first), asm.At(part, a, realBytes, later))
			build.VMOVUPD(asm.Emit(build.VSUBPD, turned, first), asm.At(part, b, realBytes, later))
		}
		for later := 0; later < stripWidth; later += lanes {
			bReal := asm.Emit(build.VMOVUPD, asm.At(reals, b, realBytes, later))
			bImag := asm.Emit(build.VMOVUPD, asm.At(imags, b, realBytes, later))
			turnedReal, turnedImag := asm.Emit(build.VMULPD, cos, bReal), asm.Emit(build.VMULPD, sin, bReal)
			build.VFNMADD231PD(sin, bImag, turnedReal)
			build.VFMADD231PD(cos, bImag, turnedImag)
			spread(reals, later, turnedReal)
			spread(imags, later, turnedImag)
		}
	})
	asm.Finish()
}

func sumAlong() {
	build.TEXT("sumAlongAVX2", build.NOSPLIT, "func(row, taps []float64)")
	row := asm.Base("row")
	asm.Along("row", groupWidth, func(x reg.Register) {
		left, right := asm.Length("taps"), build.GP64()
		build.ADDQ(x, left)
		build.LEAQ(asm.At(row, left, realBytes, -1), left)
		build.MOVQ(left, right)
		sums := make([]reg.VecVirtual, groupWidth/lanes)
		for i := range sums {
			sums[i] = asm.Zero()
		}
		asm.Each("taps", realBytes, func(address operand.Mem) {
			tap := asm.Emit(build.VBROADCASTSD, address)
			for i, sum := range sums {
				both := asm.Emit(build.VMOVUPD, operand.Mem{Base: left, Disp: i * vectorBytes})
				build.VADDPD(operand.Mem{Base: right, Disp: i * vectorBytes}, both, both)
				build.VFMADD231PD(tap, both, sum)
			}
			build.SUBQ(operand.U8(realBytes), left)
			build.ADDQ(operand.U8(realBytes), right)
		})
		for i, sum := range sums {
			build.VMOVUPD(sum, asm.At(row, x, realBytes, i*lanes))
		}
	})
	asm.Finish()
}

func grow() {
	build.TEXT("growAVX2", build.NOSPLIT, "func(next, now []uint16, places []float64, gains []int32, rounding float64)")
	next, now := asm.Base("next"), asm.Base("now")
	places, gains := asm.Base("places"), asm.Base("gains")
	rounding := asm.Emit(build.VBROADCASTSD, build.Load(build.Param("rounding"), build.XMM()))
	fourPlaces := func(x reg.Register, later int) reg.VecVirtual {
		whole := build.YMM()
		build.VCVTTPD2DQY(asm.Emit(build.VADDPD, asm.At(places, x, realBytes, later), rounding), whole.AsX())
		return whole
	}
	eightValues := func(x reg.Register, later int) reg.VecVirtual {
		index := fourPlaces(x, later)
		build.VINSERTI128(operand.U8(1), fourPlaces(x, later+lanes).AsX(), index, index)
		gain, all := asm.Zero(), build.YMM()
		build.VPCMPEQD(gain, gain, all)
		build.VPGATHERDD(all, operand.Mem{Base: gains, Index: index, Scale: 4}, gain)
		return asm.Emit(build.VPADDD, gain, asm.Emit(build.VPMOVZXWD, asm.At(now, x, valueBytes, later)))
	}
	asm.Along("next", stripWidth, func(x reg.Register) {
		const inOrder = 0b11_01_10_00 // a pack interleaves the halves of its inputs
		clamped := asm.Emit(build.VPACKUSDW, eightValues(x, 2*lanes), eightValues(x, 0))
		build.VMOVDQU(asm.Emit(build.VPERMQ, operand.U8(inOrder), clamped), asm.At(next, x, valueBytes, 0))
	})
	asm.Finish()
}
