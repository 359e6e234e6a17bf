package terrain

import (
	"image"
	"math"
)

// Order ranks the cells of a world, lowest first. Ranks are worked out exactly, so that they are the same everywhere.
type Order func(x, y int) uint16

// FromLeft takes a world's columns from left to right.
func FromLeft(world image.Rectangle) Order {
	return func(x, _ int) uint16 { return uint16(x - world.Min.X) }
}

// FromRight takes a world's columns from right to left.
func FromRight(world image.Rectangle) Order {
	return func(x, _ int) uint16 { return uint16(world.Max.X - x) }
}

// FromTop takes a world's rows from the top down.
func FromTop(world image.Rectangle) Order {
	return func(_, y int) uint16 { return uint16(y - world.Min.Y) }
}

// FromBottom takes a world's rows from the bottom up.
func FromBottom(world image.Rectangle) Order {
	return func(_, y int) uint16 { return uint16(world.Max.Y - y) }
}

// FromCenter takes a world's cells in widening circles.
func FromCenter(world image.Rectangle) Order {
	middle := world.Min.Add(world.Max) // in half cells
	return func(x, y int) uint16 {
		dx, dy := 2*x+1-middle.X, 2*y+1-middle.Y
		return uint16(4 * math.Sqrt(float64(dx*dx+dy*dy)))
	}
}

// FromEdges takes all the cells along a world's edges first, and then closes in, in an ever rounder ring.
func FromEdges(world image.Rectangle) Order {
	// inward is 0 at both ends of a side, and highest half way along it.
	inward := func(along, length int) int64 { return int64(along) * int64(length-1-along) }
	width, height := world.Dx(), world.Dy()
	most := max(inward(width/2, width)*inward(height/2, height), 1)
	return func(x, y int) uint16 {
		depth := inward(x-world.Min.X, width) * inward(y-world.Min.Y, height)
		return uint16(math.MaxUint16 * (float64(depth) / float64(most)))
	}
}

// DarkestFirst takes cells by their darkness, which is 0 outside a picture.
func DarkestFirst(darkness *image.Alpha) Order {
	return func(x, y int) uint16 { return uint16(math.MaxUint8 - darkness.AlphaAt(x, y).A) }
}
