package pattern

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/life"
)

const maxSoupCells = 1 << 28

// Symmetry makes a soup the same when it is turned or mirrored.
type Symmetry int

// The symmetries. Each cell copies the first, in reading order, of those that the symmetry takes it to.
const (
	C1 Symmetry = iota // none
	C2                 // a half turn
	C4                 // a quarter turn; the soup must be square
	D2                 // left mirrors right
	D4                 // left mirrors right, and top mirrors bottom
	D8                 // D4, and about the diagonals too; the soup must be square
)

// Soup describes a rectangle of random cells. The same description always gives the same cells.
type Soup struct {
	Width, Height int
	Density       *big.Rat // the chance that a cell is alive; nil means 0.35
	Seed          uint64
	Symmetry      Symmetry
}

// Next returns the soup that is drawn after s from the same stream.
func (s Soup) Next() Soup {
	s.Seed = uint64(splitmix.Stream(s.Seed).Skip(uint64(s.Width) * uint64(s.Height)))
	return s
}

// source returns the number, in reading order, of the cell that x, y copies.
func (s Soup) source(x, y int) int {
	w := s.Width
	mirrorX, mirrorY := s.Width-1-x, s.Height-1-y
	switch s.Symmetry {
	case C2:
		return min(y*w+x, mirrorY*w+mirrorX)
	case C4:
		return min(y*w+x, mirrorY*w+mirrorX, x*w+mirrorY, mirrorX*w+y)
	case D2:
		return y*w + min(x, mirrorX)
	case D4:
		return min(y, mirrorY)*w + min(x, mirrorX)
	case D8:
		x, y = min(x, mirrorX), min(y, mirrorY)
		return min(x, y)*w + max(x, y)
	}
	return y*w + x
}

// Pattern draws the soup, which may hold up to 2^28 cells (16384×16384).
//
// Row by row, a cell is alive when the next output of SplitMix64, shifted right 11 bits and divided
// by 2^53, is below the density. The generator's state starts as the seed.
func (s Soup) Pattern() (Pattern, error) {
	density := s.Density
	if density == nil {
		density = big.NewRat(35, 100)
	}
	if density.Sign() < 0 || density.Cmp(big.NewRat(1, 1)) > 0 {
		return Pattern{}, mistake.New("a soup's density must be from 0 to 1", "write 0.35 for 35%")
	}
	return s.Mixed(map[uint8]*big.Rat{1: density})
}

// Mixed draws the soup in several states, each with its share of the cells in place of the Density. State 0 has
// whatever is left.
//
// A cell draws the same number as for [Soup.Pattern]. It takes the first state, from 1 up, at which the shares so
// far add up to more than that.
func (s Soup) Mixed(shares map[uint8]*big.Rat) (Pattern, error) {
	bands, err := bandsOf(shares)
	if err := cmp.Or(err, s.checkSize()); err != nil {
		return Pattern{}, err
	}
	var builder life.Builder
	row := make([]uint8, s.Width)
	draws := make([]uint64, s.Width)
	for y := range s.Height {
		for x := range draws {
			random := splitmix.Stream(s.Seed).Skip(uint64(s.source(x, y)))
			draws[x] = random.Next() >> 11
		}
		bands.fill(row, draws)
		if err := builder.AddRow(0, int64(y), row...); err != nil {
			return Pattern{}, err
		}
	}
	return Pattern{cells: builder.Snapshot(), box: life.NewRect(0, 0, int64(s.Width), int64(s.Height))}, nil
}

func (s Soup) checkSize() error {
	switch {
	case s.Width < 1 || s.Height < 1:
		return mistake.New("a soup must be at least 1x1", "give it a size, such as 64x64")
	case s.Width > maxSoupCells/s.Height || max(s.Width, s.Height) > 1<<20:
		return mistake.Newf("a soup of %dx%d is too large", s.Width, s.Height).
			Try("it can have as many cells as 16384x16384, and at most %d on a side", 1<<20)
	case (s.Symmetry == C4 || s.Symmetry == D8) && s.Width != s.Height:
		return mistake.New("a soup that is the same after a quarter turn must be square",
			"make its sides equal, or use C2 or D4")
	}
	return nil
}

// bands divides the numbers below 2^53 among some states. The last band is of state 0, and has no end.
type bands struct {
	states []uint8
	ends   []uint64
}

func bandsOf(shares map[uint8]*big.Rat) (b bands, err error) {
	sum := new(big.Rat)
	for _, state := range slices.Sorted(maps.Keys(shares)) {
		share := shares[state]
		if share == nil || share.Sign() < 0 {
			return b, mistake.New("a state's share of a soup must be from 0 to 1", "write 0.35 for 35%")
		}
		if state > 0 {
			sum.Add(sum, share)
			b.states = append(b.states, state)
			b.ends = append(b.ends, bigint.Ceil(bigint.Scaled(sum, int64(1)<<53)).Uint64())
		}
	}
	if background, given := shares[0]; given {
		sum.Add(sum, background)
	}
	if sum.Cmp(big.NewRat(1, 1)) > 0 {
		return b, mistake.New("the states' shares add up to more than 1",
			"make them smaller; 0.6 means six cells in ten")
	}
	b.states = append(b.states, 0)
	return b, nil
}

// fill gives each cell of a row the state in whose band its draw lies.
func (b bands) fill(row []uint8, draws []uint64) {
	if len(b.ends) == 1 { // with no branch to guess wrongly, this is several times as fast
		for x, draw := range draws {
			row[x] = b.states[0] * uint8((draw-b.ends[0])>>63)
		}
		return
	}
	for x, draw := range draws {
		band, _ := slices.BinarySearch(b.ends, draw+1)
		row[x] = b.states[band]
	}
}
