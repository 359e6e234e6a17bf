package life

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Snapshot is a set of cells, each in a state from 1 to 255; all other cells are in state 0. It
// never changes, and is cheap to copy. The zero Snapshot is empty.
type Snapshot quadtree.Tree

func (s Snapshot) tree() quadtree.Tree { return quadtree.Tree(s) }

// Empty reports whether every cell is in state 0.
func (s Snapshot) Empty() bool { return s.tree().Empty() }

// Population returns the number of cells whose state is not 0.
func (s Snapshot) Population() *big.Int { return s.tree().Population() }

// Bounds returns the smallest rectangle around the cells. It is all zeros if there are none.
func (s Snapshot) Bounds() Rect {
	if s.Empty() {
		return NewRect(0, 0, 0, 0)
	}
	left, right := s.tree().Extent(quadtree.X)
	top, bottom := s.tree().Extent(quadtree.Y)
	return Rect{left, top, bigint.Plus(bigint.Sub(right, left), 1), bigint.Plus(bigint.Sub(bottom, top), 1)}
}

// Equal reports whether every cell has the same state in both snapshots.
func (s Snapshot) Equal(other Snapshot) bool { return s.tree().Equal(other.tree()) }

// Translate returns the cells moved right by dx and down by dy.
func (s Snapshot) Translate(dx, dy *big.Int) Snapshot { return Snapshot(s.tree().Translated(dx, dy)) }

// Mirror returns the cells with left and right exchanged: x becomes −1 − x.
func (s Snapshot) Mirror() Snapshot { return Snapshot(s.tree().Mirrored()) }

// Rotate returns the cells turned a quarter clockwise: x, y becomes −1 − y, x.
func (s Snapshot) Rotate() Snapshot { return Snapshot(s.tree().Transposed().Mirrored()) }

// Crop returns the cells that lie inside r.
func (s Snapshot) Crop(r Rect) Snapshot {
	if r.Empty() {
		return Snapshot{}
	}
	return Snapshot(s.tree().Between(quadtree.X, r.X, r.right()).Between(quadtree.Y, r.Y, r.bottom()))
}

// Add returns the cells of both snapshots. Where both have one, other's state wins.
func (s Snapshot) Add(other Snapshot) Snapshot { return Snapshot(other.tree().Over(s.tree())) }

// Erase returns s without the cells that other has.
func (s Snapshot) Erase(other Snapshot) Snapshot { return Snapshot(s.tree().Without(other.tree())) }

// Paint returns the same cells, all in the given state.
func (s Snapshot) Paint(state uint8) Snapshot {
	if state == 0 {
		return Snapshot{}
	}
	return Snapshot(s.tree().Painted(state))
}
