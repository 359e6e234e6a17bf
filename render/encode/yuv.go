package encode

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
)

// VideoFrame is a frame in a video's own colours.
type VideoFrame struct{ planes *[]byte }

// paddedSize has even sides, since each colour sample covers 2×2 pixels.
func (v *Video) paddedSize() image.Point { return v.animation.Size.Add(image.Pt(1, 1)).Div(2).Mul(2) }

func pixelOf(c color.Color) uint32 {
	if c == nil {
		return 0xff << 24
	}
	n := toNRGBA(c)
	return uint32(n.R) | uint32(n.G)<<8 | uint32(n.B)<<16 | uint32(n.A)<<24
}

// Convert turns a picture into BT.709 samples of limited range. It may be called from any goroutine.
func (v *Video) Convert(img image.Image) (VideoFrame, error) {
	if err := v.animation.checkFrame(img); err != nil {
		return VideoFrame{}, err
	}
	size := v.paddedSize()
	planes := v.takeBuffer(size)
	source := newRowSource(img, size.X, pixelOf(v.animation.Background))
	if v.fullColor {
		convertFully(*planes, source, size)
		return VideoFrame{planes}, nil
	}
	var last pairOfRows
	for y := 0; y < size.Y; y += 2 {
		out := v.rowsAt(*planes, size, y)
		if y > 0 && source.same(y, y-2) && source.same(y+1, y-1) {
			copy(out.luma, last.luma)
			copy(out.blue, last.blue)
			copy(out.red, last.red)
			copy(out.alpha, last.alpha)
		} else {
			out.convert(source.row(y), source.row(y+1))
		}
		last = out
	}
	return VideoFrame{planes}, nil
}

// takeBuffer returns room for the planes of one frame: luma, blue, red, and alpha if the video has it.
func (v *Video) takeBuffer(size image.Point) *[]byte {
	if planes, ok := v.buffers.Get().(*[]byte); ok && planes != nil {
		return planes
	}
	area := size.X * size.Y
	length, alphaLength := area*3/2, area
	if v.fullColor {
		length, alphaLength = area*6, area*2
	}
	if v.alpha {
		length += alphaLength
	}
	return new(make([]byte, length))
}

// convertFully fills three or four planes, each with two bytes for every pixel.
func convertFully(planes []byte, source *rowSource, size image.Point) {
	planeLength := 2 * size.X * size.Y
	var last uint32
	samples := tenBitSamples(last)
	for y := range size.Y {
		row := source.row(y)
		for x := range size.X {
			if p := binary.LittleEndian.Uint32(row[4*x:]); p != last {
				last, samples = p, tenBitSamples(p)
			}
			for i, at := 0, 2*(y*size.X+x); at < len(planes); i, at = i+1, at+planeLength {
				binary.LittleEndian.PutUint16(planes[at:], samples[i])
			}
		}
	}
}

// tenBitSamples returns a pixel's luma, blue, red and alpha.
func tenBitSamples(p uint32) [4]uint16 {
	r, g, b := int32(p&0xff), int32(p>>8&0xff), int32(p>>16&0xff)
	const half = 1 << 13
	return [4]uint16{
		uint16((11966*r + 40254*g + 4064*b + 64<<14 + half) >> 14),
		uint16((-6596*r - 22189*g + 28785*b + 512<<14 + half) >> 14),
		uint16((28785*r - 26145*g - 2640*b + 512<<14 + half) >> 14),
		uint16(p>>24<<2 | p>>30),
	}
}

// rowsAt returns where an even row and the next go in a frame's planes.
func (v *Video) rowsAt(planes []byte, size image.Point, y int) pairOfRows {
	area := size.X * size.Y
	half := size.X / 2
	rows := pairOfRows{
		luma: planes[y*size.X:][:2*size.X],
		blue: planes[area+y/2*half:][:half],
		red:  planes[area*5/4+y/2*half:][:half],
	}
	if v.alpha {
		rows.alpha = planes[area*3/2+y*size.X:][:2*size.X]
	}
	return rows
}

// rowSource gives the rows of a picture as NRGBA bytes, padded to the right and below.
type rowSource struct {
	size    image.Point
	raw     func(y int) []byte
	colors  *[256]uint32 // nil unless raw gives indices
	padding uint32
	buffers [2][]byte
}

