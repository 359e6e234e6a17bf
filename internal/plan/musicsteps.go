package plan

import (
	"math/big"
	"slices"
	"sort"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/sonify"
)

// Steps is where those of a shot, or of one of its tracks, fall. A shot that continues another keeps to that one's, if
// it can.
type Steps struct {
	Count int
	// LastHeard is the generation of the last step of the shot that this continues, or nil.
	LastHeard *big.Int

	grid  timeline.Grid
	first int      // the number of the first step
	delay *big.Rat // the seconds before it, if it does not start with the shot
}

// planSteps returns the shot's steps of some beats. before is nil unless they may go on from others.
func (p *planner) planSteps(length *big.Rat, before *Steps) (*Steps, error) {
	s := &Steps{grid: timeline.Grid{Clock: p.clock, Length: length}}
	count := s.grid.Steps()
	if bigint.Above(count, output.MaxFrames) {
		return nil, p.tooLong(mistake.Newf("the music has %v steps, and the most is %d", count, output.MaxFrames).
			Try("shorten the piece"))
	}
	s.Count = int(count.Int64())
	if before != nil && before.Count > 0 {
		s.LastHeard = before.Step(before.Count - 1).Generation
	}
	if before != nil && p.shot.Music.Meter == p.before.shot.Music.Meter {
		s.carryOn(before)
	}
	return s, nil
}

// Step returns one of them, or one that would come before or after them.
func (s *Steps) Step(index int) timeline.Step {
	step := s.grid.Step(index)
	step.Number += s.first
	if s.delay != nil {
		step.Start = bigint.Sum(step.Start, s.delay)
		step.End = bigint.Sum(step.End, s.delay)
		step.Generation = s.grid.Clock.At(step.Start).Generation
	}
	return step
}

// At returns the last step to have begun by some seconds into the shot, or else the first.
func (s *Steps) At(seconds *big.Rat) timeline.Step {
	isLater := func(index int) bool { return s.Step(index).Start.Cmp(seconds) > 0 }
	steps := s.Count
	for seconds.Cmp(s.grid.Clock.Duration()) > 0 && !isLater(steps) { // it runs on beneath a fade
		steps = 2*steps + 1
	}
	return s.Step(max(sort.Search(steps, isLater)-1, 0))
}

// carryOn has the steps go on from those of the shot before. They are counted afresh if their length changes, which
// would put rhythms out of step with the bars.
func (s *Steps) carryOn(before *Steps) {
	own, last := s.grid.Clock, before.grid.Clock
	if own.Restart != nil || s.grid.Length.Cmp(before.grid.Length) != 0 {
		return
	}
	next := before.Step(before.Count)
	s.first = next.Number
	late := bigint.Quotient(bigint.Difference(next.Start, last.Duration()), last.Beat())
	if late.Sign() <= 0 || !mayDelaySteps(s.grid) || !mayDelaySteps(before.grid) {
		return
	}
	s.delay = bigint.Product(late, own.Beat())
	steps := bigint.Ceil(bigint.Quotient(bigint.Difference(own.Beats(), late), s.grid.Length))
	s.Count = max(int(steps.Int64()), 0)
}

// mayDelaySteps reports whether some steps are even, and need not fall with their clock's generations.
func mayDelaySteps(g timeline.Grid) bool {
	c := g.Clock
	generations := bigint.Product(bigint.Product(g.Length, c.Beat()), c.Speed)
	even := c.Swing == nil && c.Restart == nil && len(c.Pauses) == 0 && c.Direction == timeline.Forward
	return even && generations.Cmp(big.NewRat(1, 1)) != 0
}

// StepsOf returns those that a track moves by.
func (m *Music) StepsOf(track int) *Steps {
	if own := m.OwnSteps[track]; own != nil {
		return own
	}
	return m.Common
}

// stepsCalled returns those of the track of some name, or else the common ones.
func (m *Music) stepsCalled(name string) *Steps {
	return m.StepsOf(slices.IndexFunc(m.Tracks, func(t sonify.Track) bool { return t.Name == name }))
}

// Resting returns which tracks are outside their time at a step, or nil if none has a time.
func (m *Music) Resting(step timeline.Step) []bool {
	if !slices.ContainsFunc(m.During, func(d timeline.During) bool { return d != nil }) {
		return nil
	}
	resting := make([]bool, len(m.During))
	for i, during := range m.During {
		resting[i] = !during.Holds(m.Common.grid.Clock,
			timeline.Instant{Generation: step.Generation, Seconds: step.Start})
	}
	return resting
}

// planAllSteps gives the music its steps, and its tracks any of their own.
func (p *planner) planAllSteps(m *Music) (err error) {
	before := func(name string) *Steps {
		if p.before == nil {
			return nil
		}
		return p.before.music.stepsCalled(name)
	}
	if m.Common, err = p.planSteps(p.clock.StepLength(), before("")); err != nil {
		return err
	}
	m.Steps = m.Common.Count
	m.OwnSteps = map[int]*Steps{}
	for i, track := range m.Tracks {
		if length := p.shot.Music.Extras[i].Step; length != nil && err == nil {
			m.OwnSteps[i], err = p.planSteps(length, before(track.Name))
		}
	}
	return err
}
