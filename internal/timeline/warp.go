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
	seconds    *big.Rat // how long it lasts
	start, end *big.Rat // in real time
}

func (c *Clock) placeHolds() {
	c.holds = nil
	for _, pause := range c.Pauses {
		for _, slot := range c.slotsOf(pause.Generation) {
			straight := bigint.Quotient(slot, c.Speed)
			c.holds = append(c.holds, hold{generation: pause.Generation, straight: straight, seconds: pause.Seconds})
		}
	}
	slices.SortStableFunc(c.holds, func(a, b hold) int { return a.straight.Cmp(b.straight) })
	for i := range c.holds {
		h := &c.holds[i]
		h.start = bigint.Sum(c.swing(h.straight), c.heldBefore(i))
		h.end = bigint.Sum(h.start, h.seconds)
	}
}

// slotsOf returns how many slots have passed each time that the piece comes to a generation.
func (c *Clock) slotsOf(generation *big.Int) []*big.Rat {
	slot := c.firstSlotOf(c.ProgressOf(generation))
	if c.Direction == Bounce && slot.Sign() > 0 && generation.Cmp(c.To) < 0 {
		return []*big.Rat{slot, bigint.Difference(bigint.Scaled(c.lastPosition(), 2), slot)}
	}
	return []*big.Rat{slot}
}

// firstSlotOf returns how many slots have passed when the piece first comes to some progress.
func (c *Clock) firstSlotOf(progress *big.Rat) *big.Rat {
	count := bigint.Rat(c.Generations())
	last := c.lastPosition()
	switch {
	case c.Direction == Reverse && c.Exponential:
		return bigint.Difference(count, progress)
	case c.Direction == Reverse:
		return bigint.Difference(last, progress)
	case c.Direction == Bounce && c.Exponential:
		return bigint.Product(progress, bigint.Quotient(last, count))
	}
	return progress
}

// timeOfProgress returns the real time at which the piece first comes to some progress.
func (c *Clock) timeOfProgress(progress *big.Rat) *big.Rat {
	return c.bend(bigint.Quotient(c.firstSlotOf(progress), c.Speed))
}

// heldBefore returns the seconds that the first so many holds take.
func (c *Clock) heldBefore(count int) *big.Rat {
	if count == 0 {
		return new(big.Rat)
	}
	latest := c.holds[count-1]
	return bigint.Difference(latest.end, c.swing(latest.straight))
}

// swing bends a straight time so that every second step comes late.
func (c *Clock) swing(seconds *big.Rat) *big.Rat {
	if c.Swing == nil {
		return seconds
	}
	return c.moveOffbeat(seconds, big.NewRat(1, 2), c.Swing)
}

// unswing undoes swing.
func (c *Clock) unswing(seconds *big.Rat) *big.Rat {
	if c.Swing == nil {
		return seconds
	}
	return c.moveOffbeat(seconds, c.Swing, big.NewRat(1, 2))
}

// moveOffbeat returns where a time goes when the second of each pair of steps moves from one share of the
// pair to another.
func (c *Clock) moveOffbeat(seconds, from, to *big.Rat) *big.Rat {
	pair := bigint.Scaled(c.stepSeconds(), 2)
	pairs := bigint.Quotient(seconds, pair)
	whole := bigint.Rat(bigint.Floor(pairs))
	part := bigint.Difference(pairs, whole)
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
		rounds := bigint.Floor(bigint.Quotient(seconds, c.Restart))
		seconds = bigint.Difference(seconds, bigint.Product(bigint.Rat(rounds), c.Restart))
	}
	past := sort.Search(len(c.holds), func(i int) bool { return c.holds[i].end.Cmp(seconds) > 0 })
	if past < len(c.holds) && c.holds[past].start.Cmp(seconds) <= 0 {
		return c.holds[past].straight, c.holds[past].generation
	}
	return c.unswing(bigint.Difference(seconds, c.heldBefore(past))), nil
}

// bend returns the real time, before any restart, at which a straight one first comes.
func (c *Clock) bend(straight *big.Rat) *big.Rat {
	past := sort.Search(len(c.holds), func(i int) bool { return c.holds[i].straight.Cmp(straight) >= 0 })
	return bigint.Sum(c.swing(straight), c.heldBefore(past))
}
