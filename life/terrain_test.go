package life_test

import (
	"context"
	"image"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/terrain"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

func masked(rule life.Rule, open Cells) life.Rule {
	mask := terrain.NewMask(quadtree.Tree(open.Snapshot()))
	return Must(rule.In(life.World(terrain.Terrain(rule.World()).WithMask(mask))))
}

func thawed(rule life.Rule, world image.Rectangle, order terrain.Order, over int) life.Rule {
	thaw := terrain.NewThaw(world, order, over)
	return Must(rule.In(life.World(terrain.Terrain(rule.World()).WithThaw(thaw))))
}

func cellsIn(area image.Rectangle) Cells {
	cells := Cells{}
	for i := range area.Dx() * area.Dy() {
		cells[area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))] = 1
	}
	return cells
}

// confined is a rule with a mask and a thaw, in two independent forms.
type confined struct {
	rule  life.Rule
	world image.Rectangle
	open  Cells
	turn  func(p image.Point) int
}

// confine gives a rule some holes, or a thaw from the left or the top, or both.
func confine(t *rapid.T, rule life.Rule, world image.Rectangle) confined {
	c := confined{rule: rule, world: world, open: cellsIn(world), turn: func(image.Point) int { return 0 }}
	kind := rapid.SampledFrom([]string{"mask", "thaw", "thaw", "both"}).Draw(t, "terrain")
	if kind != "thaw" {
		for p := range Random(rapid.Uint64().Draw(t, "holes"), someArea(t, 90), 2) {
			delete(c.open, p)
		}
		c.rule = masked(c.rule, c.open)
	}
	if kind == "mask" || min(world.Dx(), world.Dy()) == 1 {
		return c
	}
	over := rapid.IntRange(1, 14).Draw(t, "over")
	order := terrain.FromLeft(world)
	c.turn = func(p image.Point) int { return over * (p.X - world.Min.X) / (world.Dx() - 1) }
	if rapid.Bool().Draw(t, "in two parts") { // between which tiles fall asleep
		order = func(_, y int) uint16 { return uint16(min(max(y, 0), 1)) }
		c.turn = func(p image.Point) int {
			if p.Y > 0 || world.Max.Y == 1 {
				return over
			}
			return 0
		}
	}
	c.rule = thawed(c.rule, world, order, over)
	return c
}

// follow compares some steps with those of next, from some generation that is even.
func (c confined) follow(t *rapid.T, want Cells, next func(cells Cells, generation int) Cells) {
	generation := 2 * rapid.IntRange(0, 2).Draw(t, "earlier")
	u := Must(life.NewUniverse(c.rule, want.Snapshot(), life.Options{Earlier: bigint.Of(generation)}))
	maps.DeleteFunc(want, func(p image.Point, _ uint8) bool { return c.open[p] == 0 })
	for _, steps := range rapid.SliceOfN(rapid.IntRange(0, 6), 4, 4).Draw(t, "steps") {
		for range steps {
			free := next(want, generation)
			for p := range c.open {
				if generation < c.turn(p) {
					continue
				}
				want[p] = free[p]
				if free[p] == 0 {
					delete(want, p)
				}
			}
			generation++
		}
		if err := u.Advance(context.Background(), bigint.Of(steps)); err != nil {
			t.Fatalf("%v", err)
		}
		Same(t, "cells", u.Snapshot(), want)
	}
}

func TestMasksAndThawsMatchTheNaiveStepper(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		family := rapid.SampledFrom([]func(*rapid.T) drawnRule{someRuleOfRange1, someAutomaton, someSumRule})
		r := family.Draw(t, "engine")(t).inSomeWorld(t)
		seed := Random(rapid.Uint64().Draw(t, "seed"), r.naive.World, r.states)
		c := confine(t, Must(ruleOf(r.text)), r.naive.World)
		c.follow(t, seed, func(cells Cells, _ int) Cells { return r.naive.Step(cells) })
	})
}

