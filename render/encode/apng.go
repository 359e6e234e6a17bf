package encode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
)

// APNG streams an animated PNG that loops for ever. Its frames must all have one palette, or none.
type APNG struct {
	animation Animation
	file      chunkWriter
	colorType byte
	written   int64
	sequence  int
}

// APNGFrame is a compressed frame.
type APNGFrame struct {
	kind         pngKind
	whole, first []byte // all its pixels, and the first alone
}

// NewAPNG starts an animated PNG. A frame may last from 1 ms to 65,535 seconds.
func NewAPNG(w io.Writer, a Animation) (*APNG, error) {
	if err := a.check("an APNG", maxWidth); err != nil {
		return nil, err
	}
	if a.FPS.Cmp(big.NewRat(1000, 1)) > 0 || a.FPS.Cmp(big.NewRat(1, math.MaxUint16)) < 0 {
		return nil, errors.New("encode: an APNG cannot have this frame rate")
	}
	p := &APNG{animation: a}
	p.file.start(w)
	return p, nil
}

// APNGCompressor compresses frames for one APNG. Each goroutine needs its own.
type APNGCompressor struct {
	animation Animation
	pixels    pixelCompressor
}

// NewCompressor returns a compressor for the APNG's frames. It may be called from any goroutine.
func (p *APNG) NewCompressor() *APNGCompressor { return &APNGCompressor{animation: p.animation} }

// Compress compresses one frame.
func (c *APNGCompressor) Compress(img image.Image) (APNGFrame, error) {
	kind, err := kindOf(img, c.animation.transparent())
	if err = errors.Join(err, c.animation.checkFrame(img)); err != nil {
		return APNGFrame{}, err
	}
	compress := func(img image.Image) []byte {
		var stream bytes.Buffer
		c.pixels.start(&stream, kind.colorType)
		c.pixels.add(img, true)
		c.pixels.finish()
		return stream.Bytes()
	}
	corner := image.Rectangle{Min: img.Bounds().Min, Max: img.Bounds().Min.Add(image.Pt(1, 1))}
	if paletted, ok := img.(*image.Paletted); ok {
		return APNGFrame{kind, compress(img), compress(paletted.SubImage(corner))}, nil
	}
	pixels := asNRGBA(img)
	return APNGFrame{kind, compress(pixels), compress(pixels.SubImage(corner))}, nil
}

// delay returns a frame's length as a fraction of two 16-bit numbers. It is exact if it can be;
// otherwise each frame's start is rounded, so that errors do not add up.
func (p *APNG) delay(frame int64) (top, bottom uint16) {
	start := bigint.Quotient(bigint.Fraction(frame, 1), p.animation.FPS)
	end := bigint.Least(bigint.Quotient(bigint.Fraction(frame+1, 1), p.animation.FPS), p.animation.Duration)
	length := bigint.Difference(end, start)
	if !bigint.Above(bigint.Max(length.Num(), length.Denom()), math.MaxUint16) {
		return uint16(length.Num().Int64()), uint16(length.Denom().Int64())
	}
	unit := max(math.MaxUint16/(bigint.Ceil(length).Int64()+1), 1)
	ticks := bigint.Sub(bigint.Round(bigint.Scaled(end, unit)), bigint.Round(bigint.Scaled(start, unit)))
	return uint16(min(ticks.Int64(), math.MaxUint16)), uint16(unit)
}

// Write adds the next frame, and shows it for so many frames in all.
func (p *APNG) Write(frame APNGFrame, count int) error {
	if p.written == 0 {
		p.colorType = frame.kind.colorType
		p.file.header(p.animation.Size, frame.kind, p.animation.Title, 0)
		p.file.chunk("acTL", words(int(p.animation.frames()), 0))
	}
	if frame.kind.colorType != p.colorType {
		return errors.New("encode: an APNG's frames must all be paletted, or none")
	}
	for size, data := p.animation.Size, frame.whole; count > 0; count, size, data = count-1, image.Pt(1, 1), frame.first {
		const keepInPlace, replace = 0, 0
		top, bottom := p.delay(p.written)
		control := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(words(p.sequence, size.X, size.Y, 0, 0), top), bottom)
		p.file.chunk("fcTL", append(control, keepInPlace, replace))
		if p.sequence++; p.written == 0 {
			p.file.chunk("IDAT", data)
		} else {
			p.file.chunk("fdAT", append(words(p.sequence), data...))
			p.sequence++
		}
		p.written++
	}
	return p.file.err
}

// Close ends the animation. It does not close the underlying writer.
func (p *APNG) Close() error {
	if err := p.animation.checkCount(p.written); err != nil {
		return err
	}
	return p.file.finish()
}
