package surface

import (
	"image"
	"math"
)

// Point is a position in pixels, or in an outline's own units. y grows downward.
type Point struct{ X, Y float64 }

// Pt returns the point x, y.
func Pt(x, y float64) Point { return Point{x, y} }

// Plus returns p + q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns p − q.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled about the origin.
func (p Point) Times(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length returns p's distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Turned returns p turned clockwise about the origin.
func (p Point) Turned(degrees float64) Point {
	if degrees == 0 {
		return p
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// BoxOf returns some whole pixels as a box.
func BoxOf(r image.Rectangle) Box {
	return Box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

// Around returns the box of the given size whose centre is p.
func Around(p Point, width, height float64) Box {
	return Box{p.X - width/2, p.Y - height/2, p.X + width/2, p.Y + height/2}
}

// Width returns the box's width.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height returns the box's height.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Centre returns the box's centre.
func (b Box) Centre() Point { return Point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

// Inset returns the box with every side moved inward.
func (b Box) Inset(by float64) Box { return Box{b.Left + by, b.Top + by, b.Right - by, b.Bottom - by} }

// Moved returns the box shifted by an offset.
func (b Box) Moved(by Point) Box {
	return Box{b.Left + by.X, b.Top + by.Y, b.Right + by.X, b.Bottom + by.Y}
}

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(c Box) bool {
	return b.Left < c.Right && c.Left < b.Right && b.Top < c.Bottom && c.Top < b.Bottom
}

// Pixels returns the box with its sides rounded to whole pixels.
func (b Box) Pixels() image.Rectangle {
	return image.Rectangle{Min: image.Pt(Round(b.Left), Round(b.Top)), Max: image.Pt(Round(b.Right), Round(b.Bottom))}
}

// Hull returns the smallest box around some points, of which there must be at least one.
func Hull(points ...Point) Box {
	b := Around(points[0], 0, 0)
	for _, p := range points {
		b = Box{min(b.Left, p.X), min(b.Top, p.Y), max(b.Right, p.X), max(b.Bottom, p.Y)}
	}
	return b
}

// Corners returns the box's corners, clockwise from the top left.
func (b Box) Corners() []Point {
	return []Point{{b.Left, b.Top}, {b.Right, b.Top}, {b.Right, b.Bottom}, {b.Left, b.Bottom}}
}

// Floor returns ⌊x⌋.
func Floor(x float64) int { return int(math.Floor(x)) }

// Round returns the integer nearest to x; halves go up.
func Round(x float64) int { return Floor(x + 0.5) }
