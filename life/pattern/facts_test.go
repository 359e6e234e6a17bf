package pattern_test

import (
	"image"
	"maps"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

// fact checks something that a pattern is known to do. at returns any generation of it.
type fact func(t *testing.T, at func(generation int64) life.Snapshot)

// repeats is true of a pattern that first recurs after period generations, moved by dx, dy.
func repeats(cells, period, dx, dy int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		if got := at(0).Population().Int64(); got != cells {
			t.Errorf("%d cells, want %d", got, cells)
		}
		for g := int64(1); g <= period; g++ {
			moved := at(0).Translate(big.NewInt(dx*g/period), big.NewInt(dy*g/period))
			if same := at(g).Equal(moved); same != (g == period) {
				t.Errorf("recurs at generation %d: %v", g, same)
			}
		}
	}
}

// travels is true of a pattern that first recurs after period generations, moved in some direction by
// far cells on one axis and near on the other.
func travels(period, far, near int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		before, after := at(0).Bounds(), at(period).Bounds()
		dx, dy := after.X.Int64()-before.X.Int64(), after.Y.Int64()-before.Y.Int64()
		if x, y := max(dx, -dx), max(dy, -dy); max(x, y) != far || min(x, y) != near {
			t.Errorf("moves by %d, %d", dx, dy)
		}
		repeats(at(0).Population().Int64(), period, dx, dy)(t, at)
	}
}

// growsSteadily is true of a pattern that gains the same number of cells in each period.
func growsSteadily(start, period int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		a := at(start).Population().Int64()
		b := at(start + period).Population().Int64()
		c := at(start + 9*period).Population().Int64()
		if b <= a || c-a != 9*(b-a) {
			t.Errorf("the population goes from %d to %d in one period, and to %d in nine", a, b, c)
		}
	}
}

// stabilizes is true of a pattern in which some measure has period 2 from a generation on.
func stabilizes(generation int64, same func(a, b life.Snapshot) bool) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		tooEarly := same(at(generation-1), at(generation+1))
		if tooEarly || !same(at(generation), at(generation+2)) || !same(at(generation+1), at(generation+601)) {
			t.Errorf("it does not stabilize at generation %d", generation)
		}
	}
}

func samePopulation(a, b life.Snapshot) bool { return a.Population().Cmp(b.Population()) == 0 }

func fillsAQuarterOfTheSquareOfTime(t *testing.T, at func(int64) life.Snapshot) {
	if share := float64(at(4000).Population().Int64()) / (4000 * 4000); share < 0.25 || share > 0.26 {
		t.Errorf("the population is %f of the square of the generation", share)
	}
}

// doubles is true of a pattern that becomes two copies of itself, moved each way by dx, dy.
func doubles(generations, dx, dy int) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		copies := CellsOf(at(0)).Shift(dx, dy)
		maps.Copy(copies, CellsOf(at(0)).Shift(-dx, -dy))
		Same(t, "copies", at(int64(generations)), copies)
	}
}

func hasNoParent(t *testing.T, at func(int64) life.Snapshot) {
	if !hasParent(Draw(".o/..o/ooo")) || hasParent(CellsOf(at(0))) {
		t.Error("a glider has no parent, or the pattern has one")
	}
}

// hasParent tries every way to fill the box around some cells, a cell at a time. It keeps the set of
// ways that the last two rows and two cells can be, as one bit for each.
func hasParent(cells Cells) bool {
	box := cells.Bounds()
	width := box.Dx() + 2
	mask, block := 1<<(2*width+2)-1, 7|7<<width|7<<(2*width)
	ways, next := slices.Repeat([]uint64{1<<64 - 1}, mask/64+1), make([]uint64, mask/64+1)
	for i := range width*box.Dy() - 2 {
		x, y := i%width, i/width
		wanted := cells[box.Min.Add(image.Pt(x, y))] == 1
		for word, set := range ways {
			for ; set != 0; set &= set - 1 {
				way := (64*word + bits.TrailingZeros64(set)) << 1
				for _, way := range [2]int{way, way | 1} {
					count := bits.OnesCount(uint(way & block))
					if alive := count == 3 || count == 4 && way>>(width+1)&1 == 1; alive == wanted || x >= box.Dx() {
						next[way&mask/64] |= 1 << (way % 64)
					}
				}
			}
		}
		ways, next = next, ways
		clear(next)
	}
	return slices.Max(ways) != 0
}

// gains is true of a pattern that, once under way, has so many more cells every period.
func gains(period, cells int64) fact { return gainsFrom(10*period, period, cells) }

func gainsFrom(start, period, cells int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		for _, g := range []int64{start, start + period + 7} {
			if got := at(g+period).Population().Int64() - at(g).Population().Int64(); got != cells {
				t.Errorf("gains %d cells after generation %d, want %d", got, g, cells)
			}
		}
	}
}

// settles is true of a pattern whose population stops changing at a generation.
func settles(generation, cells int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		for _, g := range []int64{generation - 1, generation, generation + 1, generation + 600} {
			if got := at(g).Population().Int64(); (got == cells) != (g >= generation) {
				t.Errorf("%d cells at generation %d; it should reach %d at %d", got, g, cells, generation)
			}
		}
	}
}
