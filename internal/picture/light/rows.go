package light

import "encoding/binary"

// The loops of this file take most of the time of drawing. Each has a twin in vector code, which gives the same bits.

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
	const group = 8
	if whole := len(row) / group * group; hasVectors && whole > 0 {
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
		pixel := pixels[4*x:][:4]
		ground := Color{R: linear[pixel[0]], G: linear[pixel[1]], B: linear[pixel[2]]}
		c = c.Times(1 / max(c.A, 1)).Plus(ground.Times(max(1-c.A, 0)))
		binary.LittleEndian.PutUint32(pixel, c.opaquePixel())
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
