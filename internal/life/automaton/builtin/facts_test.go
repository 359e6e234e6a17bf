package builtin_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

// placeOfAnt returns where Langton's ant is, and its state.
func placeOfAnt(cells life.Snapshot) (image.Point, uint8) {
	for at, state := range CellsOf(cells) {
		if state > 1 {
			return at, state
		}
	}
	return image.Point{}, 0
}

func TestTheAntBuildsAHighwayOfPeriod104AfterAbout10000Steps(t *testing.T) {
	rule := Must(life.ParseRule("Langton's ant"))
	// onHighway reports whether each of a few periods takes the ant two cells along a diagonal, and blackens 12.
	onHighway := func(step int64) bool {
		before := Evolve(t, rule, Cells{{}: 2}.Snapshot(), step)
		for range 3 {
			after := Evolve(t, rule, before, 104)
			from, was := placeOfAnt(before)
			to, is := placeOfAnt(after)
			gain := after.Population().Int64() - before.Population().Int64()
			if to.Sub(from) != image.Pt(-2, 2) || is != was || gain != 12 {
				return false
			}
			before = after
		}
		return true
	}
	for step, want := range map[int64]bool{5000: false, 9900: false, 10_000: true, 11_001: true} {
		if got := onHighway(step); got != want {
			t.Errorf("on the highway at step %d: %v", step, got)
		}
	}
}

// fireCrosses reports whether a fire that starts along the top of a random forest reaches the bottom.
func fireCrosses(t *testing.T, density float64, seed uint64) bool {
	const side, tree, fire, ash = 200, 1, 2, 3
	text := rulefile.OfChanges(automaton.Changes{
		States: make([]automaton.State, 4), Neighbourhood: automaton.VonNeumann,
		List: []automaton.Change{
			{From: fire, To: ash},
			{From: tree, To: fire, Near: []automaton.Condition{{State: fire, Counts: []int{1, 2, 3, 4}}}},
		},
	})
	random := rand.New(rand.NewPCG(seed, 0))
	forest := Cells{}
	for i := range side * side {
		if random.Float64() < density {
			forest[image.Pt(i%side, i/side)] = tree
		}
		forest[image.Pt(i%side, -1)] = fire
	}
	burnt := Evolve(t, Must(life.ReadRule(strings.NewReader(text), "")), forest.Snapshot(), 8*side)
	for at, state := range CellsOf(burnt) {
		if at.Y == side-1 && state == ash {
			return true
		}
	}
	return false
}

// At the threshold of site percolation, 0.593, half of all square forests can be crossed.
func TestFireCrossesAForestOnlyAboveThePercolationThreshold(t *testing.T) {
	Heavy(t)
	const forests = 12
	for _, tt := range []struct {
		density      float64
		fewest, most int
	}{{0.573, 0, 1}, {0.593, 3, 9}, {0.613, forests - 1, forests}} {
		crossed := 0
		for seed := range uint64(forests) {
			if fireCrosses(t, tt.density, seed) {
				crossed++
			}
		}
		if crossed < tt.fewest || crossed > tt.most {
			t.Errorf("at density %v, fire crosses %d of %d forests", tt.density, crossed, forests)
		}
	}
}

// A soup nearly freezes. Then spirals take over, whose cells move on at almost every step.
func TestACyclicSoupEndsInSpirals(t *testing.T) {
	const side = 96
	rule := Must(life.ParseRule("cyclic:T96,96"))
	moving := func(generation int64) (cells int) {
		before := Evolve(t, rule, soupOfAllStates(rule, side), generation)
		was, is := CellsOf(before), CellsOf(Evolve(t, rule, before, 1))
		for at := range was {
			if int(is[at]) == (int(was[at])+1)%rule.States() {
				cells++
			}
		}
		return 100 * cells / len(was)
	}
	if early, late := moving(20), moving(400); early > 30 || late < 90 {
		t.Errorf("%d%% of cells move at generation 20, and %d%% at 400", early, late)
	}
}

func TestFiresAndIllnessKeepComingBack(t *testing.T) {
	for _, name := range []string{"forest-fire", "epidemic"} {
		rule := Must(life.ParseRule(name + ":T96,96"))
		cells := Evolve(t, rule, Draw("oo/oo").Snapshot(), 500)
		seen := map[uint8]bool{}
		for range 5 {
			cells = Evolve(t, rule, cells, 20)
			for _, state := range CellsOf(cells) {
				seen[state] = true
			}
		}
		if len(seen) != rule.States()-1 {
			t.Errorf("%s has only the states %v after generation 500", name, seen)
		}
	}
}
