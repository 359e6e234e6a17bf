package solid

import (
	"encoding/binary"
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Painter draws a model as pixels. It keeps its memory from one to the next, so each goroutine needs its own.
type Painter struct {
	model    *Model
	lens     lens
	lighting Lighting
	body     body
	shadows  shadows
	canvas   canvas
	toSun    Vector
	mirror   Vector // the normal that reflects the sun to the viewer
}

// Cover returns a pixel after an opaque one has taken a part of it.
type Cover func(under, top uint32, part float32) uint32

// Lighting is how a model is lit.
type Lighting struct {
	From float64 // in degrees clockwise from the top of the canvas
	// Pool lights the ground around the model, for one too dark to show a shadow.
	Pool bool
	// Groundless casts no shadow on the ground, for a picture whose pixels are either there or not.
	Groundless bool
}

// Prepare lights a model.
func (p *Painter) Prepare(m *Model, camera Camera, lighting Lighting) {
	const pixelsPerStep = 4
	p.model = m
	p.lighting = lighting
	p.lens = newLens(camera)
	p.toSun = sunFrom(lighting.From, camera.Orbit)
	p.mirror = p.toSun.plus(p.lens.toViewer).unit()
	if m.Shape == Body {
		p.body.melt(m, pixelsPerStep/p.lens.scale)
		p.shadows.cast(m.Size, p.toSun, p.fillWithBody)
	} else {
		p.shadows.cast(m.Size, p.toSun, p.fillWithBlocks)
	}
}

func (p *Painter) fillWithBlocks(filled *volume) {
	for b := range p.model.blocks() {
		low, high := b.box()
		if p.model.Shape == Balls {
			centre, radius := p.model.ball(b)
			half := Vector{1, 1, 1}.times(0.8 * radius) // a cube of the same volume
			low, high = centre.minus(half), centre.plus(half)
		}
		filled.addBox(low, high, 1)
	}
}

func (p *Painter) fillWithBody(filled *volume) {
	for z := range filled.count[2] {
		for y := range filled.count[1] {
			row := filled.values[filled.index(0, y, z):][:filled.count[0]]
			for x := range row {
				depth := p.body.depth.at(filled.place(x, y, z))
				if depth > 0 {
					row[x] = clamp(2*depth/min(filled.step[0], 1), 0, 1)
				}
			}
		}
	}
}

// Draw lays the model and its shadow over an area of a picture, whose pixels are the ground. A pixel comes out the same
// whichever others are drawn with it.
func (p *Painter) Draw(picture *image.NRGBA, area image.Rectangle, cover Cover) {
	if area.Empty() {
		return
	}
	p.canvas.reset(area)
	if p.model.Shape == Body {
		p.drawBody()
	} else {
		p.drawBlocks()
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		out := picture.Pix[picture.PixOffset(area.Min.X, y):]
		for x, c := range p.canvas.colors[p.canvas.index(area.Min.X, y):][:area.Dx()] {
			pixel := binary.LittleEndian.Uint32(out[4*x:])
			if c.A < 1 && !p.lighting.Groundless {
				pixel = p.shadeGround(pixel, image.Pt(area.Min.X+x, y), cover)
			}
			if c.A > 0 {
				pixel = cover(pixel, developed(c.Times(1/c.A)).Pixel(), c.A)
			}
			binary.LittleEndian.PutUint32(out[4*x:], pixel)
		}
	}
}

// shadeGround returns a pixel of the ground with its shadow, and with any pool of light.
func (p *Painter) shadeGround(pixel uint32, at image.Point, cover Cover) uint32 {
	const black, white, faintest = 0xff_00_00_00, 0xff_ff_ff_ff, 0.002
	ground := p.lens.ground(point{float32(at.X) + 0.5, float32(at.Y) + 0.5})
	sun, sky := p.shadows.sunSheet.onGround(ground), p.shadows.skySheet.onGround(ground)
	if pool := p.poolAt(ground, at); pool > 0 {
		pixel = cover(pixel, white, pool*(1-0.6*sun))
	}
	if shade := 0.42*sun + 0.4*sky; shade > faintest {
		pixel = cover(pixel, black, shade)
	}
	return pixel
}

// poolAt returns the light on dark ground at a place, with some grain for the pixel, so that it has no bands.
func (p *Painter) poolAt(ground Vector, pixel image.Point) float32 {
	const brightest, grain = 0.016, 0.0008
	size := p.model.Size
	way := ground.minus(Vector{size.X / 2, size.Y / 2, 0})
	reach := 0.8*max(size.X, size.Y) + 0.6*size.Z
	near := 1 - way.dot(way)/(reach*reach)
	if !p.lighting.Pool || near <= 0 {
		return 0
	}
	noise := float32(uint32(pixel.X)*0xc13fa9a9+uint32(pixel.Y)*0x91e10da5)/(1<<32) - 0.5
	return brightest*near*near*near + grain*noise*min(4*near, 1)
}

// lit returns the light from a place of the surface. normal is of the surface at large, and facing of its detail.
func (p *Painter) lit(paint light.Color, at, normal, facing Vector) light.Color {
	const sunlight, skylight, bounce, fill, gloss = 1.1, 0.48, 0.12, 0.15, 0.07
	s := &p.shadows
	sky := s.sky.at(at.plus(normal.times(0.9 * s.sky.step[0])))
	// The underside sees the ground, and little of the sky.
	even := bounce + skylight*sky*(0.9+0.1*facing.Z) + fill*(0.4+sky)*facing.dot(p.lens.toViewer)
	var sun, shine float32
	if toward := facing.dot(p.toSun); toward > 0 {
		sun = sunlight * toward * s.sun.at(at.plus(normal.times(1.3*s.sun.step[0])))
		shine = clamp(facing.dot(p.mirror), 0, 1)
		for range 5 {
			shine *= shine
		}
		shine *= gloss * sun
	}
	// Even black paint gives back a little, which shows its form.
	const sheen = 0.01
	paint = paint.Plus(light.Color{R: sheen, G: sheen, B: sheen})
	// The sun is warm and the sky cool.
	return light.Color{
		R: paint.R*(0.97*even+1.05*sun) + shine,
		G: paint.G*(even+sun) + shine,
		B: paint.B*(1.08*even+0.9*sun) + shine,
	}
}

// developed rolls the brightest light off, as film does, so that it keeps some shape.
func developed(c light.Color) light.Color {
	const knee = 0.6
	brightest := max(c.R, c.G, c.B)
	if brightest <= knee {
		return c
	}
	rolled := knee + (1-knee)*(brightest-knee)/(brightest+1-2*knee)
	paling := 0.25 * (1 - rolled/brightest)
	c = c.Times(rolled/brightest).Toward(light.Color{R: rolled, G: rolled, B: rolled}, paling)
	c.A = 1
	return c
}
