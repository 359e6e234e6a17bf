package continuous

import (
	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// loopSet is the loops that take the time. The length of each one's first slice is a multiple of stripWidth, unless it
// says otherwise.
type loopSet struct {
	allZero func(values []uint16) bool
	widen   func(row []float64, values []uint16)
	// butterflies does a list of them on the first strip of some rows, of any length.
	butterflies func(reals, imags []float64, list []butterfly)
	// sumAlong replaces each number of a row by the sum around the one that lies a radius further on. It reads that far
	// beyond the row, whose length is a multiple of groupWidth.
	sumAlong func(row, taps []float64)
	// grow adds to each value the gain at its place in a table.
	grow func(next, now []uint16, places []float64, gains []int32)
}

var loops = fastestLoops()

var portableLoops = loopSet{allZero, widen, butterflies, sumAlong, grow}

// rounding takes a place to the nearest whole one. Places are exactly multiples of twice its last term, which so keeps
// small errors from mattering.
const rounding = 0.5 + 0.5/(1<<lenia.WeightBits)

func allZero(values []uint16) bool {
	var union uint16
	for _, value := range values {
		union |= value
	}
	return union == 0
}

func widen(row []float64, values []uint16) {
	for x, value := range values[:len(row)] {
		row[x] = float64(value)
	}
}

func butterflies(reals, imags []float64, list []butterfly) {
	type strip = *[stripWidth]float64
	for _, f := range list {
		aReal, aImag := strip(reals[f.a:]), strip(imags[f.a:])
		bReal, bImag := strip(reals[f.b:]), strip(imags[f.b:])
		for x := range stripWidth {
			turnedReal := bReal[x]*f.real - bImag[x]*f.imag
			turnedImag := bReal[x]*f.imag + bImag[x]*f.real
			bReal[x], bImag[x] = aReal[x]-turnedReal, aImag[x]-turnedImag
			aReal[x], aImag[x] = aReal[x]+turnedReal, aImag[x]+turnedImag
		}
	}
}

func sumAlong(row, taps []float64) {
	type four = *[4]float64
	radius := len(taps) - 1
	whole := row[:len(row)+2*radius]
	for x := 0; x < len(row); x += 4 {
		var a, b, c, d float64
		for distance, tap := range taps {
			left, right := four(whole[x+radius-distance:]), four(whole[x+radius+distance:])
			a += tap * (left[0] + right[0])
			b += tap * (left[1] + right[1])
			c += tap * (left[2] + right[2])
			d += tap * (left[3] + right[3])
		}
		*four(row[x:]) = [4]float64{a, b, c, d}
	}
}

func grow(next, now []uint16, places []float64, gains []int32) {
	for x := range next {
		value := int32(now[x]) + gains[int(places[x]+rounding)]
		next[x] = uint16(min(max(value, 0), quadtree.FullValue))
	}
}
