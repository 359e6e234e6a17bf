// Package solid shows cells as an object in space: as a picture, and as a mesh to print.
//
// A [Model] is blocks on a grid, which are cubes, balls or one smooth body. A [Painter] lights it once, in its own
// space, so that nothing shimmers as the [Camera] turns, and draws it from front to back. [WriteSTL] makes one closed
// piece of it.
//
// Lengths are in cells: x and y run as in the world, from the corner of the model's box, and z is up from the ground.
package solid

import (
	"image/color"
	"iter"
	"math"
)

// Shape is what blocks look like.
type Shape int

// The shapes.
const (
	Cubes Shape = iota
	Balls
	Body
)

// Block is one cell of one generation. It stands in the middle of its cell.
type Block struct {
	X, Y           uint16
	Bottom, Height float32
	Width          float32 // at most 1
	Color          color.NRGBA
}

// Model is an object that stands on the ground.
type Model struct {
	Shape Shape
	// Layers are from the ground up, and each is in reading order.
	Layers [][]Block
	// Thickness is that of a layer. It is 0 for a terrain: one layer, whose blocks have heights of their own.
	Thickness float32
	// Size holds the blocks, and any that are still to come.
	Size Vector
	// Softness is the standard deviation of a body's blur.
	Softness float32
}

func (m *Model) isTerrain() bool { return m.Thickness == 0 }

func (m *Model) blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for _, layer := range m.Layers {
			for i := range layer {
				if !yield(&layer[i]) {
					return
				}
			}
		}
	}
}

// box returns the corners of a block.
func (b *Block) box() (low, high Vector) {
	inset := (1 - b.Width) / 2
	low = Vector{float32(b.X) + inset, float32(b.Y) + inset, b.Bottom}
	return low, low.plus(Vector{b.Width, b.Width, b.Height})
}

// ball returns the one at the top of a block.
func (m *Model) ball(b *Block) (centre Vector, radius float32) {
	radius = b.Width / 2
	centre = Vector{float32(b.X) + 0.5, float32(b.Y) + 0.5, b.Bottom + b.Height/2}
	if m.isTerrain() {
		centre.Z = b.Bottom + b.Height - radius
	}
	centre.Z = max(centre.Z, radius)
	return centre, radius
}

// Vector is a place or a direction.
type Vector struct{ X, Y, Z float32 }

func (v Vector) plus(w Vector) Vector   { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vector) minus(w Vector) Vector  { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vector) times(k float32) Vector { return Vector{v.X * k, v.Y * k, v.Z * k} }
func (v Vector) dot(w Vector) float32   { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vector) length() float32        { return sqrt(v.dot(v)) }
func (v Vector) unit() Vector           { return v.times(1 / (v.length() + trace)) }

func (v Vector) toward(w Vector, t float32) Vector { return v.plus(w.minus(v).times(t)) }

func (v Vector) cross(w Vector) Vector {
	return Vector{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// axes returns the vector by the number of each axis.
func (v Vector) axes() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// trace is added to whatever is divided by.
const trace = 1e-12

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func floor(x float32) int { return int(math.Floor(float64(x))) }

// clamp is quicker than min and max, which look out for NaN.
func clamp(x, low, high float32) float32 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