func newRowSource(img image.Image, width int, padding uint32) *rowSource {
	s := &rowSource{
		size:    img.Bounds().Size(),
		padding: padding,
		buffers: [2][]byte{make([]byte, 4*width), make([]byte, 4*width)},
	}
	if paletted, ok := img.(*image.Paletted); ok {
		s.raw = func(y int) []byte { return palettedRow(paletted, y) }
		s.colors = new([256]uint32)
		for i, c := range paletted.Palette[:min(len(paletted.Palette), 256)] {
			s.colors[i] = pixelOf(c)
		}
	} else {
		pixels := asNRGBA(img)
		s.raw = func(y int) []byte { return nrgbaRow(pixels, y) }
	}
	return s
}

func (s *rowSource) same(y, earlier int) bool {
	return y < s.size.Y && bytes.Equal(s.raw(y), s.raw(earlier))
}

func (s *rowSource) row(y int) []byte {
	row := s.buffers[y%2]
	filled := s.size.X
	switch {
	case y >= s.size.Y:
		filled = 0
	case s.colors != nil:
		for x, index := range s.raw(y) {
			binary.LittleEndian.PutUint32(row[4*x:], s.colors[index])
		}
	case 4*s.size.X == len(row):
		return s.raw(y)
	default:
		copy(row, s.raw(y))
	}
	for x := filled; 4*x < len(row); x++ {
		binary.LittleEndian.PutUint32(row[4*x:], s.padding)
	}
	return row
}

// pairOfRows is where two rows of pixels go in each plane.
type pairOfRows struct{ luma, blue, red, alpha []byte }

func luma(p uint32) uint16 {
	return uint16((11966*(p&0xff) + 40254*(p>>8&0xff) + 4064*(p>>16&0xff) + 16<<16 + 1<<15) >> 16)
}

func (out pairOfRows) convert(upper, lower []byte) {
	const group = 8
	done := 0
	if hasVectors && out.alpha == nil && len(out.blue) >= group {
		done = len(out.blue) / group * group
		convertAVX2(out.blue[:done], out.red, out.luma, out.luma[len(upper)/4:], upper, lower)
	}
	out.convertFrom(done, upper, lower)
}

// convertFrom converts the blocks of 2×2 pixels from one of them on.
func (out pairOfRows) convertFrom(first int, upper, lower []byte) {
	width := len(upper) / 4
	var lastTop, lastBottom uint64
	var top, bottom uint16
	var blue, red uint8
	for x := first; x < len(out.blue); x++ {
		t := binary.LittleEndian.Uint64(upper[8*x:])
		b := binary.LittleEndian.Uint64(lower[8*x:])
		if t != lastTop || b != lastBottom || x == first {
			lastTop, lastBottom = t, b
			p := [4]uint32{uint32(t), uint32(t >> 32), uint32(b), uint32(b >> 32)}
			if out.alpha != nil {
				spreadColor(&p)
			}
			top, bottom = luma(p[0])|luma(p[1])<<8, luma(p[2])|luma(p[3])<<8
			const outer = 0xff00ff
			redAndBlue := p[0]&outer + p[1]&outer + p[2]&outer + p[3]&outer
			sumR := int32(redAndBlue & 0xffff)
			sumG := int32(p[0]>>8&0xff + p[1]>>8&0xff + p[2]>>8&0xff + p[3]>>8&0xff)
			sumB := int32(redAndBlue >> 16)
			blue = uint8((-6596*sumR - 22189*sumG + 28785*sumB + 128<<18 + 1<<17) >> 18)
			red = uint8((28785*sumR - 26145*sumG - 2640*sumB + 128<<18 + 1<<17) >> 18)
		}
		binary.LittleEndian.PutUint16(out.luma[2*x:], top)
		binary.LittleEndian.PutUint16(out.luma[width+2*x:], bottom)
		out.blue[x], out.red[x] = blue, red
	}
	for x := 0; x < width && out.alpha != nil; x++ {
		out.alpha[x], out.alpha[width+x] = upper[4*x+3], lower[4*x+3]
	}
}

// spreadColor gives wholly transparent pixels the colour of the most opaque, or edges would have a grey fringe.
func spreadColor(block *[4]uint32) {
	strongest := max(block[0], block[1], block[2], block[3])
	for i, p := range block {
		if p>>24 == 0 {
			block[i] = strongest
		}
	}
}
