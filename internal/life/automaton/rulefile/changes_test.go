package rulefile_test

import (
	"image/color"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/mistake"
)

// savedChanges is as a release writes it, so it must always be read.
const savedChanges = `@RULE Woods
@CHANGES
neighborhood vonNeumann
seed 7
state 0 #14110f
state 1 none C# tree
state 2 #ffd23f fire
from 2 to 0
from 1 to 2 near 2:1,2 near 0:0 chance 1/4
`

func TestChangesAreSavedInWords(t *testing.T) {
	changes := Changes{
		Name: "Woods", Neighbourhood: VonNeumann, Seed: 7,
		States: []State{
			{Color: color.NRGBA{20, 17, 15, 255}}, {Name: "C# tree"},
			{Name: "fire", Color: color.NRGBA{255, 210, 63, 255}},
		},
		List: []Change{
			{From: 2, To: 0},
			{From: 1, To: 2, Chance: big.NewRat(1, 4), Near: []Condition{
				{State: 2, Counts: []int{1, 2}}, {State: 0, Counts: []int{0}},
			}},
		},
	}
	if got := rulefile.OfChanges(changes); got != savedChanges {
		t.Errorf("the file is\n%s", got)
	}
	rule := read(t, savedChanges)
	if rule.File() != savedChanges || !reflect.DeepEqual(rule.States, changes.States) {
		t.Errorf("it reads back with the states %v, as\n%s", rule.States, rule.File())
	}
	if rule.Next(Block{N: 2, W: 1, Centre: 1, E: 1, S: 1}).Certain() || !rule.Next(Block{N: 2, Centre: 1}).Certain() {
		t.Error("the chance applies to the wrong cells")
	}
}

func TestUnnamedChangesGetNamesOfTheirOwn(t *testing.T) {
	first := read(t, rulefile.OfChanges(Changes{States: make([]State, 2)}))
	second := read(t, rulefile.OfChanges(Changes{States: make([]State, 2), List: []Change{{From: 1}}}))
	if first.Name == second.Name || !strings.HasPrefix(first.Name, "Changes-") {
		t.Errorf("the names are %q and %q", first.Name, second.Name)
	}
}

func TestDamagedChangesAreRefusedAtTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"from 1 to 3":                    "no state",
		"from 99999999999999999999 to 1": "no state",
		"from 1 to 2 near 3:1":           "no state",
		"from 1 to 2 near 2:1 near 2:2":  "twice",
		"from 1 to 2 near 2:10":          "cannot read this change",
		"from 1 to":                      "cannot read this change",
		"from 1 to 2 chance 1/0":         "from 0 to 1",
		"from 1 to 2 chance 2":           "from 0 to 1",
		"state 4 none":                   "expected state 3",
		"state 3":                        "expected state 3",
		"state 3 #fff":                   "cannot read the colour",
		"state 3 none a\x1bb":            "control character",
		"seed -1":                        "whole number",
		"neighborhood":                   "unknown neighborhood",
		"{}":                             "cannot read this line",
	} {
		_, err := rulefile.Read([]byte(savedChanges+line), "")
		if err == nil || !strings.Contains(err.Error(), want) || mistake.From(err).Line != 10 {
			t.Errorf("%q: %v; want %q at line 10", line, err, want)
		}
	}
}

func randomChanges(random *rand.Rand) Changes {
	c := Changes{States: make([]State, 2+random.IntN(3)), Neighbourhood: Neighbourhood(random.IntN(4))}
	anyState := func() uint8 { return uint8(random.IntN(len(c.States))) }
	for range random.IntN(8) {
		change := Change{From: anyState(), To: anyState()}
		if random.IntN(5) == 0 {
			change.Chance = big.NewRat(random.Int64N(2), 1)
		}
		for _, state := range random.Perm(len(c.States))[:random.IntN(len(c.States)+1)] {
			counts := random.Perm(9)[:random.IntN(10)]
			change.Near = append(change.Near, Condition{State: uint8(state), Counts: counts})
		}
		c.List = append(c.List, change)
	}
	return c
}

func TestTheTableOfSomeChangesDoesWhatTheyDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		rule := read(t, rulefile.OfChanges(randomChanges(random)))
		if rulefile.HoldsChanges(rule.File()) {
			t.Fatalf("there is no table for\n%s", rule.File())
		}
		table := read(t, rule.File())
		for range 300 {
			var block Block
			for i := range block {
				block[i] = uint8(random.IntN(len(rule.States)))
			}
			if table.Next(block) != rule.Next(block) {
				t.Fatalf("%v becomes %d, want %d, under\n%s", block, table.Next(block), rule.Next(block), rule.File())
			}
		}
	}
}

func TestChangesTooManyForATableStayAsTheyAre(t *testing.T) {
	c := Changes{States: make([]State, MostStates), List: []Change{{From: 1}}}
	for state := range MostStates {
		c.List[0].Near = append(c.List[0].Near, Condition{State: uint8(state), Counts: []int{0, 1}})
	}
	if text := rulefile.OfChanges(c); read(t, text).File() != text {
		t.Error("the file is not the changes")
	}
}
