package encode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/runs"
)

// MaxAPNGRate is the most frames a second that an APNG shows; browsers slow down a delay under 11 ms.
const MaxAPNGRate = 90

// APNG streams an animated PNG that loops for ever. Its frames must all have one palette, or none.
//
// Above [MaxAPNGRate] it keeps every second frame, or third and so on, each for longer. A last frame
// that would be too short takes time from those before it or, if they have none to spare, is left out.
type APNG struct {
	animation Animation
	file      chunkWriter
	colorType byte
	written   int64
	sequence  int
	stride    int64    // one frame in so many goes into the file
	kept      int64    // frames that go into the file
	end       *big.Rat // seconds
}

// APNGFrame is a compressed frame.
type APNGFrame struct {
	kind         pngKind
	whole, first []byte // all its pixels, and the first alone
}

func (a Animation) apngStride() int64 {
	return bigint.Ceil(bigint.Quotient(a.FPS, big.NewRat(MaxAPNGRate, 1))).Int64()
}

// APNGFrames returns how many of the frames an [APNG] keeps.
func (a Animation) APNGFrames() int64 {
	kept := (a.frames() + a.apngStride() - 1) / a.apngStride()
	if kept > 1 && a.Duration.Cmp(big.NewRat(kept, MaxAPNGRate)) < 0 {
		return kept - 1
	}
	return kept
}

// NewAPNG starts an animated PNG. A frame may last from 1 ms to 65,535 seconds.
func NewAPNG(w io.Writer, a Animation) (*APNG, error) {
	if err := a.check("an APNG", runs.MaxLength); err != nil {
		return nil, err
	}
	if a.FPS.Cmp(big.NewRat(1000, 1)) > 0 || a.FPS.Cmp(big.NewRat(1, math.MaxUint16)) < 0 {
		return nil, errors.New("encode: an APNG cannot have this frame rate")
	}
	p := &APNG{animation: a, stride: a.apngStride(), kept: a.APNGFrames()}
	p.end = a.Duration
	if least := big.NewRat(1, MaxAPNGRate); p.end.Cmp(least) < 0 {
		p.end = least
	}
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
	if err := errors.Join(err, c.animation.checkFrame(img)); err != nil {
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

// start returns when one of the frames that are kept appears, in seconds.
func (p *APNG) start(frame int64) *big.Rat {
	if frame == p.kept {
		return p.end
	}
	exact := bigint.Quotient(big.NewRat(frame*p.stride, 1), p.animation.FPS)
	return bigint.Least(exact, bigint.Difference(p.end, big.NewRat(p.kept-frame, MaxAPNGRate)))
}

// delay returns a kept frame's length as a fraction of two 16-bit numbers. It is exact if it can be;
// otherwise each frame's start is rounded, so that errors do not add up.
func (p *APNG) delay(frame int64) (top, bottom uint16) {
	start, end := p.start(frame), p.start(frame+1)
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
		p.file.header(p.animation.Size, frame.kind, p.animation.Title, p.animation.Description, p.animation.DPI)
		p.file.chunk("acTL", words(int(p.kept), 0))
	}
	if frame.kind.colorType != p.colorType {
		return errors.New("encode: an APNG's frames must all be paletted, or none")
	}
	size, data := p.animation.Size, frame.whole
	for range count {
		number := p.written / p.stride
		if p.written%p.stride == 0 && number < p.kept {
			p.writeFrame(number, size, data)
			size, data = image.Pt(1, 1), frame.first // a repeat need only draw one pixel again
		}
		p.written++
	}
	return p.file.err
}

func (p *APNG) writeFrame(number int64, size image.Point, data []byte) {
	const keepInPlace, replace = 0, 0
	top, bottom := p.delay(number)
	control := words(p.sequence, size.X, size.Y, 0, 0)
	control = binary.BigEndian.AppendUint16(control, top)
	control = binary.BigEndian.AppendUint16(control, bottom)
	p.file.chunk("fcTL", append(control, keepInPlace, replace))
	p.sequence++
	if number == 0 {
		p.file.chunk("IDAT", data)
		return
	}
	p.file.chunk("fdAT", append(words(p.sequence), data...))
	p.sequence++
}

// Close ends the animation. It does not close the underlying writer.
func (p *APNG) Close() error {
	if err := p.animation.checkCount(p.written); err != nil {
		return err
	}
	return p.file.finish()
}
