package continuous

import (
	"image"
	"math"
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/life/internal/budget"
)

const (
	// stripWidth is how many columns are transformed at a time. A strip stays in the nearest cache for all its passes.
	stripWidth = 16
	// groupWidth is how many sums along a row are found at a time.
	groupWidth = 32
)

// transform is how the blocks of one world are summed. It never changes.
//
// The weights are real, so two blocks share a transform, as its real and its imaginary part. In a worker's table, the
// rows of the one are followed by those of the other.
type transform struct {
	*lenia.Tables
	block  image.Point // the most cells that a block has
	length int         // of a column: the block's height and its margins
	stride int         // of the table
	// forward leaves the frequencies in bit-reversed order, and backward takes them so.
	forward, backward []butterfly
	// taps has, for each row of frequencies, what to multiply the two cells at each distance by.
	taps [][]float64
	cost budget.Cost // of a block
}

// butterfly takes rows a and b to a + wb and a − wb. The vector code knows its layout.
type butterfly struct {
	a, b       int // where the rows' real parts start
	real, imag float64
}

func newTransform(tables *lenia.Tables, world image.Point) *transform {
	margins := 2 * tables.Radius
	t := &transform{Tables: tables, length: columnLength(tables.Radius, world.Y)}
	across := (world.X-1)/max(2*margins, 128) + 1
	t.block = image.Pt(roundUp((world.X-1)/across+1, groupWidth), t.length-margins)
	strips := roundUp(t.block.X+margins, stripWidth) / stripWidth
	t.stride = (strips | 1) * stripWidth // with an even number, a strip's rows would crowd a few of the cache's sets
	t.cost = budget.Cost(t.length*t.block.X) * cellCost(tables.Radius, t.length)
	t.listButterflies()
	t.findTaps()
	return t
}

func cellCost(radius, length int) budget.Cost {
	return 0.1 * budget.Cost(radius+2*bits.Len(uint(length)))
}

// columnLength returns the power of two with which a world of some height costs least.
func columnLength(radius, height int) (best int) {
	least := budget.Cost(math.Inf(1))
	shortest := 1 << bits.Len(uint(3*radius))
	for length := shortest; length <= max(2*shortest, 256); length *= 2 {
		bands := (height-1)/(length-2*radius) + 1
		if cost := budget.Cost(bands*length) * cellCost(radius, length); cost < least {
			least = cost
			best = length
		}
	}
	return best
}

// reversed returns a row's number with its bits in the opposite order.
func (t *transform) reversed(row int) int {
	return int(bits.Reverse32(uint32(row)) >> (32 - bits.TrailingZeros(uint(t.length))))
}

// turn returns the sine and the cosine of so many steps, of which a column's length make a circle.
func (t *transform) turn(steps int) (sin, cos float64) {
	return math.Sincos(2 * math.Pi * float64(steps%t.length) / float64(t.length))
}

func (t *transform) listButterflies() {
	pass := func(list []butterfly, gap int, steps func(row int) int) []butterfly {
		for row := range t.length {
			if row&gap == 0 {
				sin, cos := t.turn(steps(row))
				list = append(list, butterfly{row * t.stride, (row + gap) * t.stride, cos, sin})
			}
		}
		return list
	}
	for gap := t.length / 2; gap >= 1; gap /= 2 {
		t.forward = pass(t.forward, gap, func(row int) int { return -t.reversed(row/(2*gap)) / 2 })
	}
	for gap := 1; gap < t.length; gap *= 2 {
		t.backward = pass(t.backward, gap, func(row int) int { return row % gap * t.length / (2 * gap) })
	}
}

// findTaps transforms each column of the weights. They are the same up and down, so only cosines are left. The taps
// also undo the gain of the two transforms, and turn a sum into a place in the table of gains.
func (t *transform) findTaps() {
	scale := 1 / float64(t.length) / (1 << lenia.WeightBits)
	for row := range t.length {
		taps := make([]float64, t.Radius+1)
		for dy := -t.Radius; dy <= t.Radius; dy++ {
			_, cos := t.turn(dy * t.reversed(row))
			for dx := range taps {
				taps[dx] += scale * cos * float64(t.Weight(dx, dy))
			}
		}
		taps[0] /= 2 // both cells at that distance are the same one
		t.taps = append(t.taps, taps)
	}
}
