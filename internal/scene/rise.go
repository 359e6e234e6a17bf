package scene

import (
	"cmp"
	"image/color"
	"slices"
)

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
