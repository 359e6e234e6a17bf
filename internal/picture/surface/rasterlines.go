package surface

import (
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// lineCoverage is how much of each pixel in an area some lines cover, from 0 to 255. A pixel takes whichever line
// covers it most, so joints leave no marks. It is all 0 between drawings.
type lineCoverage struct {
	area    image.Rectangle
	levels  []uint8
	touched []light.Span // of each row
}

// stroke paints lines with round ends, at a cost that goes by their length and not by their bounds.
func (c *lineCoverage) stroke(shapes []Shape, width float64, clip image.Rectangle, paint spanPainter) {
	const flatness, stripPixels = 0.05, 1 << 22
	if clip.Empty() {
		return
	}
	rows := min(stripPixels/clip.Dx()+1, clip.Dy())
	if len(c.levels) < rows*clip.Dx() || len(c.touched) < rows {
		c.levels = make([]uint8, max(rows*clip.Dx(), len(c.levels)))
		c.touched = make([]light.Span, max(rows, len(c.touched)))
	}
	for top := clip.Min.Y; top < clip.Max.Y; top += rows {
		c.area = image.Rect(clip.Min.X, top, clip.Max.X, min(top+rows, clip.Max.Y))
		reach := BoxOf(c.area).Inset(-width/2 - 1)
		for _, shape := range shapes {
			for e := range shape.Edges() {
				if !e.Hull().Overlaps(reach) {
					continue
				}
				for from, to := range e.Chords(flatness) {
					c.add(from, to, width/2)
				}
			}
		}
		c.flush(paint)
	}
}

// add covers the pixels within a radius of a straight line.
func (c *lineCoverage) add(from, to Point, radius float64) {
	reach, way := radius+0.5, to.Minus(from)
	squared := max(way.X*way.X+way.Y*way.Y, 1e-12)
	top := max(Floor(min(from.Y, to.Y)-reach), c.area.Min.Y)
	bottom := min(Floor(max(from.Y, to.Y)+reach)+1, c.area.Max.Y)
	for y := top; y < bottom; y++ {
		down := float64(y) + 0.5 - from.Y
		// Only the part of the line that is within reach of the row can cover any of it.
		near, far := from.X, to.X
		if way.Y != 0 {
			near = from.X + way.X*min(max((down-reach)/way.Y, 0), 1)
			far = from.X + way.X*min(max((down+reach)/way.Y, 0), 1)
		}
		first := max(Floor(min(near, far)-reach), c.area.Min.X)
		end := min(Floor(max(near, far)+reach)+1, c.area.Max.X)
		if first >= end {
			continue
		}
		row := c.touch(y, first, end)
		for i := range row {
			across := float64(first+i) + 0.5 - from.X
			t := min(max((across*way.X+down*way.Y)/squared, 0), 1)
			dx, dy := across-t*way.X, down-t*way.Y
			distance := math.Sqrt(dx*dx + dy*dy)
			if covered := min(distance+radius, 0.5) - max(distance-radius, -0.5); covered > 0 {
				row[i] = max(row[i], uint8(255*covered+0.5))
			}
		}
	}
}

// touch returns the levels of part of a row, and notes that they are to be painted.
func (c *lineCoverage) touch(y, first, end int) []uint8 {
	y -= c.area.Min.Y
	first -= c.area.Min.X
	end -= c.area.Min.X
	touched := &c.touched[y]
	if touched.End == 0 {
		touched.First = int32(first)
	}
	touched.First = min(touched.First, int32(first))
	touched.End = max(touched.End, int32(end))
	return c.levels[y*c.area.Dx():][first:end]
}

// flush paints what has been covered, and forgets it.
func (c *lineCoverage) flush(paint spanPainter) {
	for y := range c.area.Dy() {
		left := c.area.Min.X + int(c.touched[y].First)
		row := c.levels[y*c.area.Dx():][c.touched[y].First:c.touched[y].End]
		for first, end := 0, 0; first < len(row); first = end {
			for end < len(row) && row[end] == row[first] {
				end++
			}
			if row[first] > 0 {
				paint(c.area.Min.Y+y, left+first, left+end, float32(row[first])/255)
			}
		}
		clear(row)
		c.touched[y] = light.Span{}
	}
}
