package life

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/builtin"
	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/life/topology"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// Rule says how cells change from one generation to the next, and in what [World]. The zero Rule is
// Conway's Life, B3/S23, on the infinite plane.
type Rule struct {
	parsed *rules.Rule
	world  World
}

// ParseRule reads a rule by name or in any of Golly's notations, such as "B36/S23", "345/2/4" or
// "R5,C0,M1,S34..58,B34..45,NM", with an optional world, as in "B3/S23:T30,20". A rule that ends in
// History or Super is read as the two-state rule that it marks up.
func ParseRule(text string) (Rule, error) {
	text, suffix, _ := strings.Cut(text, ":")
	parsed, err := rules.ParseNamed(strings.TrimSpace(text))
	if err != nil {
		return Rule{}, err
	}
	suffix = strings.Join(strings.Fields(suffix), "")
	if suffix == "" {
		return Rule{parsed: parsed}, nil
	}
	grid, err := topology.Parse(suffix)
	if err != nil {
		return Rule{}, err
	}
	if parsed.LargerThanLife() {
		// As in Golly, a side that is too short is lengthened, even a side of 0.
		least := int64(2 * parsed.Range())
		grid.Kind = topology.Kind(strings.ToUpper(suffix)[0])
		grid.Width, grid.Height = max(grid.Width, least), max(grid.Height, least)
	}
	return Rule{parsed: parsed}.In(World(terrain.Of(grid)))
}

func (r Rule) spec() *rules.Rule {
	if r.parsed == nil {
		return rules.Life
	}
	return r.parsed
}

// Abilities says what a rule can do, beyond its cells and their states.
type Abilities struct {
	// Deterministic says that a generation follows from the cells alone, so a pattern that recurs will
	// go on doing so.
	Deterministic bool
	// Jumps says that a regular pattern can be advanced by vast numbers of generations, in the rule's world.
	Jumps bool
	// OneDimensional says that each generation adds a row of cells below the last.
	OneDimensional bool
	// Colored says that every state above 0 is alive.
	Colored bool
	// Automaton says that each state has a meaning of its own, as under a rule table. See [Rule.State].
	Automaton bool
	// Continuous says that cells have values from 0 to 1, as in Lenia, and count as alive from 0.1. A [Snapshot]
	// carries the values along, and shows only the live cells. Such a rule needs a bounded world.
	Continuous bool
	// FillsSpace says that empty space can come alive, so the rule needs a bounded world.
	FillsSpace bool
	// Walls says that state 2 is a wall. See [Rule.WithWalls].
	Walls bool
}

// Abilities returns what the rule can do.
func (r Rule) Abilities() Abilities {
	spec := r.spec()
	return Abilities{
		Deterministic:  !spec.Random,
		Jumps:          !spec.Random && spec.RunsInTiles() && r.world == World{},
		OneDimensional: spec.OneDimensional,
		Colored:        spec.Coloured,
		Automaton:      spec.Automaton != nil,
		Continuous:     spec.Lenia != nil,
		FillsSpace:     spec.FillsSpace(),
		Walls:          spec.WithoutWalls != nil,
	}
}

// String returns the rule and its world as Golly spells them.
func (r Rule) String() string { return r.spec().Name + r.world.grid().Suffix() }

// InWords returns what to call the rule in a sentence. That is [Rule.String], except that an automaton has no world,
// and may have a plainer name, such as "Langton's ant". The wording may change.
func (r Rule) InWords() string {
	switch {
	case r.spec().Lenia != nil:
		return "Lenia"
	case r.spec().Automaton == nil:
		return r.String()
	case r.isOwn():
		return "your own rule"
	}
	return builtin.InWords(r.spec().Name)
}

func init() {
	automaton.OfRule = func(rule fmt.Stringer) *automaton.Automaton { return rule.(Rule).spec().Automaton }
}

func (r Rule) isOwn() bool { return strings.HasPrefix(r.spec().Name, automaton.OwnPrefix) }

// asSubject returns words with which a message can go on to say what the rule has or does.
func (r Rule) asSubject() string {
	if r.isOwn() {
		return r.InWords()
	}
	return "the rule " + r.InWords()
}

// Caveats tells of lines in the rule's file that seem meant to give colours or names, and are passed over.
func (r Rule) Caveats() []string {
	if a := r.spec().Automaton; a != nil {
		return slices.Clone(a.Caveats)
	}
	return nil
}

