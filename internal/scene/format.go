package scene

import (
	"cmp"
	"fmt"
	"image"
	"math/big"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/render/encode"
)

// Format is a kind of output file.
type Format string

// The formats.
const (
	PNG   Format = "png"
	SVG   Format = "svg"
	PDF   Format = "pdf"
	GIF   Format = "gif"
	APNG  Format = "apng"
	MP4   Format = "mp4"
	WebM  Format = "webm"
	HTML  Format = "html"
	CSV   Format = "csv"
	MIDI  Format = "midi"
	WAV   Format = "wav"
	RLE   Format = "rle"
	Cells Format = "cells"
)

var formatsByExtension = map[string]Format{
	".png": PNG, ".svg": SVG, ".pdf": PDF, ".gif": GIF, ".apng": APNG, ".mp4": MP4, ".webm": WebM,
	".html": HTML, ".htm": HTML, ".csv": CSV, ".mid": MIDI, ".midi": MIDI, ".wav": WAV, ".rle": RLE, ".cells": Cells,
}

// Vector reports whether the format holds shapes, not pixels.
func (f Format) Vector() bool { return f == SVG || f == PDF }

// Video reports whether ffmpeg writes the format.
func (f Format) Video() bool { return f == MP4 || f == WebM }

// still reports whether a file of the format is one picture.
func (f Format) still() bool { return f == PNG || f.Vector() }

// film reports whether a file of the format is every frame.
func (f Format) film() bool { return f == GIF || f == APNG || f == HTML || f.Video() }

const (
	// MaxFrames is the most frames, and the most steps of music, that a piece can have.
	MaxFrames = 1_000_000
	// maxFilmPixels is the largest frame of a format that needs each one whole in memory.
	maxFilmPixels = 1 << 26
	maxFilmRate   = 1000
)

// CheckRate reports whether an output can play so many frames a second.
func (o Output) CheckRate(fps *big.Rat) error {
	switch rate := strings.TrimSuffix(strings.TrimRight(fps.FloatString(6), "0"), "."); {
	case o.Format == GIF && fps.Cmp(big.NewRat(encode.MaxGIFRate, 1)) > 0:
		return mistake.Newf("a GIF cannot play at %s frames per second", rate).
			Try("use %d or less, or write %s.mp4 instead", encode.MaxGIFRate, strings.TrimSuffix(filepath.Base(o.Path), filepath.Ext(o.Path)))
	case o.Format.film() && o.Format != GIF && (fps.Cmp(big.NewRat(maxFilmRate, 1)) > 0 || fps.Cmp(big.NewRat(1, maxFilmRate)) < 0):
		return mistake.Newf("%s cannot play at %s frames per second", o.Path, rate).Try("give an fps from 1/%d to %[1]d", maxFilmRate)
	}
	return nil
}

// CheckSize reports whether an output can hold a picture of some pixels, at a dpi that may be 0.
func (o Output) CheckSize(size image.Point, dpi float64) error {
	switch longest := max(size.X, size.Y); {
	case o.Format.film() && size.X*size.Y > maxFilmPixels || o.Format.Video() && longest > encode.MaxVideoSide:
		return mistake.Newf("%s cannot have frames of %dx%d pixels", o.Path, size.X, size.Y).
			Try("an animation can have %d million in all, and a video %d on a side; choose a smaller canvas or dpi", maxFilmPixels/1_000_000, encode.MaxVideoSide)
	case o.Format == PDF && float64(longest)/cmp.Or(dpi, screenDPI)*25.4 > surface.MaxPDFMillimetres+0.1:
		return mistake.New("a PDF's page cannot be more than 5.08 m on a side", "choose a smaller canvas, and have the shop enlarge it")
	}
	return nil
}

// checkFormat finds what an output cannot hold, as far as that is known before the pattern runs.
func (c *checker) checkFormat(s *Scene, k *sceneKeys, out Output) {
	if c.request.Show != 0 { // a page shows a picture of any size smaller
		return
	}
	c.checkRuleIsSaved(s, out)
	if fps := k.time.value.fps; fps.ok && out.CheckRate(fps.value) != nil {
		c.fail(fps.node, out.CheckRate(fps.value))
	}
	if err := out.CheckSize(s.Canvas.Size, s.Canvas.DPI); err != nil {
		c.fail(k.canvas.value.size.node, err)
	}
}

// listsWithMiddle matches a rule that has both Larger than Life's M1 and HROT's lists of counts.
var listsWithMiddle = regexp.MustCompile(`^R\d+,C\d+,M1,[^.]*$`)

// checkRuleIsSaved finds the rules that a pattern file cannot hold, or that Golly cannot read from one.
func (c *checker) checkRuleIsSaved(s *Scene, out Output) {
	switch rule := s.Rule; {
	case out.Format == Cells && rule.States() > 2:
		err := mistake.Newf("a .cells file cannot hold the %d states of %v", rule.States(), rule)
		c.mistakes = append(c.mistakes, out.Blame(err.Try("write an .rle file instead")))
	case out.Format == Cells && rule.String() != new(life.Rule).String():
		s.Warnings = append(s.Warnings, fmt.Sprintf(
			"%s will load as Life, not as %v, since a .cells file holds no rule; an .rle file does", out.Path, rule))
	case out.Format == RLE && rule.States() > 2 && !rule.Decays():
		name, _, _ := strings.Cut(rule.String(), ":")
		s.Warnings = append(s.Warnings, fmt.Sprintf(
			"%s will open in lifereel, but in Golly only with a table %s.rule, which Golly does not come with",
			out.Path, name))
	case out.Format == RLE && listsWithMiddle.MatchString(rule.String()):
		s.Warnings = append(s.Warnings, out.Path+" will open in lifereel, but not in Golly, which takes M1 only with "+
			"one range of counts; write the rule without M1")
	}
}
