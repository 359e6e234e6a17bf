package surface

import (
	"encoding/binary"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// stretching is an image at some size.
type stretching struct {
	image *image.NRGBA
	size  image.Point
}

// stretched keeps its latest answers, since every band of every frame asks for the same.
func (r *Raster) stretched(s stretching) *image.NRGBA {
	const mostKept = 16
	if r.images[s] != nil {
		return r.images[s]
	}
	if r.images == nil || len(r.images) >= mostKept {
		r.images = map[stretching]*image.NRGBA{}
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: s.size})
	draw.CatmullRom.Scale(pixels, pixels.Rect, s.image, s.image.Rect, draw.Src, nil)
	r.images[s] = pixels
	return pixels
}

// drawImage lays a drawing's image, if it has one, over a picture. It tells of each row before it changes it.
func (r *Raster) drawImage(picture *image.NRGBA, d *Drawing, touch func(y int)) {
	box := d.ImageBox.Pixels()
	area := box.Intersect(picture.Rect)
	if !d.Clip.Empty() {
		area = area.Intersect(d.Clip)
	}
	if d.Image == nil || area.Empty() {
		return
	}
	source := r.stretched(stretching{d.Image, box.Size()})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		touch(y)
		for x := area.Min.X; x < area.Max.X; x++ {
			if over := source.NRGBAAt(x-box.Min.X, y-box.Min.Y); over.A > 0 {
				pixel := picture.Pix[picture.PixOffset(x, y):]
				under := color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]}
				binary.LittleEndian.PutUint32(pixel, light.Of(over).Over(light.Of(under)).Pixel())
			}
		}
	}
}
