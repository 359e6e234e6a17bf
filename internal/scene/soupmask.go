package scene

import (
	"image"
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

// thinned returns a soup in which each cell is kept with a chance of its darkness.
func thinned(p pattern.Pattern, soup pattern.Soup, darkness *image.Alpha) (pattern.Pattern, error) {
	soup.Seed = ^soup.Seed
	rows, err := drawLots(soup)
	if err != nil {
		return p, err
	}
	box := life.NewRect(0, 0, int64(soup.Width), int64(soup.Height))
	origin := new(big.Int)
	for i, lot := range rows {
		rows[i] = 0
		if lot > darkness.AlphaAt(i%soup.Width, i/soup.Width).A {
			rows[i] = 1
		}
	}
	var dropped life.Builder
	for y := range soup.Height {
		_ = dropped.AddRow(0, int64(y), rows[y*soup.Width:][:soup.Width]...) // it is no larger than the soup
	}
	return p.With(p.At(origin, origin).Seed().Erase(dropped.Snapshot()), box), nil
}
