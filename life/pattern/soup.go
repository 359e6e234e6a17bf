package pattern

import (
	"math/big"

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
	switch {
	case s.Width < 1 || s.Height < 1:
		return Pattern{}, mistake.New("a soup must be at least 1x1", "give it a size, such as 64x64")
	case s.Width > maxSoupCells/s.Height || max(s.Width, s.Height) > 1<<20:
		return Pattern{}, mistake.Newf("a soup of %dx%d is too large", s.Width, s.Height).
			Try("it can have as many cells as 16384x16384, and at most %d on a side", 1<<20)
	case density.Sign() < 0 || density.Cmp(big.NewRat(1, 1)) > 0:
		return Pattern{}, mistake.New("a soup's density must be from 0 to 1", "write 0.35 for 35%")
	case (s.Symmetry == C4 || s.Symmetry == D8) && s.Width != s.Height:
		return Pattern{}, mistake.New("a soup that is the same after a quarter turn must be square",
			"make its sides equal, or use C2 or D4")
	}
	threshold := bigint.Ceil(bigint.Scaled(density, int64(1)<<53)).Uint64()
	var builder life.Builder
	row := make([]uint8, s.Width)
	for y := range s.Height {
		for x := range row {
			random := splitmix.Stream(s.Seed).Skip(uint64(s.source(x, y)))
			row[x] = uint8((random.Next()>>11 - threshold) >> 63)
		}
		if err := builder.AddRow(0, int64(y), row...); err != nil {
			return Pattern{}, err
		}
	}
	return Pattern{cells: builder.Snapshot(), box: life.NewRect(0, 0, int64(s.Width), int64(s.Height))}, nil
}
