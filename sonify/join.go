package sonify

import (
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// enter makes a section the one that is listened to, and gives each of its tracks to a player.
func (c *composer) enter(index int) error {
	c.given, c.section = &c.written[index], c.sections[index]
	for _, p := range c.players {
		p.Mute = true // unless the section has it
	}
	last := c.playing
	c.playing = nil
	for i, track := range c.section.Tracks {
		p := c.players[c.section.parts[i]]
		sameRhythm := track.Rhythm == p.Rhythm && !track.RestartsRhythm && slices.Contains(last, p)
		p.rhythmWaits = c.given.Continues && index > 0 && !sameRhythm
		if !c.given.Continues || index == 0 {
			p.rhythmStart = 0
		}
		p.index = i
		p.own = nil
		if own, has := c.given.OwnSteps[i]; has {
			p.own = &own
		}
		p.Track = track
		p.regionName = track.Region.String()
		c.playing = append(c.playing, p)
	}
	return c.findStates(c.section.Tracks)
}

// join enters a section to play it. It ends the notes that cannot go on, and sets instruments and controllers.
func (c *composer) join(index int) error {
	if err := c.enter(index); err != nil {
		return err
	}
	for _, p := range c.players {
		if !p.keepsNotes() {
			p.releaseAll(moment{start: c.section.start})
		}
		p.struckAs = manner{p.Instrument, p.Play, p.Hold}
	}
	for _, p := range c.playing {
		p.sendProgram()
	}
	return c.openControllers()
}

// manner is how a track's notes are played.
type manner struct {
	instrument Instrument
	play       Play
	hold       bool
}

// keepsNotes reports whether the notes that a track began in the last section may sound on into this one.
func (p *player) keepsNotes() bool {
	same := p.struckAs == manner{p.Instrument, p.Play, p.Hold}
	return p.sounds() && same && (!p.Hold || p.composer.given.Continues)
}

// sendProgram sets the channel's instrument, if it must change. A channel's first is set at the start of the song,
// where a DAW looks for it.
func (p *player) sendProgram() {
	// On the drums' channel, a program would change the kit of every track there.
	if !p.sounds() || p.playsDrums() || p.KeepsProgram {
		return
	}
	c := p.composer
	current, used := c.programs[p.channel]
	change := programChange{instrument: p.Instrument}
	if used {
		change.tick = c.section.start
	}
	if len(p.programs) == 0 || current != p.Instrument {
		p.programs = append(p.programs, change)
	}
	c.programs[p.channel] = p.Instrument
}

// runOn returns the score as it would be if its last section went on, and leaves the composer's own as it is.
func (c *composer) runOn() (*Score, error) {
	ended := c.Score
	onward := *ended
	c.Score = &onward
	ended.parts = slices.Clone(ended.parts)
	for i, p := range ended.parts {
		ended.parts[i] = p.clone()
	}
	c.end = min(c.section.tickAt(bigint.Sum(c.section.Beats, c.given.RunOn)), maxTicks)
	c.sweeps.active = c.given.TracksAt != nil
	for index := c.section.Steps; ; index++ {
		m, err := c.moment(index)
		if err != nil {
			return nil, err
		}
		if m.start >= c.end || m.End.Cmp(m.Start) <= 0 {
			break
		}
		if err := c.takeStep(m, c.playStep); err != nil {
			return nil, err
		}
		if err := c.takeOwnSteps(m.End, true, c.playStep); err != nil {
			return nil, err
		}
	}
	c.Score = ended
	onward.endNotes()
	return &onward, nil
}
