package life_test

import (
	"context"
	"fmt"
	"image"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

func (r drawnRule) follow(t *rapid.T, longestStep int, prepare ...func(*life.Universe)) {
	area := r.naive.World
	if area.Empty() {
		area = someArea(t, 40)
	}
	followNaive(t, r.text, r.naive, Random(rapid.Uint64().Draw(t, "seed"), area, r.states), longestStep, prepare...)
}

func TestTilesMatchTheNaiveStepperOnThePlane(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { someRuleOfRange1(t).follow(t, 12) })
}

func TestTilesMatchTheNaiveStepperInEveryWorld(t *testing.T) {
	for range 3 {
		rapid.Check(t, func(t *rapid.T) { someRuleOfRange1(t).inSomeWorld(t).follow(t, 8) })
	}
}

func TestHashLifeMatchesTheNaiveStepper(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { someRuleOfRange1(t).follow(t, 40, (*life.Universe).OnlyJump) })
}

func TestRunningSumsMatchTheNaiveStepper(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := someSumRule(t)
		if rapid.Bool().Draw(t, "bounded") {
			rule = rule.inSomeWorld(t)
		}
		rule.follow(t, 3)
	})
}

// The naive side runs the true rule, on a torus, and inverts the generations whose background is alive.
func TestBirthOnZeroIsHeldAsGollyHoldsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		birth, survival := "0"+someDigits(t, "12345678"), someDigits(t, "012345678")
		naive := Totalistic(birth, survival).Torus(60, 60)
		steps := rapid.IntRange(0, 20).Draw(t, "steps")
		shown := func(cells Cells, generation int) Cells {
			if !strings.Contains(survival, "8") && generation%2 == 0 {
				return cells
			}
			holes := Cells{}
			for i := range 60 * 60 {
				if p := image.Pt(i%60-30, i/60-30); cells[p] == 0 {
					holes[p] = 1
				}
			}
			return holes
		}
		seed := Random(rapid.Uint64().Draw(t, "seed"), image.Rect(-8, -8, 8, 8), 2)
		u := Must(life.NewUniverse(Must(life.ParseRule("B"+birth+"/S"+survival)), seed.Snapshot(), life.Options{}))
		if rapid.Bool().Draw(t, "HashLife") {
			u.OnlyJump()
		}
		for _, step := range []int{steps / 3, steps - steps/3} {
			if err := u.Advance(context.Background(), bigint.Of(step)); err != nil {
				t.Fatalf("%v", err)
			}
		}
		Same(t, "cells", u.Snapshot(), shown(naive.Run(shown(seed, 0), steps)[steps], steps))
	})
}

func named(name string) life.Snapshot {
	p, _ := pattern.Named(name)
	return p.Seed()
}

func advanced(t *testing.T, u *life.Universe, generations *big.Int) life.Snapshot {
	t.Helper()
	if err := u.Advance(t.Context(), generations); err != nil {
		t.Fatal(err)
	}
	return u.Snapshot()
}

func TestHashLifeCollectsGarbageUnderASmallCap(t *testing.T) {
	seed := Random(7, image.Rect(0, 0, 150, 150), 2).Snapshot()
	capped := Must(life.NewUniverse(life.Rule{}, seed, life.Options{MaxMemory: 300_000}))
	capped.OnlyJump()
	stepped := Must(life.NewUniverse(life.Rule{}, seed, life.Options{}))
	if stepped.NeverJump() != nil {
		t.Fatal("the soup cannot be stepped")
	}
	for _, step := range []int64{2048, 1, 1000} {
		if !advanced(t, capped, big.NewInt(step)).Equal(advanced(t, stepped, big.NewInt(step))) {
			t.Fatalf("the engines differ at generation %v", capped.Generation())
		}
	}
}

func TestAGunAtAGenerationPast64Bits(t *testing.T) {
	periods := bigint.Pow2(92)
	gun := Must(life.NewUniverse(life.Rule{}, named("gosper-gun"), life.Options{}))
	cells := advanced(t, gun, bigint.Mul(periods, bigint.Of(30)))
	if want := bigint.Plus(bigint.Mul(periods, bigint.Of(5)), 36); cells.Population().Cmp(want) != 0 {
		t.Errorf("population %v, want %v", cells.Population(), want)
	}
}

func TestWorldsWithoutHashLifeSkipWholeCycles(t *testing.T) {
	far := new(big.Int).Exp(bigint.Of(10), bigint.Of(30), nil)
	run := func(rule string, seed life.Snapshot, generations *big.Int) life.Snapshot {
		return advanced(t, Must(life.NewUniverse(Must(life.ParseRule(rule)), seed, life.Options{})), generations)
	}
	// A glider laps a 23x17 torus in 4 × 23 × 17 generations.
	want := Life().Torus(23, 17).Run(CellsOf(named("glider")), int(bigint.Mod(far, bigint.Of(4*23*17)).Int64()))
	Same(t, "torus", run("B3/S23:T23,17", named("glider"), far), want[len(want)-1])
	moved := named("lwss").Translate(bigint.Neg(bigint.Shr(far, 1)), new(big.Int))
	if !run("B3/S23:T0,20", named("lwss"), far).Equal(moved) {
		t.Error("the ship in a tube is in the wrong place")
	}
	if !run("Bosco", named("bosco"), bigint.Mul(far, bigint.Of(166))).Equal(named("bosco")) {
		t.Error("Bosco is out of phase")
	}
}

func TestAPatternThatOutgrowsItsMemoryNamesTheGeneration(t *testing.T) {
	for _, rule := range []string{"B2/S", "B2/S:T0,5000", "R2,C0,S2-9,B2"} {
		seed := Random(1, image.Rect(0, 0, 20, 20), 2).Snapshot()
		u := Must(life.NewUniverse(Must(life.ParseRule(rule)), seed, life.Options{MaxMemory: 200_000}))
		err := u.Advance(t.Context(), big.NewInt(1_000_000))
		when := fmt.Sprint("at generation ", u.Generation(), " ")
		if err == nil || u.Generation().Sign() == 0 || !strings.Contains(err.Error(), when) {
			t.Errorf("%s stopped at %v with %v", rule, u.Generation(), err)
		}
	}
}
