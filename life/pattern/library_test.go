package pattern_test

import (
	"math/big"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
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
			if same := at(g).Equal(at(0).Translate(big.NewInt(dx*g/period), big.NewInt(dy*g/period))); same != (g == period) {
				t.Errorf("recurs at generation %d: %v", g, same)
			}
		}
	}
}

// gains is true of a pattern that, once under way, has so many more cells every period.
func gains(period, cells int64) fact {
	return func(t *testing.T, at func(int64) life.Snapshot) {
		for _, g := range []int64{10 * period, 11*period + 7} {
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

var facts = map[string]fact{
	"block": repeats(4, 1, 0, 0), "beehive": repeats(6, 1, 0, 0), "loaf": repeats(7, 1, 0, 0), "boat": repeats(5, 1, 0, 0),
	"blinker": repeats(3, 2, 0, 0), "toad": repeats(6, 2, 0, 0), "beacon": repeats(6, 2, 0, 0),
	"pulsar": repeats(48, 3, 0, 0), "pentadecathlon": repeats(12, 15, 0, 0),
	"glider": repeats(5, 4, 1, 1), "lwss": repeats(9, 4, -2, 0), "mwss": repeats(11, 4, -2, 0), "hwss": repeats(13, 4, -2, 0),
	"gosper-gun": gains(30, 5), "simkin-gun": gains(120, 5),
	"r-pentomino": settles(1103, 116), "diehard": settles(130, 0), "acorn": settles(5206, 633),
	"rabbits": settles(17331, 1744), "bunnies": settles(17332, 1744),
}

func TestEveryBuiltInPatternDoesWhatItIsKnownFor(t *testing.T) {
	if len(facts) != len(pattern.Library()) {
		t.Errorf("%d facts for %d patterns", len(facts), len(pattern.Library()))
	}
	for _, entry := range pattern.Library() {
		t.Run(entry.Name, func(t *testing.T) {
			p, ok := pattern.Named(entry.Name)
			if !ok || facts[entry.Name] == nil || entry.Description == "" || entry.Discoverer == "" {
				t.Fatal("it cannot be loaded, or lacks a fact, a description or a discoverer")
			}
			facts[entry.Name](t, func(g int64) life.Snapshot { return Evolve(t, Must(p.Rule()), p.Seed(), g) })
		})
	}
}

func TestBuiltInPatternsLieAsDocumented(t *testing.T) {
	acorn, _ := pattern.Named("Acorn")
	Same(t, "acorn", acorn.Seed(), Draw(".o/...o/oo..ooo").Shift(-3, -1))
	gun, _ := pattern.Named("Gosper gun")
	before, after := gun.Box(), Evolve(t, life.Rule{}, gun.Seed(), 600).Bounds()
	if before.String() != "[-18, -4, 36, 9]" || after.X.Cmp(before.X) != 0 || after.Y.Cmp(before.Y) != 0 || after.Height.Int64() < 100 {
		t.Errorf("the gun grows from %v to %v; it should be 36x9 and fire to the lower right", before, after)
	}
}
