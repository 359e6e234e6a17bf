package palette

import (
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/suggest"
)

// Palette is a set of colours for cells, with a background and a trail that suit them.
type Palette struct {
	Name, Description string
	Colors            []color.NRGBA // from newborn to old
	Background        color.NRGBA
	Trail             int  // generations over which a dead cell fades
	Paper             bool // made for a white or nearly white page
	// ColorBlindSafe says that young and old cells differ in lightness, steadily, with any kind of
	// colour vision.
	ColorBlindSafe bool
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func colors(hexes ...uint32) []color.NRGBA {
	list := make([]color.NRGBA, len(hexes))
	for i, hex := range hexes {
		list[i] = rgb(hex)
	}
	return list
}

// All returns the built-in palettes.
func All() []Palette {
	return []Palette{
		{Name: "ember", Description: "Sparks that cool from white heat to crimson", Trail: 6,
			Colors: colors(0xffe9a8, 0xffa62b, 0xf2542d, 0xb5245e), Background: rgb(0x120a10), ColorBlindSafe: true},
		{Name: "ocean", Description: "Foam that sinks through turquoise to deep blue", Trail: 6,
			Colors: colors(0xd2fff4, 0x46dcd0, 0x1e9be0, 0x3a55d0), Background: rgb(0x051020), ColorBlindSafe: true},
		{Name: "aurora", Description: "Green light that drifts into violet", Trail: 6,
			Colors: colors(0xb6ff9e, 0x2fe0b0, 0x4a8cf5, 0xb04ee6), Background: rgb(0x080b1c)},
		{Name: "neon", Description: "Cyan, pink and yellow signs at night", Trail: 4,
			Colors: colors(0x38f3ff, 0xa670ff, 0xff3d9e, 0xffd23f), Background: rgb(0x0c0618)},
		{Name: "moss", Description: "Pale shoots that darken to forest green", Trail: 6,
			Colors: colors(0xf0f7b0, 0xa9d65c, 0x4fa860, 0x24756a), Background: rgb(0x0a120e), ColorBlindSafe: true},
		{Name: "dusk", Description: "Peach, rose and lavender on a late sky", Trail: 6,
			Colors: colors(0xffd9b8, 0xff9494, 0xcf6bb5, 0x7562cf), Background: rgb(0x17122b)},
		{Name: "beacon", Description: "Yellow to blue, for any kind of colour vision", Trail: 4,
			Colors: colors(0xfff08a, 0xe0b94f, 0x8c9bb8, 0x3b6fd9), Background: rgb(0x0b0e16), ColorBlindSafe: true},
		{Name: "chalk", Description: "White and pastel chalk on a blackboard", Trail: 2,
			Colors: colors(0xffffff, 0xf7e8a4, 0x8fc7dd), Background: rgb(0x1d2b28)},
		{Name: "silver", Description: "White to grey on black", Trail: 6,
			Colors: colors(0xffffff, 0x74787f), Background: rgb(0x000000), ColorBlindSafe: true},
		{Name: "ink", Description: "Blue-black ink that washes out with age", Trail: 0, Paper: true,
			Colors: colors(0x10162f, 0x27478f, 0x5b8fcb), Background: rgb(0xffffff), ColorBlindSafe: true},
		{Name: "riso", Description: "Pink, violet and teal printing inks on cream", Trail: 3, Paper: true,
			Colors: colors(0xf5487f, 0x8a4fc7, 0x2563b8, 0x00857c), Background: rgb(0xfbf6ea)},
		{Name: "clay", Description: "Ochre, terracotta and umber on warm paper", Trail: 3, Paper: true,
			Colors: colors(0xd98a1f, 0xbd4f2a, 0x7a2e2e, 0x33202a), Background: rgb(0xf8f2e6), ColorBlindSafe: true},
		{Name: "lecture", Description: "Orange newborns and navy elders, for slides and handouts", Trail: 0, Paper: true,
			Colors: colors(0xe07b00, 0x2f6fb5, 0x11264f), Background: rgb(0xffffff), ColorBlindSafe: true},
		{Name: "graphite", Description: "Black to grey on white, for any printer", Trail: 0, Paper: true,
			Colors: colors(0x000000, 0x858585), Background: rgb(0xffffff), ColorBlindSafe: true},
	}
}

// Named returns a built-in palette. Letter case does not matter.
func Named(name string) (Palette, bool) {
	for _, p := range All() {
		if p.Name == suggest.Fold(name) {
			return p, true
		}
	}
	return Palette{}, false
}

// Of returns a palette of the given colours, on near-black or on white: whichever leaves the
// faintest of them easier to see.
func Of(colors ...color.NRGBA) Palette {
	contrast := func(background color.NRGBA) float64 {
		least := 1.0
		for _, c := range colors {
			least = min(least, math.Abs(lightness(c)-lightness(background)))
		}
		return least
	}
	dark, white := rgb(0x101014), rgb(0xffffff)
	if contrast(white) > contrast(dark) {
		return Palette{Colors: colors, Background: white, Trail: 4, Paper: true}
	}
	return Palette{Colors: colors, Background: dark, Trail: 4}
}
