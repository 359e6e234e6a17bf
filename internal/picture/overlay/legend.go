package overlay

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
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
	backed  bool // it has a plate of its own
	rows    [][]Entry
	small   lettering // as large as fits
	box     surface.Box
}

// A legend with more than mostInRows entries is set smaller, as a table. One that floats has up to mostInColumn
// entries in a column.
const mostInRows, mostInColumn = 10, 12

// legendOf returns the legend of one slot.
func (l *Layout) legendOf(slot *slotState, o *item, a appearance) content {
	legendOf := func(key []Entry) content { return l.newLegend(o, a, slot.key(key, o)) }
	if slot.Keys == nil {
		return legendOf(slot.Key)
	}
	changing := &changingLegend{slot: slot, legendOf: legendOf, across: 0.5}
	if o.Place.floats() {
		changing.across, changing.down = o.Place.shares()
	}
	return changing
}

func (l *Layout) newLegend(o *item, a appearance, entries []Entry) content {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Layer != "" }) {
		return l.newLayersLegend(o, a, entries)
	}
	return l.newPlainLegend(o, a, entries, o.Place.floats())
}

func (l *Layout) newPlainLegend(o *item, a appearance, entries []Entry, backed bool) content {
	plain := &legend{appearance: a, entries: entries, floats: o.Place.floats(), backed: backed}
	if len(entries) <= mostInRows {
		return plain
	}
	if o.Size == 0 {
		plain.size = max(0.65*a.size, leastText*l.scale)
	}
	return &legendTable{legend: plain}
}

// key returns what a legend lists for a slot, given the entries for its cells.
func (s *slotState) key(ofCells []Entry, o *item) []Entry {
	entries := slices.Clone(ofCells)
	if s.Compared != nil {
		t := s.onCells
		entries = append(entries,
			Entry{Words: s.Compared[0], Swatches: []paint.Swatch{s.look.PlainSwatch(t.accent)}},
			Entry{Words: s.Compared[1], Swatches: []paint.Swatch{s.look.PlainSwatch(t.dim)}})
	}
	for i := range min(len(entries), len(o.Words)) {
		entries[i].Words = o.Words[i]
	}
	return entries
}

// Entries returns the most entries that the slot's legends have.
func (s *Slot) Entries() int {
	most := len(s.Key)
	for _, key := range s.Keys {
		most = max(most, len(key))
	}
	return most + len(s.Compared)
}

// merged returns the entries of two legends, or nil if they use the same words for different colours.
func merged(entries, more []Entry) []Entry {
	for _, e := range more {
		namesake := func(other Entry) bool { return other.Words == e.Words && other.Layer == e.Layer }
		i := slices.IndexFunc(entries, namesake)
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
	fewest := 1
	if l.floats {
		fewest = max(len(l.entries), 1)
	}
	for count := fewest; count <= len(l.entries); count++ {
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
	if l.backed {
		l.backing(s, l.box)
	}
	em := l.small.size
	for i, row := range l.rows {
		at := pt(l.box.Left, l.box.Top+(float64(i)+0.5)*entryHeight*em)
		if !l.floats {
			at.X = l.box.Centre().X - l.ems(row...)*em/2
		}
		for _, e := range row {
			at.X = l.drawEntry(s, e, at)
		}
	}
}

// drawEntry draws one with the middle of its left side at a point, and returns where the next would start.
func (l *legend) drawEntry(s *drawingList, e Entry, at surface.Point) (next float64) {
	const leastContrast = 1.6
	em := l.small.size
	for _, swatch := range e.Swatches {
		s.add(swatchDrawing(swatch, at, em))
		if e.OfStates && (swatch.Color.A == 0 || light.Contrast(swatch.Color, l.ground) < leastContrast) {
			outline := swatchDrawing(swatch, at, em)
			outline.Color = l.colorOr(l.ink)
			outline.Stroke = em / 24
			s.add(outline)
		}
		at.X += swatchPitch * em
	}
	s.texts(l.colorOr(l.ink), l.small.set(e.Words, at.Plus(pt(swatchSpace*em, 0)), 0))
	return at.X + ((swatchSpace+entrySpace)*em + l.small.width(e.Words))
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
