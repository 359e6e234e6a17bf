package paint

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// glowRows is about how many points a glow has on the shorter side of the picture.
const glowRows = 180

// glow is a halo beneath the cells: their light, blurred on a coarse grid.
type glow struct {
	points image.Point // across and down, with one beyond the area on every side
	step   int         // pixels from one point to the next; 0 if there is no glow
	area   image.Rectangle
	ground []uint32 // each point as a pixel, over the background
	places []uint32 // of each column of pixels among the points, for [light.Widen]
	rows   [2]widenedRow
}

// widenedRow is a row of a glow's points as pixels, which serves every row of the picture that is next to it.
type widenedRow struct {
	pixels pixelBuffer
	number int
	valid  bool
}

// glowBlur is the room in which any number of glows are worked out.
type glowBlur struct {
	grid band
	wide []light.Color
}

// prepare works out the glow of a frame. If it is matted, its pixels are those of a [surface.Matted].
func (g *glow) prepare(f *Frame, matted bool, b *glowBlur) {
	g.step = 0
	g.rows[0].valid, g.rows[1].valid = false, false
	if f.Look.Glow == 0 || f.View.Area.Empty() {
		return
	}
	g.area = f.View.Area
	short := float64(min(g.area.Dx(), g.area.Dy()))
	g.step = max(surface.Round(short/glowRows), 2)
	g.points = image.Pt(g.area.Dx()/g.step+3, g.area.Dy()/g.step+3)
	points := g.points.X * g.points.Y
	step := float64(g.step)
	b.grid.area = image.Rectangle{Max: g.points}
	b.grid.pixels = slices.Grow(b.grid.pixels[:0], points)[:points]
	// A trace of light keeps the blur clear of the tiny numbers that processors are slow with.
	for i := range b.grid.pixels {
		b.grid.pixels[i] = light.Color{R: 1e-9, G: 1e-9, B: 1e-9, A: 1e-9}
	}
	corner := pt(float64(g.area.Min.X-g.step), float64(g.area.Min.Y-g.step))
	f.spots(surface.BoxOf(g.area), f.View.coarseEnough(step), func(s *spot, side float64) {
		// No spot is narrower than a point, so its light passes smoothly from one to the next.
		side = f.covered(s, side) / step
		spread := max(side, 1)
		box := surface.Around(s.at.Minus(corner).Times(1/step), spread, spread)
		c := s.color.Times(float32(side * side / (spread * spread)))
		b.grid.addBox(&dab{float32(box.Left), float32(box.Top), float32(box.Right), float32(box.Bottom), c, nil, 0})
	})
	reach := 1 + 5*f.Look.Softness() // a contour hides the middle of its halo
	if f.Look.valued() {             // its creatures are many cells wide
		reach *= 3
	}
	g.blurGrid(b, f.View.CellSize()*reach)
	g.layOverBackground(b, f.Look, matted)
	g.placeColumns()
}

// blurGrid blurs the grid a little, and a copy of it widely.
func (g *glow) blurGrid(b *glowBlur, cellSize float64) {
	short := float64(min(g.area.Dx(), g.area.Dy()))
	radius := min(max(0.22*cellSize, 0.004*short), 0.03*short) / float64(g.step)
	blur(b.grid.pixels, g.points.X, radius)
	blur(b.grid.pixels, g.points.X, radius)
	b.wide = append(b.wide[:0], b.grid.pixels...)
	blur(b.wide, g.points.X, 2.5*radius)
	blur(b.wide, g.points.X, 2.5*radius)
}

// layOverBackground mixes the two blurs, and makes a pixel of each point.
func (g *glow) layOverBackground(b *glowBlur, l *Look, matted bool) {
	background := light.Of(l.background)
	strength := float32(max(l.Glow, 0.001))
	if l.Shape == Contour && !l.valued() { // it is seen only through gaps, which it would fill with haze
		strength *= 0.4
	}
	points := len(b.grid.pixels)
	g.ground = slices.Grow(g.ground[:0], points)[:points]
	light.Halo(g.ground, b.grid.pixels, b.wide, strength, background)
	if !matted {
		return
	}
	unlit := background.Pixel()
	for i, pixel := range g.ground { // it is light, so it hides as little as it can
		g.ground[i] = surface.WithShare(pixel, light.LeastShare(unlit, pixel))
	}
}

// blur spreads each point over a tail that falls by e in the given distance, in all four directions.
// Its cost does not depend on the distance.
func blur(points []light.Color, width int, distance float64) {
	take := float32(1 - math.Exp(-1/distance))
	// Some rows at a time, so that no point waits for the one before it.
	const rowsAtOnce = 16
	for rows := range slices.Chunk(points, rowsAtOnce*width) {
		for x := 1; x < width; x++ {
			light.Follow(rows[x:], rows[x-1:], width, take)
		}
		for x := width - 2; x >= 0; x-- {
			light.Follow(rows[x:len(rows)-1], rows[x+1:], width, take)
		}
	}
	light.Follow(points[width:], points, 1, take)
	for start := len(points) - 2*width; start >= 0; start -= width {
		light.Follow(points[start:][:width], points[start+width:], 1, take)
	}
}

// place returns how far a pixel's centre is from the first point, in 256ths of a step.
func (g *glow) place(pixel int) int { return (2*pixel+1)*128/g.step + 128 }

func (g *glow) placeColumns() {
	g.places = g.places[:0]
	for x := range g.area.Dx() {
		g.places = append(g.places, uint32(g.place(x)))
	}
}

// writeRow writes the glow, over the background, into a row of pixels. Neighbouring points are so alike
// that blending their bytes is as good as blending their light.
func (g *glow) writeRow(y int, out []uint8) {
	place := g.place(y - g.area.Min.Y)
	light.MixBytes(out, g.widened(place>>8), g.widened(place>>8+1), place&0xff)
}

// widened returns a row of points as a row of pixels. It is valid until a row two away is asked for.
func (g *glow) widened(number int) []uint8 {
	kept := &g.rows[number%2]
	out := kept.pixels.bytes(4 * g.area.Dx())
	if kept.valid && kept.number == number {
		return out
	}
	kept.number, kept.valid = number, true
	light.Widen(out, g.ground[number*g.points.X:][:g.points.X], g.places)
	return out
}

// drawing returns the glow as a picture, for a vector surface. Since those blend in sRGB, the
// background is part of it.
func (g *glow) drawing() surface.Drawing {
	picture := image.NewNRGBA(image.Rectangle{Max: g.points})
	for i, pixel := range g.ground {
		binary.LittleEndian.PutUint32(picture.Pix[4*i:], pixel)
	}
	box := image.Rectangle{Max: g.points.Mul(g.step)}.Add(g.area.Min).Sub(image.Pt(g.step, g.step))
	return surface.Drawing{Image: picture, ImageBox: surface.BoxOf(box), Clip: g.area}
}
