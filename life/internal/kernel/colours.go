package kernel

import "github.com/lifereel/lifereel/internal/life/quadtree"

// Under Immigration and QuadLife the occupied cells follow Life. A survivor keeps its colour, and a newborn takes
// that of two of its three parents, or the fourth if they all differ.
//
// A colour is two bits, low and high. For each, count the parents that have it set: the majority's colour has the
// bits that two or three have, and where all three differ the fourth colour is the opposite. They all differ if
// both counts are 1 or 2, and an odd number of parents have both bits just when either count is 2.

// colourSums holds sums of each cell and those to its west and east, laid out as the columns of a circuit are.
type colourSums [firstRow + colourColumns*columnWords]uint64

// The columns of colourSums.
const (
	lowOnes = iota
	lowTwos
	highOnes
	highTwos
	bothOnes
	colourColumns
)

// strip is one plane of a tile and of those to its west and east.
type strip [3]*quadtree.Tile

// colourPlanes are the planes of one tile: those to be written, those of the next generation's live cells, and
// those of this generation. The assembly depends on their order.
type colourPlanes struct{ newLow, newHigh, alive, occupied, low, high *quadtree.Tile }

// colourer gives colours to the cells that Life has left alive.
type colourer struct {
	sums colourSums
	// blank and unused stand in for the high bits under Immigration, which has none.
	blank, unused quadtree.Tile
}

// step overwrites the colours of dst, whose plane 0 is already the next generation, and returns the reach of
// the change.
func (c *colourer) step(dst []quadtree.Tile, in *Around) Reach {
	low, high := c.strips(in[0:3])
	c.sums.set(-1, &low, &high, last)
	low, high = c.strips(in[6:9])
	c.sums.set(side, &low, &high, 0)
	low, high = c.strips(in[3:6])
	sumColours(&c.sums, &low, &high)
	p := colourPlanes{&dst[1], &c.unused, &dst[0], &in[Self][0], low[1], high[1]}
	if len(dst) > 2 {
		p.newHigh = &dst[2]
	}
	oldTop := [2]uint64{p.newLow[0], p.newHigh[0]}
	oldBottom := [2]uint64{p.newLow[last], p.newHigh[last]}
	union := inherit(&c.sums, &p)
	top := (oldTop[0] ^ p.newLow[0]) | (oldTop[1] ^ p.newHigh[0])
	bottom := (oldBottom[0] ^ p.newLow[last]) | (oldBottom[1] ^ p.newHigh[last])
	return reachOf(union, top, bottom)
}

func (c *colourer) strips(tiles [][]quadtree.Tile) (low, high strip) {
	low = strip{&tiles[0][1], &tiles[1][1], &tiles[2][1]}
	if len(tiles[0]) == 2 {
		return low, strip{&c.blank, &c.blank, &c.blank}
	}
	return low, strip{&tiles[0][2], &tiles[1][2], &tiles[2][2]}
}

// set fills in row y from a row of two strips.
func (s *colourSums) set(y int, low, high *strip, row int) {
	at := s[firstRow+y:]
	at[lowOnes*columnWords], at[lowTwos*columnWords] = addAcross(low[0][row], low[1][row], low[2][row])
	at[highOnes*columnWords], at[highTwos*columnWords] = addAcross(high[0][row], high[1][row], high[2][row])
	at[bothOnes*columnWords], _ = addAcross(
		low[0][row]&high[0][row], low[1][row]&high[1][row], low[2][row]&high[2][row])
}

// addDown adds up a column's rows above, at and below y.
func (s *colourSums) addDown(column, y int) (sum, carry uint64) {
	rows := s[firstRow+column*columnWords+y-1:]
	return add(rows[0], rows[1], rows[2])
}

// count returns a count up to 3, for each block of a row, from a column of ones and the column of twos after it.
func (s *colourSums) count(column, y int) (ones, twos uint64) {
	ones, carry := s.addDown(column, y)
	twos, _ = s.addDown(column+1, y)
	return ones, twos ^ carry
}

func sumColoursPortable(s *colourSums, low, high *strip) {
	for y := range side {
		s.set(y, low, high, y)
	}
}

// inheritPortable writes the new colours, and returns the union of the rows' changes.
func inheritPortable(s *colourSums, p *colourPlanes) (union uint64) {
	for y, alive := range p.alive {
		lowOdd, lowMost := s.count(lowOnes, y)
		highOdd, highMost := s.count(highOnes, y)
		bothOdd, _ := s.addDown(bothOnes, y)
		differ := (lowOdd ^ lowMost) & (highOdd ^ highMost) &^ (bothOdd ^ (lowMost | highMost))
		low := alive & (p.low[y] | (lowMost^differ)&^p.occupied[y])
		high := alive & (p.high[y] | (highMost^differ)&^p.occupied[y])
		union |= (low ^ p.newLow[y]) | (high ^ p.newHigh[y])
		p.newLow[y] = low
		p.newHigh[y] = high
	}
	return union
}
