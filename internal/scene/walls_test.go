package scene_test

import (
	"strings"
	"testing"
)

func TestWallsHoldUnderAnyRuleThatCanHaveThem(t *testing.T) {
	// A block touches a wall with two of its cells. They die, and the other two follow.
	inFolder(t, "walled.rle", "x = 3, y = 2, rule = LifeHistory\nF2A$F2A!")
	tests := []struct {
		scene, rule string
		cells       int64
		warns       bool
	}{
		{"seed: walled.rle", "LifeHistory", 2, false},
		{"seed: {file: walled.rle, state: 1}\nrule: HighLife", "B36/S23History", 2, false},
		{"seed: [{pattern: block, at: [40, 0]}, walled.rle]", "LifeHistory", 6, false},
		{"seed: walled.rle\nrule: Immigration", "Immigration", 4, true},
	}
	for _, tt := range tests {
		piece := load(t, tt.scene)
		rule := piece.FirstLayer().Source.Rule
		if cells := after(piece, 2).Population().Int64(); rule.String() != tt.rule || cells != tt.cells {
			t.Errorf("%q leaves %d cells under %v, want %d under %s", tt.scene, cells, rule, tt.cells, tt.rule)
		}
		if warnings := strings.Join(piece.Warnings, "\n"); strings.Contains(warnings, "walls") != tt.warns {
			t.Errorf("%q has the warnings %q", tt.scene, warnings)
		}
	}
}
