package scene_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

// ownRule returns a scene with the states off, on and hot, whose changes start on line 6.
func ownRule(changes ...string) string {
	const start = "seed: {cells: o!, at: [0, 0]}\nrule:\n  states: {off: black, on: white, hot: red}\n  changes:\n"
	return start + "  - " + strings.Join(changes, "\n  - ") + "\n"
}

// after returns a piece's first layer, some generations on.
func after(piece *scene.Piece, generations int64) life.Snapshot {
	source := piece.FirstLayer().Source
	universe := Must(life.NewUniverse(source.Rule, source.Seed, life.Options{}))
	Must(0, universe.Advance(context.Background(), big.NewInt(generations)))
	return universe.Snapshot()
}

func TestLifeWrittenAsChangesIsLife(t *testing.T) {
	inFolder(t)
	text := ownRule("{from: off, to: on, near: {on: 3}}", "{from: [ON, hot], to: 0, near: {on: [0..1, 4, 5..8]}}")
	got := after(load(t, text, "seed=r-pentomino"), 1103).Population()
	if got.Int64() != 116 {
		t.Errorf("the R-pentomino ends with %v cells, want 116", got)
	}
}

func TestNeighborhoodsOfAnOwnRule(t *testing.T) {
	inFolder(t)
	for name, want := range map[string]int64{"moore": 25, "Von Neumann": 13, "hexagonal": 19} {
		piece := load(t, ownRule("{from: off, to: on, near: {on: 1..4, hot: 0}}"), "rule.neighbourhood="+name)
		if got := after(piece, 2).Population(); got.Int64() != want {
			t.Errorf("%s: a cell grows to %v in two generations, want %d", name, got, want)
		}
	}
}

func TestChanceFollowsItsOddsAndItsSeed(t *testing.T) {
	inFolder(t)
	text := ownRule("{from: off, to: on, chance: 0.1}") + "world: {size: 100x100}"
	first := after(load(t, text, "rule.changes.0.chance=0.5"), 1)
	if n := first.Population().Int64(); n < 4800 || n > 5200 {
		t.Errorf("%d of 10000 cells changed at even odds", n)
	}
	for seed, same := range map[string]bool{"1": true, "2": false} {
		other := after(load(t, text, "rule.changes.0.chance=50%", "rule.seed="+seed), 1)
		if first.Erase(other).Empty() != same {
			t.Errorf("seed %s: the same as with no seed is %v", seed, !same)
		}
	}
}

func TestAPartsStateByName(t *testing.T) {
	inFolder(t)
	text := ownRule("{from: hot, to: off}")
	for state, want := range map[string]int64{"Hot": 0, "2": 0, "on": 1} {
		if got := after(load(t, text, "seed.state="+state), 1).Population().Int64(); got != want {
			t.Errorf("state %s leaves %d cells, want %d", state, got, want)
		}
	}
	wantMistake(t, text, `^[^\n]*is the background; .*mode: erase[^\n]*$`, "seed.state=off")
	wantMistake(t, text, `did you mean "hot"`, "seed.state=hut")
	wantMistake(t, text, `use off, on or hot, or a number from 0 to 2`, "seed.state=3")
	wantMistake(t, "seed: {pattern: block, state: red}", `have no names`)
}

func TestPanelsWithOwnRulesShareNoCells(t *testing.T) {
	inFolder(t)
	text := ownRule("{from: off, to: on, near: {on: 1}}") + "panels: [{}, {rule.changes.0.near.on: 2}]"
	panels := load(t, text, "seed.advance=1").Shots[0].Panels
	got := fmt.Sprint(panels[0].Layers[0].Source.Seed.Population(), panels[1].Layers[0].Source.Seed.Population())
	if got != "9 1" {
		t.Errorf("the panels start with %s cells, want 9 and 1", got)
	}
}

