package quadtree

import (
	"image"
	"iter"
	"math"
	"math/bits"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Under a continuous rule a cell has a value, from 0 to FullValue. A tree keeps values beside its cells, which are
// those that count as alive, in state 1. Moving, cutting and joining trees carries the values along, and all else goes
// by the live cells.
const (
	FullValue = math.MaxUint16
	// LeastLiveValue is a tenth of that, rounded up.
	LeastLiveValue = (FullValue + 9) / 10
	// valuePerState makes 255 stand for FullValue, in files.
	valuePerState = FullValue / math.MaxUint8
	valueBits     = 16
)

// Valued reports whether the tree has values of its own.
func (t Tree) Valued() bool { return t.values != nil }

// Live returns the live cells, without their values.
func (t Tree) Live() Tree { return Tree{root: t.root} }

// Values returns a tree of values: plane 0 of a leaf marks those above 0, and the next planes spell them in binary,
// lowest bit first. It has no states, so it can only be measured, moved, cut and joined. Cells that have no values of
// their own are full.
func (t Tree) Values() Tree {
	if t.Valued() {
		return Tree{root: t.values}
	}
	return t.mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, 1+valueBits)
		for p := range planes {
			planes[p] = leaf.Planes[0]
		}
		return Leaf(planes)
	})
}

// Inked returns a tree that has a cell wherever this one has a cell or a value. It is only to be measured.
func (t Tree) Inked() Tree {
	if t.Valued() {
		return t.Values()
	}
	return t
}

// OfValues is the reverse of [Tree.Values].
func OfValues(values Tree) Tree {
	return Tree{root: values.mapLeaves(liveLeaf).root, values: values.root}
}

// liveLeaf compares all the values of a row at once, from their lowest bit up.
func liveLeaf(values *Node) *Node {
	live := []Tile{values.Planes[0]}
	for bit := range valueBits {
		for y, row := range values.plane(1 + bit) {
			if LeastLiveValue>>bit&1 == 1 {
				live[0][y] &= row
			} else {
				live[0][y] |= row
			}
		}
	}
	return Leaf(live)
}

// Mass returns the sum of the values, with a full one as 1.
func (t Tree) Mass() float64 {
	sum := remembered(func(n *Node, recurse func(*Node) int64) (sum int64) {
		for p := 1; p < len(n.Planes); p++ {
			sum += int64(n.Planes[p].Count()) << (p - 1)
		}
		for _, kid := range n.Kids {
			sum += recurse(kid)
		}
		return sum
	})(t.Values().root)
	return float64(sum) / FullValue
}

// ValueGrid is the values of a rectangle of cells, row by row.
type ValueGrid struct {
	Rect   image.Rectangle
	Stride int
	Values []uint16
}

// NewValueGrid returns a grid of zeros.
func NewValueGrid(r image.Rectangle) ValueGrid {
	return ValueGrid{r, r.Dx(), make([]uint16, r.Dx()*r.Dy())}
}

// Row returns the values of one row of the grid.
func (g ValueGrid) Row(y int) []uint16 { return g.Values[(y-g.Rect.Min.Y)*g.Stride:][:g.Rect.Dx()] }

// Fill puts in a grid of zeros the values that a tree has there.
func (g ValueGrid) Fill(t Tree) {
	for cell, value := range t.ValuesIn(g.Rect) {
		g.Row(cell.Y)[cell.X-g.Rect.Min.X] = value
	}
}

// ValuesIn yields the cells of a rectangle whose values are above 0. Within a leaf they come in reading order.
func (t Tree) ValuesIn(r image.Rectangle) iter.Seq2[image.Point, uint16] {
	return func(yield func(image.Point, uint16) bool) {
		for p := range t.Values().LeavesIn(bigint.Of(r.Min.X), bigint.Of(r.Min.Y), int64(r.Dx()), int64(r.Dy())) {
			corner := r.Min.Add(image.Pt(int(p.X), int(p.Y)))
			columns := Span(-p.X, int64(r.Dx())-p.X)
			for y := max(r.Min.Y-corner.Y, 0); y < min(r.Max.Y-corner.Y, TileSide); y++ {
				values := unpackValues(p.Leaf, y)
				for row := p.Leaf.Planes[0][y] & columns; row != 0; row &= row - 1 {
					x := bits.TrailingZeros64(row)
					if !yield(corner.Add(image.Pt(x, y)), values[x]) {
						return
					}
				}
			}
		}
	}
}

