package plan

import (
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
)

// mostNamedParts is how many parts of a seed can each have an entry in a legend.
const mostNamedParts = 8

// dyeEntries returns those for colours that come from the seed.
func (r styledRun) dyeEntries() (entries []overlay.Entry) {
	kind := r.style.Levels.Kind
	if !kind.Traits().Inherited {
		return []overlay.Entry{{Words: "as in the image", Swatches: r.dyeSwatches(r.dyes.Pictures()[0], 0)}}
	}
	all := overlay.Entry{Words: kind.Legend(r.rule, r.style.Levels.Top)[0].Words}
	for _, dye := range r.dyes {
		entry := overlay.Entry{Words: "from " + dye.Name, Swatches: r.dyeSwatches(dye, 0)}
		alike := func(other overlay.Entry) bool {
			return other.Words == entry.Words && other.Swatches[0].Color == entry.Swatches[0].Color
		}
		if len(entries) <= mostNamedParts && !slices.ContainsFunc(entries, alike) {
			entries = append(entries, entry)
			all.Swatches = append(all.Swatches, entry.Swatches[0])
		}
	}
	switch {
	case len(entries) == 0: // cells appear by themselves
		return []overlay.Entry{{Words: "alive", Swatches: []paint.Swatch{r.look.Swatch(field.Cell{})}}}
	case len(entries) > mostNamedParts:
		all.Swatches = all.Swatches[:mostSwatches]
		return []overlay.Entry{all}
	}
	return entries
}

// dyeSwatches returns one or a few cells of a dye, which have been dead for some generations.
func (r styledRun) dyeSwatches(dye field.Dye, dead int) (swatches []paint.Swatch) {
	var colors []color.NRGBA
	if dye.Color.A > 0 && r.style.Levels.Kind.Traits().Inherited {
		colors = append(colors, dye.Color)
	} else if dye.Picture != nil {
		colors = dye.Picture.Tones(mostSwatches)
	}
	for _, c := range colors {
		swatches = append(swatches, r.look.OwnSwatch(c, dead))
	}
	if colors != nil {
		return swatches
	}
	count := mostSwatches
	if dye.Left == dye.Right {
		count = 1
	}
	for i := range count {
		place := dye.Left + (dye.Right-dye.Left)*float64(i)/(mostSwatches-1)
		level := uint16(place*float64(r.style.Levels.Top) + 0.5)
		swatches = append(swatches, r.look.Swatch(field.Cell{Level: level, Dead: uint16(dead)}))
	}
	return swatches
}

// typicalSwatch returns a cell at some level that has been dead for some generations or, where colours come from the
// seed, one of its first part.
func (r styledRun) typicalSwatch(level, dead int) paint.Swatch {
	dyes := r.dyes
	if !r.style.Levels.Kind.Traits().Inherited {
		dyes = dyes.Pictures()
	}
	if !r.style.OwnColors || len(dyes) == 0 {
		return r.look.Swatch(field.Cell{Level: uint16(level), Dead: uint16(dead)})
	}
	swatches := r.dyeSwatches(dyes[0], dead)
	return swatches[len(swatches)/2]
}
