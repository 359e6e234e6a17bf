package surface

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

const (
	// phases is how many positions within a pixel, on each axis, a shape is drawn at.
	phases = 8
	// mostSpans bounds what a Stamper remembers, since a moving camera never asks for a size twice.
	mostSpans = 1 << 20
)

// Stamper draws a shape once for each position within a pixel that is asked for, and after
// that only hands out the mask. The zero Stamper is ready to use, by one goroutine.
type Stamper struct {
	sets    map[stampKey]*stampSet
	last    *stampSet
	spans   int
	filler  filler
	scratch []uint8
}

type stampKey struct {
	pose
	strokeBits uint64
}

func (k stampKey) stroke() float64 { return math.Float64frombits(k.strokeBits) }

type stampSet struct {
	key    stampKey
	posed  Path
	bounds image.Rectangle
	masks  [phases * phases]*Mask
}

// Mask returns the mask of a shape, filled or stroked, and where its top-left pixel goes.
func (s *Stamper) Mask(shape Shape, stroke float64) (*Mask, image.Point) {
	key := stampKey{shape.pose(), math.Float64bits(stroke)}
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
	set := s.sets[key]
	if set == nil {
		set = &stampSet{key: key, posed: shape.posed()}
		set.bounds = set.posed.Bounds().Inset(-set.key.stroke()/2 - 2).Pixels()
		s.sets[key] = set
		s.spans += 8*len(set.posed) + phases*phases
	}
	return set
}

// Coverage returns a mask as a grid, which it keeps.
func (s *Stamper) Coverage(m *Mask) *Coverage {
	if m.coverage == nil {
		m.coverage = coverageOf(m)
		s.spans += len(m.coverage.Shares) / 3 // of which three take the room of a span
	}
	return m.coverage
}

func (s *Stamper) draw(set *stampSet, offset Point) *Mask {
	if set.key.stroke() > 0 {
		return s.drawStroke(set, offset)
	}
	corner := Pt(float64(set.bounds.Min.X), float64(set.bounds.Min.Y))
	return s.filler.mask(set.posed, offset.Minus(corner), set.bounds.Size())
}

// drawStroke works in strips, so that one huge shape does not need a huge picture.
func (s *Stamper) drawStroke(set *stampSet, offset Point) *Mask {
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
	pen.SetLineWidth(set.key.stroke())
	mask := &Mask{Size: size, ends: make([]int32, 1, size.Y+1)}
	for top := 0; top < size.Y; top += rows {
		clear(strip.Pix)
		corner := Pt(float64(set.bounds.Min.X), float64(set.bounds.Min.Y+top-1))
		trace(pen, set.posed, offset.Minus(corner))
		pen.Stroke()
		for y := 1; y <= min(rows, size.Y-top); y++ {
			mask.addRow(strip.Pix[y*strip.Stride:][:strip.Stride])
		}
	}
	return mask
}

// linePen takes a path of straight lines, as a [gg.Context] does.
type linePen interface {
	MoveTo(x, y float64)
	LineTo(x, y float64)
	ClosePath()
}

func trace(pen linePen, path Path, offset Point) {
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
}

// traceCurve adds a cubic curve as straight pieces, since gg's own flattening leaves knots in a stroke.
func traceCurve(pen linePen, from, first, second, to Point) {
	length := first.Minus(from).Length() + second.Minus(first).Length() + to.Minus(second).Length()
	pieces := 2 + math.Ceil(1.5*math.Sqrt(length))
	for i := 1.0; i <= pieces; i++ {
		t, u := i/pieces, 1-i/pieces
		p := from.Times(u * u * u).Plus(first.Times(3 * u * u * t)).
			Plus(second.Times(3 * u * t * t)).Plus(to.Times(t * t * t))
		pen.LineTo(p.X, p.Y)
	}
}
