package life_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// followNaive advances a universe by steps of several sizes, comparing it with the naive stepper after each.
func followNaive(t *rapid.T, text string, naive Rule, cells Cells, longestStep int, prepare ...func(*life.Universe)) {
	rule, err := ruleOf(text)
	if err != nil {
		t.Fatalf("reading %q: %v", text, err)
	}
	u := Must(life.NewUniverse(rule, cells.Snapshot(), life.Options{}))
	for _, f := range prepare {
		f(u)
	}
	for _, step := range rapid.SliceOfN(rapid.IntRange(0, longestStep), 1, 4).Draw(t, "steps") {
		for range step {
			cells = naive.Step(cells)
		}
		if err := u.Advance(context.Background(), bigint.Of(step)); err != nil {
			t.Fatalf("%v", err)
		}
		Same(t, fmt.Sprintf("%s at %v", text, u.Generation()), u.Snapshot(), cells)
		if u.Population().Int64() != int64(len(cells)) {
			t.Fatalf("population %v, want %d", u.Population(), len(cells))
		}
	}
}

func someDigits(t *rapid.T, from string) (digits string) {
	for _, digit := range from {
		if rapid.IntRange(0, 2).Draw(t, "has") == 0 {
			digits += string(digit)
		}
	}
	return digits
}

// someSide favours sizes at which a world's edge meets a tile's.
func someSide(t *rapid.T) int {
	return rapid.OneOf(rapid.IntRange(1, 70), rapid.SampledFrom([]int{1, 2, 127, 128, 129, 130})).Draw(t, "side")
}

func TestBirthAndSurvivalRulesMatchTheNaiveStepper(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		birth, survival := "3", "23"
		if rapid.Bool().Draw(t, "other rule") {
			birth, survival = someDigits(t, "12345678"), someDigits(t, "012345678")
		}
		text := "B" + birth + "/S" + survival
		naive := Totalistic(birth, survival)
		area := someArea(t, 70)
		switch w, h := someSide(t), someSide(t); rapid.IntRange(0, 2).Draw(t, "world") {
		case 1:
			text, naive = fmt.Sprintf("%s:T%d,%d", text, w, h), naive.Torus(w, h)
			area = naive.World
		case 2:
			text, naive = fmt.Sprintf("%s:P%d,%d", text, w, h), naive.Bounded(w, h)
			area = naive.World
		}
		followNaive(t, text, naive, Random(rapid.Uint64().Draw(t, "seed"), area, 2), 12)
	})
}

func TestGliderWakesSleepingTilesAcrossTheEdgesOfATorus(t *testing.T) {
	seed := Draw(".o./..o/ooo").Shift(-30, 10)
	for p := range Draw("ooo").Shift(60, -90) {
		seed[p] = 1
	}
	// After 4 × 200 generations the glider has gone once around, and the blinker is back in phase.
	Same(t, "lap", Evolve(t, Must(life.ParseRule("B3/S23:T200,200")), seed.Snapshot(), 800), seed)
}

func TestManyCoresGiveTheSameCellsAsOne(t *testing.T) {
	seed := life.Snapshot{}
	for i := range 24 * 24 {
		seed = seed.Add(Random(uint64(i), image.Rect(-9, -9, 9, 9), 2).Shift(i%24*64, i/24*64).Snapshot())
	}
	var results []life.Snapshot
	for _, jobs := range []int{1, 4} {
		u := Must(life.NewUniverse(life.Rule{}, seed, life.Options{Jobs: jobs}))
		if err := u.Advance(t.Context(), big.NewInt(60)); err != nil {
			t.Fatal(err)
		}
		results = append(results, u.Snapshot())
	}
	if !results[0].Equal(results[1]) || results[0].Equal(seed) {
		t.Error("the results differ, or nothing evolved")
	}
}

func TestASnapshotOutlivesItsGeneration(t *testing.T) {
	seed := Draw(".oo/oo./.o.")
	u := Must(life.NewUniverse(life.Rule{}, seed.Snapshot(), life.Options{}))
	first := u.Snapshot()
	if err := u.Advance(t.Context(), big.NewInt(50)); err != nil {
		t.Fatal(err)
	}
	Same(t, "generation 0", first, seed)
}

func TestAdvanceStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	u := Must(life.NewUniverse(life.Rule{}, Draw("ooo").Snapshot(), life.Options{}))
	if err := u.Advance(ctx, bigint.Pow2(80)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestNewUniverseRefusesCellsThatTheRuleCannotHold(t *testing.T) {
	for rule, seed := range map[string]string{"B3/S23": "o2", "B3/S23:T4,4": "ooo"} {
		if _, err := life.NewUniverse(Must(life.ParseRule(rule)), Draw(seed).Snapshot(), life.Options{}); err == nil {
			t.Errorf("%s took %s", rule, seed)
		}
	}
}

func TestAgesMatchTheFullHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		area := someArea(t, 40)
		trail := rapid.IntRange(0, 5).Draw(t, "trail")
		history := Life().Run(Random(rapid.Uint64().Draw(t, "seed"), area, 2), rapid.IntRange(0, 15).Draw(t, "last"))
		view := area.Add(image.Pt(rapid.IntRange(-9, 9).Draw(t, "dx"), 3))
		ages := life.NewAges(trail)
		window := rectOf(view).Window(0)
		for _, cells := range history {
			ages.Observe(cells.Snapshot(), window)
		}
		got := map[image.Point]life.AgedCell{}
		for cell := range ages.Cells(window) {
			got[image.Pt(cell.X, cell.Y)] = cell
		}
		for y := range view.Dy() {
			for x := range view.Dx() {
				var want life.AgedCell
				if age, dead, ever := AgeIn(history, view.Min.Add(image.Pt(x, y))); ever && dead <= trail {
					want = life.AgedCell{X: x, Y: y, Age: age, Dead: dead, State: 1}
				}
				if got[image.Pt(x, y)] != want {
					t.Fatalf("cell %d, %d is %+v, want %+v", x, y, got[image.Pt(x, y)], want)
				}
			}
		}
	})
}

func TestBirthsAndDeathsOfABlinker(t *testing.T) {
	across, down := Draw(".../ooo").Snapshot(), Draw(".o/.o/.o").Snapshot()
	Same(t, "births", life.Rule{}.Births(across, down), Draw(".o//.o"))
	Same(t, "deaths", life.Rule{}.Deaths(across, down), Draw("/o.o"))
}
