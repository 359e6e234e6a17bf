// Package stencil cuts cells out of text and pictures.
package stencil

import (
	"image"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// maxCells is the most that a stencil can have, live or dead.
const maxCells = 1 << 25

// Text returns the cells that some lines cover at least half of, each line centred, with capital
// letters so many cells high.
func Text(text string, font *surface.Font, height int) (life.Snapshot, error) {
	// The system's fonts will not do, since the same scene would have other cells on another machine.
	if missing, borrowed := font.Missing(text); missing+borrowed != "" {
		return life.Snapshot{}, mistake.Newf("the font cannot draw %s", mistake.Quote(borrowed+missing)).
			Try("name a font file that can, with font")
	}
	lines := strings.Split(strings.ReplaceAll(text, "\t", " "), "\n")
	size := float64(height) / font.CapHeight()
	spacing := surface.Round(1.25 * size)
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, font.Width(line)*size)
	}
	if (widest+size)*float64(spacing*len(lines)) > maxCells {
		return life.Snapshot{}, mistake.New("the text would make too many cells", "use less text, or a smaller height")
	}
	var builder life.Builder
	var stamper surface.Stamper
	for i, line := range lines {
		start := surface.Pt(-font.Width(line)*size/2, float64(i*spacing))
		placed := surface.Text{Words: line, At: start, Font: font, Size: size}
		for _, letter := range placed.Shapes() {
			letter.At.X = float64(surface.Round(letter.At.X)) // so that a letter is the same cells each time
			mask, corner := stamper.Mask(letter, 0)
			if err := addMask(&builder, mask, corner); err != nil {
				return life.Snapshot{}, err
			}
		}
	}
	return builder.Snapshot(), nil
}

func addMask(builder *life.Builder, mask *surface.Mask, corner image.Point) error {
	row := make([]uint8, mask.Size.X)
	for y := range mask.Size.Y {
		clear(row)
		for _, span := range mask.Row(y) {
			if span.Coverage < 0.5 {
				continue
			}
			for x := span.First; x < span.End; x++ {
				row[x] = 1
			}
		}
		if err := builder.AddRow(int64(corner.X), int64(corner.Y+y), row...); err != nil {
			return err
		}
	}
	return nil
}
