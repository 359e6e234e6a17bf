package analysis_test

import (
	"context"
	"fmt"
	"image"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/life/pattern"
)

func named(name string, x, y int) life.Snapshot {
	p, _ := pattern.Named(name)
	return CellsOf(p.Seed()).Shift(x, y).Snapshot()
}

func summary(r analysis.Result) string {
	if r.FinalPopulation != nil {
		return fmt.Sprint(r.Kind, " at ", r.SettlesAt, " with ", r.FinalPopulation)
	}
	return fmt.Sprint(r.Kind, " ", r.Period, " ", r.DX, " ", r.DY)
}

func TestPublishedFacts(t *testing.T) {
	for name, want := range map[string]string{
		"block": "still life 1 0 0", "pentadecathlon": "oscillator 15 0 0", "bosco": "oscillator 166 0 0",
		"glider": "spaceship 4 1 1", "lwss": "spaceship 4 -2 0", "sir-robin": "spaceship 6 -1 -2",
		"gosper-gun": "gun 30 0 0", "simkin-gun": "gun 120 0 0", "new-gun": "gun 46 0 0", "b-52-bomber": "gun 104 0 0",
		"diehard": "dies at 130 with 0", "r-pentomino": "settles at 1103 with 116",
		"acorn": "settles at 5206 with 633", "rabbits": "settles at 17331 with 1744",
		"space-rake": "unknown 0 0 0", "blinker-puffer": "unknown 0 0 0", "max": "unknown 0 0 0",
	} {
		p, _ := pattern.Named(name)
		options := analysis.Options{}
		if strings.HasPrefix(want, "unknown") {
			options.Effort = 0.1
		}
		if got := summary(Must(analysis.Of(t.Context(), Must(p.Rule()), p.Seed(), options))); got != want {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}

func TestPatternsThatOnlySeemToHaveSettled(t *testing.T) {
	for _, tt := range []struct {
		name, rule string
		seed       life.Snapshot
		want       string
	}{
		{"empty", "Life", life.Snapshot{}, "dies at 0 with 0"},
		{"a glider comes round a torus", "Life:T10,15", named("glider", 0, 0), "oscillator 120 0 0"},
		{"a ship in a tube", "Life:T0,15", named("lwss", 0, 0), "spaceship 4 -2 0"},
		{"two ships part", "Life", named("glider", 0, 0).Add(named("lwss", -20, 0)), "settles at 0 with 14"},
		{
			"many periods", "Life",
			named("gabriels-p138", 0, 0).Add(named("achims-p16", 80, 0)).
				Add(named("tumbler", 0, 80)).Add(named("octagon", 80, 80)),
			"oscillator 38640 0 0",
		},
	} {
		rule := Must(life.ParseRule(tt.rule))
		if got := summary(Must(analysis.Of(t.Context(), rule, tt.seed, analysis.Options{}))); got != tt.want {
			t.Errorf("%s: %s, want %s", tt.name, got, tt.want)
		}
	}
	// The glider needs about 2,000 generations to reach the block.
	aimed := named("glider", 0, 0).Add(named("block", 500, 500))
	if r := Must(analysis.Of(t.Context(), life.Rule{}, aimed, analysis.Options{})); r.SettlesAt < 1900 {
		t.Errorf("a glider on its way to a block: %s", summary(r))
	}
	blocked := named("gosper-gun", 0, 0).Add(named("block", 296, 296))
	r := Must(analysis.Of(t.Context(), life.Rule{}, blocked, analysis.Options{}))
	if r.RepeatsFrom < 1100 && r.Kind != analysis.Unknown {
		t.Errorf("a gun that is aimed at a block: %s from %d", summary(r), r.RepeatsFrom)
	}
}

func TestLifespansOfSoupsMatchTheNaiveStepper(t *testing.T) {
	for seed := range uint64(20) {
		cells := Random(seed, image.Rect(-8, -8, 8, 8), 2)
		r := Must(analysis.Of(t.Context(), Must(life.ParseRule("Life:T16,16")), cells.Snapshot(), analysis.Options{}))
		history := Life().Torus(16, 16).Run(cells, r.RepeatsFrom+2*r.Period)
		Same(t, "a period later", history[r.RepeatsFrom].Snapshot(), history[r.RepeatsFrom+r.Period])
		for g := max(r.SettlesAt-1, 0); g <= r.RepeatsFrom; g++ {
			if repeats := len(history[g]) == len(history[g+r.Period]); repeats != (g >= r.SettlesAt) {
				t.Errorf("soup %d %s, but at generation %d its population repeats: %v", seed, summary(r), g, repeats)
			}
		}
	}
}

func ExampleOf() {
	acorn, _ := pattern.Named("acorn")
	result, err := analysis.Of(context.Background(), life.Rule{}, acorn.Seed(), analysis.Options{})
	fmt.Println(result.Kind, result.SettlesAt, result.FinalPopulation, err)
	// Output: settles 5206 633 <nil>
}
