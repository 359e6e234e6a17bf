package quadtree_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

func treeOf(cells Cells) quadtree.Tree { return quadtree.Tree(cells.Snapshot()) }

func TestTransformsMoveEveryCellAcrossTiles(t *testing.T) {
	cells := Random(1, image.Rect(-70, -10, 70, 80), 256)
	tree := treeOf(cells)
	mirror := func(p image.Point) image.Point { return image.Pt(-1-p.X, p.Y) }
	transpose := func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
	Same(t, "mirrored", life.Snapshot(tree.Mirrored()), cells.Map(mirror))
	Same(t, "transposed", life.Snapshot(tree.Transposed()), cells.Map(transpose))
	for _, by := range []image.Point{{1, 0}, {64, -128}, {-333, 65}} {
		moved := tree.Translated(bigint.Of(by.X), bigint.Of(by.Y))
		Same(t, "moved by "+by.String(), life.Snapshot(moved), cells.Shift(by.X, by.Y))
	}
}

func TestCuttingAndCombining(t *testing.T) {
	a, b := treeOf(Draw("12.4")), treeOf(Draw(".33."))
	Same(t, "over", life.Snapshot(a.Over(b)), Draw("1234"))
	Same(t, "without", life.Snapshot(a.Without(b)), Draw("1..4"))
	Same(t, "between", life.Snapshot(a.Between(quadtree.X, bigint.Of(1), bigint.Of(3))), Draw(".2"))
	Same(t, "painted", life.Snapshot(a.Painted(6)), Draw("66.6"))
	Same(t, "in the first state", life.Snapshot(a.InFirstState()), Draw("1"))
	if got := a.MaxState(); got != 4 {
		t.Errorf("the highest state is %d, want 4", got)
	}
}

func TestAMoveBeyond64BitsIsMeasured(t *testing.T) {
	tree := treeOf(Draw(".o./..o/ooo"))
	far := bigint.Plus(bigint.Pow2(100), 7)
	moved := tree.Translated(far, bigint.Neg(far))
	if low, high := moved.Extent(quadtree.X); low.Cmp(far) != 0 || high.Cmp(bigint.Plus(far, 2)) != 0 {
		t.Errorf("x runs from %v to %v, want three cells from %v", low, high, far)
	}
	if dx, dy, ok := tree.ShiftTo(moved); !ok || dx.Cmp(far) != 0 || dy.Cmp(bigint.Neg(far)) != 0 {
		t.Errorf("the shift is %v, %v (%t)", dx, dy, ok)
	}
	if _, _, ok := tree.ShiftTo(tree.Mirrored()); ok {
		t.Error("a glider is a shift of its mirror image")
	}
}

func TestSharedNodesAreCountedExactly(t *testing.T) {
	node := quadtree.Leaf([]quadtree.Tile{{0b111}})
	for range 50 {
		node = quadtree.Join([4]*quadtree.Node{node, node, node, node})
	}
	tree := quadtree.Centred(node)
	if got := tree.Population(); got.Cmp(bigint.Shl(bigint.Of(3), 100)) != 0 {
		t.Errorf("the population is %v, want 3 × 4^50", got)
	}
	if unshared, distinct := tree.Tiles(); unshared != 0x1p100 || distinct != 1 {
		t.Errorf("%g tiles of which %d are distinct, want 4^50 and 1", unshared, distinct)
	}
}
