package surface

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/lifereel/lifereel/internal/picture/light"
)

const (
	// phases is how many positions within a pixel, on each axis, a shape is drawn at.
	phases = 8
	// mostSpans bounds what a Stamper remembers, since a moving camera never asks for a size twice.
	mostSpans = 1 << 20
)

// Mask is how much of each pixel a shape covers.
type Mask struct {
	Size  image.Point
	spans []light.Span
	ends  []int32 // of each row's spans
}

// Row returns the spans of one row.
func (m *Mask) Row(y int) []light.Span { return m.spans[m.ends[y]:m.ends[y+1]] }

// Stamper draws a shape with gg once for each position within a pixel that is asked for, and after
// that only hands out the mask. The zero Stamper is ready to use, by one goroutine.
type Stamper struct {
	sets    map[stampKey]*stampSet
	last    *stampSet
	spans   int
	scratch []uint8
}

type stampKey struct {
	pose
	stroke float64
}

type stampSet struct {
	key    stampKey
	posed  Path
	bounds image.Rectangle
	masks  [phases * phases]*Mask
}

// Mask returns the mask of a shape, filled or stroked, and where its top-left pixel goes.
func (s *Stamper) Mask(shape Shape, stroke float64) (*Mask, image.Point) {
	key := stampKey{shape.pose(), stroke}
	if s.last == nil || s.last.key != key {
		s.last = s.setFor(key, shape)
	}
	fine := image.Pt(Round(shape.At.X*phases), Round(shape.At.Y*phases))
	phase := image.Pt(fine.X&(phases-1), fine.Y&(phases-1))
	mask := &s.last.masks[phase.Y*phases+phase.X]
	if *mask == nil {
		*mask = s.draw(s.last, Pt(float64(phase.X), float64(phase.Y)).Times(1.0/phases))
		s.spans += len((*mask).spans)
	}
	return *mask, fine.Sub(phase).Div(phases).Add(s.last.bounds.Min)
}

// setFor returns the masks of a shape, which are none if it is new. A stamper that is full forgets all others.
func (s *Stamper) setFor(key stampKey, shape Shape) *stampSet {
	if s.sets == nil || s.spans > mostSpans {
		s.sets = map[stampKey]*stampSet{}
		s.spans = 0
	}
	if s.sets[key] == nil {
		posed := shape.posed()
		bounds := posed.Bounds().Inset(-key.stroke/2 - 2).Pixels()
		s.sets[key] = &stampSet{key: key, posed: posed, bounds: bounds}
		s.spans += 8*len(posed) + phases*phases
	}
	return s.sets[key]
}

// draw works in strips, so that one huge shape does not need a huge picture.
func (s *Stamper) draw(set *stampSet, offset Point) *Mask {
	size := set.bounds.Size()
	rows := min(size.Y, max(1<<20/size.X, 16))
	// gg lets what lies just above a picture leak into its first row, so that row is spare.
	bytes := 4 * size.X * (rows + 1)
	if len(s.scratch) < bytes {
		s.scratch = make([]uint8, bytes)
	}
	strip := &image.RGBA{Pix: s.scratch[:bytes], Stride: 4 * size.X, Rect: image.Rect(0, 0, size.X, rows+1)}
	pen := gg.NewContextForRGBA(strip)
	pen.SetRGB(1, 1, 1)
	mask := &Mask{Size: size, ends: make([]int32, 1, size.Y+1)}
	for top := 0; top < size.Y; top += rows {
		clear(strip.Pix)
		corner := Pt(float64(set.bounds.Min.X), float64(set.bounds.Min.Y+top-1))
		trace(pen, set.posed, offset.Minus(corner), set.key.stroke)
		for y := 1; y <= min(rows, size.Y-top); y++ {
			mask.addRow(strip.Pix[y*strip.Stride:][:strip.Stride])
		}
	}
	return mask
}

func trace(pen *gg.Context, path Path, offset Point, stroke float64) {
	var last Point
	for _, s := range path {
		to := s.points[0].Plus(offset)
		switch s.verb {
		case move:
			pen.MoveTo(to.X, to.Y)
		case line:
			pen.LineTo(to.X, to.Y)
		case curve:
			traceCurve(pen, last, s.points[1].Plus(offset), s.points[2].Plus(offset), to)
		case closed:
			pen.ClosePath()
		}
		last = to
	}
	if stroke > 0 {
		pen.SetLineWidth(stroke)
		pen.Stroke()
	} else {
		pen.Fill()
	}
}

// traceCurve adds a cubic curve as straight pieces, since gg's own flattening leaves knots in a stroke.
func traceCurve(pen *gg.Context, from, first, second, to Point) {
	length := first.Minus(from).Length() + second.Minus(first).Length() + to.Minus(second).Length()
	pieces := 2 + math.Ceil(1.5*math.Sqrt(length))
	for i := 1.0; i <= pieces; i++ {
		t, u := i/pieces, 1-i/pieces
		p := from.Times(u * u * u).Plus(first.Times(3 * u * u * t)).
			Plus(second.Times(3 * u * t * t)).Plus(to.Times(t * t * t))
		pen.LineTo(p.X, p.Y)
	}
}

// addRow adds the spans of a row of RGBA pixels. It passes over empty ones two at a time.
func (m *Mask) addRow(pixels []uint8) {
	for x := 0; 4*x < len(pixels); x++ {
		if 4*x+8 <= len(pixels) && binary.LittleEndian.Uint64(pixels[4*x:]) == 0 {
			x++
			continue
		}
		switch alpha := pixels[4*x+3]; {
		case alpha == 0:
		case x > 0 && alpha == pixels[4*x-1]:
			m.spans[len(m.spans)-1].End++
		default:
			m.spans = append(m.spans, light.Span{First: int32(x), End: int32(x + 1), Coverage: float32(alpha) / 255})
		}
	}
	m.ends = append(m.ends, int32(len(m.spans)))
}
