package automaton

import (
	"math/bits"

	"github.com/lifereel/lifereel/internal/number/splitmix"
)

// Chance is a change of state that may or may not come up.
type Chance struct {
	Change int    // its place among all the changes of the rule, from 0
	Odds   uint32 // out of 2^32
	To     uint8
}

// Dice decides which chances come up. That depends only on the rule's seed, the generation, the cell and the
// change, so the cells may be stepped in any order. Saved scenes depend on every bit of the method.
//
// The work for each cell is in 32 bits, which a script in a web page can repeat at speed.
type Dice struct {
	rule  *Automaton
	keys  [][]uint64 // for each of the rule's chances
	keyed throw
}

// throw is what all the cells in a square of 2^32 share at one generation.
type throw struct {
	generation uint64
	x, y       int64
}

// NewDice returns dice for a rule. Each goroutine needs its own.
func NewDice(rule *Automaton) *Dice {
	d := &Dice{rule: rule, keys: make([][]uint64, len(rule.Chances))}
	for state, chances := range rule.Chances {
		d.keys[state] = make([]uint64, len(chances))
	}
	d.rekey(throw{})
	return d
}

// Roll returns what the cell at x, y becomes after a generation, given its state and the outcome of its block.
// The first chance that comes up wins.
func (d *Dice) Roll(outcome Outcome, state uint8, generation uint64, x, y int64) uint8 {
	if now := (throw{generation, x >> 32, y >> 32}); now != d.keyed {
		d.rekey(now)
	}
	for left := outcome.chances(); left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left)
		key := d.keys[state][i]
		column := scramble(uint32(x) ^ uint32(key))
		row := scramble(uint32(y) ^ uint32(key>>32))
		if chance := &d.rule.Chances[state][i]; scramble(column+row) < chance.Odds {
			return chance.To
		}
	}
	return outcome.State()
}

func (d *Dice) rekey(now throw) {
	shared := uint64(0)
	for _, part := range []uint64{d.rule.Seed, now.generation, uint64(now.x), uint64(now.y)} {
		shared = absorb(shared, part)
	}
	for state, chances := range d.rule.Chances {
		for i, chance := range chances {
			d.keys[state][i] = absorb(shared, uint64(chance.Change))
		}
	}
	d.keyed = now
}

func absorb(key, part uint64) uint64 {
	stream := splitmix.Stream(key ^ part)
	return stream.Next()
}

// scramble is the last step of Austin Appleby's MurmurHash3.
func scramble(n uint32) uint32 {
	n = (n ^ n>>16) * 0x85ebca6b
	n = (n ^ n>>13) * 0xc2b2ae35
	return n ^ n>>16
}
