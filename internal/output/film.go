package output

import (
	"image"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/render/encode"
)

const (
	// maxFilmPixels is the largest frame of a format that needs each one whole in memory.
	maxFilmPixels = 1 << 26
	maxFilmRate   = 1000
)

// animation returns what every encoder of a film needs to know.
func (w *Work) animation() encode.Animation {
	return encode.Animation{
		Size:        w.Book.Size,
		FPS:         w.Time.FPS(),
		Duration:    w.Time.Duration(),
		Title:       w.Title,
		Description: w.Book.Description,
		Background:  w.Book.Background,
		DPI:         w.Book.DPI,
	}
}

func rateInWords(fps *big.Rat) string {
	return strings.TrimSuffix(strings.TrimRight(fps.FloatString(6), "0"), ".")
}

func checkFilmRate(o Output, fps *big.Rat) error {
	if fps.Cmp(big.NewRat(maxFilmRate, 1)) > 0 || fps.Cmp(big.NewRat(1, maxFilmRate)) < 0 {
		return mistake.Newf("%s cannot play at %s frames per second", o.Path, rateInWords(fps)).
			Try("give an fps from 1/%d to %[1]d", maxFilmRate)
	}
	return nil
}

func checkFilmSize(o Output, size image.Point, _ float64) error {
	if size.X*size.Y > maxFilmPixels {
		return framesTooLarge(o, size)
	}
	return nil
}

func framesTooLarge(o Output, size image.Point) error {
	return mistake.Newf("%s cannot have frames of %dx%d pixels", o.Path, size.X, size.Y).
		Try("an animation can have %d million in all, and a video %d on a side; choose a smaller canvas or dpi",
			maxFilmPixels/1_000_000, encode.MaxVideoSide)
}
