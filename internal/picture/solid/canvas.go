package solid

import (
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// canvas takes shapes from front to back. Each pixel has a bit for each of 64 places in it that is taken, so edges are
// smooth, shapes meet without seams, and a shape is shaded only where it shows.
type canvas struct {
	area   image.Rectangle
	taken  []uint64
	colors []light.Color // times the share of the pixel that has them
	halves *halfTable
}

const allPlaces = math.MaxUint64

func (c *canvas) reset(area image.Rectangle) {
	count := area.Dx() * area.Dy()
	c.area = area
	c.taken = slices.Grow(c.taken[:0], count)[:count]
	c.colors = slices.Grow(c.colors[:0], count)[:count]
	c.halves = halves()
	clear(c.taken)
	clear(c.colors)
}

func (c *canvas) index(x, y int) int { return (y-c.area.Min.Y)*c.area.Dx() + x - c.area.Min.X }

// pixelsAround returns those of the canvas that are within some reach of a place.
func (c *canvas) pixelsAround(centre, reach point) image.Rectangle {
	return c.pixelsBetween(centre.minus(reach), centre.plus(reach))
}

func (c *canvas) pixelsBetween(low, high point) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(max(floor(low.x), c.area.Min.X), max(floor(low.y), c.area.Min.Y)),
		Max: image.Pt(min(floor(high.x)+1, c.area.Max.X), min(floor(high.y)+1, c.area.Max.Y)),
	}
}

// hides reports whether nothing more can show in some pixels.
func (c *canvas) hides(pixels image.Rectangle) bool {
	for y := pixels.Min.Y; y < pixels.Max.Y && pixels.Min.X < pixels.Max.X; y++ {
		for _, taken := range c.taken[c.index(pixels.Min.X, y):][:pixels.Dx()] {
			if taken != allPlaces {
				return false
			}
		}
	}
	return true
}

// take gives a colour to some places of a pixel that are free.
func (c *canvas) take(index int, places uint64, shade light.Color) {
	shade.A = 1
	c.taken[index] |= places
	c.colors[index] = c.colors[index].Plus(shade.Times(float32(bits.OnesCount64(places)) / 64))
}

// side is one of a shape's. The shape is where its distance is above 0.
type side struct {
	normal point
	start  point
	halves *[distances]uint64
}

// sideAlong returns the one between two corners of a shape that go clockwise on the canvas.
func (c *canvas) sideAlong(from, to point) side {
	way := to.minus(from)
	length := sqrt(way.x*way.x+way.y*way.y) + trace
	normal := point{-way.y / length, way.x / length}
	return side{normal, from, c.halves.facing(normal)}
}

// polygon draws a convex shape, of three or four corners that go clockwise. shade gets the centre of each pixel.
func (c *canvas) polygon(corners []point, shade func(point) light.Color) {
	low, high := corners[0], corners[0]
	for _, p := range corners[1:] {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	pixels := c.pixelsBetween(low, high)
	if c.hides(pixels) {
		return
	}
	var room [4]side
	sides := room[:len(corners)]
	for i := range sides {
		sides[i] = c.sideAlong(corners[i], corners[(i+1)%len(corners)])
	}
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		index := c.index(pixels.Min.X, y)
		for x := pixels.Min.X; x < pixels.Max.X; x, index = x+1, index+1 {
			centre := point{float32(x) + 0.5, float32(y) + 0.5}
			free := ^c.taken[index]
			for i := 0; i < len(sides) && free != 0; i++ {
				s := &sides[i]
				free &= within(s.halves, s.normal.x*(centre.x-s.start.x)+s.normal.y*(centre.y-s.start.y))
			}
			if free != 0 {
				c.take(index, free, shade(centre))
			}
		}
	}
}

// disc draws one. shade gets the way from its centre to each pixel's.
func (c *canvas) disc(centre point, radius float32, shade func(point) light.Color) {
	pixels := c.pixelsAround(centre, point{radius, radius})
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		index := c.index(pixels.Min.X, y)
		for x := pixels.Min.X; x < pixels.Max.X; x, index = x+1, index+1 {
			free := ^c.taken[index]
			if free == 0 {
				continue
			}
			way := point{float32(x) + 0.5, float32(y) + 0.5}.minus(centre)
			if inside := radius - sqrt(way.x*way.x+way.y*way.y); inside < farthest {
				free &= within(c.halves.facing(point{-way.x, -way.y}), inside)
			}
			if free != 0 {
				c.take(index, free, shade(way))
			}
		}
	}
}

const (
	directions, distances = 128, 64
	// farthest is the distance from a pixel's centre at which a line no longer cuts it.
	farthest = 0.75
)

// halfTable has the places of a pixel that are on the inner side of a line: by the line's direction, and then by how
// far inside it the pixel's centre is. It errs on the side of more, so that shapes which touch leave no place out.
type halfTable [directions][distances]uint64

var halves = sync.OnceValue(func() *halfTable {
	const spare = 0.035
	table := new(halfTable)
	for direction := range table {
		normal := normalOf((float32(direction) + 0.5) * 4 / directions)
		for distance := range distances {
			inside := (float32(distance)+0.5)*2*farthest/distances - farthest + spare
			for place := range 64 { // no two share a row or a column
				x, y := (float32(place)+0.5)/64-0.5, (float32(place*19%64)+0.5)/64-0.5
				if inside+normal.x*x+normal.y*y > 0 {
					table[direction][distance] |= 1 << place
				}
			}
		}
	}
	return table
})

// A direction is measured from 0 to 4 around a diamond, which needs no arctangent.
func normalOf(around float32) point {
	p := point{abs(around-2) - 1, 0}
	p.y = 1 - abs(p.x)
	if around > 2 {
		p.y = -p.y
	}
	length := sqrt(p.x*p.x + p.y*p.y)
	return point{p.x / length, p.y / length}
}

func (t *halfTable) facing(normal point) *[distances]uint64 {
	around := 1 - normal.x/(abs(normal.x)+abs(normal.y)+trace)
	if normal.y < 0 {
		around = 4 - around
	}
	return &t[min(int(around*directions/4), directions-1)]
}

func within(halves *[distances]uint64, inside float32) uint64 {
	switch {
	case inside >= farthest-0.01:
		return allPlaces
	case inside <= -farthest:
		return 0
	}
	return halves[int((inside+farthest)*(distances/(2*farthest)))&(distances-1)]
}
