package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// contourLevel is one step of a contour, as curves on the canvas. They may run outside the view's area.
type contourLevel struct {
	color color.NRGBA
	lines surface.Path // where it starts
	band  surface.Path // its outline; holes run the other way
}

// contourLevels returns the steps of a settled frame that has some, from the first.
func (f *Frame) contourLevels() (levels []contourLevel) {
	if f.View.Region.Empty() {
		return nil
	}
	var terrain contour.Terrain
	f.survey(&terrain)
	traced := contour.NewMap(&terrain, f.Look.scale)
	for band := traced.First; band <= traced.Last; band++ {
		levels = append(levels, contourLevel{f.Look.scale.Color(band), traced.Lines(band), traced.Area(band, band)})
	}
	return levels
}

// contourDrawings returns the land of a settled frame without pens. Steps are curves, and what light does to them is
// a picture over those. A gradient is a picture.
func (f *Frame) contourDrawings() (drawings []surface.Drawing) {
	if f.View.Region.Empty() || f.View.Area.Empty() {
		return nil
	}
	var terrain contour.Terrain
	f.survey(&terrain)
	scale, lighting := f.Look.scale, f.Look.lighting()
	if !scale.Stepped() || terrain.Tinted {
		return []surface.Drawing{f.overArea(f.landPicture(terrain, lighting))}
	}
	traced := contour.NewMap(&terrain, scale)
	for band := traced.First; band <= traced.Last; band++ {
		if outline := traced.Fill(band); len(outline) > 0 {
			shapes := []surface.Shape{surface.Placed(outline)}
			drawings = append(drawings, surface.Drawing{Color: scale.Color(band), Shapes: shapes, Clip: f.View.Area})
		}
	}
	if lighting.Relief > 0 || lighting.Shine > 0 {
		lit := f.landPicture(terrain, lighting)
		keepLight(lit, f.landPicture(terrain, contour.Lighting{}))
		drawings = append(drawings, f.overArea(lit))
	}
	return drawings
}

func (f *Frame) overArea(picture *image.NRGBA) surface.Drawing {
	return surface.Drawing{Image: picture, ImageBox: surface.BoxOf(f.View.Area), Clip: f.View.Area}
}

// vectorPictureSize returns the size at which other programs can open a picture of an area, and its share of the
// area's.
func vectorPictureSize(area image.Rectangle) (size image.Point, shrink float64) {
	const mostPixels = 1 << 23
	width, height := float64(area.Dx()), float64(area.Dy())
	shrink = min(math.Sqrt(mostPixels/(width*height)), 1)
	return image.Pt(max(surface.Round(shrink*width), 1), max(surface.Round(shrink*height), 1)), shrink
}

// landPicture draws a terrain over the view's area, on nothing.
func (f *Frame) landPicture(terrain contour.Terrain, lighting contour.Lighting) *image.NRGBA {
	area := surface.BoxOf(f.View.Area)
	size, _ := vectorPictureSize(f.View.Area)
	shrunk := func(way surface.Point) surface.Point {
		return pt(way.X*float64(size.X)/area.Width(), way.Y*float64(size.Y)/area.Height())
	}
	terrain.Origin = shrunk(terrain.Origin.Minus(pt(area.Left, area.Top)))
	terrain.Across = shrunk(terrain.Across)
	terrain.Down = shrunk(terrain.Down)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	var painter contour.Painter
	painter.Prepare(&terrain, f.Look.scale, lighting)
	painter.Draw(picture, picture.Rect, covered)
	return picture
}

// keepLight turns a lit picture into the faintest one that has the same effect over an unlit one.
func keepLight(lit, unlit *image.NRGBA) {
	for i := 0; i < len(lit.Pix); i += 4 {
		result, under := binary.LittleEndian.Uint32(lit.Pix[i:]), binary.LittleEndian.Uint32(unlit.Pix[i:])
		share := min(light.LeastShare(under, result), 1)
		for channel := i; channel < i+3; channel++ {
			change := (float32(lit.Pix[channel]) - float32(unlit.Pix[channel])) / max(share, 1e-6)
			lit.Pix[channel] = uint8(min(max(float32(unlit.Pix[channel])+change+0.5, 0), 0xff))
		}
		lit.Pix[i+3] = uint8(share*float32(lit.Pix[i+3]) + 0.5)
	}
}
