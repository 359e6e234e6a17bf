// Package runs holds a paletted picture as runs of one colour, in rows that may repeat. Pictures of square cells are
// mostly that, so they are drawn and compressed with work for each run instead of each pixel.
package runs

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

// Run is a stretch of one palette index: its length shifted left 8 bits, plus the index.
type Run uint32

// MaxLength is that of the longest run, and so of the longest row.
const MaxLength = 1<<24 - 1

// Of returns a run.
func Of(index uint8, length int) Run { return Run(length)<<8 | Run(index) }

// Index returns the run's place in the palette.
func (r Run) Index() uint8 { return uint8(r) }

// Length returns the run's pixels.
func (r Run) Length() int { return int(r >> 8) }

// Plus returns the run with more pixels, or fewer.
func (r Run) Plus(pixels int) Run { return r + Run(pixels)<<8 }

// span is where a row's runs are.
type span struct{ first, end int32 }

// Image is a picture whose corner is at 0, 0. No two runs that are side by side have the same index.
type Image struct {
	Palette color.Palette
	width   int
	runs    []Run
	rows    []span // a row that repeats the one above shares its runs
	open    int    // where the row that is being made starts
}

// Reset empties the picture, and keeps its memory.
func (m *Image) Reset(width int, palette color.Palette) {
	*m = Image{Palette: palette, width: width, runs: m.runs[:0], rows: m.rows[:0]}
}

// Add puts some pixels, which may be none, at the end of the row that is being made.
func (m *Image) Add(index uint8, length int) {
	switch last := len(m.runs) - 1; {
	case length == 0:
	case last >= m.open && m.runs[last].Index() == index:
		m.runs[last] = m.runs[last].Plus(length)
	default:
		m.runs = append(m.runs, Of(index, length))
	}
}

// EndRow ends the row that is being made, which must be as long as the picture is wide.
func (m *Image) EndRow() {
	if above := len(m.rows) - 1; above >= 0 && slices.Equal(m.Row(above), m.runs[m.open:]) {
		m.runs = m.runs[:m.open]
		m.Repeat(1)
		return
	}
	m.rows = append(m.rows, span{int32(m.open), int32(len(m.runs))})
	m.open = len(m.runs)
}

// Repeat adds copies of the last row.
func (m *Image) Repeat(times int) {
	last := m.rows[len(m.rows)-1]
	for range times {
		m.rows = append(m.rows, last)
	}
}

// Read makes the picture a copy of some pixels. It gives up, and reports false, past so many runs.
func (m *Image) Read(img *image.Paletted, mostRuns int) bool {
	m.Reset(img.Rect.Dx(), img.Palette)
	var above []uint8
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:m.width]
		if y > 0 && bytes.Equal(row, above) {
			m.Repeat(1)
			continue
		}
		above = row
		m.runs = appendRuns(m.runs, row)
		if len(m.runs) > mostRuns {
			return false
		}
		m.EndRow()
	}
	return true
}

// appendRuns appends the runs of one row, comparing eight pixels at a time.
func appendRuns(runs []Run, row []uint8) []Run {
	if len(row) == 0 {
		return runs
	}
	start, x := 0, 1
	for ; x+8 <= len(row); x += 8 {
		edges := binary.LittleEndian.Uint64(row[x:]) ^ binary.LittleEndian.Uint64(row[x-1:])
		for edges != 0 {
			at := bits.TrailingZeros64(edges) &^ 7
			edges &^= 0xff << at
			end := x + at>>3
			runs = append(runs, Of(row[start], end-start))
			start = end
		}
	}
	for ; x < len(row); x++ {
		if row[x] != row[start] {
			runs = append(runs, Of(row[start], x-start))
			start = x
		}
	}
	return append(runs, Of(row[start], len(row)-start))
}

// Clone returns a copy that shares no runs.
func (m *Image) Clone() Image {
	clone := *m
	clone.runs = slices.Clone(m.runs)
	clone.rows = slices.Clone(m.rows)
	return clone
}

// Row returns the runs of one. A row that repeats the one above gives the same slice.
func (m *Image) Row(y int) []Run { return m.runs[m.rows[y].first:m.rows[y].end] }

// Repeats reports whether a row is the same as the one above.
func (m *Image) Repeats(y int) bool { return y > 0 && m.rows[y] == m.rows[y-1] }

// Distinct returns the runs of all the rows that do not repeat.
func (m *Image) Distinct() []Run { return m.runs }

// Count returns how many runs all the rows have.
func (m *Image) Count() (runs int) {
	for _, row := range m.rows {
		runs += int(row.end - row.first)
	}
	return runs
}

// ColorModel returns the palette.
func (m *Image) ColorModel() color.Model { return m.Palette }

// Bounds returns those of the rows that have been ended.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.width, len(m.rows)) }

// At returns the colour of a pixel. It is slow.
func (m *Image) At(x, y int) color.Color {
	if image.Pt(x, y).In(m.Bounds()) {
		for _, r := range m.Row(y) {
			if x -= r.Length(); x < 0 {
				return m.Palette[r.Index()]
			}
		}
	}
	return color.Transparent
}
