package field

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Dye is the colours that one part of a seed brings to a run.
type Dye struct {
	Name       string // for a legend
	Generation *big.Int
	Cells      life.Snapshot
	Box        life.Rect // that the picture covers, or else the cells; never empty
	// The cells have Color unless that is transparent, or else the pixels of Picture unless that is nil.
	Color   color.NRGBA
	Picture *Picture
	// Left and Right say where the sides of the box are along the palette, from 0 to 1, for cells with no colour.
	Left, Right float64
}

// Picture is an image with a pixel for each cell of a box, from the origin.
type Picture struct {
	Pixels *image.NRGBA
	// Inverted says that its light pixels stand for ink, and not its dark ones.
	Inverted bool
}

// Ink returns how much of it a pixel stands for, from 0 to 1. As in print, and as in a dithered seed, a middle grey
// has half.
func (p *Picture) Ink(pixel color.NRGBA) float64 {
	const white = 1000 * 0xff
	tone := 299*int(pixel.R) + 587*int(pixel.G) + 114*int(pixel.B)
	if !p.Inverted {
		tone = white - tone
	}
	return float64(tone*int(pixel.A)) / (white * 0xff)
}

// Tones returns a few of the picture's colours, from the least ink to the most. There are none if it is transparent.
func (p *Picture) Tones(count int) (tones []color.NRGBA) {
	const across = 24
	var samples []color.NRGBA
	size := p.Pixels.Rect.Size()
	for i := range across * across {
		if pixel := p.Pixels.NRGBAAt(i%across*size.X/across, i/across*size.Y/across); pixel.A > 0 {
			pixel.A = 0xff
			samples = append(samples, pixel)
		}
	}
	if samples == nil {
		return nil
	}
	slices.SortStableFunc(samples, func(a, b color.NRGBA) int { return cmp.Compare(p.Ink(a), p.Ink(b)) })
	for i := range count {
		tones = append(tones, samples[(2*i+1)*len(samples)/(2*count)])
	}
	return slices.Compact(tones)
}

// Dyes is those of a run, in the order in which they join it.
type Dyes []Dye

// Then returns the dyes of a run that carries on at some generation with those of another, none of which comes sooner.
func (d Dyes) Then(generation *big.Int, next Dyes) Dyes {
	all := slices.Clone(d)
	for _, dye := range next {
		dye.Generation = bigint.Max(dye.Generation, generation)
		all = append(all, dye)
	}
	slices.SortStableFunc(all, func(a, b Dye) int { return a.Generation.Cmp(b.Generation) })
	return all
}

// Pictures returns the dyes that have one.
func (d Dyes) Pictures() Dyes {
	return slices.DeleteFunc(slices.Clone(d), func(dye Dye) bool { return dye.Picture == nil })
}

// placedDye is a dye whose box is counted from some place in the world.
type placedDye struct {
	*Dye
	box image.Rectangle
}

type placedDyes []placedDye

// from returns the dyes with their boxes counted from a place. One that is too far to count is brought nearer.
func (d Dyes) from(x, y *big.Int) placedDyes {
	const farthest = 1 << 60
	near := func(n *big.Int) int {
		n = bigint.Min(n, bigint.Of(farthest))
		return int(bigint.Max(n, bigint.Of(-farthest)).Int64())
	}
	placed := make(placedDyes, len(d))
	for i := range d {
		box := d[i].Box
		corner := image.Pt(near(bigint.Sub(box.X, x)), near(bigint.Sub(box.Y, y)))
		size := image.Pt(near(box.Width), near(box.Height))
		placed[i] = placedDye{&d[i], image.Rectangle{Min: corner, Max: corner.Add(size)}}
	}
	return placed
}

// upTo returns those that have joined by some generation or, if none has, the first to come.
func (d placedDyes) upTo(generation *big.Int) placedDyes {
	if len(d) == 0 {
		return nil
	}
	generation = bigint.Max(generation, d[0].Generation)
	later := slices.IndexFunc(d, func(dye placedDye) bool { return dye.Generation.Cmp(generation) > 0 })
	if later >= 0 {
		return d[:later]
	}
	return d
}

// nearest returns the last of the dyes, which are not none, that are nearest to a place. A picture counts as a little
// further off where it is transparent.
func (d placedDyes) nearest(p image.Point) placedDye {
	if len(d) == 1 {
		return d[0]
	}
	var found placedDye
	least := math.Inf(1)
	for _, dye := range d {
		way := p.Sub(dye.box.Min).Sub(dye.within(p))
		distance := math.Abs(float64(way.X)) + math.Abs(float64(way.Y))
		if dye.Picture != nil && dye.pixel(p).A == 0 {
			distance += 0.5
		}
		if distance <= least {
			found, least = dye, distance
		}
	}
	return found
}

// within returns the cell of the box that is nearest to a place, counted from its corner.
func (d placedDye) within(p image.Point) image.Point {
	p = p.Sub(d.box.Min)
	return image.Pt(min(max(p.X, 0), d.box.Dx()-1), min(max(p.Y, 0), d.box.Dy()-1))
}

// pixel returns that of the dye's picture which is nearest to a place.
func (d placedDye) pixel(p image.Point) color.NRGBA {
	p = d.within(p)
	return d.Picture.Pixels.NRGBAAt(p.X, p.Y)
}

// tint returns what the dye gives to a cell at some place.
func (d placedDye) tint(p image.Point) tint {
	c := d.Color
	if c.A == 0 && d.Picture != nil {
		c = d.pixel(p)
	}
	if c.A > 0 {
		return tintOf(c)
	}
	across := float64(d.within(p).X) / float64(max(d.box.Dx()-1, 1))
	return tintAlong(d.Left + across*(d.Right-d.Left))
}
