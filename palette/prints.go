package palette

import "image/color"

// forPrints returns the built-in palettes of many stops. Those that go to and fro in lightness set each of many flat
// steps off from the next.
func forPrints() []Palette {
	onPaper := func(name, description string, paper uint32, stops, trail []color.NRGBA) Palette {
		return Palette{
			Name: name, Description: description, Paper: true,
			Colors: stops, Background: rgb(paper), TrailColors: trail,
		}
	}
	onDark := func(name, description string, ground uint32, stops, trail []color.NRGBA) Palette {
		p := onPaper(name, description, ground, stops, trail)
		p.Paper = false
		return p
	}
	return []Palette{
		onPaper("woodblock", "Waves of indigo under a vermilion sun, on rice paper", 0xf6efdf,
			colors(0x0f1c38, 0x1f4672, 0x86a9b3, 0x16305a, 0x3f7396, 0x9ab0a8, 0x27507c, 0xb9a680, 0xdc8f45, 0xc93a26),
			colors(0x6f9cc0, 0x8fb0b0)),
		onPaper("canyon", "Beds of sandstone, rust and slate, on paper", 0xf9f1e4,
			colors(0x33192b, 0x7d2f2e, 0xd89a6a, 0xa8452c, 0x4e2a3a, 0xc4693c, 0xcfa878, 0x8f4a3f, 0x3d4660, 0x8c9fae),
			colors(0xe09a68, 0xd9b088)),
		onPaper("atlas", "A map's tints from the deep sea to the peaks, on paper", 0xf8f4e8,
			colors(0x12284c, 0x1b5380, 0x2f87a3, 0x74b3b0, 0x2f6f58, 0x6f9a52, 0xb5ad58, 0xd69a42, 0xb35c30, 0x5e2a30),
			colors(0x62aac4, 0x8fc0b0)),
		onPaper("verdigris", "Copper that weathers to green, on paper", 0xf5f2ea,
			colors(0x3b1a16, 0x7e3420, 0xbb5f2e, 0xd99862, 0xa8ab8c, 0x62b09e, 0x2a8a82, 0x145c60, 0x0c2e3a),
			colors(0x58b0a0, 0x90bca8)),
		onPaper("madder", "Yarn dyed with madder, weld and woad, on linen", 0xf7efe6,
			colors(0x8c1c38, 0xd1504c, 0xe09688, 0x6a2450, 0x232a5c, 0x7f98bf, 0x2c5f6b, 0x8a9850, 0xd9a232, 0xb8502a),
			colors(0xe08888, 0xd8a8a0)),
		onDark("agate", "Bands of milk, smoke blue and carnelian, on black", 0x0b0c12,
			colors(0xf6eedd, 0x8fb4c4, 0x33597f, 0xd5dfdc, 0x4f7f9c, 0xefd9b4, 0xd9853f, 0x9a3526, 0xe8b887, 0xc4592f),
			colors(0x3f6a94, 0x35487a)),
		onDark("lacquer", "Gold leaf and cinnabar, on black", 0x0e0808,
			colors(0xfff0c4, 0xe3b04e, 0x8f5f20, 0xf0cf82, 0xd9622b, 0x961f1f, 0xe0452c, 0xf2b56a, 0xa87a2c, 0x8a2a26),
			colors(0xa03820, 0x70281c)),
		onDark("cyanotype", "Sunlit white that deepens to blue, on Prussian blue", 0x0a1f3d,
			colors(0xfbf7ea, 0xdfeceb, 0xb9dae3, 0x90c3da, 0x6aa9cf, 0x4a8dc0, 0x3572ad, 0x2f62a0),
			colors(0x2f72b0, 0x24559c)),
		onDark("nacre", "Mother-of-pearl that ends as it begins, to repeat or shift", 0x14141f,
			colors(0xf7f0e4, 0xf0b9b0, 0xb583b5, 0x5f62a3, 0x6fa8c9, 0xc5e6da, 0x62ad9f, 0x35707d, 0xb3bf8f, 0xf7f0e4),
			colors(0x6a62a8, 0x35707d)),
	}
}
