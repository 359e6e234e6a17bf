package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// leastInk is the share of one pixel's full colour that even a lone cell gets, so that it never vanishes.
const leastInk = 0.12

// Peak returns about how dense the densest pixel of the view is, from 0 to 1. It is 1 where cells
// are not smaller than pixels.
func (v *View) Peak(cells life.Snapshot) float64 {
	if !v.Shaded() || v.Region.Empty() {
		return 1
	}
	cells = cells.Crop(v.Region)
	densest := func(scale int) float64 {
		peak := 0.0
		for sample := range cells.Samples(v.Region.Window(scale)) {
			peak = max(peak, sample.Density)
		}
		return peak
	}
	// A pixel lies between two scales. Blending them keeps a zoom from jumping as it crosses one.
	coarseness := -math.Log2(v.pitch)
	return math.Pow(densest(v.window.Scale), 1-coarseness) * math.Pow(densest(v.window.Scale+1), coarseness)
}

// settled returns the frame with what shading needs worked out once.
func (f Frame) settled() *Frame {
	if v := f.View; v.Shaded() && !v.Region.Empty() {
		f.Cells = f.Cells.Crop(v.Region)
		if f.Peak <= 0 {
			f.Peak = v.Peak(f.Cells)
		}
		if f.Peak <= 0 {
			f.Peak = 1 // only trails are left
		}
		f.Peak = max(f.Peak, v.CellSize()*v.CellSize())
	}
	return &f
}

// shade visits the squares of a view whose cells are smaller than pixels. A moving camera fades each
// size of square into the next, so that nothing jumps as it zooms.
func (f *Frame) shade(box surface.Box, coarser int, visit func(*spot, float64)) {
	fine := 1.0
	if f.View.Moving && coarser == 0 {
		fine = min(2*(1+math.Log2(f.View.pitch)), 1)
	}
	levelled := f.View.levelledShare()
	switch {
	case f.Field == nil:
		levelled = 0
	case f.Cells.Empty():
		levelled = 1
	}
	whole := levelled * f.View.wholeCellShare()
	if whole > 0 {
		f.fadingCells(box, float32(whole), visit)
	}
	for doublings, share := range []float64{fine * (1 - whole), 1 - fine} {
		v := f.View.coarser(coarser + doublings)
		area := v.windowSamplesIn(box.Inset(-2))
		s := new(spot)
		least := leastInk / (v.pitch * v.pitch)
		// A square that is drawn turned is spread a little, or its corners would make a pattern.
		side := v.pitch
		if !v.Upright() {
			side *= 1.5
		}
		strength := share * (v.across.X*v.down.Y - v.across.Y*v.down.X) / (side * side)
		add := func(p image.Point, c light.Color, density, strongest, part float64) {
			weight := min(max(density/f.Peak, least*strongest), 4) * strength * part
			*s = spot{
				sample: p,
				at:     v.At(float64(p.X)+0.5, float64(p.Y)+0.5),
				size:   1,
				color:  c.Times(float32(weight)),
			}
			visit(s, side)
		}
		if share > 0 && levelled > 0 && !area.Empty() {
			f.gatherInks(v, area, func(p image.Point, c light.Color, density, strongest float64) {
				add(p, c, density, strongest, levelled)
			})
		}
		if share > 0 && levelled < 1 && !area.Empty() {
			f.gatherCells(v.windowOf(area), func(p image.Point, c light.Color, density float64) {
				add(area.Min.Add(p), c, density, 1, 1-levelled)
			})
		}
	}
}

// wholeCellShare is how much of the look of larger cells a moving camera keeps, just after they pass under a pixel.
func (v *View) wholeCellShare() float64 {
	if !v.Moving || v.window.Scale > 0 {
		return 0
	}
	return max(1+2*math.Log2(v.pitch), 0)
}

// fadingCells visits cells that are a little smaller than pixels, with a share of the light that each has as a cell.
func (f *Frame) fadingCells(box surface.Box, share float32, visit func(*spot, float64)) {
	v := f.View
	f.cells(v.windowSamplesIn(box.Inset(-2)), func(s *spot, _ float64) {
		s.color = s.color.Times(share)
		s.faded = 0
		visit(s, v.pitch)
	})
}

// along returns the colour at a position on the look's ramp.
func (l *Look) along(position float64) light.Color { return l.ramp[uint8(255*position+0.5)] }

// gatherCells visits the samples of a window without a field. Their states pick their colour, or else their density.
func (f *Frame) gatherCells(w life.Window, visit mixVisitor) {
	if f.Look.distinct {
		f.Look.mixStates(f.Cells, w, visit)
		return
	}
	for sample := range f.Cells.Samples(w) {
		visit(image.Pt(sample.X, sample.Y), f.Look.along(max(1-sample.Density/f.Peak, 0)), sample.Density)
	}
}

