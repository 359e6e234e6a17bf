package paint

import (
	"cmp"
	"image"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

const tileSide = quadtree.TileSide

// Inks says which shade of a table each cell has. It never changes, and does not refer to the
// universe that it came from.
type Inks struct {
	x, y  *big.Int   // the world position that tiles count from, a multiple of their side
	tiles []*inkTile // in reading order
	// Inks that come from InkRows have what is drawn of those, and end above a row of the tiles' coordinates.
	drawn *drawnRows
	end   int
}

type inkTile struct {
	corner image.Point
	used   quadtree.Tile
	inks   [tileSide][tileSide]uint8
	sums   *tileSums // nil unless many frames share the tile
}

func (t *inkTile) compare(corner image.Point) int {
	return cmp.Or(cmp.Compare(t.corner.Y, corner.Y), cmp.Compare(t.corner.X, corner.X))
}

// inkWriter makes tiles for cells that are counted from the corner of a window.
type inkWriter struct {
	Inks               // its tiles are in the order that they were made
	offset image.Point // from a position to the tiles' coordinates
	index  map[image.Point]*inkTile
	last   *inkTile
}

func newInkWriter(w life.Window) *inkWriter {
	offset := image.Pt(int(bigint.Low(w.X)%tileSide), int(bigint.Low(w.Y)%tileSide))
	inks := Inks{x: bigint.Plus(w.X, -offset.X), y: bigint.Plus(w.Y, -offset.Y)}
	return &inkWriter{Inks: inks, offset: offset, index: map[image.Point]*inkTile{}}
}

func (w *inkWriter) set(x, y int, ink uint8) {
	if ink == 0 {
		return
	}
	x, y = x+w.offset.X, y+w.offset.Y
	if corner := image.Pt(x&^(tileSide-1), y&^(tileSide-1)); w.last == nil || w.last.corner != corner {
		w.last = w.index[corner]
		if w.last == nil {
			w.last = &inkTile{corner: corner}
			w.index[corner] = w.last
			w.tiles = append(w.tiles, w.last)
		}
	}
	w.last.used[y&(tileSide-1)] |= 1 << (x & (tileSide - 1))
	w.last.inks[y&(tileSide-1)][x&(tileSide-1)] = ink
}

func sortTiles(tiles []*inkTile) {
	slices.SortFunc(tiles, func(a, b *inkTile) int { return a.compare(b.corner) })
}

// NewInks returns the inks that fill sets, for cells counted from the corner of a window of scale 0.
// Ink 0 is the background.
func NewInks(w life.Window, fill func(set func(x, y int, ink uint8))) *Inks {
	writer := newInkWriter(w)
	fill(writer.set)
	sortTiles(writer.tiles)
	return new(writer.Inks)
}

// InksByAge colours the cells of a window by their ages.
func InksByAge(table *palette.Table, ages *life.Ages, w life.Window) *Inks {
	return NewInks(w, func(set func(x, y int, ink uint8)) {
		for cell := range ages.Cells(w) {
			set(cell.X, cell.Y, table.Index(cell.Age, cell.Dead))
		}
	})
}

// inkReader reads inks by their position from the corner of a view's window, in cells.
type inkReader struct {
	*Inks
	offset image.Point // from a position to the tiles' coordinates
	last   *inkTile
}

var noInks = &Inks{x: new(big.Int), y: new(big.Int)}

func (k *Inks) reader(w life.Window) *inkReader {
	if k == nil {
		k = noInks
	}
	corner := w.Rect()
	return &inkReader{Inks: k, offset: image.Pt(int(bigint.Sub(corner.X, k.x).Int64()), int(bigint.Sub(corner.Y, k.y).Int64()))}
}

func (r *inkReader) at(p image.Point) uint8 {
	p = p.Add(r.offset)
	if corner := image.Pt(p.X&^(tileSide-1), p.Y&^(tileSide-1)); r.last == nil || r.last.corner != corner {
		i, found := slices.BinarySearchFunc(r.tiles, corner, (*inkTile).compare)
		if !found {
			return 0
		}
		r.last = r.tiles[i]
	}
	return r.last.inks[p.Y&(tileSide-1)][p.X&(tileSide-1)]
}

// tilesIn yields the tiles that touch an area, each with the position of its corner.
func (r *inkReader) tilesIn(area image.Rectangle) iter.Seq2[image.Point, *inkTile] {
	return func(yield func(image.Point, *inkTile) bool) {
		area := area.Add(r.offset)
		first, _ := slices.BinarySearchFunc(r.tiles, area.Min.Y-tileSide+1, func(t *inkTile, y int) int { return cmp.Compare(t.corner.Y, y) })
		for _, t := range r.tiles[first:] {
			if t.corner.Y >= area.Max.Y || t.corner.X < area.Max.X && t.corner.X+tileSide > area.Min.X && !yield(t.corner.Sub(r.offset), t) {
				return
			}
		}
	}
}

// each visits the cells of an area that are not background.
func (r *inkReader) each(area image.Rectangle, visit func(p image.Point, ink uint8)) {
	for corner, t := range r.tilesIn(area) {
		t.each(corner, area, visit)
	}
}

func (t *inkTile) each(corner image.Point, area image.Rectangle, visit func(p image.Point, ink uint8)) {
	columns := quadtree.Span(int64(area.Min.X-corner.X), int64(area.Max.X-corner.X))
	for y := max(area.Min.Y-corner.Y, 0); y < min(area.Max.Y-corner.Y, tileSide); y++ {
		for row := t.used[y] & columns; row != 0; row &= row - 1 {
			x := bits.TrailingZeros64(row) & (tileSide - 1)
			visit(image.Pt(corner.X+x, corner.Y+y), t.inks[y][x])
		}
	}
}
