package paint

import (
	"image"
	"iter"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Page is one picture: frames that do not overlap, and drawings on top. It never changes.
type Page struct {
	Frames   []Frame
	Drawings []surface.Drawing
}

// Painter draws the pages of one book. It keeps its buffers from one page to the next, so each
// goroutine needs its own.
type Painter struct {
	book     *Book
	frames   []framePainter
	drawings []surface.Drawing
	raster   surface.Raster
	pixels   []uint8
}

// framePainter draws one frame of a page.
type framePainter struct {
	frame   *Frame
	columns []pixelSpan
	blank   []uint8 // a row of background
	dabs    [stripBands][]dab
	band    band
	glow    glow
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

func (p *Painter) prepare(page Page) {
	for len(p.frames) < len(page.Frames) {
		p.frames = append(p.frames, framePainter{})
	}
	p.frames = p.frames[:len(page.Frames)]
	p.drawings = p.drawings[:0]
	for i, frame := range page.Frames {
		p.frames[i].frame = frame.settled()
		p.frames[i].glow.prepare(p.frames[i].frame)
		p.drawings = append(p.drawings, frame.grid())
	}
	p.drawings = append(p.drawings, page.Drawings...)
}

func (p *Painter) buffer(bytes int) []uint8 {
	if len(p.pixels) < bytes {
		p.pixels = make([]uint8, bytes)
	}
	return p.pixels[:bytes]
}

func (p *Painter) draw(area image.Rectangle) (picture image.Image) {
	covered := len(p.frames) == 1 && area.In(p.frames[0].frame.View.Area)
	if p.book.indices != nil {
		pixels := p.buffer(area.Dx() * area.Dy())
		paletted := &image.Paletted{Pix: pixels, Stride: area.Dx(), Rect: area, Palette: p.book.Palette}
		if !covered {
			clear(paletted.Pix)
		}
		for i := range p.frames {
			p.frames[i].drawCrisp(paletted, p.book.indices[p.frames[i].frame.Look])
		}
		picture = paletted
	} else {
		smooth := &image.NRGBA{Pix: p.buffer(4 * area.Dx() * area.Dy()), Stride: 4 * area.Dx(), Rect: area}
		if !covered {
			fillPixels(smooth.Pix, light.Of(p.book.Background).Pixel())
		}
		for i := range p.frames {
			p.frames[i].drawSmooth(smooth, &p.raster.Stamper)
		}
		picture = smooth
	}
	for i := range p.drawings {
		if p.drawings[i].Color.A > 0 {
			p.raster.Draw(picture, &p.drawings[i])
		}
	}
	return picture
}
