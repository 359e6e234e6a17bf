package kernel_test

import (
	"image"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/internal/kernel"
	"github.com/lifereel/lifereel/life/internal/rules"
)

const side = quadtree.TileSide

// tileOf returns the two-state tile at a position that is counted in tiles.
func tileOf(cells Cells, column, row int) []quadtree.Tile {
	var tile quadtree.Tile
	for y := range side {
		for x := range side {
			tile[y] |= uint64(cells[image.Pt(column*side+x, row*side+y)]) << x
		}
	}
	return []quadtree.Tile{tile}
}

func TestAStepReadsAllEightNeighbouringTiles(t *testing.T) {
	cells := Random(1, image.Rect(-2, -2, side+2, side+2), 2)
	var around kernel.Around
	for i := range around {
		around[i] = tileOf(cells, i%3-1, i/3-1)
	}
	for text, naive := range map[string]Rule{"B3/S23": Life(), "B36/S125": Totalistic("36", "125")} {
		got := make([]quadtree.Tile, 1)
		kernel.New(Must(rules.Parse(text))).Step(got, &around, kernel.Moment{})
		if got[0] != tileOf(naive.Step(cells), 0, 0)[0] {
			t.Errorf("%s differs from the naive stepper", text)
		}
	}
}

func TestEvolveMovesAGlider(t *testing.T) {
	glider := Draw(".o./..o/ooo").Shift(30, 30)
	tile := tileOf(glider, 0, 0)
	kernel.New(rules.Life).Evolve(tile, 16, 0)
	if tile[0] != tileOf(glider.Shift(4, 4), 0, 0)[0] {
		t.Error("it is not four cells on after 16 generations")
	}
}

func TestACellReachesTheTilesThatItTouches(t *testing.T) {
	for cell, want := range map[image.Point]kernel.Reach{
		{5, 5}:  0b000_010_000,
		{0, 0}:  0b000_011_011,
		{63, 5}: 0b000_110_000,
		{5, 63}: 0b010_010_000,
	} {
		if got := kernel.ReachOf(&tileOf(Cells{cell: 1}, 0, 0)[0]); got != want {
			t.Errorf("%v reaches %09b, want %09b", cell, got, want)
		}
	}
}
