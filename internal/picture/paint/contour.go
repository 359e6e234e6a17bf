package paint

import (
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Surface says how a style whose shape is [Contour] makes one of levels.
type Surface struct {
	Form   contour.Form
	Smooth float64 // in cells
	Relief float64 // from 0 to 1
	Light  float64 // where it comes from, in degrees clockwise from the top
}

// Softness returns the standard deviation of the style's blur in cells, or 0 if it draws cells.
func (s Style) Softness() float64 {
	if s.Shape != Contour {
		return 0
	}
	const ofSmooth = 0.55
	return math.Hypot(contour.LeastSoftness, ofSmooth*s.Surface.Smooth)
}

// valued reports whether the style is a contour of values, which fades away at its edges.
func (s Style) valued() bool { return s.Shape == Contour && s.Surface.Form == contour.Valued }

// Overhang returns how many cells land of some softness can reach beyond those that make it.
func Overhang(softness float64) int { return int(math.Ceil(2.5 * softness)) }

const (
	// leastSoftPixels keeps a contour smooth where cells are smaller than pixels.
	leastSoftPixels = 2.5
	// leastSoftSamples is the softness that a sample of many cells must have, or the grid would show.
	leastSoftSamples = 0.8
	// mostSamples bounds a terrain's memory, on any canvas.
	mostSamples = 1 << 22
)

// sampling returns the cells to a sample of a view's terrain, as a power of two, and its softness in samples.
func (v *View) sampling(softness float64) (scale int, inSamples float64) {
	pixels := max(softness*v.CellSize(), leastSoftPixels)
	if area := float64(v.window.Width) * float64(v.window.Height); area > mostSamples {
		pixels = max(pixels, 2*leastSoftSamples*v.pitch*math.Sqrt(area/mostSamples))
	}
	doublings := max(surface.Floor(math.Log2(pixels/v.pitch/leastSoftSamples)), 0)
	return v.window.Scale + doublings, math.Ldexp(pixels/v.pitch, -doublings)
}

// Felt returns the cells that can affect a picture of the view, if they are blurred by some softness, which may be 0.
func (v *View) Felt(softness float64) life.Rect {
	if softness == 0 || v.Region.Empty() || v.Stage != nil {
		return v.Region
	}
	scale, inSamples := v.sampling(softness)
	// It is rounded up, so that it stays the same while a camera zooms a little.
	const stride = 8
	reach := (int(contour.Reach*inSamples)/stride + 1) * stride
	felt := v.Region.Grow(bigint.Shl(bigint.Of(reach), scale))
	if !v.Limit.Empty() {
		felt = felt.Intersect(v.Limit)
	}
	return felt
}

// placing is how the cells of a frame lie among the samples of its terrain.
type placing struct {
	felt   life.Rect
	window life.Window // of samples, unless the cells are a honeycomb's
	// slant is how far left each row is set of the one above, and indent how far right the first is.
	slant, indent float64
}

// at returns the place in the terrain of one in the window.
func (p *placing) at(x, y float64) surface.Point { return pt(x-p.slant*y+p.indent, y) }

// place returns where a frame's cells lie in its terrain, and where that lies on the canvas.
func (f *Frame) place() (placing, contour.Spec) {
	v, softness := *f.View, f.Look.Softness()
	scale, inSamples := v.sampling(softness)
	p := placing{felt: v.Felt(softness)}
	p.window = p.felt.Window(scale)
	size := image.Pt(p.window.Width, p.window.Height)
	if v.Honeycomb {
		// Whole samples stay fixed to the world, whichever row comes first.
		p.slant = 0.5
		p.indent = float64(size.Y/2+3) + 0.5*float64(bigint.Neg(p.window.Y).Bit(0))
		size.X += size.Y/2 + 6
	}
	v.reframe(p.window)
	spec := contour.Spec{Form: f.Look.Surface.Form, Size: size, Softness: inSamples, Tinted: f.Look.OwnColors}
	spec.Origin = v.At(-p.indent, 0)
	spec.Across = v.across
	spec.Down = v.down.Plus(v.across.Times(p.slant))
	spec.Limit = surface.BoxOf(image.Rectangle{Max: size})
	if !v.Honeycomb {
		spec.Limit = p.boxOf(p.felt)
	}
	spec.Bands = f.Look.scale.Bands()
	spec.Span = math.Sqrt(float64(v.Box.Dx())*float64(v.Box.Dy())) / v.pitch
	spec.Coast = f.coast(math.Ldexp(inSamples, scale))
	return p, spec
}

// boxOf returns some cells, in samples from the corner of the window.
func (p *placing) boxOf(cells life.Rect) surface.Box {
	corner, side := p.window.Rect(), bigint.Rat(bigint.Pow2(p.window.Scale))
	samples := func(count *big.Int) float64 { return bigint.Float(bigint.Quotient(bigint.Rat(count), side)) }
	left, top := samples(bigint.Sub(cells.X, corner.X)), samples(bigint.Sub(cells.Y, corner.Y))
	return surface.Box{Left: left, Top: top, Right: left + samples(cells.Width), Bottom: top + samples(cells.Height)}
}

// coast returns the share of the ground that cells must cover to make land, if they are blurred by so many. A lone
// cell is an island, until the blur is so wide that it would be a speck of dust.
func (f *Frame) coast(softness float64) float64 {
	const ofLoneCell, ofPeak = 0.55, 0.012
	loneCell := 1 / (2 * math.Pi * softness * softness)
	peak := 1.0
	if f.View.Shaded() {
		peak = f.Peak
	}
	return max(ofLoneCell*loneCell, ofPeak*peak)
}

// survey makes a terrain of the frame, which must be settled and have a region.
func (f *Frame) survey(t *contour.Terrain) {
	p, spec := f.place()
	t.Reset(spec)
	switch {
	case f.Field == nil && f.Next == nil:
		f.addDensities(t, &p)
	case f.Next == nil:
		f.addLevels(t, &p, f.Field, f.Material(), 1)
	default:
		f.addLevels(t, &p, f.Field, f.Material(), 1-f.Blend)
		f.addLevels(t, &p, f.Next, f.NextMaterial(), f.Blend)
	}
	t.Settle()
}

// addLevels adds the cells of one generation, which has some share of the frame.
func (f *Frame) addLevels(t *contour.Terrain, p *placing, levels *field.Field, own *CellMaterial, share float64) {
	l := f.Look
	inks := l.reader(levels, p.window)
	box := p.boxOf(p.felt)
	cell := math.Ldexp(1, -p.window.Scale)
	area := surface.Box{Left: box.Left / cell, Top: box.Top / cell, Right: box.Right / cell, Bottom: box.Bottom / cell}
	// Material counts cells from the view's own window.
	toView := inks.offset.Sub(l.reader(levels, f.View.window).offset)
	uniform := l.uniform()
	inks.eachCell(area.Pixels(), func(at image.Point, c field.Cell) {
		if int(c.Dead) >= len(l.melting) {
			return
		}
		weight := float32(share*cell*cell) * l.melting[c.Dead]
		place := p.at((float64(at.X)+0.5)*cell, (float64(at.Y)+0.5)*cell)
		if !uniform {
			weight *= float32(own.Area(at.Add(toView)))
			if tint, has := own.Color(at.Add(toView)); has {
				t.AddTint(place, weight, tint)
			}
		}
		t.Add(place, weight, l.positions[min(int(c.Level), len(l.positions)-1)])
	})
}

// addDensities adds cells that are too many to have levels. As where they are drawn small, the densest come first.
func (f *Frame) addDensities(t *contour.Terrain, p *placing) {
	for sample := range f.Cells.Samples(p.window) {
		level := max(1-sample.Density/f.Peak, 0)
		place := p.at(float64(sample.X)+0.5, float64(sample.Y)+0.5)
		t.Add(place, float32(sample.Density), float32(level))
		if t.Tinted {
			t.AddTint(place, float32(sample.Density), f.Look.along(level).NRGBA())
		}
	}
}

// contourLook is what a look needs to make a terrain.
type contourLook struct {
	scale     *contour.Scale
	positions []float32 // of each level, along the ramp
	melting   []float32 // the weight of a cell, by the generations that it has been dead
}

func newContourLook(ramp palette.Ramp) contourLook {
	l := contourLook{scale: contour.NewScale(ramp)}
	for level := range ramp.Span + 1 {
		position := float64(level) / float64(ramp.Span)
		switch {
		case ramp.Distinct: // each state lies in the middle of its own band
			position = (float64(min(level, len(ramp.Colors)-1)) + 0.5) / float64(len(ramp.Colors))
		case ramp.Curve == palette.Log:
			position = math.Log1p(float64(level)) / math.Log1p(float64(ramp.Span))
		}
		l.positions = append(l.positions, float32(position))
	}
	for dead := range ramp.Trail + 1 {
		left := 1 - float32(dead)/float32(ramp.Trail+1)
		l.melting = append(l.melting, left*left)
	}
	return l
}
