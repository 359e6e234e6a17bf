package surface

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Raster lays drawings over pictures, blending in linear light. The zero Raster is ready to use, by
// one goroutine. The paletted pictures that it is given must all have the same palette.
type Raster struct {
	Stamper
	mixes  map[color.NRGBA]*mixTable
	kept   []uint8 // the rows beneath a faded group
	lines  lineCoverage
	images map[stretching]*image.NRGBA
}

// mixLevels is how many amounts of coverage a paletted picture tells apart.
const mixLevels = 32

// mixTable holds, for each amount of one colour over each index, 1 + the nearest index; or 0.
type mixTable [mixLevels + 1][256]uint16

// spanPainter covers part of one row.
type spanPainter func(y, first, end int, coverage float32)

// Draw lays a drawing, unfaded, over an *image.NRGBA, an *image.Paletted or a *[Matted], which may be a band of a
// larger picture. Only the first can take an image.
func (r *Raster) Draw(picture image.Image, d *Drawing) {
	if d.Image != nil {
		r.drawImage(picture.(*image.NRGBA), d, func(int) {})
	}
	if d.Color.A == 0 {
		return
	}
	var paint spanPainter
	switch picture := picture.(type) {
	case *image.NRGBA:
		paint = trueColorPainter(picture, d.Color)
	case *image.Paletted:
		paint = r.palettedPainter(picture, d.Color)
	case *Matted:
		paint = mattedPainter(picture, d.Color)
	}
	r.spansOf(d, picture.Bounds(), paint)
}

// spansOf paints what a drawing covers of an area.
func (r *Raster) spansOf(d *Drawing, clip image.Rectangle, paint spanPainter) {
	for _, text := range d.Texts {
		text.At.Y = math.Round(text.At.Y)
		if Around(text.At, math.Inf(1), 4*text.Size).Overlaps(BoxOf(clip)) {
			r.stamp(text.Shapes(), 0, clip, paint)
		}
	}
	if !d.Clip.Empty() {
		clip = clip.Intersect(d.Clip)
	}
	for _, box := range d.Boxes {
		cover(box, BoxOf(clip), paint)
	}
	if d.Long {
		r.lines.stroke(d.Shapes, d.Stroke, clip, paint)
	} else {
		r.stamp(d.Shapes, d.Stroke, clip, paint)
	}
}

// stamp paints shapes through their masks.
func (r *Raster) stamp(shapes []Shape, stroke float64, clip image.Rectangle, paint spanPainter) {
	for _, shape := range shapes {
		mask, at := r.Mask(shape, stroke)
		for y := max(at.Y, clip.Min.Y); y < min(at.Y+mask.Size.Y, clip.Max.Y); y++ {
			for _, span := range mask.Row(y - at.Y) {
				first, end := max(at.X+int(span.First), clip.Min.X), min(at.X+int(span.End), clip.Max.X)
				if first < end {
					paint(y, first, end, span.Coverage)
				}
			}
		}
	}
}

// cover paints each pixel in proportion to the area of it that a box covers.
func cover(b, clip Box, paint spanPainter) {
	b = Box{max(b.Left, clip.Left), max(b.Top, clip.Top), min(b.Right, clip.Right), min(b.Bottom, clip.Bottom)}
	for y := Floor(b.Top); float64(y) < b.Bottom && b.Left < b.Right && b.Top < b.Bottom; y++ {
		height := min(b.Bottom, float64(y+1)) - max(b.Top, float64(y))
		for x := b.Left; x < b.Right; {
			first := math.Floor(x)
			end := first + 1
			if x == first {
				end = max(end, math.Floor(b.Right))
			}
			paint(y, int(first), int(end), float32(height*min(min(end, b.Right)-x, 1)))
			x = end
		}
	}
}

func trueColorPainter(picture *image.NRGBA, c color.NRGBA) spanPainter {
	ink := light.Of(c)
	return func(y, first, end int, coverage float32) {
		row := picture.Pix[picture.PixOffset(first, y):picture.PixOffset(end, y)]
		var before, after uint32
		for i := 0; i < len(row); i += 4 {
			if pixel := binary.LittleEndian.Uint32(row[i:]); pixel != before || i == 0 {
				under := light.Of(color.NRGBA{row[i], row[i+1], row[i+2], row[i+3]})
				before = pixel
				after = ink.Times(coverage).Over(under).Pixel()
			}
			binary.LittleEndian.PutUint32(row[i:], after)
		}
	}
}

func (r *Raster) palettedPainter(picture *image.Paletted, c color.NRGBA) spanPainter {
	if r.mixes == nil {
		r.mixes = map[color.NRGBA]*mixTable{}
	}
	if r.mixes[c] == nil {
		r.mixes[c] = new(mixTable)
		if c.A == 0xff {
			r.mixes[c][mixLevels][0] = 1 + uint16(picture.Palette.Index(c))
		}
	}
	table := r.mixes[c]
	return func(y, first, end int, coverage float32) {
		level := int(coverage*mixLevels + 0.5)
		mixes := &table[level]
		row := picture.Pix[picture.PixOffset(first, y):picture.PixOffset(end, y)]
		if level == mixLevels && c.A == 0xff && len(row) > 0 { // what lies under it does not matter
			row[0] = uint8(mixes[0] - 1)
			for filled := 1; filled < len(row); filled *= 2 {
				copy(row[filled:], row[:filled])
			}
			return
		}
		for i, under := range row {
			if mixes[under] == 0 {
				ground := light.Of(picture.Palette[under].(color.NRGBA))
				mix := light.Of(c).Times(float32(level) / mixLevels).Over(ground)
				mixes[under] = 1 + uint16(picture.Palette.Index(mix.NRGBA()))
			}
			row[i] = uint8(mixes[under] - 1)
		}
	}
}
