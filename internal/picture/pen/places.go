package pen

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// tolerance is how far apart two points may be, and still be the same.
const tolerance = 1.0 / 1024

func squaredDistance(p, q surface.Point) float64 { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

func distance(p, q surface.Point) float64 { return math.Sqrt(squaredDistance(p, q)) }

func dot(p, q surface.Point) float64 { return p.X*q.X + p.Y*q.Y }

func cross(p, q surface.Point) float64 { return p.X*q.Y - p.Y*q.X }

// places numbers points from 0. Those within the tolerance of each other have one number, and so may any that are
// in one square of a fine grid.
type places map[[2]int32]int32

// placeSide is the side of those squares.
const placeSide = 16 * tolerance

func (known places) numberOf(p surface.Point) int32 {
	// Round numbers are common, so they lie in the middles of squares.
	square := func(x float64) int32 { return int32(surface.Round(x / placeSide)) }
	for x := square(p.X - tolerance); x <= square(p.X+tolerance); x++ {
		for y := square(p.Y - tolerance); y <= square(p.Y+tolerance); y++ {
			if number, ok := known[[2]int32{x, y}]; ok {
				return number
			}
		}
	}
	number := int32(len(known))
	known[[2]int32{square(p.X), square(p.Y)}] = number
	return number
}
