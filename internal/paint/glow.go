package paint

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/light"
	"github.com/lifereel/lifereel/internal/surface"
)

// glowRows is about how many points a glow has on the shorter side of the picture.
const glowRows = 180

// glow is a halo beneath the cells: their light, blurred on a coarse grid.
type glow struct {
	grid band // one point beyond the area on every side
	wide []light.Color
	step int // pixels from one point to the next; 0 if there is no glow
	area image.Rectangle
	row  []light.Color // the ground under the current row, at each point
}

func (g *glow) prepare(f *Frame) {
	if g.step = 0; f.Look.Glow == 0 || f.View.Area.Empty() {
		return
	}
	g.area = f.View.Area
	short := float64(min(g.area.Dx(), g.area.Dy()))
	g.step = max(surface.Round(short/glowRows), 2)
	g.grid.area = image.Rect(0, 0, g.area.Dx()/g.step+3, g.area.Dy()/g.step+3)
	points, step := g.grid.area.Dx()*g.grid.area.Dy(), float64(g.step)
	g.grid.pixels = slices.Grow(g.grid.pixels[:0], points)[:points]
	// A trace of light keeps the blur clear of the tiny numbers that processors are slow with.
	for i := range g.grid.pixels {
		g.grid.pixels[i] = light.Color{R: 1e-9, G: 1e-9, B: 1e-9, A: 1e-9}
	}
	corner := pt(float64(g.area.Min.X-g.step), float64(g.area.Min.Y-g.step))
	f.spots(surface.BoxOf(g.area), f.View.coarseEnough(step), func(s *spot, side float64) {
		// No spot is narrower than a point, so its light passes smoothly from one to the next.
		side = f.covered(s, side) / step
		spread := max(side, 1)
		box := surface.Around(s.at.Minus(corner).Times(1/step), spread, spread)
		g.grid.addBox(&dab{float32(box.Left), float32(box.Top), float32(box.Right), float32(box.Bottom), s.color.Times(float32(side * side / (spread * spread))), nil})
	})
	radius := min(max(0.22*f.View.CellSize(), 0.004*short), 0.03*short) / step
	blur(g.grid.pixels, g.grid.area.Dx(), radius)
	blur(g.grid.pixels, g.grid.area.Dx(), radius)
	g.wide = append(g.wide[:0], g.grid.pixels...)
	blur(g.wide, g.grid.area.Dx(), 2.5*radius)
	blur(g.wide, g.grid.area.Dx(), 2.5*radius)
	for i, near := range g.grid.pixels {
		c := near.Times(0.65).Plus(g.wide[i].Times(0.35)).Times(float32(max(f.Look.Glow, 0.001)))
		// Dim yellow looks olive, so the halo is of a purer hue than the cells.
		deepen := 1 / max(c.R, c.G, c.B)
		g.grid.pixels[i] = light.Color{R: c.R * c.R * deepen, G: c.G * c.G * deepen, B: c.B * c.B * deepen, A: c.A}.Times(1 / (1 + c.A))
	}
}

// blur spreads each point over a tail that falls by e in the given distance, in all four directions.
// Its cost does not depend on the distance.
func blur(points []light.Color, width int, distance float64) {
	take := float32(1 - math.Exp(-1/distance))
	for row := range slices.Chunk(points, width) {
		for x := 1; x < width; x++ {
			row[x] = row[x-1].Toward(row[x], take)
		}
		for x := width - 2; x >= 0; x-- {
			row[x] = row[x+1].Toward(row[x], take)
		}
	}
	for i := width; i < len(points); i++ {
		points[i] = points[i-width].Toward(points[i], take)
	}
	for i := len(points) - width - 1; i >= 0; i-- {
		points[i] = points[i+width].Toward(points[i], take)
	}
}

// position returns the point before a pixel's centre, and how far past it the centre is.
func (g *glow) position(pixel int) (int, float32) {
	along := (float32(pixel)+0.5)/float32(g.step) + 0.5
	return int(along), along - float32(int(along))
}

// startRow writes the glow over a row of background. It returns false if none shows there.
func (g *glow) startRow(y int, background light.Color, out []uint8) bool {
	if g.step == 0 {
		return false
	}
	const faintest = 1e-4
	first, along := g.position(y - g.area.Min.Y)
	above, below, shows := g.grid.row(first), g.grid.row(first+1), false
	g.row = slices.Grow(g.row[:0], len(above))[:len(above)]
	var previous uint32
	for i := range above {
		c := above[i].Toward(below[i], along)
		g.row[i] = c.Over(background)
		pixel := g.row[i].Pixel()
		// The pixels between this point and the one before it.
		from, to := max((i-1)*g.step-g.step/2, 0), min(i*g.step-g.step/2, len(out)/4)
		if lit := c.A > faintest; i > 0 && from < to && (lit || pixel != previous) {
			shows = true
			_, start := g.position(from)
			ground, change := g.row[i-1].Toward(g.row[i], start), g.row[i].Plus(g.row[i-1].Times(-1)).Times(1/float32(g.step))
			for x := from; x < to; x++ {
				if pixel != previous {
					binary.LittleEndian.PutUint32(out[4*x:], ground.Pixel())
					ground = ground.Plus(change)
				} else {
					binary.LittleEndian.PutUint32(out[4*x:], pixel)
				}
			}
		}
		previous = pixel
	}
	return shows
}

// at returns the ground under a pixel of the current row.
func (g *glow) at(x int) light.Color {
	first, along := g.position(x)
	return g.row[first].Toward(g.row[first+1], along)
}

// figure returns the glow as a picture, for a vector surface. Since those blend in sRGB, it is laid
// over an opaque background here.
func (g *glow) figure(background light.Color) surface.Figure {
	picture := image.NewNRGBA(g.grid.area)
	for i, c := range g.grid.pixels {
		binary.LittleEndian.PutUint32(picture.Pix[4*i:], c.Over(background).Pixel())
	}
	box := image.Rectangle{Max: g.grid.area.Max.Mul(g.step)}.Add(g.area.Min).Sub(image.Pt(g.step, g.step))
	return surface.Figure{Image: picture, ImageBox: surface.BoxOf(box), Clip: g.area}
}
