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
	grid   band // one point beyond the area on every side
	wide   []light.Color
	step   int // pixels from one point to the next; 0 if there is no glow
	area   image.Rectangle
	ground []uint32 // each point as a pixel, over the background
}

func (g *glow) prepare(f *Frame) {
	g.step = 0
	if f.Look.Glow == 0 || f.View.Area.Empty() {
		return
	}
	g.area = f.View.Area
	short := float64(min(g.area.Dx(), g.area.Dy()))
	g.step = max(surface.Round(short/glowRows), 2)
	g.grid.area = image.Rect(0, 0, g.area.Dx()/g.step+3, g.area.Dy()/g.step+3)
	points := g.grid.area.Dx() * g.grid.area.Dy()
	step := float64(g.step)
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
		c := s.color.Times(float32(side * side / (spread * spread)))
		g.grid.addBox(&dab{float32(box.Left), float32(box.Top), float32(box.Right), float32(box.Bottom), c, nil})
	})
	g.blurGrid(f.View.CellSize())
	g.layOverBackground(f.Look)
}

// blurGrid blurs the grid a little, and a copy of it widely.
func (g *glow) blurGrid(cellSize float64) {
	short := float64(min(g.area.Dx(), g.area.Dy()))
	radius := min(max(0.22*cellSize, 0.004*short), 0.03*short) / float64(g.step)
	blur(g.grid.pixels, g.grid.area.Dx(), radius)
	blur(g.grid.pixels, g.grid.area.Dx(), radius)
	g.wide = append(g.wide[:0], g.grid.pixels...)
	blur(g.wide, g.grid.area.Dx(), 2.5*radius)
	blur(g.wide, g.grid.area.Dx(), 2.5*radius)
}

// layOverBackground mixes the two blurs, and makes a pixel of each point.
func (g *glow) layOverBackground(l *Look) {
	const faintest = 2e-5 // far less than one 8-bit step of any colour
	background := light.Of(l.background)
	strength := float32(max(l.Glow, 0.001))
	points := len(g.grid.pixels)
	g.ground = slices.Grow(g.ground[:0], points)[:points]
	unlit := background.Pixel()
	for i, near := range g.grid.pixels {
		c := near.Times(0.65).Plus(g.wide[i].Times(0.35)).Times(strength)
		if c.A < faintest {
			g.ground[i] = unlit
			continue
		}
		// Dim yellow looks olive, so the halo is of a purer hue than the cells.
		// Positive floats sort as their bits do, which is quicker.
		deepen := 1 / math.Float32frombits(max(math.Float32bits(c.R), math.Float32bits(c.G), math.Float32bits(c.B)))
		pure := light.Color{R: c.R * c.R * deepen, G: c.G * c.G * deepen, B: c.B * c.B * deepen, A: c.A}
		g.ground[i] = pure.Times(1 / (1 + c.A)).Over(background).Pixel()
	}
}

// blur spreads each point over a tail that falls by e in the given distance, in all four directions.
// Its cost does not depend on the distance.
func blur(points []light.Color, width int, distance float64) {
	take := float32(1 - math.Exp(-1/distance))
	follow := func(row, leader []light.Color) {
		for x, lead := range leader[:len(row)] {
			row[x] = lead.Toward(row[x], take)
		}
	}
	for start := 0; start < len(points); start += width {
		row := points[start:][:width]
		// The tail stays in registers, so no step waits for the last one's store.
		tail := row[0]
		for x, c := range row {
			tail = tail.Toward(c, take)
			row[x] = tail
		}
		for x := len(row) - 1; x >= 0; x-- {
			tail = tail.Toward(row[x], take)
			row[x] = tail
		}
		if start > 0 {
			follow(row, points[start-width:])
		}
	}
	for start := len(points) - 2*width; start >= 0; start -= width {
		follow(points[start:][:width], points[start+width:])
	}
}

// lanes gives each channel of a pixel 16 bits, so that one multiplication blends all four.
const lanes = 0x00ff00ff00ff00ff

func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// between returns spread channels that are so many 256ths of the way from some to others.
func between(from, to, share uint64) uint64 {
	const half = 0x0080008000800080
	return (from<<8 + half + (to-from)*share) >> 8 & lanes
}

// position returns the point before a pixel's centre, and how many 256ths of a step past it the centre is.
func (g *glow) position(pixel int) (int, uint64) {
	along := (2*pixel+1)*128/g.step + 128
	return along >> 8, uint64(along & 0xff)
}

// writeRow writes the glow, over the background, into a row of pixels. Neighbouring points are so alike
// that blending their bytes is as good as blending their light.
func (g *glow) writeRow(y int, out []uint8) {
	first, down := g.position(y - g.area.Min.Y)
	width := g.grid.area.Dx()
	above, below := g.ground[first*width:][:width], g.ground[(first+1)*width:][:width]
	_, start := g.position(g.step - g.step/2)
	gain := uint64(1<<24) / uint64(g.step)
	// The row starts part of the way from the first point to the second.
	along, count := start<<16+uint64(g.step/2)*gain, g.step-g.step/2
	left := between(spread(above[0]), spread(below[0]), down)
	for i := 1; len(out) > 0; i++ {
		right := between(spread(above[i]), spread(below[i]), down)
		stretch := out[:min(4*count, len(out))]
		out = out[len(stretch):]
		for ; left == right && len(stretch) >= 8; stretch = stretch[8:] {
			binary.LittleEndian.PutUint64(stretch, uint64(uint32(left|left>>24))*(1<<32+1))
		}
		for ; len(stretch) >= 4; stretch, along = stretch[4:], along+gain {
			mix := between(left, right, along>>16)
			binary.LittleEndian.PutUint32(stretch, uint32(mix|mix>>24))
		}
		left = right
		along, count = start<<16, g.step
	}
}

// drawing returns the glow as a picture, for a vector surface. Since those blend in sRGB, the
// background is part of it.
func (g *glow) drawing() surface.Drawing {
	picture := image.NewNRGBA(g.grid.area)
	for i, pixel := range g.ground {
		binary.LittleEndian.PutUint32(picture.Pix[4*i:], pixel)
	}
	box := image.Rectangle{Max: g.grid.area.Max.Mul(g.step)}.Add(g.area.Min).Sub(image.Pt(g.step, g.step))
	return surface.Drawing{Image: picture, ImageBox: surface.BoxOf(box), Clip: g.area}
}
