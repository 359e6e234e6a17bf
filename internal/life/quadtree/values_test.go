package quadtree

import (
	"image"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// noisyGrid has zeros, and values on both sides of the least that is alive.
func noisyGrid(r image.Rectangle, seed uint64) ValueGrid {
	random := rand.New(rand.NewPCG(seed, 0))
	g := NewValueGrid(r)
	for i := range g.Values {
		g.Values[i] = []uint16{0, 0, 1, 6553, 6554, uint16(random.Uint32())}[random.IntN(6)]
	}
	return g
}

func gridOf(t Tree, r image.Rectangle) ValueGrid {
	g := NewValueGrid(r)
	g.Fill(t)
	return g
}

func TestValuesAreKeptAndCellsLiveFromATenth(t *testing.T) {
	g := noisyGrid(image.Rect(-70, -3, 59, 130), 1)
	tree := g.Tree()
	if !slices.Equal(gridOf(tree, g.Rect).Values, g.Values) {
		t.Error("the values changed")
	}
	live, mass := gridOf(tree.Live(), g.Rect), 0.0
	for i, value := range g.Values {
		mass += float64(value) / 65535
		if alive := float64(value)/65535 >= 0.1; alive != (live.Values[i] == 65535) {
			t.Fatalf("a value of %d has a live value of %d", value, live.Values[i])
		}
	}
	if math.Abs(tree.Mass()-mass) > 1e-6 {
		t.Errorf("the mass is %v, not %v", tree.Mass(), mass)
	}
}

func TestValuesGoWhereTheirCellsGo(t *testing.T) {
	g, under := noisyGrid(image.Rect(0, 0, 70, 9), 2), noisyGrid(image.Rect(0, 0, 70, 9), 3)
	moved := gridOf(g.Tree().Transposed().Translated(big.NewInt(5), big.NewInt(-7)), image.Rect(5, -7, 14, 63))
	cut := gridOf(g.Tree().Between(X, big.NewInt(0), big.NewInt(33)), g.Rect)
	over := gridOf(g.Tree().Over(under.Tree()), g.Rect)
	without := gridOf(under.Tree().Without(g.Tree()), g.Rect)
	for i, value := range g.Values {
		x, y := i%70, i/70
		shows := under.Values[i] * (1 - min(value, 1))
		got := []uint16{moved.Row(x - 7)[y], cut.Values[i], over.Values[i], without.Values[i]}
		if want := []uint16{value, value * uint16(1-min(x/33, 1)), value + shows, shows}; !slices.Equal(got, want) {
			t.Fatalf("at %d, %d: got %v, want %v", x, y, got, want)
		}
	}
}

func TestTreesWithTheSameCellsDifferByTheirValues(t *testing.T) {
	cell := func(value uint16) Tree { return ValueGrid{image.Rect(0, 0, 1, 1), 1, []uint16{value}}.Tree() }
	for _, value := range []uint16{5, 50_000} {
		if _, _, same := cell(value).ShiftTo(cell(value + 1)); same || cell(value).Equal(cell(value+1)) {
			t.Errorf("%d passes for the next value", value)
		}
	}
}

func TestStatesStandForValuesIn255ths(t *testing.T) {
	var b Builder
	b.AddRow(0, 0, []uint8{1, 0, 51, 255})
	states := b.Tree()
	got := gridOf(states.StatesAsValues(), image.Rect(0, 0, 4, 1)).Values
	back := states.StatesAsValues().ValuesAsStates()
	if !slices.Equal(got, []uint16{257, 0, 65535 / 5, 65535}) || !back.Equal(states) {
		t.Errorf("got %v, or they do not come back", got)
	}
}
