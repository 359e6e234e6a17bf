package replay

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/life/pattern"
)

func named(name string) Source {
	p, _ := pattern.Named(name)
	return Source{Seed: p.Seed()}
}

// gliderAt returns a glider after some generations, a multiple of 4: it moves a cell diagonally in each 4.
func gliderAt(generation int) life.Snapshot {
	return named("glider").Seed.Translate(bigint.Of(generation/4), bigint.Of(generation/4))
}

// reads returns a listener that checks a glider at some generations.
func reads(t *testing.T, generations ...int) Listener {
	return func(ctx context.Context, runs []*Cursor) error {
		for _, g := range generations {
			cells, err := runs[0].At(ctx, bigint.Of(g))
			if err != nil {
				return err
			}
			if !cells.Equal(gliderAt(g)) {
				t.Errorf("generation %d is at %v", g, cells.Bounds())
			}
		}
		return nil
	}
}

func TestListenersShareAPass(t *testing.T) {
	tests := []struct {
		name      string
		listeners [][]int
		rewinds   int
	}{
		{"forward, at their own strides", [][]int{{0, 4, 8, 400}, {100, 200}, {400}, {}}, 0},
		{"two that go round twice", [][]int{{0, 8, 16, 24, 32, 0, 40}, {0, 4, 8, 12, 80, 0, 4}}, 1},
		{"one that goes back waits for one that does not", [][]int{{40, 0}, {20, 60, 80}}, 1},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var listeners []Listener
			for _, generations := range tt.listeners {
				listeners = append(listeners, reads(t, generations...))
			}
			e := newEvolution(named("glider"), life.Options{})
			Must(0, pass(t.Context(), []*evolution{e}, listeners))
			if e.rewinds != tt.rewinds {
				t.Errorf("it went back %d times, want %d", e.rewinds, tt.rewinds)
			}
		})
	}
}

func TestOneListenersFailureEndsTheOthers(t *testing.T) {
	broken, ended := errors.New("disk full"), false
	waits := func(ctx context.Context, runs []*Cursor) error {
		defer func() { ended = true }()
		return reads(t, 1000)(ctx, runs)
	}
	fails := func(ctx context.Context, runs []*Cursor) error { return errors.Join(reads(t, 4)(ctx, runs), broken) }
	err := Pass(t.Context(), []Source{named("glider")}, life.Options{}, waits, fails)
	if !errors.Is(err, broken) || !ended {
		t.Errorf("got %v; the other listener ended: %v", err, ended)
	}
}

func TestARunPlaysBackwardAndBeforeItsSeed(t *testing.T) {
	run := NewCursor(named("glider").RunIn(analysis.Result{Period: 4, DX: 1, DY: 1}, 3), life.Options{})
	if !Must(run.At(t.Context(), bigint.Of(-4))).Empty() {
		t.Error("a cursor sees before generation 0 without being set back")
	}
	run.First = bigint.Of(-12)
	Must(0, reads(t, 1000, 996, 500, 8, -12, 4)(t.Context(), []*Cursor{run}))
}

func TestAPasteJoinsAtItsGenerationButIsNoOnesFate(t *testing.T) {
	source := named("glider")
	block := named("block").Seed.Translate(bigint.Of(-50), bigint.Of(0))
	source.Pastes = []Paste{{Generation: bigint.Of(8), Cells: block}}
	run := NewCursor(source, life.Options{})
	if !Must(run.After(t.Context(), bigint.Of(7))).Equal(gliderAt(8)) {
		t.Error("the rule is said to make the block")
	}
	if !Must(run.At(t.Context(), bigint.Of(12))).Equal(gliderAt(12).Add(block)) {
		t.Error("the block did not join")
	}
}

func TestABlinkerHasTwoBirthsAndTwoDeathsAfterItsSeed(t *testing.T) {
	run := NewCursor(named("blinker"), life.Options{})
	history := Must(NewCounter(run.Rule(), Births).History(t.Context(), run, Span{new(big.Int), bigint.Of(2)}, nil))
	for g, want := range [][]int64{{0, 3, 3, 0}, {1, 3, 2, 2}, {2, 3, 2, 2}} {
		is := func(figure Figure, want int64) bool { return history[g][figure].Int64() == want }
		if !slices.EqualFunc(CommonFigures, want, is) {
			t.Errorf("got %v, want %v", history[g], want)
		}
	}
}

func TestAgesAfterAJumpStopAtTheirReach(t *testing.T) {
	region := life.NewRect(-4, -4, 8, 8)
	ages := Must(NewAges(NewCursor(named("blinker"), life.Options{}), 10, 0).At(t.Context(), bigint.Of(5000), region))
	var got []int
	for cell := range ages.Cells(region.Window(0)) {
		got = append(got, cell.Age)
	}
	if !slices.Equal(got, []int{0, 10, 0}) {
		t.Errorf("the ends and the middle have ages %v", got)
	}
}

// The R-pentomino settles at generation 1103, having sent off six gliders. Its ash is 109 by 51 cells.
func TestTheRPentomino(t *testing.T) {
	source := named("r-pentomino")
	if fate := Must(Analyse(t.Context(), source, 1, life.Options{}, nil)); fate.SettlesAt != 1103 {
		t.Errorf("it settles at %d", fate.SettlesAt)
	}
	last := Span{bigint.Of(1103), bigint.Of(1103)}
	found := Must(Measure(t.Context(), NewCursor(source, life.Options{}), last, true, nil))
	if found.All.Width.Int64() != 501 || found.All.Height.Int64() != 525 || found.Ash.Width.Int64() != 109 {
		t.Errorf("it covers %v, and its ash %v", found.All, found.Ash)
	}
}

func TestOnlyTheLeadingListenerIsHeard(t *testing.T) {
	var heard []string
	hear := func(stage string, _, _ int) { heard = append(heard, stage) }
	speaks := func(stage string, generations ...int) Reporter {
		return func(ctx context.Context, runs []*Cursor, progress Progress) error {
			for _, g := range generations {
				Must(runs[0].At(ctx, bigint.Of(g)))
				progress.Tell(stage, g, 100)
			}
			return nil
		}
	}
	listeners := InTurn(hear, []Reporter{speaks("a", 1, 3), speaks("b", 2, 4)})
	Must(0, Pass(t.Context(), []Source{named("glider")}, life.Options{}, listeners...))
	if !slices.Equal(heard, []string{"a", "a", "b"}) {
		t.Errorf("heard %v", heard)
	}
}
