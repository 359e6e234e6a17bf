package light

import "encoding/binary"

// The loops of this file take most of the time of drawing. Each has a twin in vector code, which gives the same bits.

// Group is how many pixels the vector code takes at once.
const Group = 8

// Padded rounds a width up to a multiple of [Group].
func Padded(width int) int { return (width + Group - 1) / Group * Group }

// Span is a stretch of a row, and how much of each of its pixels is covered.
type Span struct {
	First, End int32
	Coverage   float32
}

// AddSpans adds a colour to whatever part of some spans, moved along by left, lies in a row.
func AddSpans(row []Color, spans []Span, left int, c Color) {
	if hasVectors {
		addSpansAVX2(row, spans, left, c)
		return
	}
	addSpans(row, spans, left, c)
}

func addSpans(row []Color, spans []Span, left int, c Color) {
	for _, span := range spans {
		part := c.Times(span.Coverage)
		for x := max(left+int(span.First), 0); x < min(left+int(span.End), len(row)); x++ {
			row[x] = row[x].Plus(part)
		}
	}
}

// AddShares adds a share of a colour to each pixel of some rows. The shares have rows whose width is a multiple of
// [Group].
func AddShares(rows []Color, stride int, shares []float32, width int, c Color) {
	if hasVectors && len(shares) > 0 {
		end := (len(shares)/width-1)*stride + width
		addSharesAVX2(rows[:end], stride, shares, width, c)
		return
	}
	addShares(rows, stride, shares, width, c)
}

func addShares(rows []Color, stride int, shares []float32, width int, c Color) {
	for y := 0; y*width < len(shares); y++ {
		row := rows[y*stride:][:width]
		for x, share := range shares[y*width:][:width] {
			row[x] = row[x].Plus(c.Times(share))
		}
	}
}

// Follow mixes every so many points with their leaders. Each keeps the share take of itself.
func Follow(points, leaders []Color, stride int, take float32) {
	if hasVectors && len(points) > 0 {
		followAVX2(points, leaders[:len(points)], stride, take, 1-take)
		return
	}
	follow(points, leaders, stride, take)
}

func follow(points, leaders []Color, stride int, take float32) {
	for i := 0; i < len(points); i += stride {
		points[i] = leaders[i].Toward(points[i], take)
	}
}

// Flatten lays a row of light over the opaque pixels of an image.NRGBA, and empties the row. Light that covers a pixel
// more than once is averaged.
func Flatten(pixels []uint8, row []Color) {
	if whole := len(row) / Group * Group; hasVectors && whole > 0 {
		flattenAVX2(pixels[:4*whole], row[:whole], &linear, &encoded)
		pixels, row = pixels[4*whole:], row[whole:]
	}
	flatten(pixels, row)
}

func flatten(pixels []uint8, row []Color) {
	for x, c := range row {
		if c == (Color{}) {
			continue
		}
		row[x] = Color{}
		layOver(pixels[4*x:], c.Times(1/max(c.A, 1)), max(1-c.A, 0))
	}
}

// layOver adds some light to a share of an opaque pixel's.
func layOver(pixel []uint8, c Color, share float32) {
	ground := Color{R: linear[pixel[0]], G: linear[pixel[1]], B: linear[pixel[2]]}
	binary.LittleEndian.PutUint32(pixel, c.Plus(ground.Times(share)).opaquePixel())
}

// Stamp lays a colour, whose A is at most 1, over the opaque pixels of an image.NRGBA. It covers a share of each, in
// rows of some width. That is quickest if it is a multiple of [Group].
func Stamp(pixels []uint8, stride int, shares []float32, width int, c Color) {
	if hasVectors && width%Group == 0 && len(shares) > 0 {
		end := (len(shares)/width-1)*stride + 4*width
		stampAVX2(pixels[:end], stride, shares, width, c, c.opaquePixel(), &linear, &encoded)
		return
	}
	stamp(pixels, stride, shares, width, c)
}

func stamp(pixels []uint8, stride int, shares []float32, width int, c Color) {
	for y := 0; y*width < len(shares); y++ {
		for x, share := range shares[y*width:][:width] {
			if share > 0 {
				part := c.Times(share)
				layOver(pixels[y*stride+4*x:], part, max(1-part.A, 0))
			}
		}
	}
}

// Widen fills the pixels of an image.NRGBA from a coarser row of points. Each has its place in 256ths of the way from
// one point to the next, which must be before the last.
func Widen(pixels []uint8, points, places []uint32) {
	if whole := len(places) / Group * Group; hasVectors && whole > 0 {
		_ = points[places[whole-1]>>8+1] // the places rise, so no other is further
		widenAVX2(pixels[:4*whole], points, places[:whole])
		pixels, places = pixels[4*whole:], places[whole:]
	}
	widen(pixels, points, places)
}

func widen(pixels []uint8, points, places []uint32) {
	for x, place := range places {
		mix := PairBetween(uint64(points[place>>8]), uint64(points[place>>8+1]), uint64(place&0xff))
		binary.LittleEndian.PutUint32(pixels[4*x:], uint32(mix))
	}
}

// MixBytes fills out with bytes that are so many 256ths of the way from some to others. out may start where
// either does, or before.
func MixBytes(out, from, to []uint8, share int) {
	const group = 32
	if whole := len(out) / group * group; hasVectors && whole > 0 {
		mixBytesAVX2(out[:whole], from[:whole], to[:whole], share)
		out, from, to = out[whole:], from[whole:], to[whole:]
	}
	mixBytes(out, from, to, share)
}

func mixBytes(out, from, to []uint8, share int) {
	x := 0
	for ; x+8 <= len(out); x += 8 {
		first, last := binary.LittleEndian.Uint64(from[x:]), binary.LittleEndian.Uint64(to[x:])
		binary.LittleEndian.PutUint64(out[x:], PairBetween(first, last, uint64(share)))
	}
	for ; x < len(out); x++ {
		out[x] = uint8(Between(uint64(from[x]), uint64(to[x]), uint64(share)))
	}
}
