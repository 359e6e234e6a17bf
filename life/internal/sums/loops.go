package sums

import (
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// lane is a number in a table. It wraps around.
type lane interface{ uint16 | uint32 }

// loops are the inner loops, in vector code or in Go. The functions of the same names say what they do.
type loops[T lane] struct {
	addUp func(sums []T, stride int, words []uint64, wordsPerRow int, bytes *byteSums[T])
	add   func(dst, a, b []T)
	test  func(born, surviving []uint64, sums []T, first, stride int, lookups []lookup, birth, survival []interval[T])
}

func portableLoops[T lane]() loops[T] { return loops[T]{addUp[T], add[T], test[T]} }

// byteSums gives, for each byte, how many bits are set up to each of its own, and in all, in every lane.
type byteSums[T lane] [256]struct{ running, total [8]T }

func newByteSums[T lane]() *byteSums[T] {
	var table byteSums[T]
	for b := range table {
		for bit := range 8 {
			table[b].running[bit] = T(bits.OnesCount8(uint8(b) << (7 - bit)))
			table[b].total[bit] = T(bits.OnesCount8(uint8(b)))
		}
	}
	return &table
}

// addUp fills each row of sums with the running count of the bits in a row of words. The stride of sums is a
// multiple of widthStep.
func addUp[T lane](sums []T, stride int, words []uint64, wordsPerRow int, bytes *byteSums[T]) {
	for y := range len(sums) / stride {
		row := words[y*wordsPerRow:]
		outs := sums[y*stride:][:stride]
		var sum T
		for x := uint(0); x < uint(stride); x += 8 {
			in := &bytes[uint8(row[x/64]>>(x%64))].running
			out := (*[8]T)(outs[x : x+8])
			out[0], out[1], out[2], out[3] = sum+in[0], sum+in[1], sum+in[2], sum+in[3]
			out[4], out[5], out[6], out[7] = sum+in[4], sum+in[5], sum+in[6], sum+in[7]
			sum += in[7]
		}
	}
}

// add sets dst to a + b, from first to last. The length is a multiple of widthStep, and not 0. Either of a and b may
// be dst, or lie at least widthStep before it.
func add[T lane](dst, a, b []T) {
	for i := 0; i < len(dst); i += 8 {
		out, x, y := (*[8]T)(dst[i:i+8]), (*[8]T)(a[i:i+8]), (*[8]T)(b[i:i+8])
		out[0], out[1], out[2], out[3] = x[0]+y[0], x[1]+y[1], x[2]+y[2], x[3]+y[3]
		out[4], out[5], out[6], out[7] = x[4]+y[4], x[5]+y[5], x[6]+y[6], x[7]+y[7]
	}
}

// lookup is a term, as an offset into the sums from a cell's place.
type lookup struct{ offset, weight int32 }

// interval is the counts from low to low + span.
type interval[T lane] struct{ low, span T }

func intervalsOf[T lane](counts rules.Counts) []interval[T] {
	intervals := make([]interval[T], len(counts))
	for i, c := range counts {
		intervals[i] = interval[T]{T(c[0]), T(c[1] - c[0])}
	}
	return intervals
}

// test counts the neighbours of one or more rows of 64 cells, the first of which starts at the place first. It
// marks in born the cells whose counts lie in birth, and in surviving those whose counts lie in survival.
func test[T lane](
	born, surviving []uint64, sums []T, first, stride int, lookups []lookup, birth, survival []interval[T],
) {
	for y := range born {
		var counts [quadtree.TileSide]T
		count(&counts, sums, first+y*stride, lookups)
		born[y] = among(&counts, birth)
		surviving[y] = among(&counts, survival)
	}
}

// count adds the lookups for a row of cells to their counts, four at a time while it can.
func count[T lane](counts *[quadtree.TileSide]T, sums []T, place int, lookups []lookup) {
	at := func(i int) (*[quadtree.TileSide]T, T) {
		return (*[quadtree.TileSide]T)(sums[place+int(lookups[i].offset):]), T(lookups[i].weight)
	}
	i := 0
	for ; i+4 <= len(lookups); i += 4 {
		a, wa := at(i)
		b, wb := at(i + 1)
		c, wc := at(i + 2)
		d, wd := at(i + 3)
		for x := range counts {
			counts[x] += wa*a[x] + wb*b[x] + wc*c[x] + wd*d[x]
		}
	}
	for ; i < len(lookups); i++ {
		a, wa := at(i)
		for x := range counts {
			counts[x] += wa * a[x]
		}
	}
}

// among marks the counts that lie in any of the intervals.
func among[T lane](counts *[quadtree.TileSide]T, intervals []interval[T]) (marks uint64) {
	for _, in := range intervals {
		misses := func(count T) uint64 { return (uint64(in.span) - uint64(count-in.low)) >> 63 }
		var outside uint64
		for x := len(counts) - 4; x >= 0; x -= 4 {
			four := misses(counts[x]) + 2*misses(counts[x+1]) + 4*misses(counts[x+2]) + 8*misses(counts[x+3])
			outside = outside<<4 + four
		}
		marks |= ^outside
	}
	return marks
}
