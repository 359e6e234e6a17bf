package sonify

import (
	"math"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

const (
	// maxHeardCells is the most events in one step that are placed one by one. More are heard in
	// squares, a thousand or so to the region's side.
	maxHeardCells = 1 << 24
	coarseBits    = 10
	// exactBits is the longest side of a region, in bits, whose cells can be placed one by one.
	exactBits = 59
)

// tally returns how many of the cells in region pick each of n notes.
func tally(cells life.Snapshot, region life.Rect, pitch Pitch, n int) []float64 {
	counts := make([]float64, n)
	if cells.Empty() {
		return counts
	}
	scale, sideBits := 0, bigint.Max(region.Width, region.Height).BitLen()
	if sideBits > exactBits || bigint.Above(cells.Population(), maxHeardCells) {
		scale = max(sideBits-coarseBits, 0)
	}
	window := region.Window(scale)
	length := window.Height
	if pitch == Column {
		length = window.Width
	}
	// Note i starts at the first position p with ⌊p · n / length⌋ = i.
	starts := make([]int, n)
	for i := range starts {
		starts[i] = int(bigint.Ceil(bigint.Scaled(big.NewRat(int64(length), int64(n)), i)).Int64())
	}
	for sample := range cells.Samples(window) {
		position := window.Height - 1 - sample.Y
		if pitch == Column {
			position = sample.X
		}
		counts[sort.SearchInts(starts, position+1)-1] += max(math.Ldexp(sample.Density, min(2*scale, 512)), 1)
	}
	return counts
}
