package quadtree

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Population returns the exact number of occupied cells.
func (t Tree) Population() *big.Int {
	if t.root == nil {
		return new(big.Int)
	}
	return remembered(func(n *Node, recurse func(*Node) *big.Int) *big.Int {
		if n.Count < 1<<53 {
			return big.NewInt(int64(n.Count))
		}
		sum := new(big.Int)
		for _, kid := range n.Kids {
			if kid != nil {
				sum.Add(sum, recurse(kid))
			}
		}
		return sum
	})(t.root)
}

// Tiles returns about how many leaves the tree would have if none were shared, and how many it has.
func (t Tree) Tiles() (unshared float64, distinct int) {
	unshared = remembered(func(n *Node, recurse func(*Node) float64) float64 {
		if n.Level == TileLevel {
			distinct++
			return 1
		}
		return recurse(n.Kids[NW]) + recurse(n.Kids[NE]) + recurse(n.Kids[SW]) + recurse(n.Kids[SE])
	})(t.root)
	return unshared, distinct
}

// MaxState returns the highest state of any cell.
func (t Tree) MaxState() uint8 {
	return remembered(func(n *Node, recurse func(*Node) uint8) uint8 {
		if n.Level > TileLevel {
			return max(recurse(n.Kids[NW]), recurse(n.Kids[NE]), recurse(n.Kids[SW]), recurse(n.Kids[SE]))
		}
		highest := uint8(1)
		for y := 0; y < TileSide && len(n.Planes) > 1; y++ {
			for row := n.Planes[0][y]; row != 0; row &= row - 1 {
				highest = max(highest, StateAt(n.Planes, bits.TrailingZeros64(row), y))
			}
		}
		return highest
	})(t.root)
}

// Axis is X or Y. Its value is the bit of a quadrant's index that tells the two halves apart.
type Axis int

// The axes.
const (
	X Axis = 1
	Y Axis = 2
)

// Extent returns the lowest and highest coordinate of any cell of a tree that is not empty.
func (t Tree) Extent(axis Axis) (low, high *big.Int) {
	return t.extreme(axis, 0), t.extreme(axis, 1)
}

// extreme descends along the outermost non-empty nodes on one side (0 low, 1 high); each level
// gives one bit of the coordinate.
func (t Tree) extreme(axis Axis, side int) *big.Int {
	coordinate := new(big.Int)
	frontier := []*Node{t.root}
	var spare []*Node
	for level := t.root.Level; level > TileLevel; level-- {
		bit := side
		spare = appendHalves(spare[:0], frontier, axis, bit)
		if len(spare) == 0 {
			bit = 1 - side
			spare = appendHalves(spare, frontier, axis, bit)
		}
		coordinate.SetBit(coordinate, level-1, uint(bit))
		frontier, spare = distinct(spare), frontier
	}
	var used uint64
	for _, leaf := range frontier {
		if axis == X {
			used |= leaf.Planes[0].Columns()
		} else {
			used |= leaf.Planes[0].Rows()
		}
	}
	within := bits.TrailingZeros64(used)
	if side == 1 {
		within = bits.Len64(used) - 1
	}
	return bigint.Sub(bigint.Plus(coordinate, within), bigint.Pow2(t.root.Level-1))
}

func appendHalves(halves, nodes []*Node, axis Axis, side int) []*Node {
	for _, n := range nodes {
		for q, kid := range n.Kids {
			if kid != nil && q&int(axis) == side*int(axis) {
				halves = append(halves, kid)
			}
		}
	}
	return halves
}

// distinct drops repeats from a list once it is long enough for them to matter.
func distinct(nodes []*Node) []*Node {
	if len(nodes) < 128 {
		return nodes
	}
	seen := make(map[*Node]bool, len(nodes))
	return slices.DeleteFunc(nodes, func(n *Node) bool {
		repeat := seen[n]
		seen[n] = true
		return repeat
	})
}

// Equal reports whether two trees hold the same states in the same places.
func (t Tree) Equal(other Tree) bool {
	same := map[[2]*Node]bool{}
	var equal func(a, b *Node) bool
	equal = func(a, b *Node) bool {
		switch {
		case a == b:
			return true
		case a == nil || b == nil || a.Count != b.Count || a.Level != b.Level:
			return false
		case a.Level == TileLevel:
			return slices.Equal(a.Planes, b.Planes)
		case same[[2]*Node{a, b}]:
			return true
		}
		for q := range 4 {
			if !equal(a.Kids[q], b.Kids[q]) {
				return false
			}
		}
		same[[2]*Node{a, b}] = true
		return true
	}
	return equal(t.root, other.root) && equal(t.values, other.values)
}

// ShiftTo returns the move that turns t into other, if there is one.
func (t Tree) ShiftTo(other Tree) (dx, dy *big.Int, ok bool) {
	if t.Valued() || other.Valued() {
		return t.Values().ShiftTo(other.Values())
	}
	if t.root == nil || other.root == nil || t.root.Count < 1<<53 && t.root.Count != other.root.Count {
		return new(big.Int), new(big.Int), t.root == other.root
	}
	var shift [Y + 1]*big.Int
	for _, axis := range []Axis{X, Y} {
		shift[axis] = bigint.Sub(other.extreme(axis, 0), t.extreme(axis, 0))
		if bigint.Sub(other.extreme(axis, 1), t.extreme(axis, 1)).Cmp(shift[axis]) != 0 {
			return nil, nil, false
		}
	}
	return shift[X], shift[Y], t.Translated(shift[X], shift[Y]).Equal(other)
}
