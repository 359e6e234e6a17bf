package replay

import (
	"context"
	"image"
	"math"
	"math/big"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

func TestARunChangesItsRuleAtAGenerationWhicheverWayItIsRead(t *testing.T) {
	seed := Random(1, image.Rect(0, 0, 12, 12), 2)
	want := Life().Run(seed, 5)
	want = append(want, Totalistic("36", "23").Run(want[5], 6)[1:]...)
	highLife := Source{Rule: Must(life.ParseRule("B36/S23"))}
	run := NewCursor(Source{Seed: seed.Snapshot()}.Then(bigint.Of(5), highLife), life.Options{})
	for _, g := range []int{11, 0, 5, 6, 9, 1, 4, 10} {
		Same(t, "a generation", Must(run.At(t.Context(), bigint.Of(g))), want[g])
	}
}

func TestAShortcutSavesTheWayToItAndHidesNothingBeforeIt(t *testing.T) {
	source := Must(named("glider").WithShortcut(t.Context(), bigint.Of(1001), life.Options{}))
	run := NewCursor(source, life.Options{})
	Must(0, reads(t, 1004)(t.Context(), []*Cursor{run}))
	if base := run.evolution.base; base.Int64() != 1000 {
		t.Errorf("it started from generation %v", base)
	}
	Must(0, reads(t, 8)(t.Context(), []*Cursor{run}))
}

func TestBranchesThatReadTogetherNeverGoBack(t *testing.T) {
	run := NewCursor(named("glider"), life.Options{})
	branches := []*Cursor{run.Branch(), run.Branch(), run.Branch()}
	wanted := [][]int{{0, 4, 8, 400}, {0, 100, 200, 300, 396}, {380, 400}}
	Must(0, Together(t.Context(), branches, func(i int) error {
		return reads(t, wanted[i]...)(t.Context(), branches[i:])
	}))
	if run.evolution.rewinds != 0 {
		t.Errorf("it went back %d times", run.evolution.rewinds)
	}
}

func TestAPassServesEarlierTurnsFirstAndFreesARunThatAllHaveLeft(t *testing.T) {
	later := named("glider")
	later.Turn = 1
	evolutions := []*evolution{newEvolution(named("glider"), life.Options{}), newEvolution(later, life.Options{})}
	both := func(last int) Listener {
		return func(ctx context.Context, runs []*Cursor) error {
			Must(0, reads(t, 0, last)(ctx, runs))
			runs[0].Rest()
			return reads(t, 0, 4, 8, 12)(ctx, runs[1:])
		}
	}
	Must(0, pass(t.Context(), evolutions, []Listener{both(4), both(400)}))
	if evolutions[0].universe != nil || evolutions[1].rewinds != 0 {
		t.Errorf("the first run is held, or the second went back %d times", evolutions[1].rewinds)
	}
}

func TestTheMiddleOfAGliderMovesACellEachPeriod(t *testing.T) {
	measure := Gauge(NewCursor(named("glider"), life.Options{}), CenterY)
	moved := Must(measure(t.Context(), bigint.Of(40))) - Must(measure(t.Context(), new(big.Int)))
	if math.Abs(moved+10) > 1e-9 {
		t.Errorf("it went up by %v", moved)
	}
}
