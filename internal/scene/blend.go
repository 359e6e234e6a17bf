package scene

import (
	"image/color"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/palette"
)

// blender is a value that can go the fraction t of the way toward another of its type.
type blender interface {
	toward(other any, t float64) any
}

// blend returns what lies the fraction t of the way between two values of one key. Numbers, lengths and positions
// blend, and colours do in OkLab. Anything else stays as it is until the next key.
func blend(from, to any, t float64) any {
	if blended := mix(from, to, t); blended != nil {
		return blended
	}
	return from
}

func blends(value any) bool { return mix(value, value, 0) != nil }

// mix returns nil for values that do not blend.
func mix(from, to any, t float64) any {
	switch from := from.(type) {
	case blender:
		return from.toward(to, t)
	case int:
		return from + int(math.Round(t*float64(to.(int)-from)))
	case *big.Rat:
		return bigint.Along(from, to.(*big.Rat), new(big.Rat).SetFloat64(t))
	case units.Length:
		return from.Toward(to.(units.Length), new(big.Rat).SetFloat64(t))
	case color.NRGBA:
		return palette.Blend(from, to.(color.NRGBA), t)
	case palette.Palette:
		return blendPalettes(from, to.(palette.Palette), t)
	case []*big.Rat:
		return blendEach(from, to.([]*big.Rat), t)
	case []units.Length:
		return blendEach(from, to.([]units.Length), t)
	}
	return nil
}

func blendEach[T any](from, to []T, t float64) []T {
	if len(from) != len(to) {
		return from
	}
	blended := make([]T, len(from))
	for i := range blended {
		blended[i] = blend(from[i], to[i], t).(T)
	}
	return blended
}

// scheme is a palette, or a blend of two that remembers them.
type scheme struct {
	palette.Palette
	ends  []palette.Palette // nil unless it is a blend
	along float64
}

func asScheme(p palette.Palette) (scheme, error) { return scheme{Palette: p}, nil }

func (s scheme) toward(other any, t float64) any {
	to := other.(scheme).Palette
	return scheme{blendPalettes(s.Palette, to, t), []palette.Palette{s.Palette, to}, t}
}

// picked returns the colours that a function picks from the palette. Picking from a blend's own would make them jump.
func (s scheme) picked(pick func(palette.Palette) []color.NRGBA) []color.NRGBA {
	if s.ends == nil {
		return pick(s.Palette)
	}
	return blendGradients(pick(s.ends[0]), pick(s.ends[1]), s.along)
}

func blendPalettes(from, to palette.Palette, t float64) palette.Palette {
	from.Colors = blendGradients(from.Colors, to.Colors, t)
	from.TrailColors = blendGradients(from.TrailColors, to.TrailColors, t)
	from.Background = palette.Blend(from.Background, to.Background, t)
	from.Trail = blend(from.Trail, to.Trail, t).(int)
	return from
}

// blendGradients blends two lists of evenly spaced colours, at enough stops to keep the turns of both.
func blendGradients(from, to []color.NRGBA, t float64) []color.NRGBA {
	const mostStops = 255
	if len(from) == len(to) {
		return blendEach(from, to, t)
	}
	gaps := min(max(len(from)-1, 1)*max(len(to)-1, 1), mostStops-1)
	blended := make([]color.NRGBA, gaps+1)
	for i := range blended {
		position := float64(i) / float64(gaps)
		blended[i] = palette.Blend(palette.Ramp{Colors: from}.At(position), palette.Ramp{Colors: to}.At(position), t)
	}
	return blended
}
