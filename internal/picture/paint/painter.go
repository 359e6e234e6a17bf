package paint

import (
	"image"
	"iter"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/runs"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Painter draws the pages of one book. It keeps its buffers from one page to the next, so each
// goroutine needs its own.
type Painter struct {
	book   *Book
	pages  []readyPage // from the lowest of a dissolve
	frames []*readyFrame
	framePainter
	blur                             glowBlur
	raster                           surface.Raster
	runs                             runs.Image
	tiles                            cellTiles
	pixels, upperPixels, layerPixels pixelBuffer
}

// readyPage is a page with what all its bands need.
type readyPage struct {
	Page
	frames []*readyFrame
}

// readyFrame is a frame with what all its bands need.
type readyFrame struct {
	*Frame
	glow      glow
	land      land
	sculpture sculpture
	lines     surface.Drawing // of its grid
	// contours are the lines of a contour with pens.
	contours []surface.Drawing
	// lowest says that it is the first of its slot, and alone that it is drawn by itself and then laid over the slot.
	lowest, alone bool
}

// matted reports whether the frame is drawn as a [surface.Matted] with an opaque matte.
func (f *readyFrame) matted() bool { return f.alone && f.Look.background.A > 0 }

// framePainter draws the cells of one frame after another.
type framePainter struct {
	frame   *readyFrame
	columns []pixelSpan
	blank   []uint8 // a row of background
	dabs    [stripBands][]dab
	band    band
	shares  []float32 // of the box that is being stamped
	fading  band      // of a matted frame: in A, how much of the band's light is the background's
}

type pixelBuffer []uint8

func (b *pixelBuffer) bytes(count int) []uint8 {
	if len(*b) < count {
		*b = make([]uint8, count)
	}
	return (*b)[:count]
}

func (b *pixelBuffer) picture(area image.Rectangle) *image.NRGBA {
	return &image.NRGBA{Pix: b.bytes(4 * area.Dx() * area.Dy()), Stride: 4 * area.Dx(), Rect: area}
}

// NewPainter returns a painter of the book's pages.
func (b *Book) NewPainter() *Painter { return &Painter{book: b} }

// Draw returns a page as an *image.Paletted or an *image.NRGBA, valid until the next call. Every page
// of a book is of the same type.
func (p *Painter) Draw(page Page) image.Image {
	p.prepare(page)
	return p.draw(image.Rectangle{Max: p.book.Size})
}

// Bands yields a page from the top, in pictures small enough for a page of any size. Each is valid
// until the next.
func (p *Painter) Bands(page Page) iter.Seq[image.Image] {
	return func(yield func(image.Image) bool) {
		const bandPixels = 1 << 21
		p.prepare(page)
		size := p.book.Size
		rows := max(bandPixels/size.X/bandRows, 1) * bandRows
		for top := 0; top < size.Y; top += rows {
			if !yield(p.draw(image.Rect(0, top, size.X, min(top+rows, size.Y)))) {
				return
			}
		}
	}
}

func (p *Painter) prepare(whole Page) {
	clear(p.pages)
	p.pages = p.pages[:0]
	used := 0
	for _, page := range whole.showing(p.book.Background) {
		first := used
		for slot := range page.slots() {
			for i := range slot {
				if used == len(p.frames) {
					p.frames = append(p.frames, new(readyFrame))
				}
				p.frames[used].prepare(&slot[i], i == 0, &p.blur)
				used++
			}
		}
		p.pages = append(p.pages, readyPage{page, p.frames[first:used]})
	}
	clear(p.frames[used:])
	p.frames = p.frames[:used]
}

func (f *readyFrame) prepare(frame *Frame, lowest bool, blur *glowBlur) {
	f.Frame = frame
	f.lowest, f.alone = lowest, !lowest || !frame.plain()
	if frame.hidden() {
		return
	}
	f.Frame = frame.settled()
	f.glow.prepare(f.Frame, f.matted(), blur)
	f.land.prepare(f.Frame)
	if f.View.Stage != nil {
		f.sculpture.prepare(f.Frame, image.Point{}, 1)
	}
	f.lines = f.grid()
	f.contours = f.contourLines().drawings
}

func (p *Painter) draw(area image.Rectangle) image.Image {
	if p.book.indices != nil {
		return p.drawIndices(area, &p.pages[len(p.pages)-1])
	}
	picture := p.pixels.picture(area)
	p.drawPage(picture, &p.pages[0])
	for i := 1; i < len(p.pages); i++ {
		upper := p.upperPixels.picture(area)
		p.drawPage(upper, &p.pages[i])
		surface.Dissolve(picture.Pix, upper.Pix, p.pages[i].Opacity)
	}
	return picture
}

// covers reports whether the page's first slot hides its background in an area.
func (p *readyPage) covers(area image.Rectangle) bool {
	return len(p.frames) > 0 && area.In(p.frames[0].View.Area)
}

func (p *Painter) drawIndices(area image.Rectangle, page *readyPage) *image.Paletted {
	pixels := p.pixels.bytes(area.Dx() * area.Dy())
	picture := &image.Paletted{Pix: pixels, Stride: area.Dx(), Rect: area, Palette: p.book.Palette}
	if !page.covers(area) {
		pixels[0] = uint8(p.book.Palette.Index(page.Background))
		repeatStart(pixels, 1)
	}
	for _, f := range page.frames {
		p.frame = f
		p.drawCrisp(&crispPicture{pixels, picture.Stride, 1, area, p.book.indices[f.Look]})
		p.raster.Draw(picture, &f.lines)
	}
	p.raster.DrawAll(picture, page.Drawings)
	return picture
}

func (p *Painter) drawPage(picture *image.NRGBA, page *readyPage) {
	if !page.covers(picture.Rect) {
		fillPixels(picture.Pix, light.Of(page.Background).Pixel())
	}
	for _, f := range page.frames {
		if f.lowest && f.alone {
			fillArea(picture, f.View.Area, light.Of(f.Look.background).Pixel())
		}
		switch {
		case f.hidden():
		case f.alone:
			p.layOver(picture, f)
		default:
			p.drawFrame(picture, f)
			p.drawLines(picture, f)
		}
	}
	p.raster.DrawAll(picture, page.Drawings)
}

// drawFrame draws the background, the glow and the cells of the part of a frame that lies in a picture.
func (p *Painter) drawFrame(picture *image.NRGBA, f *readyFrame) {
	p.frame = f
	switch {
	case f.Look.Shape == Contour || f.View.Stage != nil:
		p.drawSurface(picture)
	case p.book.Varied && f.Look.crisp(f.View):
		p.drawCrisp(&crispPicture{picture.Pix, picture.Stride, 4, picture.Rect, f.crispInks()})
	case f.isTiled():
		p.tiles.draw(picture, f.Frame, &p.raster.Stamper)
	default:
		p.drawSmooth(picture, &p.raster.Stamper)
	}
}