// File returns the text of a rule file from which [ReadRule] makes the rule again, without its world. It is "" if
// Golly knows the rule by its name or its notation.
func (r Rule) File() string { return r.spec().File() }

// States returns how many states a cell can be in, counting state 0.
func (r Rule) States() int { return r.spec().States }

// State returns the name and the colour that the rule gives to one of its states. The name is empty, and the
// colour transparent, if it gives none.
func (r Rule) State(state uint8) (name string, shade color.NRGBA) {
	a := r.spec().Automaton
	if a == nil || int(state) >= len(a.States) {
		return "", color.NRGBA{}
	}
	return a.States[state].Name, a.States[state].Color
}

// Range returns how many cells away a cell's farthest neighbour can be, along either axis.
func (r Rule) Range() int { return r.spec().Range() }

// Decays reports whether the states above 1 are stages of dying, as in Generations rules. In
// Immigration and QuadLife they are colours of live cells.
func (r Rule) Decays() bool { return r.States() > 2 && !r.spec().Coloured && r.spec().Automaton == nil }

// Alternates reports whether odd generations are held inverted, and so evolve unlike even ones. That
// is how Golly keeps a rule with birth on 0 neighbours from strobing.
func (r Rule) Alternates() bool { return r.spec().Alternates() }

// Hexagonal reports whether the cells are meant as hexagons, each row half a cell left of the one above.
func (r Rule) Hexagonal() bool { return r.spec().Hexagonal }

// World returns the world that the rule runs in.
func (r Rule) World() World { return r.world }

// In returns the same rule in another world. It fails if the rule cannot run there.
func (r Rule) In(world World) (Rule, error) {
	g := world.grid()
	least := 2 * r.Range()
	family := "a Larger than Life rule"
	if r.spec().Lenia != nil {
		family = "Lenia"
	}
	switch {
	case r.spec().RunsInTiles() && !r.spec().LargerThanLife() || world == World{}:
	case g.Kind != topology.Plane && g.Kind != topology.Torus || g.ShiftX != 0 || g.ShiftY != 0:
		return Rule{}, mistake.New(family+" runs only on a plane or a plain torus", "use wrapping or dead edges")
	case min(g.Width, g.Height) < int64(least):
		return Rule{}, mistake.Newf("the %v is too small for a rule of range %d", world, r.Range()).
			Try("make each side at least %d", least)
	}
	return Rule{r.parsed, world}, nil
}

// Alive returns the cells of s that are alive, leaving out those that are decaying.
func (r Rule) Alive(s Snapshot) Snapshot {
	if r.States() == 2 || r.spec().Coloured {
		return Snapshot(s.tree().Live())
	}
	return Snapshot(s.tree().InFirstState())
}

// Births returns the cells that are alive in after and not in before.
func (r Rule) Births(before, after Snapshot) Snapshot { return r.Alive(after).Erase(r.Alive(before)) }

// Deaths returns the cells that are alive in before and not in after.
func (r Rule) Deaths(before, after Snapshot) Snapshot { return r.Births(after, before) }

// Check reports whether s could be a generation of the rule: inside its world, and with no state
// that it lacks.
func (r Rule) Check(s Snapshot) error {
	if state := int(s.tree().MaxState()); state >= r.States() {
		const tooHigh = "the pattern has cells in state %d, but %s has only states 0 to %d"
		return mistake.Newf(tooHigh, state, r.asSubject(), r.States()-1).
			Try("use the rule that the pattern was made for")
	}
	const mostFilled = 1 << 28
	g := r.world.grid()
	if r.spec().Lenia != nil && (!g.Finite() || g.Width*g.Height > lenia.MaxCells) {
		return mistake.Newf("Lenia cannot run on the %v", r.world).
			Try("give the world a size, as in world: {size: 320x180}, with no more cells than 4096x4096")
	}
	if r.spec().FillsSpace() && (!g.Finite() || g.Width*g.Height > mostFilled) {
		cause := "birth on 0 neighbours"
		if r.spec().Automaton != nil {
			cause = "under this rule empty cells change with nothing near them, which"
		}
		return mistake.Newf("%s would fill the %v", cause, r.world).
			Try("use a bounded world of at most 16384x16384 cells")
	}
	if r.world == (World{}) {
		return nil
	}
	if bounds := Snapshot(s.tree().Inked()).Bounds(); !r.world.Contains(bounds) {
		return mistake.Newf("the pattern covers %v, which does not fit the %v", bounds, r.world).
			Try("make the world larger")
	}
	return nil
}
