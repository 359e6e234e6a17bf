// Package field gives each cell a level, such as its age or its count of neighbours. A level has no colour:
// a look, in package paint, gives it one.
//
// Each value of color_by is a [Kind], in a file of its own, and kinds.go lists them. A [Source] reads the
// [Field] of any generation.
package field

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// TileSide is the width and height of a tile, in cells.
const TileSide = quadtree.TileSide

const tileLevel = quadtree.TileLevel

// Cell is what a field says of a cell that is not empty.
type Cell struct {
	Level uint16
	// Dead is 0 for a live cell. Otherwise it is the generations since the cell last lived, with that level.
	Dead uint16
}

// Field is the levels of some cells at one generation. It never changes, and does not refer to the universe
// that it came from.
type Field struct {
	X, Y  *big.Int // the place in the world that tiles count from, a multiple of their side
	Tiles []*Tile  // in reading order
	// Growth is nil unless the field is the top of one that grows downward.
	Growth *Growth
	// Stack has a field for each generation of a stack, from the first to this one.
	Stack []*Field
	// Backdrop, if it is set, gives the colour of any place, whether or not a cell is there.
	Backdrop *Backdrop
}

// Growth lets a painter draw only what is new in a growing field.
type Growth struct {
	End  int       // the field has every row above this one, as it will always be
	Memo *sync.Map // for the painter's own use, and shared by all the fields of one growth
}

// Tile is a square of a field.
type Tile struct {
	Corner image.Point
	Shared bool // it is in many fields of a growth
	used   quadtree.Tile
	starts [TileSide]uint16 // where each row that is used begins in cells
	cells  []Cell           // in reading order
	colors []color.NRGBA    // of each of cells, if they have their own
}

// Row returns a bit for each column of a row that is not empty, and from the start of cells, those cells in order.
func (t *Tile) Row(y int) (columns uint64, cells []Cell) { return t.used[y], t.cells[t.starts[y]:] }

// At returns the cell at a place within the tile, or false if it is empty.
func (t *Tile) At(x, y int) (Cell, bool) {
	if t.used[y]>>x&1 == 0 {
		return Cell{}, false
	}
	return t.cells[t.index(x, y)], true
}

// ColorAt returns the own colour of the cell at a place within the tile. Where that is not opaque, the colour of its
// level shows through.
func (t *Tile) ColorAt(x, y int) color.NRGBA {
	if t.colors == nil || t.used[y]>>x&1 == 0 {
		return color.NRGBA{}
	}
	return t.colors[t.index(x, y)]
}

func (t *Tile) index(x, y int) int { return int(t.starts[y]) + bits.OnesCount64(t.used[y]&(1<<x-1)) }

func (t *Tile) compare(corner image.Point) int {
	return cmp.Or(cmp.Compare(t.Corner.Y, corner.Y), cmp.Compare(t.Corner.X, corner.X))
}

// CornerOf returns that of the tile which holds a place.
func CornerOf(p image.Point) image.Point { return image.Pt(p.X&^(TileSide-1), p.Y&^(TileSide-1)) }

// Tile returns the one that has some corner, or nil.
func (f *Field) Tile(corner image.Point) *Tile {
	if i, found := slices.BinarySearchFunc(f.Tiles, corner, (*Tile).compare); found {
		return f.Tiles[i]
	}
	return nil
}

// TilesAbove returns how many tiles start above a row.
func (f *Field) TilesAbove(y int) int {
	i, _ := slices.BinarySearchFunc(f.Tiles, y, func(t *Tile, y int) int { return cmp.Compare(t.Corner.Y, y) })
	return i
}

// at returns the cell at a place among the tiles of a field, which may be nil.
func (f *Field) at(p image.Point) (Cell, bool) {
	if f == nil {
		return Cell{}, false
	}
	t := f.Tile(CornerOf(p))
	if t == nil {
		return Cell{}, false
	}
	return t.At(p.X&(TileSide-1), p.Y&(TileSide-1))
}

// Count returns how many cells the field has.
func (f *Field) Count() (count int) {
	for _, t := range f.Tiles {
		count += len(t.cells)
	}
	return count
}

// InReadingOrder yields the field's cells row by row, each with its place from the corner of a window of scale 0.
func (f *Field) InReadingOrder(w life.Window) iter.Seq2[image.Point, Cell] {
	offset := image.Pt(int(bigint.Sub(f.X, w.X).Int64()), int(bigint.Sub(f.Y, w.Y).Int64()))
	return func(yield func(image.Point, Cell) bool) {
		for first := 0; first < len(f.Tiles); {
			band := f.Tiles[first:f.TilesAbove(f.Tiles[first].Corner.Y+1)]
			first += len(band)
			for i := range TileSide * len(band) {
				t, y := band[i%len(band)], i/len(band)
				columns, cells := t.Row(y)
				for ; columns != 0; columns, cells = columns&(columns-1), cells[1:] {
					if !yield(t.Corner.Add(offset).Add(image.Pt(bits.TrailingZeros64(columns), y)), cells[0]) {
						return
					}
				}
			}
		}
	}
}
