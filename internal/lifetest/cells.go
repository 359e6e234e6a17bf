package lifetest

import (
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/life"
)

// Cells holds the state of every cell that is not in state 0.
type Cells map[image.Point]uint8

// Bounds returns the box of the cells.
func (c Cells) Bounds() image.Rectangle {
	var box image.Rectangle
	for p := range c {
		box = box.Union(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
	}
	return box
}

// Map returns the cells, each moved to where move says.
func (c Cells) Map(move func(image.Point) image.Point) Cells {
	moved := Cells{}
	for p, state := range c {
		moved[move(p)] = state
	}
	return moved
}

// Shift returns the cells moved by x, y.
func (c Cells) Shift(x, y int) Cells { return c.Map(image.Pt(x, y).Add) }

// Draw reads rows divided by "/", where "." is dead, "o" is state 1 and a digit is that state.
func Draw(picture string) Cells {
	cells := Cells{}
	for y, row := range strings.Split(picture, "/") {
		for x, c := range []byte(strings.ReplaceAll(row, "o", "1")) {
			if c != '.' {
				cells[image.Pt(x, y)] = c - '0'
			}
		}
	}
	return cells
}

// Random fills about 40% of an area with states from 1 to states − 1.
func Random(seed uint64, area image.Rectangle, states int) Cells {
	random := rand.New(rand.NewPCG(seed, 1))
	cells := Cells{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if random.IntN(5) < 2 {
				cells[image.Pt(x, y)] = uint8(1 + random.IntN(2)*random.IntN(states-1))
			}
		}
	}
	return cells
}

// Snapshot converts the cells.
func (c Cells) Snapshot() life.Snapshot {
	var b life.Builder
	for p, state := range c {
		if err := b.AddRow(int64(p.X), int64(p.Y), state); err != nil {
			panic(err)
		}
	}
	return b.Snapshot()
}

// CellsOf converts a snapshot.
func CellsOf(s life.Snapshot) Cells {
	cells := Cells{}
	if !s.Empty() {
		w := s.Bounds().Window(0)
		for sample := range s.Samples(w) {
			cells[image.Pt(sample.X+int(w.X.Int64()), sample.Y+int(w.Y.Int64()))] = sample.State
		}
	}
	return cells
}

// Failer is the part of testing.T and rapid.T that a comparison needs.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Same fails the test unless a snapshot holds exactly the wanted cells.
func Same(t Failer, what string, got life.Snapshot, want Cells) {
	t.Helper()
	cells := CellsOf(got)
	for _, side := range []Cells{cells, want} {
		for p := range side {
			if cells[p] != want[p] {
				t.Fatalf("%s: cell %v is %d, want %d (%d cells, want %d)",
					what, p, cells[p], want[p], len(cells), len(want))
			}
		}
	}
}

// Evolve returns a seed after some generations of a rule.
func Evolve(t testing.TB, rule life.Rule, seed life.Snapshot, generations int64) life.Snapshot {
	t.Helper()
	u, err := life.NewUniverse(rule, seed, life.Options{})
	if err == nil {
		err = u.Advance(t.Context(), big.NewInt(generations))
	}
	if err != nil {
		t.Fatal(err)
	}
	return u.Snapshot()
}
