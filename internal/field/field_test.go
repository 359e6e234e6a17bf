package field_test

import (
	"cmp"
	"image"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// cellAt reads a field by a cell's place in the world.
func cellAt(f *field.Field, x, y int) (field.Cell, bool) {
	tile, p := tileAt(f, x, y)
	return tile.At(p.X, p.Y)
}

// tileAt returns the tile that has a place in the world, and the place within it.
func tileAt(f *field.Field, x, y int) (*field.Tile, image.Point) {
	p := image.Pt(x-int(f.X.Int64()), y-int(f.Y.Int64()))
	corner := field.CornerOf(p)
	return cmp.Or(f.Tile(corner), new(field.Tile)), p.Sub(corner)
}

// sketch writes the rows of a region: a digit for a live cell's level, a letter from a for a dead one's age.
func sketch(f *field.Field, region image.Rectangle) string {
	var rows []string
	for y := region.Min.Y; y < region.Max.Y; y++ {
		var row []byte
		for x := region.Min.X; x < region.Max.X; x++ {
			switch cell, ok := cellAt(f, x, y); {
			case !ok:
				row = append(row, '.')
			case cell.Dead > 0:
				row = append(row, 'a'+byte(cell.Dead-1))
			default:
				row = append(row, '0'+byte(cell.Level))
			}
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

func TestLevelsWorkedOutByHand(t *testing.T) {
	const blinker, rPentomino = "3o!", "b2o$2o$bo!"
	tests := []struct {
		name, rule, cells string
		spec              field.Spec
		generation        int64
		want              string
	}{
		{"ages", "Life", blinker, field.Spec{Kind: field.Age{}, Top: 9, Trail: 1}, 3, ".0./a3a/.0."},
		{"states", "/2/3", "o!", field.Spec{Kind: field.State{}, Top: 1}, 1, ".../.1./..."},
		{"neighbours", "Life", rPentomino, field.Spec{Kind: field.Neighbors{}}, 0, ".32/34./.2."},
		{"a blinker's fates", "Life", blinker, field.Spec{Kind: field.Fates{}}, 0, ".0./212/.0."},
		{"a crowded cell", "Life", rPentomino, field.Spec{Kind: field.Fates{}}, 0, "011/13./01."},
		// The arms have lived for 1 and 2 generations and the middle for 3; 0, 2 and 4 cells lived less.
		{"heat", "Life", blinker, field.Spec{Kind: field.Heat{}, Top: 8}, 2, ".0./484/.0."},
		{"birth", "Life", blinker, field.Spec{Kind: field.Born{}, Top: 8}, 2, ".4./000/.4."},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			seed := Must(pattern.Read(strings.NewReader(tt.cells))).Seed()
			region, last := life.NewRect(-1, -1, 3, 3), big.NewInt(tt.generation)
			start := replay.Source{Rule: Must(life.ParseRule(tt.rule)), Seed: seed}
			source := field.NewSource(field.Setup{
				Spec:      tt.spec,
				Gathering: field.Gathering{Span: replay.Span{First: new(big.Int), Last: last}, Region: region},
				Run:       replay.NewCursor(start, life.Options{}),
			})
			Must(source.At(t.Context(), big.NewInt(tt.generation+50), region)) // so that it has to go back
			if got := sketch(Must(source.At(t.Context(), last, region)), image.Rect(-1, -1, 2, 2)); got != tt.want {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestTheSpacetimeOfRule90IsPascalsTriangleModulo2(t *testing.T) {
	seed := Must(pattern.Read(strings.NewReader("o!"))).Seed()
	span := replay.Span{First: new(big.Int), Last: big.NewInt(4)}
	source := field.NewSource(field.Setup{
		Spec:      field.Spec{Kind: field.Age{}, Top: 9, Spacetime: &field.Spacetime{}},
		Gathering: field.Gathering{Span: span, Region: life.NewRect(-4, 0, 9, 5)},
		Run:       replay.NewCursor(replay.Source{Rule: Must(life.ParseRule("W90")), Seed: seed}, life.Options{}),
	})
	const want = "....0..../...0.0.../..0...0../.0.0.0.0./........."
	if got := sketch(Must(source.At(t.Context(), big.NewInt(3), life.Rect{})), image.Rect(-4, 0, 5, 5)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryKindHasItsOwnNameAndALegendWithinItsLevels(t *testing.T) {
	names := map[string]bool{}
	for _, kind := range field.Kinds {
		names[kind.Name()] = true
		for _, name := range []string{"Life", "Seeds", "345/2/4", "QuadLife"} {
			rule := Must(life.ParseRule(name))
			top := max(kind.Top(rule), 1)
			for _, entry := range kind.Legend(rule, top) {
				if entry.Words == "" || entry.Count < 1 || entry.First+entry.Count-1 > top {
					t.Errorf("under %s, %s has levels to %d and the entry %+v", name, kind.Name(), top, entry)
				}
			}
		}
	}
	if len(names) != len(field.Kinds) {
		t.Errorf("the names are only %v", maps.Keys(names))
	}
}

func TestAGrowingFieldSharesAllButItsLowestTiles(t *testing.T) {
	const left, top, width, height = -7, 13, 100, 700
	levelAt := func(x, y int) uint16 { return uint16((x*y + x) % 5) }
	b := field.NewBuilder(life.NewRect(left, top, width, height).Window(0))
	var handedOut []*field.Field
	for y := range height {
		for x := range width {
			if level := levelAt(x, y); level > 0 {
				b.Set(x, y, field.Cell{Level: level})
			}
		}
		handedOut = append(handedOut, b.Above(y+1))
	}
	for end := 1; end <= height; end += 75 {
		for _, f := range []*field.Field{handedOut[end-1], b.Above(end)} {
			for i := range width * height {
				x, y := i%width, i/width
				got, present := cellAt(f, left+x, top+y)
				if present != (y < end && levelAt(x, y) > 0) || present && got.Level != levelAt(x, y) {
					t.Fatalf("above row %d, the cell at %d, %d is %v", end, x, y, got)
				}
			}
			if copies := copiedTiles(f, handedOut[height-1]); copies > width/field.TileSide+2 {
				t.Errorf("above row %d, %d tiles are copies", end, copies)
			}
		}
	}
}

func copiedTiles(f, whole *field.Field) (copies int) {
	for i, tile := range f.Tiles {
		if tile != whole.Tiles[i] {
			copies++
		}
	}
	return copies
}
