package sonify

import (
	"math"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// maxEvents keeps a score, and the MIDI file made from it in memory, to a few hundred megabytes.
const maxEvents = 2_000_000

// LeadIn is how many steps before a piece can affect its first notes.
const LeadIn = memory

// Step is one step of a piece.
type Step struct {
	// Number counts from 0, and again from 0 wherever the piece restarts. It places rhythms and playheads.
	Number     int
	Start, End *big.Rat // beats
	// Before and Now are the generation in force and the one before it. Before generation 0 there are
	// no cells, so a seed is born.
	Before, Now life.Snapshot
	// Seed says that Now is born whole. Before is then what comes before it each time that it recurs.
	Seed bool
	// Ages, for tracks whose pitch is Age, has observed their regions up to Now, with a trail of at least 1.
	Ages *life.Ages
	// StateAges takes the place of Ages for tracks that have a State, by that. Each has observed only its cells.
	StateAges map[string]*life.Ages
	// Regions, if it is set, replaces each track's region at this step.
	Regions []life.Rect
}

// Options says how to compose. The zero value is ready to use.
type Options struct {
	Rule life.Rule
	// LeadIn also asks for the steps from −LeadIn, which are not played. A loop then begins as it goes on.
	LeadIn bool
	// KeepCells makes each note keep the cells that caused it.
	KeepCells bool
}

// Compose asks for a piece's steps in order, and returns its notes. If a track follows how busy it
// is, all the steps are asked for twice. It fails once the score passes two million events.
func Compose(music Music, step func(index int) (Step, error), options Options) (*Score, error) {
	if err := music.Check(); err != nil {
		return nil, err
	}
	c := &composer{Score: &Score{music: music}, Options: options, step: step, endTick: music.endTick().Int64()}
	if err := c.findStates(music.Tracks); err != nil {
		return nil, err
	}
	given, _ := Channels(music.Tracks)
	for i, track := range music.Tracks {
		track.Channel = given[i]
		p := &player{part: newPart(track), composer: c, index: i, ranges: make([]span, len(track.Curves))}
		c.parts = append(c.parts, p.part)
		c.players = append(c.players, p)
	}
	if slices.ContainsFunc(c.players, (*player).needsSurvey) {
		if err := c.pass((*player).survey); err != nil {
			return nil, err
		}
	}
	return c.Score, c.pass((*player).play)
}

type composer struct {
	*Score
	Options
	step    func(int) (Step, error)
	players []*player
	groups  map[string]states.Group // that tracks and curves name
	endTick int64
	events  int
	// latest is the last note of each pitch on each channel.
	latest [channels + 1][maxNote + 1]*played
	// sent is the last value of each controller on each channel.
	sent [channels + 1][maxNote + 1]sentValue
}

func (c *composer) findStates(tracks []Track) error {
	c.groups = map[string]states.Group{}
	find := states.Finder(c.Rule)
	for _, track := range tracks {
		names := []string{track.State}
		for _, curve := range track.Curves {
			names = append(names, curve.State)
		}
		for _, name := range names {
			if group, found := find(name); found {
				c.groups[name] = group
			} else if name != "" {
				return mistake.Newf("track %q hears %q, which is not a state of the rule", track.Name, name)
			}
		}
	}
	return nil
}

type sentValue struct {
	by    *player
	value int
}

// moment is a step, with its place in the piece.
type moment struct {
	*Step
	index      int
	start, end int64 // ticks
}

// isPlayed reports whether the step is played. One of the lead-in is only remembered.
func (m moment) isPlayed() bool { return m.index >= 0 }

func (c *composer) pass(take func(*player, moment)) error {
	first := 0
	if c.LeadIn {
		first = -LeadIn
	}
	for index := first; index < c.music.Steps; index++ {
		step, err := c.step(index)
		if err != nil {
			return err
		}
		m := moment{
			Step:  &step,
			index: index,
			start: c.music.tick(step.Start),
			end:   min(c.music.tick(step.End), c.endTick),
		}
		for _, p := range c.players {
			if m.start < m.end && !p.Mute && !p.listenerAt(m).region.Empty() {
				take(p, m)
			}
		}
		if c.events > maxEvents {
			return mistake.Newf("the music has more than %d notes and changes of controllers", maxEvents).
				Try("shorten the piece or use fewer voices")
		}
	}
	return nil
}

// span is the least and the most of some values.
type span struct {
	least, most float64
	seen        bool
}

func (s *span) add(value float64) {
	if math.IsNaN(value) {
		return
	}
	if !s.seen {
		*s = span{value, value, true}
	}
	s.least, s.most = min(s.least, value), max(s.most, value)
}

// place returns where a value lies, from 0 to 1. If all values are the same it is in the middle.
func (s span) place(value float64) float64 {
	if s.most == s.least {
		return 0.5
	}
	return min(max((value-s.least)/(s.most-s.least), 0), 1)
}

func between(low, high int, place float64) int { return low + int(math.Round(float64(high-low)*place)) }
