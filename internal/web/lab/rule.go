package lab

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// mostBlocks is how many arrangements of a cell and its neighbours are tried.
const mostBlocks = 1 << 23

// ruleTables is a rule as the script reads it.
//
// A step starts at Root in Tree. For each of Neighbours it adds that cell's class and reads the next place. It then
// adds the cell's own state, and reads an index of Outcomes.
type ruleTables struct {
	States     int   `json:"states"`
	Neighbours []int `json:"neighbours"` // as indices of an automaton.Block
	Classes    []int `json:"classes"`    // by state
	Root       int   `json:"root"`
	Tree       []int `json:"tree"`
	// Outcomes have a state in their lowest byte, and above it a bit for each of the cell's chances that applies.
	Outcomes []automaton.Outcome `json:"outcomes"`
	Chances  [][]chance          `json:"chances"`
	Seed     string              `json:"seed"` // in decimal, since it has 64 bits
	// Counts is set if only the number of live neighbours matters. Outcomes then starts with those of a dead cell for
	// each number from 0 to 8, and of a live one.
	Counts *counts `json:"counts"`
}

type chance struct {
	Change int    `json:"change"`
	Odds   uint32 `json:"odds"`
	To     uint8  `json:"to"`
}

type counts struct {
	Dying int `json:"dying"` // the state of a cell that does not survive
}

var moore = []int{
	automaton.NW, automaton.N, automaton.NE, automaton.W, automaton.E, automaton.SW, automaton.S, automaton.SE,
}

func checkRule(rule life.Rule) error {
	const instead = "choose another rule, or write a film: the same .html without interactive"
	switch abilities := rule.Abilities(); {
	case abilities.Continuous:
		return mistake.New("an interactive page cannot run Lenia, whose cells have values and not states", instead)
	case rule.Range() > 1:
		return mistake.Newf("an interactive page runs rules of range 1, and this one's is %d",
			rule.Range()).Try(instead)
	case rule.Alternates():
		return mistake.New("an interactive page cannot run a rule with B0, whose odd generations are inverted", instead)
	}
	return nil
}

// compileRule tries every block.
func compileRule(ctx context.Context, rule life.Rule) (*ruleTables, error) {
	t := &ruleTables{States: rule.States(), Neighbours: moore, Classes: make([]int, rule.States()), Seed: "0"}
	classes := rule.States()
	for state := range t.Classes {
		t.Classes[state] = state
	}
	if rule.Decays() && !rule.Abilities().Walls {
		classes = 2
		clear(t.Classes[2:])
	}
	a := automaton.OfRule(rule)
	if a != nil {
		t.Neighbours = a.Neighbourhood.Cells()
	}
	if math.Pow(float64(classes), float64(len(t.Neighbours)))*float64(t.States) > mostBlocks {
		const format = "a rule of %d states with %d neighbours has a table too large for an interactive page"
		return nil, mistake.Newf(format, t.States, len(t.Neighbours)).
			Try("the most is 5 states with 8 neighbours, 9 with 6, or 24 with 4")
	}
	if a != nil {
		t.addChances(a)
		t.grow(classes, func(_ int, b automaton.Block) int { return t.indexOf(a.Next(b)) })
		return t, nil
	}
	next, err := t.probe(ctx, rule, classes)
	if err != nil {
		return nil, err
	}
	if classes == 2 && t.listCounts(next) {
		t.grow(classes, t.outcomeByCount)
	} else {
		t.grow(classes, func(number int, _ automaton.Block) int { return t.indexOf(automaton.Outcome(next[number])) })
	}
	return t, nil
}

func (t *ruleTables) addChances(a *automaton.Automaton) {
	t.Seed = strconv.FormatUint(a.Seed, 10)
	t.Chances = make([][]chance, len(a.Chances))
	for state, own := range a.Chances {
		t.Chances[state] = []chance{}
		for _, c := range own {
			t.Chances[state] = append(t.Chances[state], chance{c.Change, c.Odds, c.To})
		}
	}
}

