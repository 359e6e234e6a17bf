// Sums writes package sums' AVX2 code: each of the loops in its loops.go, for numbers of 16 bits and of 32.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

const (
	vectorBytes = 32
	// cellsAtOnce is how many cells a turn of addUp or add takes, and divides every length.
	cellsAtOnce = 16
)

// lanes is a size of number, and the instructions for it.
type lanes struct {
	bytes                                       int
	plus, minus, times, least, equal, broadcast func(...operand.Op)
	// eight returns a register that holds eight numbers.
	eight func() reg.VecVirtual
	// mask returns a bit for each of the 32 numbers, all ones or all zeros, in some vectors.
	mask func([]reg.VecVirtual) reg.GPVirtual
}

func main() {
	narrow := lanes{
		bytes: 2, plus: build.VPADDW, minus: build.VPSUBW, times: build.VPMULLW, least: build.VPMINUW,
		equal: build.VPCMPEQW, broadcast: build.VPBROADCASTW, eight: build.XMM, mask: narrowMask,
	}
	wide := lanes{
		bytes: 4, plus: build.VPADDD, minus: build.VPSUBD, times: build.VPMULLD, least: build.VPMINUD,
		equal: build.VPCMPEQD, broadcast: build.VPBROADCASTD, eight: build.YMM, mask: wideMask,
	}
	for _, l := range []lanes{narrow, wide} {
		l.addUp()
		l.add()
		l.test()
	}
	build.Generate()
}

// begin starts a function. In its parameters, %[1]s stands for the type of a number.
func (l lanes) begin(name, parameters string) {
	bits := 8 * l.bytes
	build.TEXT(fmt.Sprint(name, bits), build.NOSPLIT, fmt.Sprintf("func("+parameters+")", fmt.Sprint("uint", bits)))
}

// at returns the address of a number in a slice, or of a later byte.
func (l lanes) at(slice, index reg.Register, later int) operand.Mem {
	return operand.Mem{Base: slice, Index: index, Scale: uint8(l.bytes), Disp: later}
}

func (l lanes) addUp() {
	l.begin("addUp", "sums []%[1]s, stride int, words []uint64, wordsPerRow int, bytes *%[1]s")
	sums, left := asm.Base("sums"), asm.Length("sums")
	stride := asm.Parameter("stride")
	words, wordsPerRow := asm.Base("words"), asm.Parameter("wordsPerRow")
	table := asm.Parameter("bytes")
	half := 8 * l.bytes // of an entry in the table
	sum := l.eight()
	x, source := build.GP64(), build.GP64()
	build.Label("row")
	build.VPXOR(sum, sum, sum)
	build.XORQ(x, x)
	build.MOVQ(words, source)
	build.Label("cells")
	for i := range cellsAtOnce / 8 {
		entry := build.GP64()
		build.MOVBQZX(operand.Mem{Base: source, Disp: i}, entry)
		build.IMUL3Q(operand.U8(2*half), entry, entry)
		build.ADDQ(table, entry)
		running := l.eight()
		l.plus(operand.Mem{Base: entry}, sum, running)
		l.plus(operand.Mem{Base: entry, Disp: half}, sum, sum)
		build.VMOVDQU(running, l.at(sums, x, i*half))
	}
	build.ADDQ(operand.U8(cellsAtOnce/8), source)
	build.ADDQ(operand.U8(cellsAtOnce), x)
	build.CMPQ(x, stride)
	build.JLT(operand.LabelRef("cells"))
	build.LEAQ(l.at(sums, stride, 0), sums)
	build.LEAQ(operand.Mem{Base: words, Index: wordsPerRow, Scale: 8}, words)
	build.SUBQ(stride, left)
	build.JGT(operand.LabelRef("row"))
	asm.Finish()
}

func (l lanes) add() {
	l.begin("add", "dst, a, b []%[1]s")
	dst, end := asm.Base("dst"), asm.Length("dst")
	a, b := asm.Base("a"), asm.Base("b")
	i := build.GP64()
	build.XORQ(i, i)
	build.Label("cells")
	for later := 0; later < cellsAtOnce*l.bytes; later += vectorBytes {
		sum := build.YMM()
		build.VMOVDQU(l.at(a, i, later), sum)
		l.plus(l.at(b, i, later), sum, sum)
		build.VMOVDQU(sum, l.at(dst, i, later))
	}
	build.ADDQ(operand.U8(cellsAtOnce), i)
	build.CMPQ(i, end)
	build.JLT(operand.LabelRef("cells"))
	asm.Finish()
}

// test keeps the counts of a row in registers, from the first lookup to the last interval.
func (l lanes) test() {
	l.begin("test", "born, surviving []uint64, sums []%[1]s, first, stride int, lookups [][2]int32, "+
		"birth, survival [][2]%[1]s")
	born, surviving := asm.Base("born"), asm.Base("surviving")
	left := asm.Length("born")
	row, stride := asm.Base("sums"), asm.Parameter("stride")
	build.LEAQ(l.at(row, asm.Parameter("first"), 0), row)
	build.Label("row")
	counts := l.count(row)
	l.among(counts, "birth", born)
	l.among(counts, "survival", surviving)
	build.LEAQ(l.at(row, stride, 0), row)
	build.ADDQ(operand.U8(8), born)
	build.ADDQ(operand.U8(8), surviving)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("row"))
	asm.Finish()
}

// count returns the counts of the 64 cells from an address.
func (l lanes) count(row reg.Register) []reg.VecVirtual {
	counts := make([]reg.VecVirtual, 64*l.bytes/vectorBytes)
	for i := range counts {
		counts[i] = asm.Zero()
	}
	asm.Each("lookups", 8, func(lookup operand.Mem) {
		address := build.GP64()
		build.MOVLQSX(lookup, address)
		build.LEAQ(l.at(row, address, 0), address)
		weight := asm.Emit(l.broadcast, lookup.Offset(4))
		for i, count := range counts {
			l.plus(asm.Emit(l.times, operand.Mem{Base: address, Disp: i * vectorBytes}, weight), count, count)
		}
	})
	return counts
}

// among stores a word that marks the counts which lie in any of a parameter's intervals.
func (l lanes) among(counts []reg.VecVirtual, intervals string, word reg.Register) {
	marks := build.GP64()
	build.XORQ(marks, marks)
	asm.Each(intervals, 2*l.bytes, func(interval operand.Mem) {
		low := asm.Emit(l.broadcast, interval)
		span := asm.Emit(l.broadcast, interval.Offset(l.bytes))
		for half := range 2 {
			var inside []reg.VecVirtual
			for _, count := range counts[half*len(counts)/2:][:len(counts)/2] {
				above := asm.Emit(l.minus, low, count)
				inside = append(inside, asm.Emit(l.equal, above, asm.Emit(l.least, span, above)))
			}
			mask := l.mask(inside)
			if half == 1 {
				build.SHLQ(operand.U8(32), mask)
			}
			build.ORQ(mask, marks)
		}
	})
	build.MOVQ(marks, operand.Mem{Base: word})
}
