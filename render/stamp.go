package render

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// phases is how many positions within a pixel, on each axis, a shape is drawn at.
const phases = 8

// stampSet holds one shape at one size. It is drawn with gg once for each position within a pixel
// that is asked for, and after that only copied.
type stampSet struct {
	shape  Shape
	size   float64
	reach  int // pixels from the one that holds the centre to the stamp's edge
	stamps [phases * phases]stamp
}

// stamp is the coverage of a shape, as spans for each row.
type stamp [][]coverageSpan

type coverageSpan struct {
	first, end int32
	coverage   float32
}

func (s *stampSet) prepare(shape Shape, size float64) {
	if s.shape != shape || s.size != size {
		*s = stampSet{shape: shape, size: size, reach: int(math.Ceil(size/2)) + 1}
	}
}

// press adds the shape, centred on x, y, to the band.
func (s *stampSet) press(b *band, x, y float64, ink light) {
	fineX, fineY := round(x*phases), round(y*phases)
	phaseX, phaseY := fineX&(phases-1), fineY&(phases-1)
	st := &s.stamps[phaseY*phases+phaseX]
	if *st == nil {
		*st = s.draw(float64(phaseX)/phases, float64(phaseY)/phases)
	}
	left, top := (fineX-phaseX)/phases-s.reach, (fineY-phaseY)/phases-s.reach
	for y := max(top, b.top); y < min(top+len(*st), b.bottom); y++ {
		row := b.row(y)
		for _, span := range (*st)[y-top] {
			part := ink.times(span.coverage)
			for x := max(left+int(span.first), 0); x < min(left+int(span.end), len(row)); x++ {
				row[x] = row[x].plus(part)
			}
		}
	}
}

// draw makes a stamp in strips, so that one huge cell does not need a huge picture.
func (s *stampSet) draw(offsetX, offsetY float64) stamp {
	side := 2*s.reach + 1
	rows := min(side, 256)
	// gg lets what lies just above a picture leak into its first row, so that row is spare.
	strip := image.NewRGBA(image.Rect(0, 0, side, rows+1))
	pen := gg.NewContextForRGBA(strip)
	pen.SetRGB(1, 1, 1)
	st := make(stamp, 0, side)
	for top := 0; top < side; top += rows {
		clear(strip.Pix)
		pen.DrawCircle(float64(s.reach)+offsetX, float64(s.reach+1-top)+offsetY, s.size/2)
		pen.Fill()
		for y := 1; y <= min(rows, side-top); y++ {
			st = append(st, spansOf(strip.Pix[y*strip.Stride:][:strip.Stride]))
		}
	}
	return st
}

func spansOf(pixels []uint8) []coverageSpan {
	var spans []coverageSpan
	for x := range int32(len(pixels) / 4) {
		switch alpha := pixels[4*x+3]; {
		case alpha == 0:
		case x > 0 && alpha == pixels[4*x-1]:
			spans[len(spans)-1].end++
		default:
			spans = append(spans, coverageSpan{x, x + 1, float32(alpha) / 255})
		}
	}
	return spans
}
