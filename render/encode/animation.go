package encode

import (
	"fmt"
	"image"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Animation describes a series of frames. There are ⌈Duration × FPS⌉ of them, and the last may be
// shorter than the others.
type Animation struct {
	Size     image.Point
	FPS      *big.Rat
	Duration *big.Rat // seconds
	Title    string   // goes into the file's metadata
	// Description goes into that of an APNG or a video.
	Description string
	// Background, if it is transparent, gives an APNG, a WebM or ProRes an alpha channel. A video's odd side is
	// padded with it.
	Background color.Color
	DPI        float64 // goes into an APNG, unless it is 0
}

func (a Animation) frames() int64 { return bigint.Ceil(bigint.Product(a.Duration, a.FPS)).Int64() }

func (a Animation) transparent() bool { return a.Background != nil && toNRGBA(a.Background).A < 0xff }

func (a Animation) check(format string, longestSide int) error {
	switch {
	case min(a.Size.X, a.Size.Y) < 1 || max(a.Size.X, a.Size.Y) > longestSide:
		return fmt.Errorf("encode: %s cannot be %dx%d", format, a.Size.X, a.Size.Y)
	case a.FPS == nil || a.Duration == nil || a.FPS.Sign() <= 0 || a.Duration.Sign() <= 0:
		return fmt.Errorf("encode: %s needs a frame rate and a duration", format)
	}
	return nil
}

func (a Animation) checkFrame(img image.Image) error {
	if img.Bounds().Size() != a.Size {
		return fmt.Errorf("encode: a frame of %v in an animation of %v", img.Bounds().Size(), a.Size)
	}
	return nil
}

func (a Animation) checkCount(written int64) error {
	if written != a.frames() {
		return fmt.Errorf("encode: the animation was given %d frames, not %d", written, a.frames())
	}
	return nil
}
