package field

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// Image gives each cell the colour of the seed's image at its place, and that pixel's ink as its level. Beyond the
// image, the nearest pixel counts.
type Image struct{}

// Name implements [Kind].
func (Image) Name() string { return "image" }

// Traits implements [Kind].
func (Image) Traits() Traits { return Traits{Historic: true, Dyed: true} }

// Top implements [Kind].
func (Image) Top(life.Rule) int { return dyedTop }

// Legend implements [Kind].
func (Image) Legend(_ life.Rule, top int) []Entry { return gradient("the image's tones", top) }

func (Image) newReader(s Setup) reader {
	return &imageReader{ages: replay.NewAges(s.Run, s.Trail, s.Trail), top: s.Top, pictures: s.Dyes.Pictures()}
}

// Backdrop is the pictures that lie behind a field.
type Backdrop struct{ pictures placedDyes }

// At returns the pixel at a place among the field's tiles, and its [Picture.Ink].
func (b *Backdrop) At(p image.Point) (pixel color.NRGBA, ink float64) {
	nearest := b.pictures.nearest(p)
	pixel = nearest.pixel(p)
	return pixel, nearest.Picture.Ink(pixel)
}

type imageReader struct {
	ages     *replay.Ages
	top      int
	pictures Dyes // at least one
}

func (r *imageReader) redye(dyes Dyes) { r.pictures = dyes.Pictures() }

func (r *imageReader) read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	ages, err := r.ages.At(ctx, generation, region)
	if err != nil {
		return nil, err
	}
	window := region.Window(0)
	b := NewBuilder(window)
	backdrop := &Backdrop{r.pictures.from(b.field.X, b.field.Y).upTo(generation)}
	b.field.Backdrop = backdrop
	for cell := range ages.Cells(window) {
		_, ink := backdrop.At(image.Pt(cell.X, cell.Y).Add(b.offset))
		b.Set(cell.X, cell.Y, Cell{Level: uint16(math.Round(ink * float64(r.top))), Dead: uint16(cell.Dead)})
	}
	return b.Field(), nil
}
