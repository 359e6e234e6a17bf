// Package surface writes drawings as pixels, SVG or PDF, so that geometry is written only once.
//
// A [Drawing] is plain data, measured in the pixels of its [Paper]. [Raster] lays drawings over a
// picture, and [WriteSVG] and [WritePDF] write them as vectors in the paper's real units.
package surface

import (
	"cmp"
	"image"
	"image/color"
	"math"
)

// Paper is what drawings are made on.
type Paper struct {
	Size image.Point // pixels, bleed included
	// Millimetres is the real size, bleed included. It is zero for a canvas given in pixels.
	Millimetres Point
	Bleed       float64 // millimetres on each side
	DPI         float64 // 0 if the scene states no real size
	Background  color.NRGBA
	Title       string
	Description string // for someone who cannot see it
}

// screenDPI is the size of a pixel in CSS.
const screenDPI = 96

const millimetresPerInch = 25.4

// realSize returns the paper's size in millimetres.
func (p Paper) realSize() Point {
	if p.Millimetres != (Point{}) {
		return p.Millimetres
	}
	dpi := cmp.Or(p.DPI, screenDPI)
	return Pt(float64(p.Size.X), float64(p.Size.Y)).Times(millimetresPerInch / dpi)
}

// MillimetresToAPixel returns the real width of a pixel. Without a real size, it is that of CSS.
func (p Paper) MillimetresToAPixel() float64 { return p.realSize().X / float64(p.Size.X) }

// Drawing is some shapes, boxes and text in one colour.
type Drawing struct {
	Color  color.NRGBA
	Shapes []Shape
	// Stroke, if above 0, draws the shapes' outlines in lines of that width instead of filling them.
	Stroke float64
	// Long says that stroked shapes are long lines which do not recur, so that stamps of them would be wasted.
	Long bool
	// TouchingPitch, if above 0, says that shapes share edges with neighbours that are so far away.
	TouchingPitch float64
	Boxes         []Box
	Texts         []Text
	// Image is stretched smoothly over ImageBox.
	Image    *image.NRGBA
	ImageBox Box
	// Clip, unless it is empty, hides all but the text outside it.
	Clip image.Rectangle
	// Faded is from 0, for a drawing that shows fully, to 1. WithLast makes it one group with the drawing before
	// it, and the group is as faded as its first. [Fade] sets both.
	Faded    float64
	WithLast bool
}

// Shape is an outline, scaled, turned clockwise by an angle in degrees, and moved.
type Shape struct {
	Outline      Path
	At           Point
	Scale, Angle float64
}

// Placed returns a path that is already in pixels as a shape.
func Placed(outline Path) Shape { return Shape{Outline: outline, Scale: 1} }

func boxShapes(boxes []Box) (shapes []Shape) {
	for _, b := range boxes {
		shapes = append(shapes, Placed(Path{}.Polygon(b.Corners()...)))
	}
	return shapes
}

// pose is a shape without its position. It can be a map's key, and holds its numbers as bits, which hash in one go.
type pose struct {
	first        *segment
	scale, angle uint64
}

func (s Shape) pose() pose {
	return pose{&s.Outline[0], math.Float64bits(s.Scale), math.Float64bits(s.Angle)}
}

// posed returns the outline scaled and turned, but not moved.
func (s Shape) posed() Path {
	return s.Outline.Mapped(func(p Point) Point { return p.Times(s.Scale).Turned(s.Angle) })
}

// Text is one line, whose baseline starts at At.
type Text struct {
	Words string
	At    Point
	Font  *Font
	Size  float64 // pixels to the em
}
