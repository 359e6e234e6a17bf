package automaton_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

func made(t *testing.T, changes ...automaton.Change) *automaton.Automaton {
	t.Helper()
	rule, err := automaton.Changes{States: make([]automaton.State, 4), List: changes}.Automaton()
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestTheFirstChangeThatAppliesWins(t *testing.T) {
	near := []automaton.Condition{{State: 1, Counts: []int{2}}, {State: 3, Counts: []int{0}}}
	rule := made(t,
		automaton.Change{From: 1, To: 0, Chance: new(big.Rat)},
		automaton.Change{From: 1, To: 2, Near: near, Chance: big.NewRat(1, 1)},
		automaton.Change{From: 1, To: 3})
	for block, want := range map[automaton.Block]automaton.Outcome{
		{1, 0, 0, 0, 1, 0, 0, 0, 1}: 2,
		{1, 3, 0, 0, 1, 0, 0, 0, 1}: 3,
		{1, 0, 0, 0, 1, 0, 0, 0, 0}: 3,
		{1, 0, 0, 0, 2, 0, 0, 0, 1}: 2,
	} {
		if got := rule.Next(block); got != want {
			t.Errorf("%v becomes %d, want %d", block, got, want)
		}
	}
	if rule.Random() || rule.FillsSpace() {
		t.Error("chances of 0 and 1 leave nothing to chance, and nothing changes state 0")
	}
}

func TestAStateHasALimitedNumberOfChances(t *testing.T) {
	coin := automaton.Change{From: 1, To: 2, Chance: big.NewRat(1, 2)}
	most := slices.Repeat([]automaton.Change{coin}, automaton.MostChances)
	if made(t, most...).Next(automaton.Block{automaton.Centre: 1}).Certain() {
		t.Error("the outcome is certain")
	}
	tooMany := automaton.Changes{States: make([]automaton.State, 4), List: append(most, coin)}
	if _, err := tooMany.Automaton(); err == nil {
		t.Error("one more was accepted")
	}
}

func TestAMemoAnswersAsItsRuleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for neighbourhood := range automaton.Line + 1 {
		next := func(block automaton.Block) automaton.Outcome {
			state := block[automaton.Centre]
			for _, cell := range neighbourhood.Cells() {
				state = 31*state + block[cell] + 1
			}
			return automaton.Outcome(state)
		}
		memo := automaton.NewMemo(&automaton.Automaton{Neighbourhood: neighbourhood, Next: next})
		for range 50_000 {
			var block automaton.Block
			rows := [3]uint32{0xff << 24, 0x80 << 24, 1 << 24}
			for i := range block {
				block[i] = uint8(random.IntN(3) - 1)
				rows[i/3] |= uint32(block[i]) << (i % 3 * 8)
			}
			if got := memo.Next(automaton.Rows{Above: rows[0], Here: rows[1], Below: rows[2]}); got != next(block) {
				t.Fatalf("%v becomes %d, want %d", block, got, next(block))
			}
		}
	}
}
