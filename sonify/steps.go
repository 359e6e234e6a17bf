package sonify

import "math/big"

// moment is a step, with its place in the piece.
type moment struct {
	*Step
	index      int   // in the chain of sections
	start, end int64 // ticks
}

// isPlayed reports whether the step is played. One of the lead-in is only remembered.
func (m moment) isPlayed() bool { return m.index >= 0 }

// stepTaker has some players listen to a step.
type stepTaker func(moment, []*player) error

// pass goes through the steps of a chain, and begins each of its sections.
func (c *composer) pass(first, end int, begin func(section int) error, take stepTaker) error {
	c.stepsBefore = 0
	for _, p := range c.players {
		p.extraSteps = 0
	}
	for section := first; section < end; section++ {
		if section > first {
			c.countSteps()
		}
		if err := begin(section); err != nil {
			return err
		}
		start := 0
		if section == first && c.given.Options.LeadIn {
			start = -LeadIn
		}
		if err := c.takeSection(start, take); err != nil {
			return err
		}
		if err := c.finishSweeps(); err != nil {
			return err
		}
	}
	return nil
}

// countSteps adds those of the section that has ended to the chain's.
func (c *composer) countSteps() {
	c.stepsBefore += c.section.Steps
	for _, p := range c.playing {
		if p.own != nil {
			p.extraSteps += p.own.Count - c.section.Steps
		}
	}
}

func (c *composer) takeSection(start int, take stepTaker) error {
	for _, p := range c.playing {
		p.nextOwn = start
	}
	for index := start; index < c.section.Steps; index++ {
		m, err := c.moment(index)
		if err != nil {
			return err
		}
		if err := c.takeStep(m, take); err != nil {
			return err
		}
		if err := c.takeOwnSteps(m.End, false, take); err != nil {
			return err
		}
	}
	return c.takeOwnSteps(c.section.Beats, false, take)
}

// takeStep gives a step to the players that have none of their own.
func (c *composer) takeStep(m moment, take stepTaker) error {
	var players []*player
	for _, p := range c.playing {
		if p.own == nil {
			p.placeRhythm(m)
			players = append(players, p)
		}
	}
	return take(m, players)
}

// takeOwnSteps gives each other player its steps that start before some beat. Unless the section runs on, they end
// with it.
func (c *composer) takeOwnSteps(before *big.Rat, runsOn bool, take stepTaker) error {
	for _, p := range c.playing {
		for p.own != nil && (runsOn || p.nextOwn < p.own.Count) && p.own.Start(p.nextOwn).Cmp(before) < 0 {
			step, err := p.own.Step(p.nextOwn)
			if err != nil {
				return err
			}
			m := c.placedStep(step, c.stepsBefore+p.extraSteps+p.nextOwn)
			p.nextOwn++
			p.placeRhythm(m)
			if err := take(m, []*player{p}); err != nil {
				return err
			}
		}
	}
	return nil
}

// moment asks for one of the section's steps.
func (c *composer) moment(index int) (moment, error) {
	step, err := c.given.Step(index)
	if err != nil {
		return moment{}, err
	}
	return c.placedStep(step, c.stepsBefore+index), nil
}

func (c *composer) placedStep(step Step, index int) moment {
	m := moment{Step: &step, index: index, start: c.section.tickAt(step.Start),
		end: min(c.section.tickAt(step.End), c.end)}
	if m.isPlayed() && c.section.start > 0 {
		m.start = max(m.start, c.section.start)
	}
	return m
}
