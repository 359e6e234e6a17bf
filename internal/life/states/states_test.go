package states_test

import (
	"image"
	"math/big"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/states"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

var area = image.Rect(-70, -5, 20, 66)

func TestEachStateIsCountedAndPickedOut(t *testing.T) {
	rule := Must(life.ParseRule("23/3/200:T160,140"))
	cells := Random(1, area, 200)
	region := image.Rect(-75, 0, 90, 9) // past the world's right edge, at 80
	counts := states.Count(rule, cells.Snapshot())
	for _, members := range [][]uint8{{1}, {199}, {2, 64, 129}, {0}, {0, 7}} {
		group := states.Group{States: members}
		count, inRegion := int64(0), Cells{}
		for y := -70; y < 70; y++ {
			for x := -80; x < 80; x++ {
				p := image.Pt(x, y)
				if !slices.Contains(members, cells[p]) {
					continue
				}
				count++
				if p.In(region) {
					inRegion[p] = 1
				}
			}
		}
		if got := counts.Of(group); got.Int64() != count {
			t.Errorf("states %v have %v cells, want %d", members, got, count)
		}
		got := group.Cells(cells.Snapshot(), life.NewRect(-75, 0, 165, 9), rule.World())
		Same(t, "the group's cells", got, inRegion)
	}
}

func TestAVastSharedTreeIsCountedExactly(t *testing.T) {
	square := life.Snapshot(quadtree.Full(100)).Paint(3)
	counts := states.Count(Must(life.ParseRule("WireWorld")), square.Add(Cells{{5, 5}: 1}.Snapshot()))
	wire := new(big.Int).Lsh(big.NewInt(1), 200)
	wire.Sub(wire, big.NewInt(1))
	if counts[0] != nil || counts[1].Int64() != 1 || counts[2].Sign() != 0 || counts[3].Cmp(wire) != 0 {
		t.Errorf("got %v", counts)
	}
}

func TestDifferingCellsAreThoseWithAnotherState(t *testing.T) {
	a, b := Random(1, area, 3), Random(2, area.Add(image.Pt(100, 9)).Union(area), 40)
	want := Cells{}
	for _, cells := range []Cells{a, b} {
		for p := range cells {
			if a[p] != b[p] {
				want[p] = 1
			}
		}
	}
	Same(t, "the differences", states.Differing(a.Snapshot(), b.Snapshot()), want)
}
