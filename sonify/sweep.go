package sonify

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// sweepsPerSecond is the most times that a sweeping controller is sent. It is sent only when it has changed.
const sweepsPerSecond = 50

// sweeps is how far the controllers of a section's TracksAt have been followed.
type sweeps struct {
	active         bool
	last, interval int64 // the tick of the latest reading, and the ticks between readings
	closing        []closingValue
}

// closingValue is where a sweep arrives as its section ends.
type closingValue struct {
	by *player
	control
}

// beginSweeps starts to read a section's tracks, at a beat or a half, a quarter and so on of one.
func (c *composer) beginSweeps() {
	c.sweeps = sweeps{active: c.given.TracksAt != nil, last: c.section.start}
	shortest := bigint.Ceil(bigint.Quotient(c.section.ticksPerMinute(), big.NewRat(60*sweepsPerSecond, 1))).Int64()
	interval := c.section.Meter.ticksPerBeat()
	for interval < shortest {
		interval *= 2
	}
	for interval%2 == 0 && interval/2 >= shortest {
		interval /= 2
	}
	c.sweeps.interval = interval
}

// setTracksAt gives each player its track as it is at a tick.
func (c *composer) setTracksAt(tick int64) error {
	beat := c.section.beatAt(tick)
	if tick <= c.section.start || beat.Sign() < 0 {
		beat = new(big.Rat)
	}
	return c.setTracks(beat)
}

func (c *composer) setTracks(beat *big.Rat) error {
	if c.given.TracksAt == nil {
		return nil
	}
	tracks, err := c.given.TracksAt(beat)
	if err != nil {
		return err
	}
	if len(tracks) != len(c.playing) {
		return mistake.Newf("a section has %d tracks, and then %d", len(c.playing), len(tracks))
	}
	for i, p := range c.playing {
		if err := tracks[i].checkValues(); err != nil {
			return err
		}
		p.Track = tracks[i]
	}
	return nil
}

// moveTo sweeps the controllers as far as a step, and gives the players their tracks for it.
func (c *composer) moveTo(m moment) error {
	if !c.sweeps.active || !m.isPlayed() {
		return nil
	}
	if err := c.sweepTo(m.start); err != nil {
		return err
	}
	return c.setTracks(m.Start)
}

// sweepTo sends the changes of every reading up to a tick.
func (c *composer) sweepTo(tick int64) error {
	s := &c.sweeps
	for ; s.last+s.interval <= tick; s.last += s.interval {
		if err := c.setTracksAt(s.last + s.interval); err != nil {
			return err
		}
		for _, p := range c.playing {
			for _, change := range p.changedSettings(s.last, s.last+s.interval) {
				p.send(change)
			}
		}
		if err := c.checkEvents(); err != nil {
			return err
		}
	}
	return nil
}

// changedSettings returns the track's settings that have changed between two ticks.
func (p *player) changedSettings(from, to int64) (changes []control) {
	settings := p.settings()
	for _, setting := range settings {
		if !slices.Contains(p.settled, setting) {
			setting.tick = to
			setting.glide = int32(to - from)
			changes = append(changes, setting)
		}
	}
	p.settled = settings
	return changes
}

// finishSweeps follows the controllers to the end of the section. Their values at the very end are kept for
// closeSweeps.
func (c *composer) finishSweeps() error {
	s := &c.sweeps
	if !s.active {
		return nil
	}
	lastTick := max(c.section.end-1, c.section.start)
	if err := c.sweepTo(lastTick); err != nil {
		return err
	}
	if err := c.setTracks(c.section.Beats); err != nil {
		return err
	}
	for _, p := range c.playing {
		for _, change := range p.changedSettings(s.last, max(lastTick, s.last)) {
			s.closing = append(s.closing, closingValue{p, change})
		}
	}
	s.active = false
	return nil
}

// closeSweeps lets each sweep of the last section arrive on its last tick, unless one of the players that come
// next starts with that value.
func (c *composer) closeSweeps(next []*player) {
	for _, closing := range c.sweeps.closing {
		setting := control{controller: closing.controller, value: closing.value, origin: bySetting}
		if !slices.Contains(next, closing.by) || !slices.Contains(closing.by.settings(), setting) {
			closing.by.send(closing.control)
		}
	}
	c.sweeps.closing = nil
}
