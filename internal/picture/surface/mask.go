package surface

import (
	"encoding/binary"
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Mask is how much of each pixel a shape covers.
type Mask struct {
	Size     image.Point
	spans    []light.Span
	ends     []int32   // of each row's spans
	coverage *Coverage // nil until it is asked for
}

// Row returns the spans of one row.
func (m *Mask) Row(y int) []light.Span { return m.spans[m.ends[y]:m.ends[y+1]] }

// addRow adds the spans of a row of RGBA pixels. It passes over empty ones two at a time.
func (m *Mask) addRow(pixels []uint8) {
	for x := 0; 4*x < len(pixels); x++ {
		if 4*x+8 <= len(pixels) && binary.LittleEndian.Uint64(pixels[4*x:]) == 0 {
			x++
			continue
		}
		switch alpha := pixels[4*x+3]; {
		case alpha == 0:
		case x > 0 && alpha == pixels[4*x-1]:
			m.spans[len(m.spans)-1].End++
		default:
			m.spans = append(m.spans, light.Span{First: int32(x), End: int32(x + 1), Coverage: float32(alpha) / 255})
		}
	}
	m.ends = append(m.ends, int32(len(m.spans)))
}

// Coverage is the part of a mask that is not empty, with a share for every pixel. Its width is a multiple of
// [light.Group].
type Coverage struct {
	Rect   image.Rectangle // within the mask, or reaching past its right side
	Shares []float32
}

func coverageOf(m *Mask) *Coverage {
	var used image.Rectangle
	for y := range m.Size.Y {
		if row := m.Row(y); len(row) > 0 {
			used = used.Union(image.Rect(int(row[0].First), y, int(row[len(row)-1].End), y+1))
		}
	}
	width := light.Padded(used.Dx())
	used.Max.X = used.Min.X + width
	shares := make([]float32, width*used.Dy())
	for y := range used.Dy() {
		row := shares[y*width:][:width]
		for _, span := range m.Row(used.Min.Y + y) {
			for x := span.First; x < span.End; x++ {
				row[int(x)-used.Min.X] = span.Coverage
			}
		}
	}
	return &Coverage{used, shares}
}
