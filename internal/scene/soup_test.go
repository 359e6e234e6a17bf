package scene_test

import (
	"fmt"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

func countStates(cells life.Snapshot) (counts [4]int) {
	for _, state := range CellsOf(cells) {
		counts[state]++
	}
	return counts
}

func TestASoupsStatesFollowTheDocumentedMethod(t *testing.T) {
	inFolder(t)
	// The first outputs of SplitMix64 from seed 1, as fractions, are 0.567, 0.746, 0.971, 0.444, 0.444 and 0.763.
	const soup = "rule: WireWorld\nseed: {soup: {size: 6x1, states: %s}, at: [0, 0]}"
	want := seedOf(t, "rule: WireWorld\nseed: {cells: 2C.2A!, at: [0, 0]}")
	for _, states := range []string{"{head: 0.5, wire: 0.25}", "{WIRE: 25%, 1: 1/2, empty: 0.25}"} {
		if got := seedOf(t, fmt.Sprintf(soup, states)); !got.Equal(want) {
			t.Errorf("%s gives %v", states, CellsOf(got))
		}
	}
	plain := seedOf(t, "seed: {soup: {size: 30x30, density: 0.6, symmetry: D8}}")
	if !plain.Equal(seedOf(t, "seed: {soup: {size: 30x30, states: {1: 0.6}, symmetry: D8}}")) {
		t.Error("one state's share gives other cells than the same density")
	}
	mirrored := seedOf(t, "rule: QuadLife\nseed: {soup: {size: 8x8, states: {2: 0.3, 4: 0.3}, symmetry: D2}}")
	if !mirrored.Equal(mirrored.Mirror()) {
		t.Error("a soup of D2 is not its own mirror image")
	}
}

func TestASoupUnderAnAutomatonHasEveryState(t *testing.T) {
	inFolder(t)
	for part, want := range map[string][4]int{
		"{soup: {size: 100x100}}":               {0, 2500, 2500, 2500},
		"{soup: {size: 100x100, density: 0.3}}": {0, 1000, 1000, 1000},
		"{soup: {size: 100x100}, state: wire}":  {0, 0, 0, 3500},
	} {
		got := countStates(seedOf(t, "rule: WireWorld\nseed: "+part))
		for state := range got {
			if off := got[state] - want[state]; max(off, -off) > want[state]/10 {
				t.Errorf("%s has %v cells in each state, want about %v", part, got, want)
			}
		}
	}
}

func TestMistakesInASoupsStates(t *testing.T) {
	inFolder(t)
	for keys, want := range map[string]string{
		"states: {wire: 0.6, head: 0.5}}":    `more than 1`,
		"states: {wire: 60}}":                `too large`,
		"states: {wyre: 0.6}}":               `did you mean "wire"`,
		"states: {wire: 0.1, 3: 0.1}}":       `given twice`,
		"states: [wire]}":                    `need their shares`,
		"states: {wire}}":                    `has no share`,
		"states: {wire: 0.6}, density: 0.5}": `soup.states and soup.density cannot`,
		"states: {wire: 0.6}}, state: head":  `soup.states and state cannot`,
	} {
		wantMistake(t, "rule: WireWorld\nseed: {soup: {size: 4x4, "+keys+"}", `^[^\n]*`+want+`[^\n]*$`)
	}
	const start = "rule: WireWorld\nseed: {soup: {size: 4x4, "
	wantSameKeys(t, start+"density: 0.5}}", start+"states: {3: 0.5}}}", "seed.soup.states.3=0.5")
	wantSameKeys(t, start+"states: {3: 0.5}}}", start+"states: {3: 0.2}}}", "seed.soup.states.3=0.2")
	wantSameKeys(t, start+"states: {3: 0.5}}}", start+"density: 0.5}}", "seed.soup.density=0.5")
}

func TestUnderChanceASoupLastsWhileItChanges(t *testing.T) {
	inFolder(t)
	// Four cells that blink by chance are bound to repeat themselves, and yet are in no cycle.
	text := ownRule("{from: on, to: hot, chance: 0.3}", "{from: hot, to: on, chance: 0.3}")
	piece := load(t, text, "seed={soup: {size: 2x2, lasts: 200}}")
	if after(piece, 199).Equal(after(piece, 200)) {
		t.Error("the soup does not change at generation 200")
	}
	wantMistake(t, ownRule("{from: on, to: hot, chance: 0.99}"), "none of 1000", "seed={soup: {size: 2x2, lasts: 9}}")
}

func TestAnAutomatonsLayerTakesItsStateBeforeItAdvances(t *testing.T) {
	inFolder(t)
	got := countStates(seedOf(t, "rule: WireWorld\nseed: {cells: 3o!, state: tail, advance: 1}"))
	if got != [4]int{3: 3} {
		t.Errorf("three tails become %v, want three wires", got)
	}
}