func unpackValues(leaf *Node, y int) (values [TileSide]uint16) {
	for x := 0; leaf.Planes[0][y]>>x != 0; x += 8 {
		var low, high uint64
		for bit := range 8 {
			low |= bitsToBytes[uint8(leaf.plane(1 + bit)[y]>>x)] << bit
			high |= bitsToBytes[uint8(leaf.plane(9 + bit)[y]>>x)] << bit
		}
		for i := range 8 {
			values[x+i] = uint16(uint8(low>>(8*i))) | uint16(uint8(high>>(8*i)))<<8
		}
	}
	return values
}

// Tree returns the cells that have the grid's values.
func (g ValueGrid) Tree() Tree {
	var leaves []Placed
	for top := g.Rect.Min.Y &^ (TileSide - 1); top < g.Rect.Max.Y; top += TileSide {
		for left := g.Rect.Min.X &^ (TileSide - 1); left < g.Rect.Max.X; left += TileSide {
			if leaf := g.leaf(image.Rect(left, top, left+TileSide, top+TileSide)); leaf != nil {
				leaves = append(leaves, Placed{int64(left >> TileLevel), int64(top >> TileLevel), leaf})
			}
		}
	}
	return OfValues(FromLeaves(leaves))
}

func (g ValueGrid) leaf(tile image.Rectangle) *Node {
	var planes []Tile
	area := tile.Intersect(g.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		var values [TileSide]uint16
		copy(values[area.Min.X-tile.Min.X:], g.Row(y)[area.Min.X-g.Rect.Min.X:area.Max.X-g.Rect.Min.X])
		if values == [TileSide]uint16{} {
			continue
		}
		if planes == nil {
			planes = make([]Tile, 1+valueBits)
		}
		packValues(planes, y-tile.Min.Y, &values)
	}
	if planes == nil {
		return nil
	}
	return Leaf(planes)
}

func packValues(planes []Tile, y int, values *[TileSide]uint16) {
	for x := 0; x < TileSide; x += 8 {
		var low, high uint64
		for i, value := range values[x : x+8] {
			low |= uint64(value&0xff) << (8 * i)
			high |= uint64(value>>8) << (8 * i)
		}
		planes[0][y] |= bytesToBits(occupiedBytes(low|high)) << x
		for bit := 0; bit < 8 && low|high != 0; bit++ {
			planes[1+bit][y] |= bytesToBits(low>>bit) << x
			planes[9+bit][y] |= bytesToBits(high>>bit) << x
		}
	}
}

// StatesAsValues returns cells whose values are their states, in 255ths, as files have them.
func (t Tree) StatesAsValues() Tree {
	return OfValues(t.mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, 1+valueBits)
		for y := range TileSide {
			var values [TileSide]uint16
			for x := range values {
				values[x] = valuePerState * uint16(StateAt(leaf.Planes, x, y))
			}
			packValues(planes, y, &values)
		}
		return Leaf(planes)
	}))
}

// ValuesAsStates is the reverse of [Tree.StatesAsValues]. It rounds.
func (t Tree) ValuesAsStates() Tree {
	return t.Values().mapLeaves(func(leaf *Node) *Node {
		planes := make([]Tile, mostPlanes)
		for y := range TileSide {
			var states [TileSide]uint8
			for x, value := range unpackValues(leaf, y) {
				states[x] = uint8((int(value) + valuePerState/2) / valuePerState)
			}
			words, _ := packRow(states[:])
			for p, word := range words {
				planes[p][y] = word
			}
		}
		return Leaf(planes)
	})
}
