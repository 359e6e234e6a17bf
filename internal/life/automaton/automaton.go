// Package automaton describes rules in which each state has a meaning of its own: Golly's tables and trees,
// the rules that scenes write, and the classic automata.
//
// However it is written, such a rule becomes an [Automaton], whose Next function is all that the engines know of it.
// Package rulefile reads and writes them, and package builtin has those that need no file.
package automaton

import (
	"fmt"
	"image/color"
)

// OwnPrefix starts the name of a scene's own rule, which a saved pattern holds. No built-in rule's name has it.
const OwnPrefix = "Own_"

// MostStates is how many states a rule can have, counting state 0.
const MostStates = 256

// Block is the states of a cell and of the eight around it, row by row from the north-west.
type Block [9]uint8

// The indices of a Block.
const (
	NW = iota
	N
	NE
	W
	Centre
	E
	SW
	S
	SE
)

// Neighbourhood says which cells of a Block a rule looks at, besides its centre.
type Neighbourhood int

// The neighbourhoods.
const (
	Moore Neighbourhood = iota
	VonNeumann
	Hexagonal
	Line // the cells to the west and east
)

var neighbours = [...][]int{
	Moore:      {N, NE, E, SE, S, SW, W, NW},
	VonNeumann: {N, E, S, W},
	Hexagonal:  {N, E, SE, S, W, NW},
	Line:       {W, E},
}

// Cells returns indices of a Block, in the order of Golly's tables. The caller must not change them.
func (n Neighbourhood) Cells() []int { return neighbours[n] }

// State says how a state is shown.
type State struct {
	Name  string      // empty if it has none
	Color color.NRGBA // transparent if it has none
}

// Automaton is a rule of range 1. It never changes once made.
type Automaton struct {
	Name          string
	States        []State // from state 0
	Neighbourhood Neighbourhood
	// Next says what becomes of the centre of a block. It depends on nothing else, and any goroutine may call it.
	// The engines remember its answers, so it need not be fast.
	Next func(Block) Outcome
	// Chances lists, for each state, the changes that its cells undergo only by chance. It is nil if there are none.
	Chances [][]Chance
	// Seed picks the cells and generations at which chances come up.
	Seed uint64
	// File returns the text of a rule file that defines the rule. It is nil if Golly knows the rule by its name.
	File func() string
	// Caveats has a sentence for each line of the rule's file that seems meant to do something, and does not.
	Caveats []string
}

// Outcome is a cell's next state. Under a rule with chances it also says which of them may overrule that.
type Outcome uint32

// MostChances is how many chances one state can have.
const MostChances = 24

// State returns the next state if no chance comes up.
func (o Outcome) State() uint8 { return uint8(o) }

// Certain reports whether no chance applies.
func (o Outcome) Certain() bool { return o.chances() == 0 }

// chances has a bit for each of the state's chances that applies.
func (o Outcome) chances() uint32 { return uint32(o >> 8) }

func (o Outcome) withChance(index int) Outcome { return o | 1<<(8+index) }

// Random reports whether some change is left to chance.
func (a *Automaton) Random() bool { return a.Chances != nil }

// FillsSpace reports whether a cell can leave state 0 with nothing around it.
func (a *Automaton) FillsSpace() bool { return a.Next(Block{}) != 0 }

// OfRule returns the automaton of a life.Rule, or nil if that is of another family. Package life sets it, which keeps
// automata out of its exported API.
var OfRule func(rule fmt.Stringer) *Automaton
