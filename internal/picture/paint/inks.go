package paint

import (
	"image"
	"image/color"
	"iter"
	"math/big"
	"math/bits"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

const tileSide = field.TileSide

// ink returns which of the look's shades a cell has. Ink 0 is the background.
func (l *Look) ink(cell field.Cell) uint8 { return l.Colors.Index(int(cell.Level), int(cell.Dead)) }

// inkReader reads a field through a look, by position from the corner of a view's window, in cells.
type inkReader struct {
	look   *Look
	field  *field.Field
	offset image.Point // from a position to the tiles' coordinates
	last   *field.Tile
}

var emptyField = &field.Field{X: new(big.Int), Y: new(big.Int)}

// reader returns the inks of a field, which may be nil.
func (l *Look) reader(f *field.Field, w life.Window) *inkReader {
	if f == nil {
		f = emptyField
	}
	corner := w.Rect()
	offset := image.Pt(int(bigint.Sub(corner.X, f.X).Int64()), int(bigint.Sub(corner.Y, f.Y).Int64()))
	return &inkReader{look: l, field: f, offset: offset}
}

// inks returns those of the frame's own generation.
func (f *Frame) inks() *inkReader { return f.Look.reader(f.Field, f.View.window) }

// nextInks returns those of the generation that the frame tweens toward.
func (f *Frame) nextInks() *inkReader { return f.Look.reader(f.Next, f.View.window) }

func (r *inkReader) at(p image.Point) uint8 {
	cell, ok := r.cell(p)
	if !ok {
		return 0
	}
	return r.look.ink(cell)
}

// cell returns the one at a position, or false if that is empty.
func (r *inkReader) cell(p image.Point) (field.Cell, bool) {
	p = p.Add(r.offset)
	if corner := field.CornerOf(p); r.last == nil || r.last.Corner != corner {
		r.last = r.field.Tile(corner)
		if r.last == nil {
			return field.Cell{}, false
		}
	}
	return r.last.At(p.X&(tileSide-1), p.Y&(tileSide-1))
}

// color returns the own colour of the cell that was last found, given its position. See [field.Tile.ColorAt].
func (r *inkReader) color(p image.Point) color.NRGBA {
	p = p.Add(r.offset)
	if r.field.Backdrop == nil {
		return r.last.ColorAt(p.X&(tileSide-1), p.Y&(tileSide-1))
	}
	pixel, _ := r.field.Backdrop.At(p)
	if pixel.A > 0 {
		pixel.A = 0xff
	}
	return pixel
}

// tone returns the ink of the field's backdrop at a position, from 0 to 1.
func (r *inkReader) tone(p image.Point) float64 {
	if r.field.Backdrop == nil { // there is no field
		return 0
	}
	_, ink := r.field.Backdrop.At(p.Add(r.offset))
	return ink
}

// tilesIn yields the tiles that touch an area, each with the position of its corner.
func (r *inkReader) tilesIn(area image.Rectangle) iter.Seq2[image.Point, *field.Tile] {
	return func(yield func(image.Point, *field.Tile) bool) {
		area := area.Add(r.offset)
		for _, t := range r.field.Tiles[r.field.TilesAbove(area.Min.Y-tileSide+1):] {
			if t.Corner.Y >= area.Max.Y {
				return
			}
			touches := t.Corner.X < area.Max.X && t.Corner.X+tileSide > area.Min.X
			if touches && !yield(t.Corner.Sub(r.offset), t) {
				return
			}
		}
	}
}

// each visits the cells of an area that are not background.
func (r *inkReader) each(area image.Rectangle, visit func(p image.Point, ink uint8)) {
	for corner, t := range r.tilesIn(area) {
		r.look.eachInk(t, corner, area, visit)
	}
}

// eachCell visits those of an area that are not empty.
func (r *inkReader) eachCell(area image.Rectangle, visit func(image.Point, field.Cell)) {
	for corner, t := range r.tilesIn(area) {
		for y := max(area.Min.Y-corner.Y, 0); y < min(area.Max.Y-corner.Y, tileSide); y++ {
			used, cells := t.Row(y)
			for i := 0; used != 0; i, used = i+1, used&(used-1) {
				if x := corner.X + bits.TrailingZeros64(used); x >= area.Min.X && x < area.Max.X {
					visit(image.Pt(x, corner.Y+y), cells[i])
				}
			}
		}
	}
}

// eachInk visits the cells of a tile that are in an area and are not background, given the position of its corner.
func (l *Look) eachInk(t *field.Tile, corner image.Point, area image.Rectangle, visit func(image.Point, uint8)) {
	columns := quadtree.Span(int64(area.Min.X-corner.X), int64(area.Max.X-corner.X))
	leftOfArea := columns&-columns - 1
	for y := max(area.Min.Y-corner.Y, 0); y < min(area.Max.Y-corner.Y, tileSide); y++ {
		used, cells := t.Row(y)
		i := bits.OnesCount64(used & leftOfArea)
		for row := used & columns; row != 0; row &= row - 1 {
			if ink := l.ink(cells[i]); ink != 0 {
				visit(image.Pt(corner.X+bits.TrailingZeros64(row), corner.Y+y), ink)
			}
			i++
		}
	}
}
