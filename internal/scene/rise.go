package scene

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/palette"
)

// faintestFirst returns the stretch of a palette that grows stronger on a background, or on its own if
// that is transparent, and ends with the strongest. Sorting instead would blend hues that turn to grey.
func faintestFirst(p palette.Palette, background color.NRGBA) []color.NRGBA {
	const plainlyStronger, fewStops = 1.1, 4
	if p.Name == "" { // the user's own list is in that order already
		return p.Colors
	}
	if background.A == 0 {
		background = p.Background
	}
	contrast := func(c color.NRGBA) float32 { return light.Contrast(c, background) }
	if len(p.Colors) > fewStops {
		return longestRise(p.Colors, contrast)
	}
	colors := slices.Clone(p.Colors)
	strongest := slices.MaxFunc(colors, func(a, b color.NRGBA) int { return cmp.Compare(contrast(a), contrast(b)) })
	if slices.Index(colors, strongest) < len(colors)/2 {
		slices.Reverse(colors)
	}
	colors = colors[:slices.Index(colors, strongest)+1]
	for contrast(colors[0]) > plainlyStronger*contrast(colors[1]) {
		colors = colors[1:]
	}
	return colors
}

// longestRise returns as many of some colours as grow steadily up to the strongest, in their order or its reverse.
// It passes over the rest, since a palette of many stops goes to and fro.
func longestRise(colors []color.NRGBA, strength func(color.NRGBA) float32) (longest []color.NRGBA) {
	strongest := slices.MaxFunc(colors, func(a, b color.NRGBA) int { return cmp.Compare(strength(a), strength(b)) })
	backward := slices.Clone(colors)
	slices.Reverse(backward)
	for _, stops := range [][]color.NRGBA{colors, backward} {
		rises := make([][]color.NRGBA, len(stops)) // the longest that ends at each stop
		for i, stop := range stops {
			var before []color.NRGBA
			for j, rise := range rises[:i] {
				if strength(stops[j]) < strength(stop) && len(rise) >= len(before) {
					before = rise
				}
			}
			rises[i] = append(slices.Clip(before), stop)
			if stop == strongest && len(rises[i]) > len(longest) {
				longest = rises[i]
			}
		}
	}
	return longest
}