func (t *ruleTables) indexOf(outcome automaton.Outcome) int {
	if i := slices.Index(t.Outcomes, outcome); i >= 0 {
		return i
	}
	t.Outcomes = append(t.Outcomes, outcome)
	return len(t.Outcomes) - 1
}

// blockOf returns the one of some number. The cell's own state changes fastest, and then the last neighbour.
func (t *ruleTables) blockOf(number, classes int) (b automaton.Block) {
	b[automaton.Centre] = uint8(number % t.States)
	number /= t.States
	for i := len(t.Neighbours) - 1; i >= 0; i-- {
		b[t.Neighbours[i]] = uint8(number % classes)
		number /= classes
	}
	return b
}

// probe returns what becomes of each block under a rule that is no automaton, by having the engine step them all, side
// by side.
func (t *ruleTables) probe(ctx context.Context, rule life.Rule, classes int) ([]uint8, error) {
	const across = 1024
	next := make([]uint8, t.States*int(math.Pow(float64(classes), float64(len(t.Neighbours)))))
	var cells life.Builder
	for number := range next {
		b := t.blockOf(number, classes)
		for row := range 3 {
			if err := cells.AddRow(int64(number%across*3), int64(number/across*3+row), b[3*row:][:3]...); err != nil {
				return nil, err
			}
		}
	}
	side := int64(3 * (max(across, len(next)/across) + 2))
	stepped, err := stepOnce(ctx, rule, cells.Snapshot(), 2*side)
	if err != nil {
		return nil, err
	}
	for cell := range stepped.Samples(life.NewRect(0, 0, 3*across, side).Window(0)) {
		if number := cell.Y/3*across + cell.X/3; cell.X%3 == 1 && cell.Y%3 == 1 && number < len(next) {
			next[number] = cell.State
		}
	}
	return next, nil
}

// stepOnce returns the next generation of some cells, in a square world with dead edges.
func stepOnce(ctx context.Context, rule life.Rule, cells life.Snapshot, side int64) (life.Snapshot, error) {
	world, err := life.NewWorld(side, side, life.Dead)
	if err != nil {
		return life.Snapshot{}, err
	}
	if rule, err = rule.In(world); err != nil {
		return life.Snapshot{}, err
	}
	universe, err := life.NewUniverse(rule, cells, life.Options{})
	if err != nil {
		return life.Snapshot{}, err
	}
	if err := universe.Advance(ctx, bigint.Of(1)); err != nil {
		return life.Snapshot{}, err
	}
	return universe.Snapshot(), nil
}

// listCounts fills in Counts and Outcomes, if a rule whose neighbours are dead or alive goes by their number.
func (t *ruleTables) listCounts(next []uint8) bool {
	outcomes := map[int]uint8{}
	for number, state := range next {
		i := t.outcomeByCount(number, automaton.Block{})
		if known, seen := outcomes[i]; seen && known != state {
			return false
		}
		outcomes[i] = state
	}
	for i := range len(outcomes) {
		t.Outcomes = append(t.Outcomes, automaton.Outcome(outcomes[i]))
	}
	t.Counts = &counts{Dying: 2 % t.States}
	return true
}

func (t *ruleTables) outcomeByCount(number int, _ automaton.Block) int {
	const counts = 9
	state := number % t.States
	if state > 1 {
		return 2*counts + state - 2
	}
	return state*counts + bits.OnesCount(uint(number/t.States))
}

// grow makes the tree, in which branches that are alike are one.
func (t *ruleTables) grow(classes int, outcome func(number int, b automaton.Block) int) {
	places := map[string]int{}
	var name []byte
	var branch func(depth, number int) int
	branch = func(depth, number int) int {
		var ways []int
		if depth < len(t.Neighbours) {
			for class := range classes {
				ways = append(ways, branch(depth+1, number*classes+class))
			}
		} else {
			for state := range t.States {
				own := number*t.States + state
				ways = append(ways, outcome(own, t.blockOf(own, classes)))
			}
		}
		name = fmt.Append(name[:0], depth, ways)
		if _, known := places[string(name)]; !known {
			places[string(name)] = len(t.Tree)
			t.Tree = append(t.Tree, ways...)
		}
		return places[string(name)]
	}
	t.Root = branch(0, 0)
}
