package render

import (
	"errors"
	"image"
	"image/color"
	"io"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square  = Shape(paint.Square)
	Circle  = Shape(paint.Circle)
	Rounded = Shape(paint.Rounded)
	Diamond = Shape(paint.Diamond)
	Hexagon = Shape(paint.Hexagon)
	Blob    = Shape(paint.Blob) // neighbours melt together
)

// Style says how cells look.
type Style struct {
	Colors *palette.Table
	Shape  Shape
	Gap    float64 // between neighbouring cells, from 0 to 1 of a cell
	Glow   float64 // from 0 to 1
}

// Picture shows one region of the world. It keeps its buffers from one generation to the next, so
// each goroutine needs its own.
type Picture struct {
	frame   paint.Frame
	book    *paint.Book
	painter *paint.Painter
}

// NewPicture fits a region into a canvas of the given size in pixels. Nothing outside the region is drawn.
func NewPicture(size image.Point, region life.Rect, style Style) (*Picture, error) {
	inRange := min(style.Gap, style.Glow) >= 0 && max(style.Gap, style.Glow) <= 1
	switch {
	case size.X < 1 || size.Y < 1 || region.Empty():
		return nil, errors.New("render: the canvas and the region must not be empty")
	case style.Colors == nil || style.Shape < Square || style.Shape > Blob || !inRange:
		return nil, errors.New("render: a style needs colours, a known shape, and a gap and glow from 0 to 1")
	case style.Shape == Blob && style.Gap > paint.WidestBlobGap:
		return nil, errors.New("render: blobs come apart at a gap above 0.35")
	}
	viewport := paint.Viewport{Box: image.Rectangle{Max: size}, Area: image.Rectangle{Max: size}, Limit: region}
	look := paint.Style{Colors: style.Colors, Shape: paint.Shape(style.Shape), Gap: style.Gap, Glow: style.Glow}
	p := &Picture{frame: paint.Frame{
		Look: paint.NewLook(look),
		View: paint.NewView(viewport, camera.Lens{Size: size}.Fit(camera.BoundsOf(region))),
	}}
	paper := surface.Paper{Size: size, Background: p.frame.Look.Background()}
	p.book = paint.NewBook(paper, []paint.Frame{p.frame}, nil, false)
	p.painter = p.book.NewPainter()
	return p, nil
}

// Palette returns at most 255 colours that suit every generation, for a GIF.
func (p *Picture) Palette() color.Palette { return append(color.Palette{}, p.book.Palette...) }

// Draw returns a generation as an *image.Paletted or an *image.NRGBA, valid until the next call.
//
// ages must have observed the region up to and including cells. If it is nil, every cell is newborn.
// In a region of more than 2^24 cells that are smaller than pixels, density picks the colour.
func (p *Picture) Draw(cells life.Snapshot, ages *life.Ages) image.Image {
	return p.painter.Draw(p.page(cells, ages))
}

// WriteSVG writes what [Picture.Draw] draws, as vectors.
func (p *Picture) WriteSVG(w io.Writer, cells life.Snapshot, ages *life.Ages) error {
	layers, err := p.page(cells, ages).Layers()
	if err != nil {
		return err
	}
	return surface.WriteSVG(w, p.book.Paper, layers)
}

// WritePDF writes what [Picture.Draw] draws, as vectors, at 96 pixels to the inch.
func (p *Picture) WritePDF(w io.Writer, cells life.Snapshot, ages *life.Ages) error {
	layers, err := p.page(cells, ages).Layers()
	if err != nil {
		return err
	}
	return surface.WritePDF(w, p.book.Paper, layers)
}

func (p *Picture) page(cells life.Snapshot, ages *life.Ages) paint.Page {
	frame := p.frame
	frame.Cells = cells
	if frame.View.Levelled() {
		window := frame.View.Region.Window(0)
		if ages == nil {
			ages = life.NewAges(0)
			ages.Observe(cells, window)
		}
		frame.Field = field.OfAges(ages, window)
	}
	return paint.Page{Frames: []paint.Frame{frame}}
}
