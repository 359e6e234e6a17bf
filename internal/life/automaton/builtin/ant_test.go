package builtin_test

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

func TestAntNames(t *testing.T) {
	longest := "LangtonsAnt_" + strings.Repeat("RLN", 17)
	for name, want := range map[string]string{
		"Langton's ant": "Langtons-Ant", "langtons-ant": "Langtons-Ant", "LangtonsAnt_RL": "Langtons-Ant",
		"langtonsant_rllr": "LangtonsAnt_RLLR", "Langton's ant LUN": "LangtonsAnt_LUN", longest: longest,
	} {
		if rule, err := life.ParseRule(name); err != nil || rule.String() != want {
			t.Errorf("ParseRule(%q) = %v, %v; want %s", name, rule, err, want)
		}
	}
	for _, name := range []string{"LangtonsAnt_RXL", "LangtonsAnt_R2L", longest + "R", "RL"} {
		if _, ok := builtin.AntFacingNorth(name); ok || builtin.Named(name) != nil {
			t.Errorf("%s is an ant", name)
		}
	}
}

// walk moves one ant without any automaton, and returns the cells that it leaves.
func walk(turns string, steps int) Cells {
	cells := Cells{}
	var at image.Point
	step := image.Pt(0, -1)
	for range steps {
		switch turns[cells[at]] {
		case 'R':
			step = image.Pt(-step.Y, step.X)
		case 'L':
			step = image.Pt(step.Y, -step.X)
		case 'U':
			step = step.Mul(-1)
		}
		cells[at] = (cells[at] + 1) % uint8(len(turns))
		at = at.Add(step)
	}
	heading := slices.Index([]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, step)
	cells[at] = uint8(len(turns) + 4*int(cells[at]) + heading)
	maps.DeleteFunc(cells, func(_ image.Point, state uint8) bool { return state == 0 })
	return cells
}

func TestAnAntWalksAsItsLettersSay(t *testing.T) {
	for _, turns := range []string{"R", "LR", "RLLR", "LRNU", "RRLLLRLLLRRR", strings.Repeat("RLL", 17)} {
		name := "LangtonsAnt_" + turns
		north, ok := builtin.AntFacingNorth(name)
		if !ok {
			t.Fatalf("%s is no ant", name)
		}
		seed := Cells{{}: north}.Snapshot()
		Same(t, name, Evolve(t, Must(life.ParseRule(name)), seed, 500), walk(turns, 500))
	}
}
