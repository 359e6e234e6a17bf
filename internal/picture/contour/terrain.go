// Package contour makes one smooth surface of the levels of cells.
//
// A [Terrain] blurs cells on a grid of samples that is fixed to the world, and joins the samples with a cubic
// spline, so it is smooth at any zoom and does not shimmer as a camera moves. A [Painter] draws it as pixels, and a
// [Map] traces it as curves. Both go by a [Scale], which gives each level its band and its colour.
package contour

import (
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Form is how levels make land.
type Form int

// The forms. Under the first two, land is wherever there are cells, and its level is their mean.
const (
	// Sinking levels, such as ages, stand highest at 0.
	Sinking Form = iota
	// Sweeping levels, such as times of birth, rise slowly across the whole picture.
	Sweeping
	// Heaped levels, such as heat, pile up, and empty space is lower than any. Every contour is then closed.
	Heaped
	// Valued levels are heights as they are, and empty space is at 0.
	Valued
)

// Spec says where a terrain lies, and how soft it is. Its lengths are in samples, and sample x, y runs from x to
// x + 1 and from y to y + 1.
type Spec struct {
	Form Form
	Size image.Point
	// Limit is where the world ends, within Size. Land is cut off straight there.
	Limit surface.Box
	// Origin is the corner of the first sample on the canvas, and Across and Down the ways to the next.
	Origin, Across, Down surface.Point
	// Softness is the standard deviation of the blur. It is at least [LeastSoftness].
	Softness float64
	// Coast is the share of the ground that cells must cover to make land.
	Coast float64
	// Bands is how many flat steps the levels will be cut into, or 0.
	Bands float64
	// Span is about how far it is across the picture.
	Span float64
	// Tinted says that cells have colours of their own, in place of the scale's.
	Tinted bool
}

// LeastSoftness is that of the spline alone.
const LeastSoftness = 0.58

const (
	// levelSoftness makes levels softer than the coast, which keeps them known a little way out to sea.
	levelSoftness = 1.6
	// Reach is how many times its softness away a cell can still be felt.
	Reach = 3 * levelSoftness
	// coolest is how high a heaped level of 0 stands, and summit the height at which levels end.
	coolest, summit = 0.2, 0.94
	lowestCoast     = 0.03 // of a heap
	// Values fade in from faintestValue, over a haze, so that they have no outline.
	faintestValue, haze = 0.004, 0.25
	// trace is added to whatever is divided by, so that open sea has some level.
	trace = 1e-12
)

// Terrain is the surface of one frame. It keeps its memory from one to the next. Once settled it may be read by
// any number of goroutines.
type Terrain struct {
	Spec
	cover, weight, sum plane
	tints              [3]plane // red, green and blue
	room               []float32
	ground             []ground // of each sample, with a border
}

// ground is the surface at one place.
type ground struct {
	land  float32 // above 0 on land
	level float32 // from 0 to 1
}

// Reset empties the terrain.
func (t *Terrain) Reset(spec Spec) {
	t.Spec = spec
	t.weight.reset(spec.Size)
	t.sum.reset(spec.Size)
	if spec.Tinted {
		for i := range t.tints {
			t.tints[i].reset(spec.Size)
		}
	}
}

// Add puts cells of some level at a place. Their weight is the share of a sample that they cover.
func (t *Terrain) Add(at surface.Point, weight, level float32) {
	t.weight.add(at, weight)
	t.sum.add(at, weight*level)
}

// Settle makes a surface of all that has been added.
func (t *Terrain) Settle() {
	count := len(t.weight.values)
	t.ground = slices.Grow(t.ground[:0], count)[:count]
	if t.Tinted {
		t.settleTints()
	}
	switch t.Form {
	case Heaped:
		t.heap()
	case Valued:
		t.sum.blur(beyondSpline(t.Softness), &t.room)
		t.flood(faintestValue, 1)
	default:
		t.average()
	}
}

// beyondSpline returns the blur that adds up to some softness with the spline's own.
func beyondSpline(softness float64) float64 {
	return math.Sqrt(max(softness*softness-LeastSoftness*LeastSoftness, 0))
}

func (t *Terrain) average() {
	t.cover.copyFrom(&t.weight)
	coastSoftness := t.Softness
	if t.Form == Sweeping { // ground that is all but covered would have pinholes
		coastSoftness *= levelSoftness
	}
	t.cover.blur(beyondSpline(coastSoftness), &t.room)
	t.weight.blur(beyondSpline(levelSoftness*t.Softness), &t.room)
	t.sum.blur(beyondSpline(levelSoftness*t.Softness), &t.room)
	coast := float32(t.Coast)
	for i, cover := range t.cover.values {
		t.ground[i] = ground{land: cover - coast, level: t.sum.values[i] / (t.weight.values[i] + trace)}
	}
}

func (t *Terrain) heap() {
	for i, weight := range t.weight.values {
		t.sum.values[i] = coolest*weight + (1-coolest)*t.sum.values[i]
	}
	t.sum.blur(beyondSpline(levelSoftness*t.Softness), &t.room)
	t.flood(float32(min(max(t.Coast, lowestCoast), coolest/2)), summit)
}

// flood makes land of the heights above a coast, with levels that end at a top.
func (t *Terrain) flood(coast float32, top float64) {
	if t.Bands > 0 { // the sea is a band like the rest, so that contours are evenly spaced
		coast = max(coast, float32(top/(t.Bands+1)))
	}
	for i, height := range t.sum.values {
		t.ground[i] = ground{land: height - coast, level: (height - coast) / (float32(top) - coast)}
	}
}

// hazy reports whether land fades in over a haze, in place of starting at its coast.
func (s *Spec) hazy() bool { return s.Form == Valued && s.Bands == 0 }

// onCanvas returns where a place is drawn.
func (s *Spec) onCanvas(p surface.Point) surface.Point {
	return s.Origin.Plus(s.Across.Times(p.X)).Plus(s.Down.Times(p.Y))
}

// inSamples returns a way on the canvas as one among the samples.
func (s *Spec) inSamples(way surface.Point) surface.Point {
	area := s.Across.X*s.Down.Y - s.Across.Y*s.Down.X
	return surface.Pt(way.X*s.Down.Y-way.Y*s.Down.X, way.Y*s.Across.X-way.X*s.Across.Y).Times(1 / area)
}

// pitch returns the pixels to a sample.
func (s *Spec) pitch() float64 { return s.Across.Length() }

// limitScale returns the pixels to a sample, at right angles to a side of the terrain's limit.
func (s *Spec) limitScale() float64 {
	return math.Abs(s.Across.X*s.Down.Y-s.Across.Y*s.Down.X) / s.pitch()
}

// insideLimit returns how many pixels inside the terrain's limit the centre of a pixel is.
func (s *Spec) insideLimit(pixel image.Point) float64 {
	at := s.inSamples(surface.Pt(float64(pixel.X)+0.5, float64(pixel.Y)+0.5).Minus(s.Origin))
	nearest := min(at.X-s.Limit.Left, s.Limit.Right-at.X, at.Y-s.Limit.Top, s.Limit.Bottom-at.Y)
	return nearest * s.limitScale()
}
