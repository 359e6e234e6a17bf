package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

// These follow package kernel's colours.go, which explains them.

// The columns of kernel's colourSums.
const (
	lowOnes = iota
	lowTwos
	highOnes
	highTwos
	bothOnes
)

// sumsAt gives the address of a column's i-th vector, moved down by some rows.
func sumsAt(sums reg.Register, column, i, down int) operand.Mem {
	const firstRow, columnWords = 8, 72
	return operand.Mem{Base: sums, Disp: 8*(firstRow+column*columnWords+down) + 32*i}
}

// tilesAt returns the tiles that a parameter points to pointers to.
func tilesAt(name string, count int) (tiles []tileRows) {
	pointers := asm.Parameter(name)
	for i := range count {
		address := build.GP64()
		build.MOVQ(operand.Mem{Base: pointers, Disp: 8 * i}, address)
		tiles = append(tiles, vectorsAt(address))
	}
	return tiles
}

func addThree(a vector, b, c operand.Op) (sum, carry vector) {
	odd := xor(a, b)
	return xor(odd, c), or(and(a, b), and(odd, c))
}

func sumColours() {
	build.TEXT("sumColoursAVX2", build.NOSPLIT, "func(sums *uint64, low, high *[3]*[64]uint64)")
	sums := asm.Parameter("sums")
	lows := tilesAt("low", 3)
	highs := tilesAt("high", 3)
	for i := range vectorsPerTile {
		across := func(strip []tileRows, column int) (cells [3]vector) {
			cells[1] = load(strip[1](i))
			cells[0], cells[2] = beside(cells[1], strip[0](i), strip[2](i))
			ones, twos := addThree(cells[0], cells[1], cells[2])
			build.VMOVDQU(ones, sumsAt(sums, column, i, 0))
			build.VMOVDQU(twos, sumsAt(sums, column+1, i, 0))
			return cells
		}
		low := across(lows, lowOnes)
		high := across(highs, highOnes)
		both := xor(xor(and(low[0], high[0]), and(low[1], high[1])), and(low[2], high[2]))
		build.VMOVDQU(both, sumsAt(sums, bothOnes, i, 0))
	}
	asm.Finish()
}

func inherit() {
	build.TEXT("inheritAVX2", build.NOSPLIT, "func(sums *uint64, planes *[6]*[64]uint64) uint64")
	sums := asm.Parameter("sums")
	planes := tilesAt("planes", 6)
	alive, occupied := planes[2], planes[3]
	union := asm.Zero()
	for i := range vectorsPerTile {
		parity := func(column int) vector {
			return xor(xor(load(sumsAt(sums, column, i, -1)), sumsAt(sums, column, i, 0)), sumsAt(sums, column, i, 1))
		}
		count := func(column int) (ones, twos vector) {
			above := load(sumsAt(sums, column, i, -1))
			ones, carry := addThree(above, load(sumsAt(sums, column, i, 0)), load(sumsAt(sums, column, i, 1)))
			return ones, xor(parity(column+1), carry)
		}
		lowOdd, lowMost := count(lowOnes)
		highOdd, highMost := count(highOnes)
		mixed := and(xor(lowOdd, lowMost), xor(highOdd, highMost))
		differ := andNot(mixed, xor(parity(bothOnes), or(lowMost, highMost)))
		taken := load(occupied(i))
		write := func(dst, old tileRows, most vector) {
			next := and(or(andNot(xor(most, differ), taken), old(i)), alive(i))
			build.VPOR(xor(next, dst(i)), union, union)
			build.VMOVDQU(next, dst(i))
		}
		write(planes[0], planes[4], lowMost)
		write(planes[1], planes[5], highMost)
	}
	returnUnion(union)
}
