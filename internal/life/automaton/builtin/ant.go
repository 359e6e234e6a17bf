package builtin

import (
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// ant is Chris Langton's, of 1986, or one of its kin. It has a letter for each colour of square, which says how
// the ant turns there. Then the square takes the next colour, and the ant steps forward.
//
// States are numbered as in Golly: first the bare squares, then for each colour an ant on it facing north, east,
// south and west. Ants that step onto one square together all vanish.
type ant string

const (
	// turnLetters is in the order of quarter turns to the right: none, right, U-turn and left.
	turnLetters = "NRUL"
	headings    = 4
	// MostTurns is how many letters an ant can have.
	MostTurns = automaton.MostStates / (1 + headings)
)

// sides has the neighbour that lies at each heading.
var sides = [headings]int{automaton.N, automaton.E, automaton.S, automaton.W}

// antNamed reads a name such as LangtonsAnt_LLRR or Langton's ant.
func antNamed(name string) (ant, bool) {
	letters, ok := strings.CutPrefix(strings.ToUpper(suggest.Fold(name)), "LANGTONSANT")
	switch {
	case !ok || len(letters) > MostTurns || strings.Trim(letters, turnLetters) != "":
		return "", false
	case letters == "":
		return "RL", true
	}
	return ant(letters), true
}

// AntFacingNorth returns the state of an ant that faces north on an empty square, if a rule's name is an ant's.
func AntFacingNorth(name string) (state uint8, ok bool) {
	a, ok := antNamed(name)
	return a.standing(0, 0), ok
}

// AntsTurned returns what each state of a rule becomes when its cells are perhaps mirrored, left to right, and then
// turned clockwise by some quarters. It is nil unless the rule's name and its number of states are an ant's.
func AntsTurned(name string, states int, mirrored bool, quarters int) (becomes []uint8) {
	a, ok := antNamed(name)
	if !ok || states != len(a)*(1+headings) {
		return nil
	}
	for colour := range len(a) {
		becomes = append(becomes, uint8(colour))
	}
	for colour := range len(a) {
		for heading := range headings {
			if mirrored {
				heading = headings - heading
			}
			becomes = append(becomes, a.standing(colour, (heading+quarters)%headings))
		}
	}
	return becomes
}

// standing returns the state of an ant on a square.
func (a ant) standing(colour, heading int) uint8 { return uint8(len(a) + colour*headings + heading) }

// leaving returns the way in which a state's ant is about to step, or −1 if it has no ant.
func (a ant) leaving(state uint8) int {
	standing := int(state) - len(a)
	if standing < 0 {
		return -1
	}
	turn := strings.IndexByte(turnLetters, a[standing/headings])
	return (standing + turn) % headings
}

// colourAfter returns the colour that a state's square has in the next generation.
func (a ant) colourAfter(state uint8) int {
	standing := int(state) - len(a)
	if standing < 0 {
		return int(state)
	}
	return (standing/headings + 1) % len(a)
}

func (a ant) next(block automaton.Block) automaton.Outcome {
	colour := a.colourAfter(block[automaton.Centre])
	var arrivals, heading int
	for way := range headings {
		if behind := sides[opposite(way)]; a.leaving(block[behind]) == way {
			arrivals++
			heading = way
		}
	}
	if arrivals != 1 {
		return automaton.Outcome(colour)
	}
	return automaton.Outcome(a.standing(colour, heading))
}

func opposite(heading int) int { return (heading + headings/2) % headings }

func (a ant) automaton() *automaton.Automaton {
	rule := &automaton.Automaton{
		Name: "LangtonsAnt_" + string(a), States: a.squares(), Neighbourhood: automaton.VonNeumann, Next: a.next,
	}
	switch a {
	case "RL":
		rule.Name = "Langtons-Ant"
	case "LLRR": // Golly has this one too
	default:
		rule.File = func() string { return a.table(rule).String() }
	}
	for range len(a) * headings {
		rule.States = append(rule.States, state("ant", 0xff2038))
	}
	return rule
}

var turnWords = map[rune]string{'N': "straight", 'R': "right", 'U': "back", 'L': "left"}

// squares returns the states without an ant. But for Langton's own, each is named for its turn and its number.
func (a ant) squares() []automaton.State {
	if a == "RL" {
		return []automaton.State{state("white", 0xffffff), state("black", 0x000000)}
	}
	shades := gradient{0x10131f, 0x27408b, 0x1f8fb0, 0x5fd0a5, 0xf6e58d}
	if a == "LLRR" {
		shades = gradient{0x000000, 0x009b43, 0x7f00ff, 0x808080} // as in Golly
	}
	var squares []automaton.State
	for colour, turn := range a {
		name := fmt.Sprint(turnWords[turn], colour)
		squares = append(squares, state(name, shades.at(colour, max(len(a)-1, 1))))
	}
	return squares
}
