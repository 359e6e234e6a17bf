package overlay

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/palette"
)

// theme is colours that stand out from one background.
type theme struct {
	plate            color.NRGBA // hides cells behind text; transparent where nothing can
	ink, soft, faint color.NRGBA
	accent, dim      color.NRGBA // unlike the cells' colours
	series           map[replay.Figure]color.NRGBA
	ground           color.NRGBA // the background, or white if that is transparent

	// The accents are chosen once, so that they do not flicker as colours change.
	onDark, onPale color.NRGBA
	changing       bool
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// withOpacity returns a colour at an opacity from 0 to 1.
func withOpacity(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// thinned returns a colour with a share of its own opacity, so one that is transparent stays so.
func thinned(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(share * float64(c.A))
	return c
}

var nearBlack, white = rgb(0x14161a), rgb(0xffffff)

// inkOn returns the colour that is easiest to read on another.
func inkOn(c color.NRGBA) color.NRGBA {
	// Black and white have the same contrast ratio, as WCAG defines it, with this luminance.
	const even = 0.19
	if c.A == 0 || light.Of(c).Luminance() > even {
		return nearBlack
	}
	return white
}

var (
	accentsOnDark = []color.NRGBA{rgb(0xffd23f), rgb(0x4ddbff), rgb(0xff5fa8)}
	accentsOnPale = []color.NRGBA{rgb(0xd62839), rgb(0x0b63ce), rgb(0x7b2cbf), rgb(0x00934d)}
)

// newTheme returns the theme for what is written on a background, beside or over the cells of a slot.
func newTheme(background color.NRGBA, slot *Slot, changing bool) *theme {
	ramps := slot.Ramps
	if ramps == nil {
		ramps = []palette.Ramp{slot.Look.Colors.Ramp()}
	}
	t := &theme{
		onDark:   farthest(accentsOnDark, ramps, groundOf(background)),
		onPale:   farthest(accentsOnPale, ramps, groundOf(background)),
		changing: changing,
	}
	t.suit(background, slot.Look)
	return t
}

func groundOf(background color.NRGBA) color.NRGBA {
	if background.A == 0 {
		return white
	}
	return background
}

// suit gives the theme the colours for a background and a look.
func (t *theme) suit(background color.NRGBA, look *paint.Look) {
	t.plate = background
	if look.Pens {
		t.plate = color.NRGBA{}
	}
	t.ink = inkOn(background)
	t.ground = groundOf(background)
	t.accent = t.onDark
	t.series = map[replay.Figure]color.NRGBA{
		replay.Population: rgb(0x7cc4ff),
		replay.Mass:       rgb(0xe0a8ff),
		replay.Births:     rgb(0x5fe3a1),
		replay.Deaths:     rgb(0xff8a4c),
	}
	if t.ink == nearBlack {
		t.accent = t.onPale
		t.series = map[replay.Figure]color.NRGBA{
			replay.Population: rgb(0x123f8c),
			replay.Mass:       rgb(0x7a2fa8),
			replay.Births:     rgb(0x008a5e),
			replay.Deaths:     rgb(0xe05624),
		}
	}
	t.soft = palette.Blend(t.ground, t.ink, 0.7)
	if t.changing { // the background may pass through middle tones, which those colours were not chosen for
		t.accent = t.readable(t.accent)
		t.soft = t.readable(t.soft)
		for figure, c := range t.series {
			t.series[figure] = t.readable(c)
		}
	}
	t.faint = palette.Blend(t.ground, t.ink, 0.24)
	t.dim = palette.Blend(t.ground, t.accent, 0.45)
}

// curveColor returns the colour of one of a plot's figures. That of a state is its cells' own, or as near to it
// as can be read.
func (t *theme) curveColor(o *Overlay, figure replay.Figure) color.NRGBA {
	own, ofState := o.StateColors[figure]
	if !ofState {
		return t.series[figure]
	}
	if own.A == 0 {
		own = t.ground
	}
	return t.readable(own)
}

// trackColor returns that of a track which has none of its own. The first has the accent.
func (t *theme) trackColor(number int) color.NRGBA {
	hues := []uint32{0x6fb7ff, 0xffffff, 0xc9a2ff, 0x9dff7a, 0xff9ecb, 0xffe66b}
	if t.ink == nearBlack {
		hues = []uint32{0x1760c8, 0x16181d, 0x7a2fa8, 0x3d7d0a, 0xc2186b, 0x9a6a00}
	}
	if number == 0 {
		return t.accent
	}
	return rgb(hues[(number-1)%len(hues)])
}

// readable returns a colour, moved toward the ink as far as it takes to be read.
func (t *theme) readable(own color.NRGBA) color.NRGBA {
	const leastContrast, steps = 3, 20
	c := own
	for step := 1; step <= steps && light.Contrast(c, t.ground) < leastContrast; step++ {
		c = palette.Blend(own, t.ink, float64(step)/steps)
	}
	return c
}

// farthest returns the first colour that is plainly unlike some ramps and a background, or else the least like them.
func farthest(candidates []color.NRGBA, ramps []palette.Ramp, background color.NRGBA) (best color.NRGBA) {
	const samples, plainly = 8, 0.5
	distance := func(a, b color.NRGBA) float64 {
		from, _ := colorful.MakeColor(a)
		to, _ := colorful.MakeColor(b)
		return from.DistanceLab(to)
	}
	most := math.Inf(-1)
	for _, c := range candidates {
		nearest := min(distance(c, background), plainly)
		for _, ramp := range ramps {
			for i := range samples + 1 {
				nearest = min(nearest, distance(c, ramp.At(float64(i)/samples)))
			}
		}
		if nearest > most {
			best = c
			most = nearest
		}
	}
	return best
}
