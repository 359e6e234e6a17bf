package scene_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

func TestAnAntTurnsWithItsPart(t *testing.T) {
	inFolder(t)
	// Under RL, the letters B to E are an ant on white that faces north, east, south and west, and F to I on black.
	for part, want := range map[string]string{
		"cells: o!, state: ant, rotate: 90":  "C!",
		"cells: o!, state: ant, rotate: 270": "E!",
		"cells: BCA!, flip: x":               "AEB!",
		"cells: FGA!, flip: y":               "HGA!",
		"cells: CA!, flip: x, rotate: 90":    "A$B!",
	} {
		const format = "rule: {ant: RL}\nseed: {at: [0, 0], %s}"
		got := seedOf(t, fmt.Sprintf(format, part))
		if !got.Equal(seedOf(t, fmt.Sprintf(format, "cells: "+want))) {
			t.Errorf("%s has the cells %v, want %s", part, CellsOf(got), want)
		}
	}
	const ant = "rule: {ant: RLLR}\nseed: {cells: o!, state: ant, rotate: 90, at: [0, 0]"
	early, late := after(load(t, ant+"}"), 90), after(load(t, ant+", advance: 40}"), 50)
	atOrigin := func(cells life.Snapshot) life.Snapshot {
		box := cells.Bounds()
		return cells.Translate(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y))
	}
	if !atOrigin(early).Equal(atOrigin(late)) {
		t.Error("an ant that is turned on its way takes another path")
	}
}

func TestAPathStepsIntoABuiltInRule(t *testing.T) {
	inFolder(t)
	const rest = "\nworld: {size: 30x30}\nseed: {soup: {size: 30x30}}\n"
	for _, name := range []string{"forest-fire", "epidemic", "WireWorld", "cyclic"} {
		text := "rule: " + name + rest
		if !after(load(t, text, "rule.states.extra=pink", "seed.soup.states={1: 0.3, 2: 0.3}"), 20).
			Equal(after(load(t, text, "seed.soup.states={1: 0.3, 2: 0.3}"), 20)) {
			t.Errorf("%s is another rule once it is written out", name)
		}
	}
	const epidemic = "rule: epidemic" + rest
	reseeded := after(load(t, epidemic, "rule.seed=2"), 20)
	if reseeded.Equal(after(load(t, epidemic), 20)) || !reseeded.Equal(after(load(t, epidemic, "rule={seed: 2}"), 20)) {
		t.Error("the rule's seed does not pick its chances")
	}
	if !after(load(t, "rule: forest-fire"+rest, "seed={cells: B!}", "rule.changes.4.chance=0"), 99).Empty() {
		t.Error("trees grow with no chance")
	}
	wantMistake(t, "seed: block\nrule: HighLife", `^[^\n]*has no changes to set[^\n]*$`, "rule.changes.0.chance=0.1")
	wantMistake(t, "seed: block\nrule: epidemic:T9,9", `^[^\n]*world.size$`, "rule.seed=2")
}

func TestARuleAsTheSource(t *testing.T) {
	inFolder(t)
	for source, want := range map[string]string{"forest-fire": "forest-fire", "langtons ant": "Langton's ant"} {
		piece := Must(scene.Load(t.Context(), scene.Request{Source: source})).First()
		if piece.FirstLayer().Source.Rule.InWords() != want || after(piece, 5).Empty() {
			t.Errorf("%s does not run as %s", source, want)
		}
	}
	for _, source := range []string{"wireworld", "HighLife", "B36/S23"} {
		_, err := scene.Load(t.Context(), scene.Request{Source: source})
		if err == nil || !strings.Contains(err.Error(), "is a rule") {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestWarningsAboutAutomata(t *testing.T) {
	inFolder(t, "a.rle", "#C one\nx = 1, y = 1, rule = Spread\nA!\n@RULE Spread\n@NAME\n@TABLE\n"+tableOf(2))
	own := ownRule("{from: on, to: off}")
	for _, tt := range []struct{ text, set, want string }{
		{own, "rule.states.hot=white", `"on" and "hot" have the same colour`},
		{own, "rule.states.hot=black", `"hot" has the colour of the background`},
		{own + "style: {palette: ocean}", "rule.states.hot=white", ""},
		{own, "seed.cells=\"AB\\nBA!\"", "joined into one row"},
		{own, "seed.cells=\"AB\\nBA\"", ""},
		{"seed: a.rle", "time.to=1", `line 5 of the rule Spread, "@NAME"`},
	} {
		got := strings.Join(load(t, tt.text, tt.set).Warnings, "\n")
		if !strings.Contains(got, tt.want) || tt.want == "" && got != "" {
			t.Errorf("%s has the warnings %q, want %q", tt.set, got, tt.want)
		}
	}
}

func TestAdviceAboutAutomata(t *testing.T) {
	inFolder(t, "a.rle", "x = 1, y = 1, rule = Evoloop\nA!")
	wantMistake(t, "seed: a.rle", `"; name the folder that holds Evoloop.rule with --rules`)
	wantMistake(t, ownRule("{from: on, to: off, neighbours: {on: 1}}"), `did you mean "near"`)
	wantMistake(t, ownRule("{from: on, to: off, near: {on: >=1}}"), `1\.\.8`)
	wantMistake(t, ownRule("from: on\n    near:\n      on: >=1"), `1\.\.8`)
	wantMistake(t, ownRule("{from: on, to: off}"), `but your own rule has only states`, "seed.cells=D!")
}
