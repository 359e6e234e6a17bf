package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// land is the contour of a frame, ready for all its bands. It keeps its memory from one frame to the next.
type land struct {
	terrain contour.Terrain
	painter contour.Painter
	shown   bool
}

func (l *land) prepare(f *Frame) {
	l.shown = f.Look.Shape == Contour && !f.Look.Pens && f.View.Stage == nil && !f.View.Region.Empty()
	if l.shown {
		f.survey(&l.terrain)
		l.painter.Prepare(&l.terrain, f.Look.scale, f.Look.lighting())
	}
}

func (l *Look) lighting() contour.Lighting {
	return contour.Lighting{Relief: l.Surface.Relief, From: l.Surface.Light, Shine: 0.6 * l.Glow}
}

// drawSurface draws the part of a contour or a solid that lies in a picture.
func (p *framePainter) drawSurface(picture *image.NRGBA) {
	f := p.frame
	area := f.View.Area.Intersect(picture.Rect)
	ground, cover := light.Of(f.Look.background).Pixel(), covered
	switch {
	case f.matted():
		ground, cover = surface.WithShare(ground, 0), surface.Covered
	case f.Look.background.A > 0:
		cover = coveredOpaque
	}
	for row := range area.Dy() {
		if f.glow.step > 0 {
			f.glow.writeRow(area.Min.Y+row, rowOf(picture, area, row))
		} else {
			fillPixels(rowOf(picture, area, row), ground)
		}
	}
	switch {
	case f.View.Stage != nil:
		f.sculpture.Draw(picture, area, cover)
	case f.land.shown:
		f.land.painter.Draw(picture, area, cover)
	}
}

// covered is a [contour.Cover] for plain pixels.
func covered(under, top uint32, part float32) uint32 {
	beneath := light.OfOpaque(under).Times(float32(under>>24) / 0xff)
	return light.OfOpaque(top).Times(part).Over(beneath).Pixel()
}

// coveredOpaque is covered, for a pixel that is opaque.
func coveredOpaque(under, top uint32, part float32) uint32 {
	return light.OfOpaque(under).Toward(light.OfOpaque(top), part).Pixel()
}
