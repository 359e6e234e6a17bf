package paint

import (
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// maxLevelledCells is the most cells smaller than pixels whose levels are worked out.
const maxLevelledCells = 1 << 24

// Pose is where a camera looks. Cell x, y runs from x to x + 1 and from y to y + 1.
type Pose struct {
	X, Y  *big.Rat // the point at the centre
	Scale *big.Rat // pixels to a cell
	Angle float64  // degrees by which the picture is turned clockwise
	// Stage is set for a solid. X and Y are then in its projection, from the middle of its ground.
	Stage *Stage
}

// Viewport is the part of a canvas that shows cells.
type Viewport struct {
	Box       image.Rectangle // the pose's point is at its centre
	Area      image.Rectangle // nothing is drawn outside it; it is larger than Box where there is bleed
	Limit     life.Rect       // no cell outside it is drawn, unless it is empty
	Moving    bool            // the camera moves, so nothing may snap to whole pixels
	Honeycomb bool
	Whole     bool // cells that the edge of Area would cut are left out
}

// View places cells on a viewport. It is a big origin with small offsets, so drawing never needs big numbers.
type View struct {
	Viewport
	// Region is the cells that are drawn. It may be empty.
	Region life.Rect
	Stage  *Stage // nil unless they are a solid
	// window covers the region in samples: cells if they are at least half a pixel, and otherwise
	// squares of cells that are from half a pixel to a pixel wide.
	window       life.Window
	origin       surface.Point // where the window starts on the canvas
	across, down surface.Point // from one sample to the next
	pitch, angle float64
}

var rowHeight = math.Sqrt(3) / 2 // of a honeycomb

// NewView returns what a camera sees of a viewport.
func NewView(viewport Viewport, pose Pose) *View {
	if pose.Stage != nil {
		return stagedView(viewport, pose)
	}
	// 2^scale is the largest power of two that is at most the cells to a pixel.
	scale := max(bigint.Div(pose.Scale.Denom(), pose.Scale.Num()).BitLen()-1, 0)
	sample := bigint.Rat(bigint.Pow2(scale))
	pitch := bigint.Float(bigint.Product(pose.Scale, sample))
	v := &View{Viewport: viewport, pitch: pitch, angle: math.Mod(pose.Angle, 360)}
	v.across, v.down = pt(v.pitch, 0), pt(0, v.pitch)
	if viewport.Honeycomb {
		v.down = pt(-v.pitch/2, v.pitch*rowHeight)
	}
	v.across, v.down = v.across.Turned(v.angle), v.down.Turned(v.angle)

	x, y := bigint.Quotient(pose.X, sample), bigint.Quotient(pose.Y, sample)
	v.window = life.Window{X: bigint.Floor(x), Y: bigint.Floor(y), Scale: scale}
	past := func(r *big.Rat) float64 { return bigint.Float(bigint.Difference(r, bigint.Rat(bigint.Floor(r)))) }
	v.origin = surface.BoxOf(viewport.Box).Centre().Minus(v.across.Times(past(x))).Minus(v.down.Times(past(y)))
	if v.still() && pose.Scale.IsInt() {
		v.origin = pt(math.Floor(v.origin.X+1e-6), math.Floor(v.origin.Y+1e-6))
	}
	area := surface.BoxOf(viewport.Area)
	if viewport.Whole && v.still() && !v.Shaded() {
		area = area.Inset(min(v.pitch-0.51, area.Width()/2-0.5, area.Height()/2-0.5))
	}
	v.Region = v.windowOf(v.samplesIn(area)).Rect()
	if !viewport.Limit.Empty() {
		v.Region = v.Region.Intersect(viewport.Limit)
	}
	if !v.Region.Empty() {
		v.reframe(v.Region.Window(scale))
	}
	return v
}

// windowOf returns some of the view's samples as a window on the world.
func (v *View) windowOf(samples image.Rectangle) life.Window {
	return life.Window{
		X: bigint.Plus(v.window.X, samples.Min.X), Y: bigint.Plus(v.window.Y, samples.Min.Y),
		Width: samples.Dx(), Height: samples.Dy(),
		Scale: v.window.Scale,
	}
}

// reframe moves the view's origin to another window nearby, of the same scale or a coarser one.
func (v *View) reframe(w life.Window) {
	shift := w.Scale - v.window.Scale
	offset := func(to, from *big.Int) float64 { return float64(bigint.Sub(bigint.Shl(to, shift), from).Int64()) }
	v.origin = v.origin.Plus(v.across.Times(offset(w.X, v.window.X))).Plus(v.down.Times(offset(w.Y, v.window.Y)))
	grown := float64(int(1) << shift)
	v.window = w
	v.across, v.down = v.across.Times(grown), v.down.Times(grown)
	v.pitch *= grown
}

// coarser returns the same view, in samples 2^doublings times as wide. Its region must not be empty.
func (v View) coarser(doublings int) *View {
	v.reframe(v.Region.Window(v.window.Scale + doublings))
	return &v
}

// inSamples returns how many samples across and down a way on the canvas is.
func (v *View) inSamples(way surface.Point) surface.Point {
	area := v.across.X*v.down.Y - v.across.Y*v.down.X
	return pt(way.X*v.down.Y-way.Y*v.down.X, way.Y*v.across.X-way.X*v.across.Y).Times(1 / area)
}

// windowSamplesIn returns the samples of the window that touch a box on the canvas.
func (v *View) windowSamplesIn(box surface.Box) image.Rectangle {
	return v.samplesIn(box).Intersect(v.samples())
}

// samplesIn returns the samples that touch a box on the canvas, whether or not they are in the window.
func (v *View) samplesIn(box surface.Box) image.Rectangle {
	const slack = 1e-6
	corners := box.Corners()
	for i, corner := range corners {
		corners[i] = v.inSamples(corner.Minus(v.origin))
	}
	hull := surface.Hull(corners...)
	if v.Honeycomb {
		hull = hull.Inset(-0.5)
	}
	left, top := surface.Floor(hull.Left+slack), surface.Floor(hull.Top+slack)
	right, bottom := surface.Floor(hull.Right-slack)+1, surface.Floor(hull.Bottom-slack)+1
	return image.Rect(left, top, right, bottom)
}

func (v *View) samples() image.Rectangle { return image.Rect(0, 0, v.window.Width, v.window.Height) }

// At returns the place on the canvas of a position in samples, from the corner of the region.
func (v *View) At(x, y float64) surface.Point {
	return pt(v.origin.X+v.across.X*x+v.down.X*y, v.origin.Y+v.across.Y*x+v.down.Y*y)
}

// Place returns the place on the canvas of a point of the world. One that is very far away is brought nearer.
func (v *View) Place(x, y *big.Rat) surface.Point {
	const far = 1e9
	offset := func(r *big.Rat, first *big.Int) float64 {
		samples := bigint.Quotient(r, bigint.Rat(bigint.Pow2(v.window.Scale)))
		distance := bigint.Float(bigint.Difference(samples, bigint.Rat(first)))
		return min(max(distance, -far), far)
	}
	return v.At(offset(x, v.window.X), offset(y, v.window.Y))
}

// Bounds returns the part of the canvas that the region takes.
func (v *View) Bounds() surface.Box {
	width, height := float64(v.window.Width), float64(v.window.Height)
	hull := surface.Hull(v.At(0, 0), v.At(width, 0), v.At(0, height), v.At(width, height))
	return surface.BoxOf(hull.Pixels().Intersect(v.Area))
}

// CellSize returns the pixels to a cell.
func (v *View) CellSize() float64 { return math.Ldexp(v.pitch, -v.window.Scale) }

// Angle returns the degrees by which the picture is turned clockwise.
func (v *View) Angle() float64 { return v.angle }

// Upright reports whether rows and columns of cells run along those of pixels.
func (v *View) Upright() bool { return v.angle == 0 && !v.Honeycomb && v.Stage == nil }

func (v *View) still() bool { return !v.Moving && v.Upright() }

// Shaded reports whether cells are smaller than pixels, and so are drawn by their density.
func (v *View) Shaded() bool { return (v.pitch < 1 || v.window.Scale > 0) && v.Stage == nil }

// Levelled reports whether cells have levels of their own. In a view of more than 2^24 cells that are
// smaller than pixels, density picks the colour, unless states do.
func (v *View) Levelled() bool { return !v.Region.Empty() && v.levelledShare() > 0 }

// levelledShare is 1 or 0, except that a moving camera fades from one kind of colour to the other.
func (v *View) levelledShare() float64 {
	if !v.Shaded() {
		return 1
	}
	cells, _ := bigint.Mul(v.Region.Width, v.Region.Height).Float64()
	switch first := max(cells*v.CellSize()*v.CellSize(), maxLevelledCells/16); {
	case cells > maxLevelledCells:
		return 0
	case v.Moving && cells > first:
		return math.Log(maxLevelledCells/cells) / math.Log(maxLevelledCells/first)
	}
	return 1
}
