package light

import "math"

// The shares of a halo's two blurs, and the light below which it is not there. That is far less than one 8-bit step of
// any colour.
const nearShare, wideShare, faintest = 0.65, 0.35, 2e-5

// Halo mixes two blurs of some light, whose channels are all above 0, and makes a pixel of each point over a
// background. It has a twin in vector code, which gives the same bits.
func Halo(pixels []uint32, near, wide []Color, strength float32, background Color) {
	if whole := len(pixels) / Group * Group; hasVectors && whole > 0 && background.A == 1 {
		haloAVX2(pixels[:whole], near[:whole], wide[:whole], strength, background, background.Pixel(), &encoded)
		pixels, near, wide = pixels[whole:], near[whole:], wide[whole:]
	}
	halo(pixels, near, wide, strength, background)
}

func halo(pixels []uint32, near, wide []Color, strength float32, background Color) {
	unlit := background.Pixel()
	for i := range pixels {
		c := near[i].Times(nearShare).Plus(wide[i].Times(wideShare)).Times(strength)
		if c.A < faintest {
			pixels[i] = unlit
			continue
		}
		// Dim yellow looks olive, so the halo is of a purer hue than the cells.
		// Positive floats sort as their bits do, which is quicker.
		deepen := 1 / math.Float32frombits(max(math.Float32bits(c.R), math.Float32bits(c.G), math.Float32bits(c.B)))
		pure := Color{R: c.R * c.R * deepen, G: c.G * c.G * deepen, B: c.B * c.B * deepen, A: c.A}
		pixels[i] = pure.Times(1 / (1 + c.A)).Over(background).Pixel()
	}
}
