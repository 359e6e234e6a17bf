package terrain

import (
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// thawing returns a world with dead edges and a thaw, and its cells.
func thawing(width, height int, order func(image.Rectangle) Order, over int) (Terrain, image.Rectangle) {
	world := image.Rect(0, 0, width, height).Sub(image.Pt(width/2, height/2))
	grid := topology.Grid{Kind: topology.Plane, Width: int64(width), Height: int64(height)}
	return Of(grid).WithThaw(NewThaw(world, order(world), over)), world
}

func isFree(land Terrain, x, y int, generation int64) bool {
	var free quadtree.Tile
	all := land.Free(&free, Place{int64(x >> quadtree.TileLevel), int64(y >> quadtree.TileLevel)}, generation)
	return all || free[y&(side-1)]>>(x&(side-1))&1 != 0
}

// turns draws the first generation in which each cell is free as a digit, or a dot if it is not by 9.
func turns(land Terrain, world image.Rectangle) string {
	var rows []string
	for y := world.Min.Y; y < world.Max.Y; y++ {
		row := []byte(strings.Repeat(".", world.Dx()))
		for i := range row {
			for generation := 9; generation >= 0 && isFree(land, world.Min.X+i, y, int64(generation)); generation-- {
				row[i] = '0' + byte(generation)
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

// rowOf returns cells in some states, from x rightward in row 0.
func rowOf(x int64, states ...uint8) quadtree.Tree {
	var cells quadtree.Builder
	cells.AddRow(x, 0, states)
	return cells.Tree()
}

func TestTurnsAreInProportionToTheCellsBefore(t *testing.T) {
	darkest := func(image.Rectangle) Order {
		return DarkestFirst(&image.Alpha{Pix: []uint8{10, 255, 90}, Stride: 3, Rect: image.Rect(-2, 0, 1, 1)})
	}
	tests := []struct {
		name                string
		order               func(image.Rectangle) Order
		width, height, over int
		want                string
	}{
		{"left", FromLeft, 4, 2, 6, "0246/0246"},
		{"right, rounded down", FromRight, 4, 1, 5, "5310"},
		{"top", FromTop, 2, 3, 2, "00/11/22"},
		{"bottom", FromBottom, 1, 3, 8, "8/4/0"},
		{"center", FromCenter, 3, 3, 5, "515/101/515"},
		{"edges", FromEdges, 5, 3, 7, "00000/06760/00000"},
		{"darkest, and white beyond the picture", darkest, 4, 1, 3, "2013"},
		{"all at once", FromTop, 3, 1, 4, "444"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := turns(thawing(tt.width, tt.height, tt.order, tt.over)); got != tt.want {
				t.Errorf("the turns are %s, want %s", got, tt.want)
			}
		})
	}
}

func TestAThawWakesEachTileWhileItsFrontIsThere(t *testing.T) {
	land, world := thawing(256, 1, FromLeft, 255) // a column at each generation
	for x := world.Min.X; x < world.Max.X; x++ {
		turn := int64(x - world.Min.X)
		if isFree(land, x, 0, turn-1) || !isFree(land, x, 0, turn) {
			t.Fatalf("column %d is not first free at generation %d", x, turn)
		}
	}
	// A tile is compared with itself two generations before, so it is woken once more after its last turn.
	for generation, want := range map[int64][]Place{
		0: {{-2, 0}}, 63: {{-2, 0}}, 64: {{-2, 0}, {-1, 0}}, 65: {{-1, 0}}, 256: {{1, 0}}, 257: nil,
	} {
		if got := slices.Collect(land.Thawing(generation)); !slices.Equal(got, want) {
			t.Errorf("generation %d wakes %v, want %v", generation, got, want)
		}
	}
	if !land.Frozen(254) || land.Frozen(255) {
		t.Error("the last step that holds a cell back is not that from generation 254")
	}
}

func TestAThawStartsWhenItTakesOverUnlessItIsCarried(t *testing.T) {
	land, world := thawing(4, 1, FromLeft, 3)
	second := land.After(Terrain{}, big.NewInt(2))
	tests := []struct {
		name string
		land Terrain
		want string
	}{
		{"its own", second, "2345"},
		{"carried", land.Carried().After(second, big.NewInt(6)), "2345"},
		{"given again", land.After(second, big.NewInt(6)), "6789"},
		{"past 64 bits", land.After(second, bigint.Pow2(64)), "...."},
	}
	for _, tt := range tests {
		if got := turns(tt.land, world); got != tt.want {
			t.Errorf("%s: the turns are %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestAMaskClosesCellsForGood(t *testing.T) {
	land, world := thawing(4, 1, FromLeft, 3)
	land = land.WithMask(NewMask(rowOf(-2, 0, 0, 1, 1)))
	if got, want := turns(land, world), "..23"; got != want {
		t.Errorf("the turns are %s, want %s", got, want)
	}
	if got, want := turns(land.WithThaw(nil), world), "..00"; got != want {
		t.Errorf("with no thaw the turns are %s, want %s", got, want)
	}
	if !land.Crop(rowOf(-2, 1, 2, 3, 0)).Equal(rowOf(0, 3)) {
		t.Error("a crop does not keep just the open cells, in their states")
	}
}

func TestTerrainsAreEqualIfCellsEvolveAlike(t *testing.T) {
	of := func(order func(image.Rectangle) Order, mask ...uint8) Terrain {
		land, _ := thawing(4, 2, order, 3)
		return land.WithMask(NewMask(rowOf(-2, mask...)))
	}
	land := of(FromLeft, 1, 1)
	if !land.Equal(of(FromLeft, 1, 1)) {
		t.Error("a terrain differs from one that is made alike")
	}
	for name, other := range map[string]Terrain{
		"another order": of(FromRight, 1, 1),
		"another mask":  of(FromLeft, 1, 0, 1),
		"no mask":       land.WithMask(nil),
		"no thaw":       land.WithThaw(nil),
		"a later start": land.After(land, big.NewInt(1)),
	} {
		if land.Equal(other) || other.Equal(land) {
			t.Errorf("%s makes no difference", name)
		}
	}
}

func TestHoldPutsBackEveryPlane(t *testing.T) {
	now := []quadtree.Tile{{0b1010}, {0b0110}}
	next := []quadtree.Tile{{0b0101}, {0b1001}}
	Hold(next, now, &quadtree.Tile{0b0011})
	if got, want := [2]uint64{next[0][0], next[1][0]}, [2]uint64{0b1001, 0b0101}; got != want {
		t.Errorf("the planes are %04b, want %04b", got, want)
	}
}
