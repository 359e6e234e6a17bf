package surface

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
)

// enlarged returns a picture with samples blended in between its own, since a reader of PDF is free to
// show each sample as a square. It stops when it is wide enough, or neighbours look alike.
func enlarged(picture *image.NRGBA, width float64) *image.RGBA {
	const (
		unseenStep  = 2 // levels of a channel
		mostSamples = 1 << 23
	)
	size := picture.Rect.Size()
	times := min(
		math.Ceil(width/float64(size.X)),
		math.Ceil(float64(steepestStep(picture))/unseenStep),
		math.Sqrt(mostSamples/float64(size.X*size.Y)),
	)
	large := image.NewRGBA(image.Rectangle{Max: size.Mul(max(int(times), 1))})
	draw.ApproxBiLinear.Scale(large, large.Rect, picture, picture.Rect, draw.Src, nil) // exact when enlarging
	return large
}

// steepestStep returns the most that a channel differs by between neighbouring samples.
func steepestStep(picture *image.NRGBA) (steepest uint8) {
	for _, offset := range []int{4, picture.Stride} {
		for i, next := range picture.Pix[offset:] {
			steepest = max(steepest, max(next, picture.Pix[i])-min(next, picture.Pix[i]))
		}
	}
	return steepest
}

// addImage writes a picture, and its opacity as another if it has any.
func (f *pdfFile) addImage(picture *image.RGBA) object {
	entries := "/ColorSpace/DeviceRGB"
	if !picture.Opaque() {
		mask := f.addSamples(picture, "/ColorSpace/DeviceGray", 3, 4)
		entries += "/SMask " + mask.String()
	}
	return f.addSamples(picture, entries, 0, 3)
}

// addSamples writes the channels from first up to end as an image. Each row is stored as its difference
// from the one above, which is PNG's filter Up.
func (f *pdfFile) addSamples(picture *image.RGBA, entries string, first, end int) object {
	const filterUp = 2
	size := picture.Rect.Size()
	channels := end - first
	entries += fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/Interpolate true"+
		"/DecodeParms<</Predictor 12/Colors %d/Columns %[1]d>>", size.X, size.Y, channels)
	return f.addStream(entries, func(out *bufio.Writer) {
		above := make([][4]uint8, size.X)
		var row []uint8
		for y := range size.Y {
			row = append(row[:0], filterUp)
			for x := range size.X {
				sample := straight(picture.RGBAAt(x, y))
				for channel := first; channel < end; channel++ {
					row = append(row, sample[channel]-above[x][channel])
				}
				above[x] = sample
			}
			_, _ = out.Write(row)
		}
	})
}

// straight returns a colour's channels, not multiplied by its opacity.
func straight(c color.RGBA) [4]uint8 {
	if c.A != 0xff && c.A != 0 {
		c = color.RGBA(color.NRGBAModel.Convert(c).(color.NRGBA))
	}
	return [4]uint8{c.R, c.G, c.B, c.A}
}
