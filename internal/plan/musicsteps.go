package plan

import (
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/timeline"
)

// stepGrid is where a shot's steps fall. A shot that continues another keeps to that one's, if it can.
type stepGrid struct {
	clock *timeline.Clock
	first int      // the number of the first step
	delay *big.Rat // the seconds before it, if it does not start with the shot
}

// Step returns one of the shot's steps, or one that would come before or after them.
func (m *Music) Step(index int) timeline.Step {
	step := m.grid.clock.Step(index)
	step.Number += m.grid.first
	if delay := m.grid.delay; delay != nil {
		step.Start = bigint.Sum(step.Start, delay)
		step.End = bigint.Sum(step.End, delay)
		step.Generation = m.grid.clock.At(step.Start).Generation
	}
	return step
}

// StepAt returns the last step to have begun by some seconds into the shot, or else the first.
func (m *Music) StepAt(seconds *big.Rat) timeline.Step {
	isLater := func(index int) bool { return m.Step(index).Start.Cmp(seconds) > 0 }
	steps := m.Steps
	for seconds.Cmp(m.grid.clock.Duration()) > 0 && !isLater(steps) { // it runs on beneath a fade
		steps = 2*steps + 1
	}
	return m.Step(max(sort.Search(steps, isLater)-1, 0))
}

// Resting returns which tracks are outside their time at a step, or nil if none has a time.
func (m *Music) Resting(step timeline.Step) []bool {
	if !slices.ContainsFunc(m.During, func(d timeline.During) bool { return d != nil }) {
		return nil
	}
	resting := make([]bool, len(m.During))
	for i, during := range m.During {
		resting[i] = !during.Holds(m.grid.clock, timeline.Instant{Generation: step.Generation, Seconds: step.Start})
	}
	return resting
}

// carryOn has the steps go on from those of the shot before. They are counted afresh if their length or the meter
// changes, which would put rhythms out of step with the bars.
func (m *Music) carryOn(before *Music) {
	own, last := m.grid.clock, before.grid.clock
	if before.Steps > 0 {
		m.LastHeard = before.Step(before.Steps - 1).Generation
	}
	if own.Restart != nil || m.Meter != before.Meter || own.StepLength().Cmp(last.StepLength()) != 0 {
		return
	}
	next := before.Step(before.Steps)
	m.grid.first = next.Number
	late := bigint.Quotient(bigint.Difference(next.Start, last.Duration()), last.Beat())
	if late.Sign() <= 0 || !mayDelaySteps(own) || !mayDelaySteps(last) {
		return
	}
	m.grid.delay = bigint.Product(late, own.Beat())
	steps := bigint.Ceil(bigint.Quotient(bigint.Difference(m.Beats, late), own.StepLength()))
	m.Steps = max(int(steps.Int64()), 0)
}

// mayDelaySteps reports whether a clock's steps are even, and need not fall with its generations.
func mayDelaySteps(c *timeline.Clock) bool {
	generations := bigint.Product(bigint.Product(c.StepLength(), c.Beat()), c.Speed)
	even := c.Swing == nil && c.Restart == nil && len(c.Pauses) == 0 && c.Direction == timeline.Forward
	return even && generations.Cmp(big.NewRat(1, 1)) != 0
}
