package field

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Builder makes a field from cells that are counted from the corner of a window of scale 0.
type Builder struct {
	field  Field
	offset image.Point // from a cell's place to the tiles' coordinates
	index  map[image.Point]*Tile
	last   *Tile
	sorted int // how many of the tiles are known to be in order, and to lie above any still to come
	cells  int // in all
	memo   sync.Map
}

// NewBuilder returns an empty builder.
func NewBuilder(w life.Window) *Builder {
	offset := image.Pt(int(bigint.Low(w.X)%TileSide), int(bigint.Low(w.Y)%TileSide))
	return &Builder{
		field:  Field{X: bigint.Plus(w.X, -offset.X), Y: bigint.Plus(w.Y, -offset.Y)},
		offset: offset,
		index:  map[image.Point]*Tile{},
	}
}

// Set adds a cell. Within each tile of the world, cells must come in reading order.
func (b *Builder) Set(x, y int, cell Cell) {
	p := image.Pt(x, y).Add(b.offset)
	if corner := CornerOf(p); b.last == nil || b.last.Corner != corner {
		b.last = b.tile(corner)
	}
	t, row := b.last, p.Y&(TileSide-1)
	if t.used[row] == 0 {
		t.starts[row] = uint16(len(t.cells))
	}
	t.used[row] |= 1 << (p.X & (TileSide - 1))
	t.cells = append(t.cells, cell)
	b.cells++
}

// setColored is Set for a field in which every cell has a colour.
func (b *Builder) setColored(p image.Point, cell Cell, c color.NRGBA) {
	b.Set(p.X, p.Y, cell)
	if b.last.colors == nil {
		b.last.colors = make([]color.NRGBA, 0, cap(b.last.cells))
	}
	b.last.colors = append(b.last.colors, c)
}

func (b *Builder) tile(corner image.Point) *Tile {
	if t := b.index[corner]; t != nil {
		return t
	}
	const spare = 64
	expected := spare
	if b.last != nil { // neighbouring tiles tend to be alike
		expected = min(len(b.last.cells)*5/4+spare, TileSide*TileSide)
	}
	t := &Tile{Corner: corner, cells: make([]Cell, 0, expected)}
	b.index[corner] = t
	b.field.Tiles = append(b.field.Tiles, t)
	return t
}

func (b *Builder) sort() {
	slices.SortFunc(b.field.Tiles[b.sorted:], func(t, other *Tile) int { return t.compare(other.Corner) })
}

// Field returns all the cells. The builder must not be used again.
func (b *Builder) Field() *Field {
	b.sort()
	return new(b.field)
}

// Above returns the cells above a row, and leaves the builder free to go on below all that it has handed out.
// The fields share all but their lowest tiles, so each costs only what is new in it.
func (b *Builder) Above(y int) *Field {
	y += b.offset.Y
	b.sort()
	whole := b.field.TilesAbove(y &^ (TileSide - 1))
	for ; b.sorted < whole; b.sorted++ {
		b.field.Tiles[b.sorted].Shared = true
	}
	f := b.field
	f.Growth = &Growth{End: y, Memo: &b.memo}
	f.Tiles = slices.Clone(f.Tiles[:f.TilesAbove(y)])
	for i, t := range f.Tiles[whole:] {
		part := &Tile{Corner: t.Corner, starts: t.starts, cells: t.cells}
		copy(part.used[:y-t.Corner.Y], t.used[:])
		f.Tiles[whole+i] = part
	}
	return &f
}

// bytes returns about how much memory the cells hold.
func (b *Builder) bytes() int64 {
	const tileBytes, cellBytes = 1000, 5
	return int64(tileBytes*len(b.field.Tiles) + cellBytes*b.cells)
}
