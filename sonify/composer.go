package sonify

import (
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
	// Resting, if it is set, says which tracks are outside their time at this step, whatever their From and Until.
	Resting []bool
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
	return ComposeSections([]Section{{Music: music, Step: step, Options: options}})
}

// ComposeSections is [Compose] for a song. It finishes with each chain of sections that continue one another
// before it asks for a step of the next. Only the end of the song is padded to a whole bar.
func ComposeSections(sections []Section) (*Score, error) {
	score, err := arrange(sections)
	if err != nil {
		return nil, err
	}
	c := &composer{Score: score, written: sections, programs: map[int]Instrument{}}
	for _, part := range score.parts {
		c.players = append(c.players, &player{part: part, composer: c})
	}
	for first := 0; first < len(sections); {
		end := first + 1
		for end < len(sections) && sections[end].Continues {
			end++
		}
		if err := c.composeChain(first, end); err != nil {
			return nil, err
		}
		first = end
	}
	c.closeSweeps(nil)
	if isPositive(c.given.RunOn) {
		if score.onward, err = c.runOn(); err != nil {
			return nil, err
		}
	}
	score.endNotes()
	return score, nil
}

type composer struct {
	*Score
	written []Section
	players []*player // for each part
	events  int

	// The section that is being listened to, and the player of each of its tracks.
	given   *Section
	section *placed
	playing []*player
	groups  map[string]states.Group // that tracks and curves name
	// stepsBefore is how many steps the chain had before the section.
	stepsBefore int
	sweeps      sweeps

	// latest is the last note of each pitch on each channel.
	latest [channels + 1][maxNote + 1]*played
	// sent is the last value of each controller on each channel.
	sent     [channels + 1][controllers]sentValue
	programs map[int]Instrument // by channel
}

// composeChain plays the sections from first up to end, which continue one another.
func (c *composer) composeChain(first, end int) error {
	for _, p := range c.players {
		p.spans = map[spanKey]*span{}
		p.series = map[spanKey]*series{}
		p.phrasing = phrasing{}
		p.surveyed = false
		p.thinner, p.opening = thinner{}, thinner{}
	}
	for index := first; index < end; index++ {
		section := c.sections[index]
		for i, track := range section.Tracks {
			if track.needsSurvey() || c.written[index].TracksAt != nil {
				c.players[section.parts[i]].surveyed = true
			}
		}
	}
	if slices.ContainsFunc(c.players, func(p *player) bool { return p.surveyed }) {
		if err := c.pass(first, end, c.enter, c.surveyStep); err != nil {
			return err
		}
	}
	return c.pass(first, end, c.join, c.playStep)
}

func (c *composer) findStates(tracks []Track) error {
	c.groups = map[string]states.Group{}
	find := states.Finder(c.given.Options.Rule)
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

func (c *composer) surveyStep(m moment, players []*player) error {
	for _, p := range players {
		if p.listensAt(m) {
			p.survey(m)
		}
	}
	return nil
}

func (c *composer) playStep(m moment, players []*player) error {
	if err := c.moveTo(m); err != nil {
		return err
	}
	for _, p := range players {
		if p.listensAt(m) {
			p.play(m)
		}
	}
	return c.checkEvents()
}

func (c *composer) checkEvents() error {
	if c.events > maxEvents {
		return mistake.Newf("the music has more than %d notes and changes of controllers", maxEvents).
			Try("shorten the piece or use fewer voices")
	}
	return nil
}
