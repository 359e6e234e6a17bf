package timeline

import (
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// hold is one time that the piece stands still.
type hold struct {
	generation *big.Int
	straight   *big.Rat // when it comes, in straight time
	start, end *big.Rat // in real time
}

func (c *Clock) placeHolds() {
	c.holds = nil
	count, last := bigint.Rat(c.Generations()), bigint.Rat(bigint.Sub(c.To, c.From))
	for _, pause := range c.Pauses {
		slots := []*big.Rat{c.ProgressOf(pause.Generation)}
		switch {
		case c.Direction == Reverse && c.Exponential:
			slots[0] = bigint.Difference(count, slots[0])
		case c.Direction == Reverse:
			slots[0] = bigint.Difference(last, slots[0])
		case c.Direction == Bounce:
			if c.Exponential {
				slots[0] = bigint.Product(slots[0], bigint.Quotient(last, count))
			}
			if slots[0].Sign() > 0 && pause.Generation.Cmp(c.To) < 0 {
				slots = append(slots, bigint.Difference(bigint.Scaled(last, 2), slots[0]))
			}
		}
		for _, slot := range slots {
			c.holds = append(c.holds, hold{generation: pause.Generation, straight: bigint.Quotient(slot, c.Speed), end: pause.Seconds})
		}
	}
	slices.SortStableFunc(c.holds, func(a, b hold) int { return a.straight.Cmp(b.straight) })
	for i := range c.holds {
		h := &c.holds[i]
		h.start = bigint.Sum(c.swing(h.straight, false), c.heldBefore(i))
		h.end = bigint.Sum(h.start, h.end)
	}
}

// heldBefore returns the seconds that the first so many holds take.
func (c *Clock) heldBefore(count int) *big.Rat {
	if count == 0 {
		return new(big.Rat)
	}
	return bigint.Difference(c.holds[count-1].end, c.swing(c.holds[count-1].straight, false))
}

// swing bends a straight time so that every second step comes late, or undoes that.
func (c *Clock) swing(seconds *big.Rat, undo bool) *big.Rat {
	if c.Swing == nil {
		return seconds
	}
	pair := bigint.Scaled(c.stepSeconds(), 2)
	pairs := bigint.Quotient(seconds, pair)
	whole := bigint.Rat(bigint.Floor(pairs))
	part, from, to := bigint.Difference(pairs, whole), big.NewRat(1, 2), c.Swing
	if undo {
		from, to = to, from
	}
	if part.Cmp(from) <= 0 {
		part = bigint.Product(part, bigint.Quotient(to, from))
	} else {
		part = bigint.Along(to, one, bigint.Quotient(bigint.Difference(part, from), bigint.Difference(one, from)))
	}
	return bigint.Product(bigint.Sum(whole, part), pair)
}

// straighten returns the straight time of a real one and, during a pause, the generation that is held.
func (c *Clock) straighten(seconds *big.Rat) (straight *big.Rat, held *big.Int) {
	if c.Restart != nil {
		seconds = bigint.Difference(seconds, bigint.Product(bigint.Rat(bigint.Floor(bigint.Quotient(seconds, c.Restart))), c.Restart))
	}
	past := sort.Search(len(c.holds), func(i int) bool { return c.holds[i].end.Cmp(seconds) > 0 })
	if past < len(c.holds) && c.holds[past].start.Cmp(seconds) <= 0 {
		return c.holds[past].straight, c.holds[past].generation
	}
	return c.swing(bigint.Difference(seconds, c.heldBefore(past)), true), nil
}

// bend returns the real time, before any restart, at which a straight one first comes.
func (c *Clock) bend(straight *big.Rat) *big.Rat {
	past := sort.Search(len(c.holds), func(i int) bool { return c.holds[i].straight.Cmp(straight) >= 0 })
	return bigint.Sum(c.swing(straight, false), c.heldBefore(past))
}
