package pattern

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/splitmix"
	"github.com/lifereel/lifereel/life"
)

const maxSoupCells = 1 << 28

// Soup describes a rectangle of random cells. The same description always gives the same cells.
type Soup struct {
	Width, Height int
	Density       *big.Rat // the chance that a cell is alive; nil means 0.35
	Seed          uint64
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
	}
	threshold := bigint.Ceil(bigint.Scaled(density, int64(1)<<53)).Uint64()
	random := splitmix.Stream(s.Seed)
	var builder life.Builder
	row := make([]uint8, s.Width)
	for y := range s.Height {
		for x := range row {
			row[x] = uint8((random.Next()>>11 - threshold) >> 63)
		}
		if err := builder.AddRow(0, int64(y), row...); err != nil {
			return Pattern{}, err
		}
	}
	return Pattern{cells: builder.Snapshot(), box: life.NewRect(0, 0, int64(s.Width), int64(s.Height))}, nil
}
