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