// inkSum is the inks of one sample of a tile, added up.
type inkSum struct {
	x, y                          uint8 // samples from the tile's first
	strength, position, strongest float64
	mixture                       light.Color // in a look that mixes
}

// mean returns the colour of the sample.
func (s *inkSum) mean(l *Look, pens []color.NRGBA) light.Color {
	switch {
	case l.OwnColors && l.Pens:
		return light.Of(nearestPen(pens, s.mixture.Times(1/s.mixture.A).NRGBA()))
	case l.mixes || l.OwnColors:
		return s.mixture.Times(1 / s.mixture.A)
	}
	return l.along(s.position / s.strength)
}

// leastKeptScale is that of the finest sums that a tile keeps. Finer ones would be far larger than the tile.
const leastKeptScale = 2

// sumsKey says which sums of a tile that many frames share have been kept.
type sumsKey struct {
	tile  *field.Tile
	scale int
}

// keptSums is the latest sums of a tile at one scale.
type keptSums struct {
	look *Look
	part image.Rectangle // from the tile's corner
	sums []inkSum
}

// inkSummer adds up the inks of tiles in samples of one scale, which is at most a tile's.
type inkSummer struct {
	look   *Look
	own    *CellMaterial
	growth *field.Growth // which keeps the sums of its shared tiles
	scale  int
	places [tileSide * tileSide]uint16 // of each sample in sums, from 1
	sums   []inkSum
}

// sum returns the samples of a part of a tile, given the position of its corner. They are valid until the next call.
func (s *inkSummer) sum(tile *field.Tile, corner image.Point, part image.Rectangle) []inkSum {
	if !tile.Shared || s.scale < leastKeptScale {
		return s.count(tile, corner, part)
	}
	key := sumsKey{tile, s.scale}
	found, _ := s.growth.Memo.Load(key)
	kept, ok := found.(*keptSums)
	if !ok || kept.look != s.look || kept.part != part {
		kept = &keptSums{s.look, part, slices.Clone(s.count(tile, corner, part))}
		s.growth.Memo.Store(key, kept)
	}
	return kept.sums
}

func (s *inkSummer) count(tile *field.Tile, corner image.Point, part image.Rectangle) []inkSum {
	s.sums = s.sums[:0]
	uniform, mixes := s.look.uniform(), s.look.mixes || s.look.OwnColors
	s.look.eachInk(tile, image.Point{}, part, func(p image.Point, ink uint8) {
		shade := &s.look.shades[ink]
		// A fade is even to the eye, which is about the square of even in light.
		strength := shade.Strength * shade.Strength
		if !uniform {
			shade = s.own.shade(corner.Add(p), ink)
			strength *= s.own.Area(corner.Add(p))
			if strength == 0 {
				return
			}
		}
		x, y := p.X>>s.scale, p.Y>>s.scale
		place := &s.places[y*tileSide+x]
		if *place == 0 {
			s.sums = append(s.sums, inkSum{x: uint8(x), y: uint8(y)})
			*place = uint16(len(s.sums))
		}
		sum := &s.sums[*place-1]
		sum.strength += strength
		sum.position += strength * shade.Position
		sum.strongest = max(sum.strongest, strength)
		if mixes {
			sum.mixture = sum.mixture.Plus(shade.unfaded.Times(float32(strength)))
		}
	})
	for _, sum := range s.sums {
		s.places[int(sum.y)*tileSide+int(sum.x)] = 0
	}
	return s.sums
}

// sampleVisitor is given the inks of a sample: their mean colour, their density, and the strongest.
type sampleVisitor func(p image.Point, mean light.Color, density, strongest float64)

// gatherInks sums the inks in each sample of an area, a tile at a time.
func (f *Frame) gatherInks(v *View, area image.Rectangle, add sampleVisitor) {
	scale, corner := v.window.Scale, v.window.Rect()
	region := image.Rect(0, 0, int(v.Region.Width.Int64()), int(v.Region.Height.Int64())).
		Add(image.Pt(int(bigint.Sub(v.Region.X, corner.X).Int64()), int(bigint.Sub(v.Region.Y, corner.Y).Int64())))
	cells := image.Rectangle{Min: area.Min.Mul(1 << scale), Max: area.Max.Mul(1 << scale)}.Intersect(region)
	unit := math.Ldexp(1, -2*scale)
	summer := inkSummer{look: f.Look, own: f.Material(), growth: f.Field.Growth, scale: min(scale, quadtree.TileLevel)}
	pens := f.pens()
	for at, tile := range f.Look.reader(f.Field, v.window).tilesIn(cells) {
		first := image.Pt(at.X>>scale, at.Y>>scale)
		for _, sum := range summer.sum(tile, at, cells.Sub(at).Intersect(image.Rect(0, 0, tileSide, tileSide))) {
			p := first.Add(image.Pt(int(sum.x), int(sum.y)))
			add(p, sum.mean(f.Look, pens), sum.strength*unit, sum.strongest)
		}
	}
}