func TestMasksAndThawsHoldUnderChanceAndBirthOnZero(t *testing.T) {
	world := image.Rect(-20, -35, 20, 35)
	naive := func(birth, survival string) Rule { return Totalistic(birth, survival).Bounded(40, 70) }
	rules := []struct {
		rule life.Rule
		next func(cells Cells, generation int) Cells
	}{
		{withChances(":P40,70", infection, recovery), func(cells Cells, generation int) Cells {
			return naiveEpidemic(cells, uint64(generation))
		}},
		{Must(life.ParseRule("B013/S23:P40,70")), func(cells Cells, generation int) Cells {
			// These are the two rules that Golly runs in its place.
			return []Rule{naive("245678", "0145678"), naive("56", "578")}[generation%2].Step(cells)
		}},
		{Must(life.ParseRule("R1,C0,M0,S2..3,B0..1,NM:P40,70")), func(cells Cells, _ int) Cells {
			return naive("01", "23").Step(cells)
		}},
	}
	rapid.Check(t, func(t *rapid.T) {
		r := rapid.SampledFrom(rules).Draw(t, "rule")
		seed := Random(rapid.Uint64().Draw(t, "seed"), image.Rect(-9, -9, 9, 9), 2)
		confine(t, r.rule, world).follow(t, seed, r.next)
	})
}

func TestFrozenCellsAreNoCycle(t *testing.T) {
	const over = 3001
	world := image.Rect(-10, -10, 10, 10)
	allAtOnce := func(int, int) uint16 { return 0 }
	for _, text := range []string{"B3/S23:P20,20", "R2,C0,S2-3,B3,NW0000001110010100111000000:P20,20"} {
		rule := thawed(Must(life.ParseRule(text)), world, allAtOnce, over)
		blinker := Draw("ooo")
		Same(t, "at its turn", Evolve(t, rule, blinker.Snapshot(), over), blinker)
		Same(t, "long after", Evolve(t, rule, blinker.Snapshot(), 1e15), Life().Step(blinker))
		fate := Must(analysis.Of(t.Context(), rule, blinker.Snapshot(), analysis.Options{}))
		if fate.Kind != analysis.Settles || fate.Period != 2 || fate.SettlesAt != over {
			t.Errorf("under %s a blinker's fate is %+v", text, fate)
		}
	}
}

func TestAPatternMayDieBeforeTheThawIsOver(t *testing.T) {
	world := image.Rect(-10, -10, 11, 11)
	rule := thawed(Must(life.ParseRule("Life:P21,21")), world, terrain.FromLeft(world), 200)
	fate := Must(analysis.Of(t.Context(), rule, Draw("o").Snapshot(), analysis.Options{}))
	if fate.Kind != analysis.Dies || fate.SettlesAt != 101 {
		t.Errorf("its fate is %+v", fate)
	}
}

func TestAMaskedRunSettlesOnceTheMaskIsFull(t *testing.T) {
	open := cellsIn(image.Rect(0, 0, 5, 5))
	rule := masked(withChances(":T20,20", automaton.Change{To: 1, Chance: big.NewRat(1, 2)}), open)
	fate := Must(analysis.Of(t.Context(), rule, life.Snapshot{}, analysis.Options{}))
	if fate.Kind != analysis.Settles || fate.FinalPopulation.Int64() != 25 {
		t.Errorf("its fate is %+v", fate)
	}
	Same(t, "at last", Evolve(t, rule, life.Snapshot{}, 1e15), open)
}

func BenchmarkThaw(b *testing.B) {
	world := image.Rect(-512, -512, 512, 512)
	rule := thawed(Must(life.ParseRule("Life:T1024,1024")), world, terrain.FromEdges(world), 1000)
	seed := Random(1, world, 2).Snapshot()
	for b.Loop() {
		Evolve(b, rule, seed, 1000)
	}
}
