package sonify

import (
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// maxNotes keeps a score, and the MIDI file made from it in memory, to a few hundred megabytes.
const maxNotes = 2_000_000

// Composer writes a [Score] step by step.
type Composer struct {
	score   *Score
	rule    life.Rule
	step    int
	notes   int
	players []player
}

// player is what a track remembers between steps.
type player struct {
	scale   []Note
	thinner thinner
}

// NewComposer returns a composer for cells that evolve under rule.
func NewComposer(music Music, rule life.Rule) (*Composer, error) {
	if err := music.Check(); err != nil {
		return nil, err
	}
	given, err := Channels(music.Tracks)
	c := &Composer{score: &Score{music: music}, rule: rule}
	for i, track := range music.Tracks {
		track.Channel = given[i]
		c.score.parts = append(c.score.parts, part{Track: track})
		c.players = append(c.players, player{scale: music.Key.Notes(track.Low, track.High)})
	}
	return c, err
}

// Step composes the next step from the generation in force and the one before it. Before generation
// 0 there are no cells, so a seed is born. It fails once the score passes two million notes.
func (c *Composer) Step(before, now life.Snapshot) error {
	music := c.score.music
	start, end := music.tick(bigint.Scaled(music.Step, c.step)), music.tick(bigint.Scaled(music.Step, c.step+1))
	end = min(end, music.endTick().Int64())
	if c.step++; start >= end {
		return nil
	}
	var sounding [channels + 1][maxNote + 1]bool
	for i := range c.score.parts {
		part := &c.score.parts[i]
		was, is := before.Crop(part.Region), now.Crop(part.Region)
		if part.Play == Deaths {
			was, is = is, was
		}
		chosen, events := c.players[i].play(part.Track, c.rule.Births(was, is))
		for _, note := range chosen {
			if !sounding[part.Channel][note] {
				sounding[part.Channel][note] = true
				part.notes = append(part.notes, played{start, end - max((end-start)/8, 1), note, velocity(events)})
				c.notes++
			}
		}
	}
	if c.notes > maxNotes {
		return mistake.Newf("the music has more than %d notes", maxNotes).Try("shorten the piece or use fewer voices")
	}
	return nil
}

// play returns the notes that some cells sound, from the lowest, and how many cells there were.
func (p *player) play(track Track, cells life.Snapshot) (chosen []Note, events float64) {
	counts := tally(cells, track.Region, track.Pitch, len(p.scale))
	for i, count := range counts {
		if events += count; count > 0 {
			chosen = append(chosen, p.scale[i])
		}
	}
	if track.Voices > 0 {
		chosen = p.thinner.choose(request{p.scale, counts, track.Voices})
		slices.Sort(chosen)
	}
	return chosen, events
}

// velocity rises by 7 each time the number of events doubles, from 61 for one to 110.
func velocity(events float64) uint8 { return uint8(54 + 7*bits.Len(uint(min(events, 255)))) }

// Score returns the notes so far.
func (c *Composer) Score() *Score { return c.score }
