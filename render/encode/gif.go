package encode

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

const (
	// MaxGIFRate is the most frames a second that a GIF can play; browsers slow down shorter delays.
	MaxGIFRate = 50

	leastDelay = 100 / MaxGIFRate // hundredths of a second
)

// GIF streams an animation that loops for ever.
//
// Each frame starts at its own time rounded to 10 ms, so errors do not add up. No delay is under
// 20 ms: a last frame that would be shorter takes time from those before it or, if they have none
// to spare, is left out.
type GIF struct {
	animation Animation
	palette   []color.NRGBA
	out       *bufio.Writer
	written   int64
	kept      int64 // frames that go into the file
	end       int64 // hundredths of a second
}

// NewGIF starts a GIF whose frames use one palette, unless they bring their own. If its first colour is
// transparent, so is the GIF wherever a pixel is less than half opaque.
func NewGIF(w io.Writer, a Animation, palette color.Palette) (*GIF, error) {
	if err := a.check("a GIF", math.MaxUint16); err != nil {
		return nil, err
	}
	switch {
	case len(palette) < 1 || len(palette) > 256:
		return nil, fmt.Errorf("encode: a GIF cannot have %d colours", len(palette))
	case a.FPS.Cmp(big.NewRat(MaxGIFRate, 1)) > 0:
		return nil, fmt.Errorf("encode: a GIF cannot play more than %d frames a second", MaxGIFRate)
	}
	g := &GIF{animation: a, out: bufio.NewWriterSize(w, 1<<16), kept: a.frames()}
	for _, c := range palette {
		g.palette = append(g.palette, toNRGBA(c))
	}
	hundredths := bigint.Scaled(a.Duration, 100)
	if g.kept > 1 && bigint.Ceil(hundredths).Int64() < leastDelay*g.kept {
		g.kept--
	}
	g.end = max(bigint.Round(hundredths).Int64(), leastDelay*g.kept)
	_, err := g.out.Write(g.header())
	return g, err
}

func (g *GIF) rootBits() uint { return uint(max(bits.Len(uint(min(len(g.palette), 255))), 2)) }

// seeThrough reports whether the page shows through the GIF. Each frame must then be cleared before the next.
func (g *GIF) seeThrough() bool { return g.palette[0].A == 0 }

// unchanged returns the spare index that leaves a pixel as the frame before had it, if there is one.
func (g *GIF) unchanged() (uint8, bool) {
	return uint8(len(g.palette)), len(g.palette) < 256 && !g.seeThrough()
}

func (g *GIF) header() []byte {
	b := appendPoint([]byte("GIF89a"), g.animation.Size)
	b = append(b, 0xf0|byte(g.rootBits()-1), 0, 0)
	for _, c := range g.palette {
		b = append(b, c.R, c.G, c.B)
	}
	b = append(b, make([]byte, 3*(1<<g.rootBits()-len(g.palette)))...)
	b = append(b, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	if g.animation.Title != "" {
		b = appendBlocks(append(b, 0x21, 0xfe), []byte(g.animation.Title))
	}
	return b
}

func appendPoint(b []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(p.X)), uint16(p.Y))
}

// appendBlocks appends data cut into GIF's counted blocks.
func appendBlocks(b, data []byte) []byte {
	b = slices.Grow(b, len(data)+len(data)/255+2)
	for block := range slices.Chunk(data, 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	return append(b, 0)
}

// start returns when a frame appears, in hundredths of a second.
func (g *GIF) start(frame int64) int64 {
	if frame == g.kept {
		return g.end
	}
	exact := bigint.Quotient(big.NewRat(100*frame, 1), g.animation.FPS)
	return min(bigint.Round(exact).Int64(), g.end-leastDelay*(g.kept-frame))
}

// Write adds the next frame, and shows it for so many frames in all.
func (g *GIF) Write(frame GIFFrame, count int) error {
	for range count {
		number := g.written
		g.written++
		if number >= g.kept {
			continue
		}
		// A delay has 16 bits, so a very long frame is written more than once.
		remaining := g.start(number+1) - g.start(number)
		for remaining > 0 {
			delay := remaining
			if delay > math.MaxUint16 {
				delay = math.MaxUint16 - leastDelay
			}
			if err := g.writeFrame(frame, delay); err != nil {
				return err
			}
			remaining -= delay
			if frame.again != nil {
				frame = *frame.again
			}
		}
	}
	return nil
}

func (g *GIF) writeFrame(frame GIFFrame, delay int64) error {
	const (
		keepInPlace     = 1 << 2
		clearAfter      = 2 << 2
		hasTransparency = 1
	)
	flags := byte(keepInPlace)
	var transparent byte
	if g.seeThrough() {
		flags = clearAfter | hasTransparency
	} else if frame.partial {
		flags = keepInPlace | hasTransparency
		transparent = frame.unchanged
	}
	_, _ = g.out.Write([]byte{0x21, 0xf9, 4, flags, byte(delay), byte(delay >> 8), transparent, 0})
	_, err := g.out.Write(frame.data)
	return err
}

// Close ends the animation. It does not close the underlying writer.
func (g *GIF) Close() error {
	if err := g.animation.checkCount(g.written); err != nil {
		return err
	}
	_ = g.out.WriteByte(0x3b) // Flush returns any error
	return g.out.Flush()
}
