package overlay

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// In ems:
const (
	swatchSide  = 1.15
	swatchPitch = 1.25
	swatchSpace = 0.35 // before an entry's words
	entrySpace  = 1.4
	entryHeight = 1.6
)

// legend says what the cells' colours mean: in rows in a stack, and in a column where it floats.
type legend struct {
	appearance
	entries []Entry
	floats  bool
	rows    [][]Entry
	small   lettering // as large as fits
	box     surface.Box
}

// key returns what a legend lists for a slot.
func (s *Slot) key(o *Overlay) []Entry {
	entries := slices.Clone(s.Key)
	if s.Compares {
		t := newTheme(s.Look.Background(), s.Look)
		entries = append(entries,
			Entry{"alive only here", []paint.Swatch{s.Look.PlainSwatch(t.accent)}},
			Entry{"alive only in the first", []paint.Swatch{s.Look.PlainSwatch(t.dim)}})
	}
	for i := range min(len(entries), len(o.Words)) {
		entries[i].Words = o.Words[i]
	}
	return entries
}

// Entries returns how many entries the slot's legends have.
func (s *Slot) Entries() int { return len(s.key(&Overlay{})) }

// merged returns the entries of two legends, or nil if they use the same words for different colours.
func merged(entries, more []Entry) []Entry {
	for _, e := range more {
		i := slices.IndexFunc(entries, func(other Entry) bool { return other.Words == e.Words })
		if i < 0 {
			entries = append(entries, e)
		} else if !slices.EqualFunc(entries[i].Swatches, e.Swatches, sameColor) {
			return nil
		}
	}
	return entries
}

func sameColor(a, b paint.Swatch) bool { return a.Color == b.Color }

// ems returns the width of a row of entries.
func (l *legend) ems(row ...Entry) float64 {
	width := entrySpace * float64(len(row)-1)
	for _, e := range row {
		width += swatchPitch*float64(len(e.Swatches)) + swatchSpace + l.font.Width(e.Words)
	}
	return width
}

func (l *legend) fit(width float64) (size surface.Point) {
	l.small = l.lettering
	for _, e := range l.entries {
		l.small.size = min(l.small.size, max(width, 1)/l.ems(e))
	}
	// Rows are of one length, as few as fit.
	for count := 1; count <= len(l.entries); count++ {
		if l.floats {
			count = len(l.entries)
		}
		perRow := (len(l.entries) + count - 1) / count
		l.rows = slices.Collect(slices.Chunk(l.entries, perRow))
		size.X = 0
		for _, row := range l.rows {
			size.X = max(size.X, l.ems(row...)*l.small.size)
		}
		if size.X <= width {
			break
		}
	}
	return pt(size.X, entryHeight*l.small.size*float64(len(l.rows)))
}

func (l *legend) settle(box surface.Box) { l.box = box }

func (l *legend) draw(s *drawingList, _ *Moment) {
	if l.floats {
		l.backing(s, l.box)
	}
	em := l.small.size
	for i, row := range l.rows {
		at := pt(l.box.Left, l.box.Top+(float64(i)+0.5)*entryHeight*em)
		if !l.floats {
			at.X = l.box.Centre().X - l.ems(row...)*em/2
		}
		for _, e := range row {
			for _, swatch := range e.Swatches {
				s.add(swatchDrawing(swatch, at, em))
				at.X += swatchPitch * em
			}
			s.texts(l.colorOr(l.ink), l.small.set(e.Words, at.Plus(pt(swatchSpace*em, 0)), 0))
			at.X += (swatchSpace+entrySpace)*em + l.small.width(e.Words)
		}
	}
}

// swatchDrawing returns a swatch for text of some size, with the middle of its left side at a point.
func swatchDrawing(swatch paint.Swatch, at surface.Point, em float64) surface.Drawing {
	centre := at.Plus(pt(swatchSide*em/2, 0))
	shape := surface.Shape{Outline: swatch.Outline, At: centre, Scale: swatchSide * em * swatch.Size}
	drawing := surface.Drawing{Color: swatch.Color, Shapes: []surface.Shape{shape}}
	if swatch.Hollow {
		drawing.Stroke = em / 12
	}
	return drawing
}
