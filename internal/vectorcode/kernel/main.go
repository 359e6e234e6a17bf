// Kernel writes package kernel's AVX2 and AVX-512 code. The generators have a module of their own, so that users
// never fetch avo.
//
// An AVX2 vector holds four rows of a tile, and every loop over a tile is unrolled.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/lifereel/lifereel/internal/vectorcode/asm"
)

const vectorsPerTile = 16

type vector = reg.VecVirtual

// tileRows gives the address of a tile's i-th vector.
type tileRows = func(i int) operand.Mem

// sidesFunc gives the west and east neighbours of the cells in a tile's i-th vector.
type sidesFunc = func(i int, cells vector) (left, right vector)

const lifeSignature = "func(dst, west, middle, east *[64]uint64, above0, above1, below0, below1 uint64) uint64"

func main() {
	life()
	evolveLife()
	wideLife()
	wideEvolveLife()
	replace()
	spread()
	runGates()
	sumColours()
	inherit()
	build.Generate()
}

func life() {
	build.TEXT("lifeAVX2", build.NOSPLIT, lifeSignature)
	dst := tile("dst")
	west := tile("west")
	middle := tile("middle")
	east := tile("east")
	union := asm.Zero()
	generation(middle,
		func(i int, cells vector) (left, right vector) { return beside(cells, west(i), east(i)) },
		broadcast,
		func(i int, next vector) {
			build.VPOR(xor(next, dst(i)), union, union)
			build.VMOVDQU(next, dst(i))
		})
	returnUnion(union)
}

func evolveLife() {
	build.TEXT("evolveLifeAVX2", build.NOSPLIT, "func(t *[64]uint64, generations int)")
	t := tile("t")
	left := asm.Parameter("generations")
	build.Label("again")
	generation(t,
		func(_ int, cells vector) (left, right vector) { return shiftLeft(cells, 1), shiftRight(cells, 1) },
		func(string) vector { return asm.Zero() },
		func(i int, next vector) { build.VMOVDQU(next, t(i)) })
	build.DECQ(left)
	build.JNZ(operand.LabelRef("again"))
	asm.Finish()
}

// generation emits one step of Life. Each row is added to its own shifts, which gives a two-bit
// count for every three cells in a line. A cell is alive next if the counts above and below it and
// its two side neighbours add up to 3, or to 2 while it is alive.
//
// outer gives one bit of the count for the row just outside the tile, in every lane.
func generation(middle tileRows, sides sidesFunc, outer func(string) vector, store func(int, vector)) {
	type counts struct{ pair, line [2]vector }
	count := func(i int) counts {
		cells := load(middle(i))
		left, right := sides(i, cells)
		odd, both := xor(left, right), and(left, right)
		return counts{[2]vector{odd, both}, [2]vector{xor(odd, cells), or(both, and(odd, cells))}}
	}
	here := count(0)
	above := [2]vector{}
	for bit, name := range []string{"above0", "above1"} {
		above[bit] = shiftedIn(here.line[bit], straddle(outer(name), here.line[bit]))
	}
	for i := range vectorsPerTile {
		var next counts
		if i+1 < vectorsPerTile {
			next = count(i + 1)
		} else {
			next.line = [2]vector{outer("below0"), outer("below1")}
		}
		var odd, both [2]vector
		for bit := range 2 {
			across := straddle(here.line[bit], next.line[bit])
			below := shiftedIn(across, here.line[bit])
			odd[bit], both[bit] = xor(above[bit], below), and(above[bit], below)
			if i+1 < vectorsPerTile {
				above[bit] = shiftedIn(next.line[bit], across)
			}
		}
		ones, carry := xor(odd[0], here.pair[0]), or(both[0], and(odd[0], here.pair[0]))
		oneTwo := andNot(xor(odd[1], xor(here.pair[1], carry)), or(both[1], and(here.pair[1], carry)))
		store(i, and(oneTwo, or(ones, middle(i))))
		here = next
	}
}

func replace() {
	build.TEXT("replaceAVX2", build.NOSPLIT, "func(dst, src *[64]uint64) uint64")
	dst, src := tile("dst"), tile("src")
	union := asm.Zero()
	for i := range vectorsPerTile {
		rows := load(src(i))
		build.VPOR(xor(rows, dst(i)), union, union)
		build.VMOVDQU(rows, dst(i))
	}
	returnUnion(union)
}

func spread() {
	build.TEXT("spreadAVX2", build.NOSPLIT, "func(left, centre, right *uint64, west, middle, east *[64]uint64)")
	lefts := tile("left")
	centres := tile("centre")
	rights := tile("right")
	west := tile("west")
	middle := tile("middle")
	east := tile("east")
	for i := range vectorsPerTile {
		cells := load(middle(i))
		left, right := beside(cells, west(i), east(i))
		build.VMOVDQU(left, lefts(i))
		build.VMOVDQU(cells, centres(i))
		build.VMOVDQU(right, rights(i))
	}
	asm.Finish()
}

func runGates() {
	build.TEXT("runGatesAVX2", build.NOSPLIT, "func(words *uint64, gates *[4]uint32, count int)")
	words := asm.Parameter("words")
	gate := asm.Parameter("gates")
	left := asm.Parameter("count")
	build.Label("gate")
	field := func(number int) func(int) operand.Mem {
		address := build.GP64()
		build.MOVL(operand.Mem{Base: gate, Disp: 4 * number}, address.As32())
		build.LEAQ(operand.Mem{Base: words, Index: address, Scale: 8}, address)
		return vectorsAt(address)
	}
	out := field(0)
	choice := field(1)
	low, high := field(2), field(3)
	for i := range vectorsPerTile {
		lows := load(low(i))
		build.VMOVDQU(xor(lows, and(xor(lows, high(i)), choice(i))), out(i))
	}
	build.ADDQ(operand.Imm(16), gate)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("gate"))
	asm.Finish()
}
