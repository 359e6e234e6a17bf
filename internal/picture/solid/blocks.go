package solid

import (
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// drawBlocks draws them from front to back, which on a grid is only a matter of which way each axis is gone through.
func (p *Painter) drawBlocks() {
	for _, layer := range slices.Backward(p.model.Layers) {
		for len(layer) > 0 {
			var row []Block
			row, layer = cutRow(layer, p.lens.toViewer.Y > 0)
			for i := range row {
				p.drawBlock(&row[nth(i, len(row), p.lens.toViewer.X > 0)])
			}
		}
	}
}

// nth returns which of so many comes at some turn.
func nth(turn, count int, backward bool) int {
	if backward {
		return count - 1 - turn
	}
	return turn
}

// cutRow takes the first row of some blocks, or the last.
func cutRow(blocks []Block, last bool) (row, rest []Block) {
	if last {
		start := sort.Search(len(blocks), func(i int) bool { return blocks[i].Y == blocks[len(blocks)-1].Y })
		return blocks[start:], blocks[:start]
	}
	end := sort.Search(len(blocks), func(i int) bool { return blocks[i].Y > blocks[0].Y })
	return blocks[:end], blocks[end:]
}

func (p *Painter) drawBlock(b *Block) {
	const smallestBall = 1 // in pixels of radius; any smaller is a speck, whatever its shape
	low, high := b.box()
	if p.model.Shape == Balls {
		centre, radius := p.model.ball(b)
		if radius*p.lens.scale >= smallestBall {
			p.drawBall(centre, radius, light.Of(b.Color))
			return
		}
		low, high = centre.minus(Vector{1, 1, 1}.times(0.7*radius)), centre.plus(Vector{1, 1, 1}.times(0.7*radius))
	}
	half := high.minus(low).times(0.5)
	centre := low.plus(half)
	if p.canvas.hides(p.canvas.pixelsAround(p.lens.place(centre), p.lens.reach(half))) {
		return
	}
	paint := light.Of(b.Color)
	x, y, z := Vector{X: half.X}, Vector{Y: half.Y}, Vector{Z: half.Z}
	p.drawFace(paint, centre, z, x, y)
	p.drawFace(paint, centre, y, z, x)
	p.drawFace(paint, centre, x, y, z)
}

func (p *Painter) drawBall(centre Vector, radius float32, paint light.Color) {
	pixels := radius * p.lens.scale
	p.canvas.disc(p.lens.place(centre), pixels, func(way point) light.Color {
		x, y := way.x/pixels, way.y/pixels
		near := sqrt(clamp(1-x*x-y*y, 0.01, 1))
		normal := p.lens.right.times(x).plus(p.lens.down.times(y)).plus(p.lens.toViewer.times(near)).unit()
		return p.lit(paint, centre.plus(normal.times(radius)), normal, normal)
	})
}

// drawFace draws whichever of a box's two faces across one axis can be seen. The three ways lead from its centre to the
// middles of its faces, and are in the order of x, y and z, or of a rotation of those.
func (p *Painter) drawFace(paint light.Color, centre, out, along, across Vector) {
	const edgeOn = 1e-3 // in square pixels
	if out.dot(p.lens.toViewer) < 0 {
		out, along = out.times(-1), along.times(-1)
	}
	u, v := p.lens.way(along), p.lens.way(across)
	area := u.cross(v)
	if area < edgeOn {
		return
	}
	centre = centre.plus(out)
	middle := p.lens.place(centre)
	corners := [4]point{middle.minus(u).minus(v), middle.plus(u).minus(v), middle.plus(u).plus(v),
		middle.minus(u).plus(v)}
	normal := out.unit()
	first, second := p.bevelOf(along), p.bevelOf(across)
	p.canvas.polygon(corners[:], func(pixel point) light.Color {
		way := pixel.minus(middle)
		s, t := clamp(way.cross(v)/area, -1, 1), clamp(u.cross(way)/area, -1, 1)
		at := centre.plus(along.times(s)).plus(across.times(t))
		leanS, leanT := first.lean(s), second.lean(t)
		if leanS == 0 && leanT == 0 {
			return p.lit(paint, at, normal, normal)
		}
		facing := normal.plus(first.way.times(leanS)).plus(second.way.times(leanT)).unit()
		const groove = 0.3
		return p.lit(paint, at, normal, facing).Times(1 - groove*max(leanS*leanS, leanT*leanT))
	})
}

// bevel rounds off two opposite edges of a face, so that cubes can be told apart.
type bevel struct {
	way      Vector
	width    float32 // as a share of the way from the face's middle
	strength float32
}

// bevelOf returns that at the ends of a way from a face's middle. Where it would be too fine for pixels, it fades.
func (p *Painter) bevelOf(half Vector) bevel {
	const cells, leastPixels = 0.08, 1.5
	length := half.length() + trace
	width := max(cells, leastPixels/p.lens.scale)
	strength := cells / width * clamp(length/width-1, 0, 1)
	return bevel{half.times(1 / length), width / length, strength}
}

// lean returns how far the face leans outward at a place from −1 to 1.
func (b *bevel) lean(place float32) float32 {
	into := 1 - (1-abs(place))/b.width
	if into <= 0 {
		return 0
	}
	if place < 0 {
		return -into * b.strength
	}
	return into * b.strength
}
