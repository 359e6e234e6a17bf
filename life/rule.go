package life

import (
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life/internal/rules"
	"github.com/lifereel/lifereel/life/internal/topology"
)

// Rule says how cells change from one generation to the next, and in what [World]. The zero Rule is
// Conway's Life, B3/S23, on the infinite plane.
type Rule struct {
	parsed *rules.Rule
	world  World
}

// ParseRule reads a rule such as "B36/S23", with an optional world in Golly's notation, as in
// "B3/S23:T30,20".
func ParseRule(text string) (Rule, error) {
	text, suffix, bounded := strings.Cut(text, ":")
	parsed, err := parseNameOrNotation(strings.TrimSpace(text))
	if err != nil {
		return Rule{}, err
	}
	var world World
	if suffix = strings.Join(strings.Fields(suffix), ""); bounded && suffix != "" {
		if world.grid, err = topology.Parse(suffix); err != nil {
			return Rule{}, err
		}
	}
	return Rule{parsed: parsed}.In(world)
}

func (r Rule) spec() *rules.Rule {
	if r.parsed == nil {
		return rules.Life
	}
	return r.parsed
}

// String returns the rule and its world as Golly spells them.
func (r Rule) String() string { return r.spec().Name + r.world.grid.Suffix() }

// States returns how many states a cell can be in, counting state 0.
func (r Rule) States() int { return r.spec().States }

// World returns the world that the rule runs in.
func (r Rule) World() World { return r.world }

// In returns the same rule in another world. It fails if the rule cannot run there.
func (r Rule) In(world World) (Rule, error) { return Rule{r.parsed, world}, nil }

// Alive returns the cells of s that are alive, leaving out those that are decaying.
func (r Rule) Alive(s Snapshot) Snapshot {
	if r.States() == 2 || r.spec().Coloured {
		return s
	}
	return Snapshot{s.tree.InFirstState()}
}

// Births returns the cells that are alive in after and not in before.
func (r Rule) Births(before, after Snapshot) Snapshot { return r.Alive(after).Erase(r.Alive(before)) }

// Deaths returns the cells that are alive in before and not in after.
func (r Rule) Deaths(before, after Snapshot) Snapshot { return r.Births(after, before) }

// Check reports whether s could be a generation of the rule: inside its world, and with no state
// that it lacks.
func (r Rule) Check(s Snapshot) error {
	if state := int(s.tree.MaxState()); state >= r.States() {
		return mistake.Newf("the pattern has cells in state %d, but the rule %s has only states 0 to %d", state, r, r.States()-1).
			Try("use the rule that the pattern was made for")
	}
	if r.world == (World{}) {
		return nil
	}
	if bounds := s.Bounds(); !r.world.Contains(bounds) {
		return mistake.Newf("the pattern covers %v, which does not fit the %v", bounds, r.world).Try("make the world larger")
	}
	return nil
}
