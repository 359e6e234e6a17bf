package solid

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Orbit is where a model is seen from, in degrees. With both at 0 it is seen from above, as a flat picture is.
type Orbit struct {
	Tilt float64 // below 90
	Turn float64 // of the model, clockwise
}

// Project returns where a place is seen, in cells to the right and down. The view is orthographic.
func (o Orbit) Project(x, y, z float64) surface.Point {
	sin, cos := math.Sincos(o.Tilt * math.Pi / 180)
	turned := surface.Pt(x, y).Turned(o.Turn)
	return surface.Pt(turned.X, turned.Y*cos-z*sin)
}

// Camera places a model on a canvas.
type Camera struct {
	Orbit
	Origin surface.Point // where the model's own is
	Scale  float64       // pixels to a cell
}

// lens is a camera, made ready.
type lens struct {
	// right, down and toViewer are the canvas's axes, in the model.
	right, down, toViewer Vector
	origin                point
	scale                 float32
}

// point is a place or a way on the canvas.
type point struct{ x, y float32 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) cross(q point) float32 { return p.x*q.y - p.y*q.x }

func newLens(c Camera) lens {
	x, y, z := c.Project(1, 0, 0), c.Project(0, 1, 0), c.Project(0, 0, 1)
	l := lens{origin: point{float32(c.Origin.X), float32(c.Origin.Y)}, scale: float32(c.Scale)}
	l.right = Vector{float32(x.X), float32(y.X), float32(z.X)}
	l.down = Vector{float32(x.Y), float32(y.Y), float32(z.Y)}
	l.toViewer = l.right.cross(l.down)
	return l
}

func (l *lens) way(v Vector) point { return point{l.scale * l.right.dot(v), l.scale * l.down.dot(v)} }

func (l *lens) place(v Vector) point { return l.origin.plus(l.way(v)) }

// ground returns the place on the ground that is seen at one on the canvas.
func (l *lens) ground(p point) Vector {
	p = p.minus(l.origin)
	seen := l.right.times(p.x / l.scale).plus(l.down.times(p.y / l.scale))
	return seen.minus(l.toViewer.times(seen.Z / l.toViewer.Z))
}

// reach returns how far on the canvas a box reaches from its centre, given half its size.
func (l *lens) reach(half Vector) point {
	along := func(axis Vector) float32 { return abs(axis.X*half.X) + abs(axis.Y*half.Y) + abs(axis.Z*half.Z) }
	return point{l.scale * along(l.right), l.scale * along(l.down)}
}
