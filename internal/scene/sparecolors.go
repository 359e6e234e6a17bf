package scene

import (
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// spareColors hands out colours that are unlike those in use. It uses whole numbers, so every processor agrees.
type spareColors struct {
	colors  []color.NRGBA // the favourites first
	nearest []int         // the distance from each to any that is in use
}

// favouriteColors go well together, and are used while they are plainly unlike the rest.
var favouriteColors = []color.NRGBA{
	{0xff, 0xc1, 0x45, 0xff}, {0x2f, 0x8f, 0xe8, 0xff}, {0xe8, 0x45, 0x45, 0xff}, {0x2f, 0xb3, 0x7a, 0xff},
	{0xa8, 0x62, 0xe0, 0xff}, {0xf4, 0xf1, 0xe8, 0xff}, {0x27, 0x35, 0x6b, 0xff}, {0xe8, 0x7d, 0x1e, 0xff},
	{0x6e, 0xe0, 0xe8, 0xff}, {0xff, 0x8f, 0xbf, 0xff}, {0x8a, 0x5a, 0x3c, 0xff}, {0x9c, 0xd9, 0x4a, 0xff},
}

// newSpareColors returns those that show on a background.
func newSpareColors(background color.NRGBA) *spareColors {
	const levels, leastContrast = 10, 1.5
	channel := func(level int) uint8 { return uint8(21 + 26*(level%levels)) }
	s := &spareColors{colors: slices.Clone(favouriteColors)}
	for i := range levels * levels * levels {
		s.colors = append(s.colors, color.NRGBA{channel(i), channel(i / levels), channel(i / levels / levels), 0xff})
	}
	for _, c := range s.colors {
		nearest := math.MaxInt
		if light.Contrast(c, background) < leastContrast {
			nearest = 0
		}
		s.nearest = append(s.nearest, nearest)
	}
	return s
}

func (s *spareColors) avoid(used color.NRGBA) {
	if isTransparent(used) {
		return
	}
	for i, c := range s.colors {
		r, g, b := int(c.R)-int(used.R), int(c.G)-int(used.G), int(c.B)-int(used.B)
		s.nearest[i] = min(s.nearest[i], 3*r*r+4*g*g+2*b*b)
	}
}

func (s *spareColors) take() color.NRGBA {
	const plainlyApart = 140 * 140
	i := slices.IndexFunc(s.nearest[:len(favouriteColors)], func(nearest int) bool { return nearest >= plainlyApart })
	if i < 0 {
		i = slices.Index(s.nearest, slices.Max(s.nearest))
	}
	s.avoid(s.colors[i])
	return s.colors[i]
}
