package scene

import (
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// soupDarkness returns that of each cell of a soup, or nil if it has no mask.
func (c *checker) soupDarkness(k soupKeys) (*image.Alpha, error) {
	if !k.mask.ok {
		return nil, nil
	}
	if size := k.size.value; max(size.X, size.Y) > terrain.MaxSide {
		err := mistake.Newf("a mask cannot cover a soup of %dx%d", size.X, size.Y).
			Try("make it at most %d cells a side", terrain.MaxSide)
		return nil, mistake.At(k.size.node.Place, err)
	}
	return c.drawMask(k.mask.value, maskUse{area: image.Rectangle{Max: k.size.value}, stretch: true, greys: true})
}

// thinned returns a soup in which each cell is kept with a chance of its darkness. The lots, from 1 to 255, are the
// states of a second soup, so that they have the symmetry of the first.
func thinned(p pattern.Pattern, soup pattern.Soup, darkness *image.Alpha) (pattern.Pattern, error) {
	soup.Seed = ^soup.Seed
	lots, err := soup.Mixed(evenMix(math.MaxUint8+1, setting[*big.Rat]{value: big.NewRat(1, 1), ok: true}))
	if err != nil {
		return p, err
	}
	box := life.NewRect(0, 0, int64(soup.Width), int64(soup.Height))
	origin := new(big.Int)
	rows := make([]uint8, soup.Width*soup.Height)
	for lot := range lots.At(origin, origin).Seed().Samples(box.Window(0)) {
		if lot.State > darkness.AlphaAt(lot.X, lot.Y).A {
			rows[lot.Y*soup.Width+lot.X] = 1
		}
	}
	var dropped life.Builder
	for y := range soup.Height {
		_ = dropped.AddRow(0, int64(y), rows[y*soup.Width:][:soup.Width]...) // it is no larger than the soup
	}
	return p.With(p.At(origin, origin).Seed().Erase(dropped.Snapshot()), box), nil
}