func TestEachMistakeInAnOwnRuleIsReportedOnceAtItsPlace(t *testing.T) {
	inFolder(t)
	one := func(want string) string { return `^[^\n]*` + want + `[^\n]*$` }
	for change, want := range map[string]string{
		"{from: of, to: on}":                        `7:12: unknown state "of"; did you mean`,
		"{from: [on, 1], to: off}":                  `7:17: .*given twice`,
		"{from: on, to: purple}":                    `7:20: .*use off, on or hot`,
		"{from: on}":                                `7:5: to is missing`,
		"{from: on, to: off, near: hot}":            `7:31: near needs a state`,
		"{from: on, to: off, near: {hot: 1..9}}":    `7:37: .*only 8 neighbours`,
		"{from: on, to: off, near: {hot: 1, 3}}":    `7:40: .*brackets`,
		"{from: on, to: off, near: {hot: 1, 2: 1}}": `7:40: .*given twice`,
		"{from: on, to: off, near: {hot: 1-4}}":     `7:37: .*1\.\.8`,
		"{from: on, to: off, chance: 1e-10}":        `7:33: .*too small`,
		"{from: on, to: off, chance: 30}":           `7:33: .*from 0 to 1`,
		"{from: off, to: on, chance: 0.1}":          `7:12: .*nothing near.*world: \{size:`,
	} {
		wantMistake(t, ownRule("{from: hot, to: on}", change), one(want), "seed.state=hot")
	}
	text := ownRule("{from: 0, to: 1, near: {1: 5}}")
	for set, want := range map[string]string{
		"rule.seed=3":                   `rule.seed does nothing without`,
		"rule.neighborhood=von neumann": `only 4 neighbours`,
		"rule.states=3":                 `states with names`,
		"rule.states=null":              `states is missing`,
		"rule.changes=null":             `changes is missing`,
		"rule.states=[a]":               `at least two`,
		"rule.states=[a, b, A]":         `two states are called`,
		"rule.states=[a, 7]":            `cannot be a number`,
		"rule.states.Population=red":    `means something else`,
		"rule.states.hot=rde":           `rde`,
		"rule.changes.0.near.1=9":       `only 8 neighbours`,
	} {
		wantMistake(t, text, one(want), set)
	}
	wantMistake(t, text, `more than 256 states`, "rule.states=["+strings.Repeat("a,", 257)+"]")
	many := func(count int, change string) string {
		return ownRule(strings.Split(strings.Repeat("|"+change, count)[1:], "|")...)
	}
	wantMistake(t, many(501, "{from: [on, hot], to: off}"), one(`506:.*more than 1000 changes`))
	wantMistake(t, many(26, "{from: on, to: off, chance: 0.1}"), one(`30:.*more than 24 changes from on`))
}

func TestAChangeThatCanNeverHappenGetsAWarning(t *testing.T) {
	inFolder(t)
	for changes, want := range map[string]string{
		"{from: on, to: off}|{from: on, to: hot, chance: 0.5}":                                   "line 7 .* earlier",
		"{from: on, to: off, chance: 0.5}|{from: on, to: hot}":                                   "",
		"{from: on, to: off, near: {on: 5, hot: 4}}":                                             "line 6 .* at once",
		"{from: on, to: off, near: {on: 4, hot: 4}}":                                             "",
		"{from: on, to: off, near: {on: 1, hot: 1, off: 1}}":                                     "line 6 .* at once",
		"{from: 1, to: 0, near: {1: 0..3}}|{from: 1, to: 2, near: {1: 4..8}}|{from: 1, to: hot}": "line 8 .* earlier",
	} {
		got := strings.Join(load(t, ownRule(strings.Split(changes, "|")...)).Warnings, "\n")
		start, end, _ := strings.Cut(want, " .* ")
		if !strings.Contains(got, start) || !strings.Contains(got, end) || want == "" && got != "" {
			t.Errorf("%s has the warnings %q, want %q", changes, got, want)
		}
	}
}

func TestAnOverrideReplacesARuleOfAnotherForm(t *testing.T) {
	inFolder(t)
	const own = "{states: {a: red, b: blue}, changes: [{from: b, to: a, chance: 0.5}], seed: 2}"
	const other = "{states: {c: red, d: blue}, changes: [{from: d, to: c}]}"
	const weighted = "{weights: [[1, 1, 1], [1, 0, 1], [1, 1, 1]], birth: [3], survival: [2]}"
	for _, pair := range [][2]string{{own, other}, {own, weighted}, {weighted, own}} {
		wantSameKeys(t, "seed: block\nrule: "+pair[0], "seed: block\nrule: "+pair[1], "rule="+pair[1])
	}
}
