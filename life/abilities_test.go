package life_test

import (
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

func TestARuleSaysWhatItCanDo(t *testing.T) {
	for text, want := range map[string]life.Abilities{
		"Life":          {Deterministic: true, Jumps: true},
		"B3/S23:T20,20": {Deterministic: true},
		"Walled Cities": {Deterministic: true, Jumps: true},
		"Waffle":        {Deterministic: true},
		"Brian's Brain": {Deterministic: true, Jumps: true},
		"Rule 30":       {Deterministic: true, Jumps: true, OneDimensional: true},
		"QuadLife":      {Deterministic: true, Jumps: true, Colored: true},
		"WireWorld":     {Deterministic: true, Jumps: true, Colored: true, Automaton: true},
	} {
		if got := Must(life.ParseRule(text)).Abilities(); got != want {
			t.Errorf("%s has %+v, want %+v", text, got, want)
		}
	}
}
