package web

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

var (
	whitePage = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	darkPage  = color.NRGBA{0x11, 0x12, 0x16, 0xff}
	greyPage  = color.NRGBA{0x70, 0x73, 0x7c, 0xff}
)

// leastContrast is the least that [contrast] may be for a small cell to be plainly seen.
const leastContrast = 0.2

// Ground returns the opaque colour to put behind a picture that is drawn in some colours: its own
// background or, if that is transparent, one on which they can all be seen.
func Ground(background color.NRGBA, colors color.Palette) color.NRGBA {
	if background.A > 0 {
		return background
	}
	best := whitePage
	for _, ground := range []color.NRGBA{whitePage, darkPage, greyPage} {
		if contrast(colors, ground) >= leastContrast {
			return ground
		}
		if contrast(colors, ground) > contrast(colors, best) {
			best = ground
		}
	}
	return best
}

// showsAnywhere reports whether some colours can be seen on both a white page and a dark one.
func showsAnywhere(colors color.Palette) bool {
	return min(contrast(colors, whitePage), contrast(colors, darkPage)) >= leastContrast
}

// contrast returns the least distance from a ground to any opaque colour, where white is 1 from black.
// Hue counts for little, since the eye finds small shapes by their lightness.
func contrast(colors color.Palette, ground color.NRGBA) float64 {
	const hueWeight = 0.2
	behind, _ := colorful.MakeColor(ground)
	groundL, groundA, groundB := behind.Lab()
	least := math.Inf(1)
	for _, c := range colors {
		if _, _, _, alpha := c.RGBA(); alpha != math.MaxUint16 {
			continue
		}
		mark, _ := colorful.MakeColor(c)
		l, a, b := mark.Lab()
		least = min(least, math.Hypot(l-groundL, hueWeight*math.Hypot(a-groundA, b-groundB)))
	}
	return least
}
