package life_test

import (
	"image"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// withChances returns a rule of three states, whose seed is 7, in the world of a suffix.
func withChances(suffix string, changes ...automaton.Change) life.Rule {
	c := automaton.Changes{Name: "Chances", States: make([]automaton.State, 3), Seed: 7, List: changes}
	rule := Must(life.ReadRule(strings.NewReader(rulefile.OfChanges(c)), ""))
	return Must(rule.In(Must(life.ParseRule("Life" + suffix)).World()))
}

const ill, recovered = 1, 2

var (
	nearIllness = []automaton.Condition{{State: ill, Counts: []int{1, 2, 3, 4, 5, 6, 7, 8}}}
	infection   = automaton.Change{From: 0, To: ill, Near: nearIllness, Chance: big.NewRat(3, 10)}
	recovery    = automaton.Change{From: ill, To: recovered, Chance: big.NewRat(1, 4)}
)

// comesUp is the method in docs/scenes.md, written out again.
func comesUp(seed, generation uint64, p image.Point, change int, chance float64) bool {
	var key uint64
	for _, part := range []uint64{seed, generation, uint64(p.X >> 32), uint64(p.Y >> 32), uint64(change)} {
		key = (key ^ part) + 0x9e3779b97f4a7c15
		key = (key ^ key>>30) * 0xbf58476d1ce4e5b9
		key = (key ^ key>>27) * 0x94d049bb133111eb
		key ^= key >> 31
	}
	murmur := func(n uint32) uint32 {
		n ^= n >> 16
		n *= 0x85ebca6b
		n ^= n >> 13
		n *= 0xc2b2ae35
		return n ^ n>>16
	}
	throw := murmur(murmur(uint32(p.X)^uint32(key)) + murmur(uint32(p.Y)^uint32(key>>32)))
	return throw < uint32(chance*(1<<32))
}

func naiveEpidemic(cells Cells, generation uint64) Cells {
	next := Cells{}
	area := cells.Bounds().Inset(-1)
	for i := range area.Dx() * area.Dy() {
		p := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		exposed := false
		for j := range 9 {
			exposed = exposed || cells[p.Add(image.Pt(j%3-1, j/3-1))] == ill
		}
		switch {
		case cells[p] == 0 && exposed && comesUp(7, generation, p, 0, 0.3):
			next[p] = ill
		case cells[p] == ill && comesUp(7, generation, p, 1, 0.25):
			next[p] = recovered
		case cells[p] != 0:
			next[p] = cells[p]
		}
	}
	return next
}

func TestChancesComeUpByTheStatedMethod(t *testing.T) {
	const earlier = 1001
	want := Draw("oo/oo")
	options := life.Options{Earlier: big.NewInt(earlier)}
	u := Must(life.NewUniverse(withChances("", infection, recovery), want.Snapshot(), options))
	for g := range uint64(100) {
		want = naiveEpidemic(want, earlier+g)
	}
	if len(want) < 10_000 {
		t.Fatalf("only %d cells fell ill", len(want))
	}
	Same(t, "epidemic", advanced(t, u, big.NewInt(100)), want)
}

func TestALoneCellKeepsItsChanceThoughNothingChanges(t *testing.T) {
	rule := withChances("", automaton.Change{From: 1, To: 2, Chance: big.NewRat(1, 5000)})
	wait := int64(0)
	for !comesUp(7, uint64(wait), image.Point{}, 0, 1.0/5000) {
		wait++
	}
	Same(t, "before", Evolve(t, rule, Draw("o").Snapshot(), wait), Draw("o"))
	Same(t, "after", Evolve(t, rule, Draw("o").Snapshot(), wait+1), Draw("2"))
	// Once nothing is left to chance, the rest is a cycle.
	u := Must(life.NewUniverse(rule, Draw("o").Snapshot(), life.Options{}))
	Same(t, "at last", advanced(t, u, bigint.Pow2(100)), Draw("2"))
}

func TestChancesFillAWorldEvenlyAndIndependently(t *testing.T) {
	const side, cells = 500, 500 * 500
	rule := withChances(":T500,500",
		automaton.Change{From: 0, To: 1, Chance: big.NewRat(1, 10)},
		automaton.Change{From: 0, To: 2, Chance: big.NewRat(1, 2)})
	first := CellsOf(Evolve(t, rule, life.Snapshot{}, 1))
	var ones, twos, besides, aboves int
	for p, state := range first {
		if state == 1 {
			ones++
			continue
		}
		twos++
		besides += int(first[image.Pt((p.X+side/2+1)%side-side/2, p.Y)] / 2)
		aboves += int(first[image.Pt(p.X, (p.Y+side/2+1)%side-side/2)] / 2)
	}
	for _, share := range []struct {
		what  string
		count int
		want  float64
	}{
		{"the first change", ones, 0.1},
		{"the second change", twos, 0.45},
		{"pairs in a row", besides, 0.45 * 0.45},
		{"pairs in a column", aboves, 0.45 * 0.45},
		{"empty after two", cells - int(Evolve(t, rule, life.Snapshot{}, 2).Population().Int64()), 0.45 * 0.45},
	} {
		if got := float64(share.count) / cells; math.Abs(got-share.want) > 0.004 {
			t.Errorf("%s: %.4f of the cells, want %.4f", share.what, got, share.want)
		}
	}
	if withChances("", automaton.Change{To: 1, Chance: big.NewRat(1, 10)}).Check(life.Snapshot{}) == nil {
		t.Error("a rule that fills space may run on the plane")
	}
}

func TestChancesAreTheSameOnAnyNumberOfCores(t *testing.T) {
	rule := withChances(":T700,700", infection, recovery)
	seed := Random(1, image.Rect(-350, -350, 350, 350), 2).Snapshot()
	alone := advanced(t, Must(life.NewUniverse(rule, seed, life.Options{Jobs: 1})), big.NewInt(6))
	if !alone.Equal(advanced(t, Must(life.NewUniverse(rule, seed, life.Options{Jobs: 3})), big.NewInt(6))) {
		t.Error("the cells differ")
	}
}

func TestAnEpidemicSettlesWhenTheLastPatientRecovers(t *testing.T) {
	rule := withChances(":T20,20", infection, recovery)
	seed := Draw("oo/oo").Snapshot()
	fate := Must(analysis.Of(t.Context(), rule, seed, analysis.Options{}))
	anyIll := func(generation int) bool {
		for _, state := range CellsOf(Evolve(t, rule, seed, int64(generation))) {
			if state == ill {
				return true
			}
		}
		return false
	}
	if fate.Kind != analysis.Settles || fate.Period != 1 || anyIll(fate.SettlesAt) || !anyIll(fate.SettlesAt-1) {
		t.Errorf("its fate is %+v", fate)
	}
}

func TestAWireSettlesWhenItsElectronIsGone(t *testing.T) {
	// The head is at the end after 8 generations, and its tail has gone 2 later.
	wire := Draw("2133333333").Snapshot()
	fate := Must(analysis.Of(t.Context(), Must(life.ParseRule("WireWorld")), wire, analysis.Options{}))
	if fate.Kind != analysis.Settles || fate.SettlesAt != 10 {
		t.Errorf("its fate is %+v", fate)
	}
}
