package topology

import "testing"

func TestSuffixesHaveOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"t30":       ":T30,30",
		"T30+35,20": ":T30+5,20",
		"K30,20":    ":K30,20*",
		"K30*+3,20": ":K30*+1,20",
		"S9,9":      ":S9",
		"P0,0":      "",
	} {
		if grid, err := Parse(text); err != nil || grid.Suffix() != want {
			t.Errorf("%s is spelled %q (%v), want %q", text, grid.Suffix(), err, want)
		}
	}
}

func TestImpossibleWorldsAreRefused(t *testing.T) {
	for _, text := range []string{"Q5", "S4,5", "T4*,4", "K4*,4*", "T4+1,4+1", "P4+1,4", "K0,4", "T2000000001"} {
		if grid, err := Parse(text); err == nil {
			t.Errorf("%s is read as %+v", text, grid)
		}
	}
}

// In a world of 6×6 cells, both coordinates run from −3 to 2.
func TestWhatLiesAboveTheTopEdge(t *testing.T) {
	for text, want := range map[string][2]int64{
		"T6,6":  {-2, 2},
		"K6,6*": {-2, 2},
		"K6*,6": {1, 2},
		"C6,6":  {1, 2},
		"S6":    {-3, -2},
	} {
		grid, _ := Parse(text)
		if x, y, ok := grid.Source(-2, -4); !ok || [2]int64{x, y} != want {
			t.Errorf("%s reads %d, %d (%t) for -2, -4, want %v", text, x, y, ok, want)
		}
	}
	if _, _, ok := (Grid{Kind: Plane, Width: 6, Height: 6}).Source(-2, -4); ok {
		t.Error("a plane has a cell beyond its edge")
	}
}
