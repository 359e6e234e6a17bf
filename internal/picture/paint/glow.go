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
	const faintest = 2e-5 // far less than one 8-bit step of any colour
	background := light.Of(l.background)
	strength := float32(max(l.Glow, 0.001))
	if l.Shape == Contour && !l.valued() { // it is seen only through gaps, which it would fill with haze
		strength *= 0.4
	}
	points := len(b.grid.pixels)
	g.ground = slices.Grow(g.ground[:0], points)[:points]
	unlit := background.Pixel()
	if matted {
		unlit = surface.WithShare(unlit, 0)
	}
	for i, near := range b.grid.pixels {
		c := near.Times(0.65).Plus(b.wide[i].Times(0.35)).Times(strength)
		if c.A < faintest {
			g.ground[i] = unlit
			continue
		}
		// Dim yellow looks olive, so the halo is of a purer hue than the cells.
		// Positive floats sort as their bits do, which is quicker.
		deepen := 1 / math.Float32frombits(max(math.Float32bits(c.R), math.Float32bits(c.G), math.Float32bits(c.B)))
		pure := light.Color{R: c.R * c.R * deepen, G: c.G * c.G * deepen, B: c.B * c.B * deepen, A: c.A}
		g.ground[i] = pure.Times(1 / (1 + c.A)).Over(background).Pixel()
		if matted { // it is light, so it hides as little as it can
			g.ground[i] = surface.WithShare(g.ground[i], light.LeastShare(unlit, g.ground[i]))
		}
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

// position returns the point before a pixel's centre, and how many 256ths of a step past it the centre is.
func (g *glow) position(pixel int) (int, uint64) {
	along := (2*pixel+1)*128/g.step + 128
	return along >> 8, uint64(along & 0xff)
}

// writeRow writes the glow, over the background, into a row of pixels. Neighbouring points are so alike
// that blending their bytes is as good as blending their light.
func (g *glow) writeRow(y int, out []uint8) {
	first, down := g.position(y - g.area.Min.Y)
	light.MixBytes(out, g.widened(first), g.widened(first+1), int(down))
}

// widened returns a row of points as a row of pixels. It is valid until a row two away is asked for.
func (g *glow) widened(number int) []uint8 {
	kept := &g.rows[number%2]
	out := kept.pixels.bytes(4 * g.area.Dx())
	if kept.valid && kept.number == number {
		return out
	}
	kept.number, kept.valid = number, true
	g.widen(g.ground[number*g.points.X:][:g.points.X], out)
	return out
}

func (g *glow) widen(points []uint32, out []uint8) {
	_, start := g.position(g.step - g.step/2)
	gain := uint64(1<<24) / uint64(g.step)
	// The row starts part of the way from the first point to the second.
	along, count := start<<16+uint64(g.step/2)*gain, g.step-g.step/2
	left := surface.Spread(points[0])
	for i := 1; len(out) > 0; i++ {
		right := surface.Spread(points[i])
		stretch := out[:min(4*count, len(out))]
		out = out[len(stretch):]
		for ; len(stretch) >= 4; stretch, along = stretch[4:], along+gain {
			mix := surface.Between(left, right, along>>16)
			binary.LittleEndian.PutUint32(stretch, surface.Gathered(mix))
		}
		left = right
		along, count = start<<16, g.step
	}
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
