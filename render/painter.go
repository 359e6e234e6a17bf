package render

import "image"

// Painter draws frames in one style. It keeps its buffers from one frame to the next, so each
// goroutine needs its own.
type Painter struct {
	style  Style
	crisp  crispPainter
	smooth smoothPainter
}

// NewPainter returns a painter for frames that were captured with the style.
func NewPainter(style Style) *Painter { return &Painter{style: style} }

// Draw returns the frame as an *image.Paletted or an *image.NRGBA, valid until the next call.
func (p *Painter) Draw(f *Frame) image.Image {
	if p.style.crisp(f.view) {
		return p.crisp.draw(p.style, f)
	}
	return p.smooth.draw(p.style, f)
}
