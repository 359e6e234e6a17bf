package builtin

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// organ is a state of von Neumann's automaton or of one of its successors, numbered as in Golly.
type organ uint8

const (
	ground organ = iota
	// A sensitized cell is being built. Each is named for the bits that it has had since the first.
	sensitized
	sensitized0
	sensitized1
	sensitized00
	sensitized01
	sensitized10
	sensitized11
	sensitized000
)

// Arrows, or transmission states, come in fours: pointing east, north, west and south.
const (
	ordinary        organ = 9
	excitedOrdinary organ = 13
	special         organ = 17
	excitedSpecial  organ = 21
)

// A confluent cell passes on a signal two steps after all its inputs have it.
const (
	confluent organ = 25 + iota
	confluentNext
	confluentNow
	confluentNowAndNext
	// Only the 32-state rules have these, for signals that cross.
	crossingAcross
	crossingDown
	crossingBoth
)

// The ways in which arrows point.
const (
	east = iota
	north
	west
	south
)

func (o organ) isSensitized() bool { return sensitized <= o && o < ordinary }
func (o organ) isArrow() bool      { return ordinary <= o && o < confluent }
func (o organ) isSpecial() bool    { return special <= o && o < confluent }

// kind returns the first of an arrow's four, and way where it points.
func (o organ) kind() organ { return o - organ(o.way()) }
func (o organ) way() int    { return int(o-ordinary) % headings }

// charged returns an arrow with or without a signal.
func (o organ) charged(signal bool) organ {
	arrow := ordinary + organ(o.way())
	if o.isSpecial() {
		arrow += special - ordinary
	}
	if signal {
		arrow += excitedOrdinary - ordinary
	}
	return arrow
}

// sends reports whether a cell is confluent, and has a signal for the neighbour that lies some way from it.
func (o organ) sends(way int) bool {
	switch o {
	case confluentNow, confluentNowAndNext, crossingBoth:
		return true
	case crossingAcross:
		return way == east || way == west
	case crossingDown:
		return way == north || way == south
	}
	return false
}

// surroundings has the neighbour that lies each way from a cell.
type surroundings [headings]organ

// pointsIn reports whether the neighbour on one side is an arrow of one of some kinds, and points at the cell.
func (s surroundings) pointsIn(side int, kinds ...organ) bool {
	return s[side].isArrow() && s[side].way() == opposite(side) && slices.Contains(kinds, s[side].kind())
}

// inputs counts the sides of which pointsIn is true.
func (s surroundings) inputs(kinds ...organ) (count int) {
	for side := range s {
		if s.pointsIn(side, kinds...) {
			count++
		}
	}
	return count
}

// allInputsExcited reports whether a confluent cell gets a signal.
func (s surroundings) allInputsExcited() bool {
	return s.inputs(excitedOrdinary) > 0 && s.inputs(ordinary) == 0
}

// excites reports whether an arrow gets a signal, from its own kind or a confluent cell. None comes from ahead.
func (s surroundings) excites(arrow organ) bool {
	for side, neighbour := range s {
		if side != arrow.way() && (s.pointsIn(side, arrow.charged(true).kind()) || neighbour.sends(opposite(side))) {
			return true
		}
	}
	return false
}

// built has what the ground and each sensitized state become, without a signal and with one.
var built = [...][2]organ{
	ground:        {ground, sensitized},
	sensitized:    {sensitized0, sensitized1},
	sensitized0:   {sensitized00, sensitized01},
	sensitized1:   {sensitized10, sensitized11},
	sensitized00:  {sensitized000, ordinary + west},
	sensitized01:  {ordinary + south, special + east},
	sensitized10:  {special + north, special + west},
	sensitized11:  {special + south, confluent},
	sensitized000: {ordinary + east, ordinary + north},
}

// neumannNext is the rule of John von Neumann, "Theory of Self-Reproducing Automata" (1966).
func neumannNext(cell organ, around surroundings) organ {
	killer := excitedSpecial
	if cell.isSpecial() {
		killer = excitedOrdinary
	}
	switch {
	case cell < ordinary:
		return built[cell][min(around.inputs(excitedOrdinary, excitedSpecial), 1)]
	case around.inputs(killer) > 0:
		return ground
	case cell.isArrow():
		return cell.charged(around.excites(cell))
	}
	next := confluent
	if cell == confluentNext || cell == confluentNowAndNext {
		next = confluentNow
	}
	if around.allInputsExcited() {
		next += confluentNext - confluent
	}
	return next
}

func jvn29() *automaton.Automaton    { return ofOrgans("JvN29", 29, neumannNext) }
func nobili32() *automaton.Automaton { return ofOrgans("Nobili32", 32, nobiliNext) }
func hutton32() *automaton.Automaton { return ofOrgans("Hutton32", 32, huttonNext) }

func ofOrgans(name string, states int, next func(organ, surroundings) organ) *automaton.Automaton {
	return &automaton.Automaton{
		Name: name, States: organStates()[:states], Neighbourhood: automaton.VonNeumann,
		Next: func(b automaton.Block) automaton.Outcome {
			around := surroundings{
				east: organ(b[automaton.E]), north: organ(b[automaton.N]),
				west: organ(b[automaton.W]), south: organ(b[automaton.S]),
			}
			return automaton.Outcome(next(organ(b[automaton.Centre]), around))
		},
	}
}

func organStates() []automaton.State {
	var states []automaton.State
	add := func(name string, count int, shades ...uint32) {
		for i := range count {
			states = append(states, state(name, gradient(shades).at(i, max(count-1, 1))))
		}
	}
	add("ground", 1, 0x303030)
	add("sensitized", 8, 0xff7d00, 0xffc84b, 0xfbff00)
	add("ordinary", headings, 0x5959ff, 0x8b8bff)
	add("ordinary-excited", headings, 0x1bb01b, 0x6aff6a)
	add("special", headings, 0xeb2424, 0xff5959)
	add("special-excited", headings, 0xb938ff, 0xcb6aff)
	add("confluent", 1, 0xb4b4b4)
	add("confluent-excited", 3, 0xffffff, 0xffffb4)
	add("crossing", 3, 0x21d7d7, 0x158989)
	return states
}
