// Package output writes files. Each format is a row of the table in formats.go, and has its writer in a file
// of its own.
//
// An [Output] names a file and its [Format]. [Output.Open] starts a [Sink] for it. A [PictureSink] is then
// given pictures, a [ListeningSink] listens to the run, and any other needs only to be finished.
package output

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

var formats = []*Format{
	{
		Name: "png", Extensions: []string{".png"}, Holds: OnePicture, Gathers: true,
		newPageWriter: newPNGWriter,
	},
	{
		Name: "svg", Extensions: []string{".svg"}, Holds: OnePicture, Vector: true, Gathers: true,
		newPageWriter: newSVGWriter, writeLayers: surface.WriteSVG,
	},
	{
		Name: "pdf", Extensions: []string{".pdf"}, Holds: OnePicture, Vector: true, Keys: []string{"pages"},
		Gathers: true, writeLayers: surface.WritePDF,
		newPageWriter: newPDFWriter, open: openPagedPDF, checkSize: checkPDFSize, checkBlend: surface.CheckPDFBlend,
	},
	{
		Name: "stl", Extensions: []string{".stl"}, Holds: OnePicture, Mesh: true,
		newPageWriter: newSTLWriter, amend: amendSTL,
	},
	{
		Name: "gif", Extensions: []string{".gif"}, Holds: Film, Loops: true, Transparency: AllOrNothing,
		open: openGIF, checkRate: checkGIFRate, checkSize: checkFilmSize,
	},
	{
		Name: "apng", Extensions: []string{".apng"}, Holds: Film, Loops: true,
		open: openAPNG, amend: amendAPNG, checkRate: checkFilmRate, checkSize: checkFilmSize,
	},
	{
		Name: "mp4", Extensions: []string{".mp4"}, Holds: Film, Video: true, Sound: true, Transparency: Opaque,
		Keys: []string{"quality"}, open: mp4.open, amend: amendVideo,
		checkRate: checkFilmRate, checkSize: checkVideoSize, checkPrograms: mp4.checkEncoders,
	},
	{
		Name: "webm", Extensions: []string{".webm"}, Holds: Film, Video: true, Sound: true,
		open: webM.open, amend: amendVideo,
		checkRate: checkFilmRate, checkSize: checkVideoSize, checkPrograms: webM.checkEncoders,
	},
	{
		Name: "mov", Extensions: []string{".mov"}, Holds: Film, Video: true, Sound: true,
		open: mov.open, amend: amendVideo,
		checkRate: checkFilmRate, checkSize: checkVideoSize, checkPrograms: mov.checkEncoders,
	},
	{
		Name: "html", Extensions: []string{".html", ".htm"}, Holds: Film, Sound: true, Gathers: true,
		open: openHTML, checkRate: checkFilmRate, checkSize: checkFilmSize,
	},
	{
		Name: "midi", Extensions: []string{".mid", ".midi"}, Holds: Music,
		open: openMIDI,
	},
	{
		Name: "wav", Extensions: []string{".wav"}, Holds: Music, Sound: true,
		open: openWAV,
	},
	{
		Name: "csv", Extensions: []string{".csv"}, Holds: Figures, Gathers: true,
		open: openCSV,
	},
	{
		Name: "rle", Extensions: []string{".rle"}, Holds: Pattern,
		open: openRLE, checkRule: checkRLERule,
	},
	{
		Name: "cells", Extensions: []string{".cells"}, Holds: Pattern,
		open: openPlaintext, checkRule: checkPlaintextRule,
	},
}

// FormatOf returns the format of an extension such as ".png", in either case, or nil.
func FormatOf(extension string) *Format {
	for _, format := range formats {
		if slices.Contains(format.Extensions, strings.ToLower(extension)) {
			return format
		}
	}
	return nil
}

// Extensions returns those of every format, in order.
func Extensions() (extensions []string) {
	for _, format := range formats {
		extensions = append(extensions, format.Extensions...)
	}
	slices.Sort(extensions)
	return extensions
}
