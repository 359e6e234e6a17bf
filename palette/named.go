package palette

import (
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake/suggest"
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
	// TrailColors suit a [Ramp] with a faint trail, which dims them. They run from just dead to long dead.
	TrailColors []color.NRGBA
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
func All() []Palette { return append(forCells(), forPrints()...) }

// forCells returns the built-in palettes of a few stops, in which the ages of cells are easy to tell apart.
func forCells() []Palette {
	return []Palette{
		{Name: "ember", Description: "Sparks that cool from gold to crimson", Trail: 3,
			Colors: colors(0xffd166, 0xff8c26, 0xf0433a, 0xb01f63), Background: rgb(0x1a0710), ColorBlindSafe: true,
			TrailColors: colors(0xb8322a, 0x7a1650)},
		{Name: "ocean", Description: "Foam that sinks through turquoise to deep blue", Trail: 3,
			Colors: colors(0x96ffe6, 0x2fcfe0, 0x1e8fe8, 0x4250d8), Background: rgb(0x031029), ColorBlindSafe: true,
			TrailColors: colors(0x0f7fa8, 0x2a35b0)},
		{Name: "aurora", Description: "Green light that drifts into violet", Trail: 4,
			Colors: colors(0x8dff9e, 0x22dcc0, 0x4a8cf5, 0xb04ee6), Background: rgb(0x060b22),
			TrailColors: colors(0x14808f, 0x5a2fb8)},
		{Name: "neon", Description: "Cyan, pink and yellow signs at night", Trail: 3,
			Colors: colors(0x38f3ff, 0xa670ff, 0xff3d9e, 0xffd23f), Background: rgb(0x0c0620),
			TrailColors: colors(0x8a2fc0, 0x3524b0)},
		{Name: "moss", Description: "Pale shoots that darken to forest green", Trail: 3,
			Colors: colors(0xd3f77e, 0x7fd157, 0x35a468, 0x1f756f), Background: rgb(0x04150f), ColorBlindSafe: true,
			TrailColors: colors(0x23803f, 0x0d5f62)},
		{Name: "dusk", Description: "Peach, rose and lavender on a late sky", Trail: 4,
			Colors: colors(0xffc49b, 0xff8591, 0xcf63bb, 0x7562d9), Background: rgb(0x190f33),
			TrailColors: colors(0xa8407f, 0x5238b0)},
		{Name: "signal", Description: "Yellow to blue, for any kind of colour vision", Trail: 1,
			Colors: colors(0xffe75c, 0x86bfe6, 0x4f8df0, 0x3358cf), Background: rgb(0x0b0e1a), ColorBlindSafe: true,
			TrailColors: colors(0x3560b8, 0x2236a0)},
		{Name: "chalk", Description: "White and pastel chalk on a blackboard", Trail: 0,
			Colors: colors(0xffffff, 0xf7e08c, 0xf2a0b5, 0x7fc4e3), Background: rgb(0x1d2b28),
			TrailColors: colors(0x9fc4bb, 0x6fa8b8)},
		{Name: "silver", Description: "White to grey on black", Trail: 2,
			Colors: colors(0xffffff, 0x74787f), Background: rgb(0x000000), ColorBlindSafe: true,
			TrailColors: colors(0x8a8e96)},
		{Name: "ink", Description: "Blue-black ink that washes out with age", Trail: 0, Paper: true,
			Colors: colors(0x10162f, 0x27478f, 0x5b8fcb), Background: rgb(0xffffff), ColorBlindSafe: true,
			TrailColors: colors(0x6fa3e0)},
		{Name: "riso", Description: "Pink, violet and teal printing inks on cream", Trail: 3, Paper: true,
			Colors: colors(0xf5487f, 0x8a4fc7, 0x2563b8, 0x00857c), Background: rgb(0xfbf6ea),
			TrailColors: colors(0xff8fae, 0xffb070)},
		{Name: "clay", Description: "Ochre, terracotta and umber on warm paper", Trail: 3, Paper: true,
			Colors: colors(0xd98a1f, 0xbd4f2a, 0x7a2e2e, 0x33202a), Background: rgb(0xf8f2e6), ColorBlindSafe: true,
			TrailColors: colors(0xe0a060, 0xd9b070)},
		{Name: "lecture", Description: "Orange newborns and navy elders, for slides and handouts", Trail: 0,
			Paper: true, ColorBlindSafe: true,
			Colors: colors(0xe88400, 0xc2405a, 0x5b3491, 0x11264f), Background: rgb(0xffffff),
			TrailColors: colors(0x7f9fd9)},
		{Name: "graphite", Description: "Black to grey on white, for any printer", Trail: 0, Paper: true,
			Colors: colors(0x000000, 0x858585), Background: rgb(0xffffff), ColorBlindSafe: true,
			TrailColors: colors(0x858585)},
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
// faintest of them easier to see. Its trail has the last of them.
func Of(colors ...color.NRGBA) Palette {
	contrast := func(background color.NRGBA) float64 {
		least := 1.0
		for _, c := range colors {
			least = min(least, math.Abs(lightness(c)-lightness(background)))
		}
		return least
	}
	dark, white := rgb(0x101014), rgb(0xffffff)
	last := slices.Clone(colors[max(len(colors)-1, 0):])
	if contrast(white) > contrast(dark) {
		return Palette{Colors: colors, Background: white, Trail: 2, Paper: true, TrailColors: last}
	}
	return Palette{Colors: colors, Background: dark, Trail: 3, TrailColors: last}
}
