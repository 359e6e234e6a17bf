package scene

import (
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life/pattern"
)

// Even noise dies or saturates under nearly every rule of Lenia, since each cell sees the same mean. So its soups are
// patches of noise. These sizes were chosen by trying them under a tenth of the catalogue's rules.
const (
	patchesPerRadius = 2
	highestInMus     = 6
)

// drawValueSoup returns a soup whose density is the share of its patches that have values.
func drawValueSoup(soup pattern.Soup, rule lenia.Rule) (pattern.Pattern, error) {
	if soup.Width > lenia.MaxCells/soup.Height {
		return pattern.Pattern{}, mistake.New("this soup is too large for Lenia",
			"it can have as many cells as 4096x4096")
	}
	noise, err := drawLots(soup)
	if err != nil {
		return pattern.Pattern{}, err
	}
	patches := soup
	patches.Seed = soup.Next().Seed
	// An odd number has the soup's symmetry even in its middle row.
	patches.Width = min(soup.Width*patchesPerRadius/rule.Radius, soup.Width-1) | 1
	patches.Height = min(soup.Height*patchesPerRadius/rule.Radius, soup.Height-1) | 1
	drawn, err := patches.Pattern()
	if err != nil {
		return drawn, err
	}
	filled := statesOfSoup(drawn)
	step := math.Round(highestInMus * rule.Mu * (quadtree.FullValue / math.MaxUint8))
	values := quadtree.NewValueGrid(image.Rect(0, 0, soup.Width, soup.Height))
	for i, lot := range noise {
		x := patchOf(i%soup.Width, soup.Width, patches.Width)
		y := patchOf(i/soup.Width, soup.Height, patches.Height)
		if filled[y*patches.Width+x] > 0 {
			values.Values[i] = uint16(min(int(step)*int(lot), quadtree.FullValue))
		}
	}
	return patternOfValues(drawn, values), nil
}

// patchOf returns which of so many patches a cell is in. Mirrored cells are in mirrored patches.
func patchOf(cell, cells, patches int) int {
	if mirrored := cells - 1 - cell; mirrored < cell {
		return patches - 1 - patchOf(mirrored, cells, patches)
	}
	return (2*cell + 1) * patches / (2 * cells)
}

// drawLots returns a number from 1 to 255 for each cell of a soup, row by row, with the soup's symmetry.
func drawLots(soup pattern.Soup) ([]uint8, error) {
	lots, err := soup.Mixed(evenMix(math.MaxUint8+1, setting[*big.Rat]{value: big.NewRat(1, 1), ok: true}))
	return statesOfSoup(lots), err
}

// statesOfSoup returns those of its box, row by row.
func statesOfSoup(soup pattern.Pattern) []uint8 {
	window := soup.Box().Window(0)
	states := make([]uint8, window.Width*window.Height)
	for cell := range soup.Seed().Samples(window) {
		states[cell.Y*window.Width+cell.X] = cell.State
	}
	return states
}
