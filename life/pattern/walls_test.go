package pattern_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

func TestWallsHoldAsInGolly(t *testing.T) {
	cells := Random(3, image.Rect(0, 0, 40, 40), 2)
	for i := range 40 {
		cells[image.Pt(i, 0)], cells[image.Pt(0, i)], cells[image.Pt(i, 45-i)] = 2, 2, 2
	}
	file := pattern.File{Cells: cells.Snapshot(), Rule: life.Rule{}.WithWalls()}
	path := save(t, "walls.rle", func(b *bytes.Buffer) error { return file.WriteRLE(b) })
	rule, seed, err := load(path)
	if err != nil || rule.String() != "LifeHistory" {
		t.Fatalf("the saved rule is %v, %v", rule, err)
	}
	Same(t, "the saved cells", seed, cells)
	for generations, text := range map[int64]string{1: "1", 2: "2", 60: "60"} {
		if !sameShape(Evolve(t, rule, seed, generations), inGolly(t, path, rule, text)) {
			t.Errorf("generation %d differs from Golly's", generations)
		}
	}
}

func TestAWallKillsOnlyItsNeighbours(t *testing.T) {
	// Every cell survives under these rules. Three are around the wall: to its north-east, north-west and east.
	for name, survivors := range map[string]int64{
		"B/S012345678History": 0, "B/S0123456HSuper:T9,9": 1, "B/S01234VHistory": 2,
	} {
		p := read(t, "x = 3, y = 2, rule = "+name+"\nA.C$.FE!")
		rule := Must(p.Rule())
		next := Evolve(t, rule, p.Seed(), 1)
		if rule.Alive(next).Population().Int64() != survivors || next.Population().Int64() != survivors+1 {
			t.Errorf("under %s the cells become %v, want a wall and %d more", name, CellsOf(next), survivors)
		}
	}
}

func TestWallsThatCannotHoldAreOwnedUpTo(t *testing.T) {
	for rule, p := range map[string]pattern.Pattern{
		"B3/S23":  read(t, "x = 2, y = 1, rule = LifeHistory\nAF!").WithoutWalls(),
		"B03/S23": read(t, "x = 2, y = 1, rule = B03/S23History\nAF!"),
	} {
		if !strings.Contains(p.Caveat(), "walls") || p.HasWalls() || Must(p.Rule()).String() != rule {
			t.Errorf("under %v the caveat is %q", Must(p.Rule()), p.Caveat())
		}
		Same(t, rule, p.Seed(), Draw("o").Shift(-1, 0))
	}
}
