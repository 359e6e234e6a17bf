package plan

import (
	"context"
	"fmt"
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/sonify"
)

// Music is how the first run of a shot sounds.
type Music struct {
	sonify.Music
	// Marker, Continues, RestartsChords, TracksAt and RunOn are as a section has them.
	Marker                    string
	Continues, RestartsChords bool
	TracksAt                  func(beat *big.Rat) ([]sonify.Track, error)
	RunOn                     *big.Rat
	During                    []timeline.During // of each track
	// Start is the seconds of the score before the shot. The notes that come of its run's cells lie between
	// ChainStart and ChainEnd.
	Start, ChainStart, ChainEnd *big.Rat
	// Common are the steps of all the tracks but those in OwnSteps.
	Common   *Steps
	OwnSteps map[int]*Steps
	// Colors has the one that each track's notes are shown in, which is transparent if it is left to the overlay.
	Colors []color.NRGBA
	// First is the earliest generation that is heard: 0, or before it for a pattern that repeats from its seed.
	First *big.Int
	// SeedRecurs says that generation 0 is heard as the birth of the whole seed, though others come before it.
	SeedRecurs bool
	Place      mistake.Place // to blame for too many notes

	drifting []bool // whether each track's region moves with a lone ship
	drift    drift
}

// Section returns the music as one of a song's, still without its steps.
func (m *Music) Section() sonify.Section {
	return sonify.Section{
		Music:          m.Music,
		Marker:         m.Marker,
		Continues:      m.Continues,
		RestartsChords: m.RestartsChords,
		TracksAt:       m.TracksAt,
		RunOn:          m.RunOn,
	}
}

// planMusic returns the shot's, without its regions. One that rests has no tracks.
func (p *planner) planMusic(ctx context.Context) (*Music, error) {
	written := p.shot.Music
	m := &Music{Music: written.Music, Marker: p.shot.Title, Place: written.Places.Length}
	m.RepeatsChance = written.RepeatsChance && p.clock.Restart != nil
	m.Title = p.piece.Title
	m.Beats = p.clock.Beats()
	m.Tracks = nil
	if !p.piece.Rests(p.shot) {
		for i, track := range written.Tracks {
			m.Tracks = append(m.Tracks, p.settled(i, track))
			m.During = append(m.During, written.Extras[i].During)
			m.Colors = append(m.Colors, written.Extras[i].Color)
		}
	}
	if err := p.planAllSteps(m); err != nil {
		return nil, err
	}
	if err := m.Check(); err != nil {
		return nil, mistake.At(written.Places.Tempo, err)
	}
	if p.before != nil {
		m.Continues = true
		m.RestartsChords = written.OwnChords || p.before.shot.Music.OwnChords
	}
	p.warnOfSwing()
	return m, p.animateTracks(ctx, m)
}

// settled returns some state of one of the shot's tracks, with what needs its clock.
func (p *planner) settled(index int, track sonify.Track) sonify.Track {
	track = p.shot.Music.Settled(index, track, p.clock.StepLength())
	if during := p.shot.Music.Extras[index].During; p.number == len(p.piece.Shots)-1 && p.endsBefore(during) {
		track.From = p.clock.Beats() // which explains its silence
	}
	return track
}

// endsBefore reports whether the shot is over before any of some spans begins.
func (p *planner) endsBefore(during timeline.During) bool {
	return during != nil && !slices.ContainsFunc(during, func(span timeline.Span) bool {
		if span.From.IsTime() {
			return p.clock.TimeOf(span.From).Cmp(p.clock.Duration()) < 0
		}
		return span.From.Generation.Cmp(p.clock.To) <= 0
	})
}

// animateTracks has the music follow those of its tracks that change, and that play.
func (p *planner) animateTracks(ctx context.Context, m *Music) error {
	written, clock := p.shot.Music, p.clock
	changing := map[int]Animated[sonify.Track]{}
	for i, track := range m.Tracks {
		if changes := written.Extras[i].Changes; len(changes.Curves) > 0 && !track.Mute {
			at, err := animate(ctx, p, p.panels[0].run, changes)
			if err != nil {
				return err
			}
			changing[i] = at
		}
	}
	if len(changing) == 0 {
		return nil
	}
	m.TracksAt = func(beat *big.Rat) ([]sonify.Track, error) {
		instant := clock.At(bigint.Product(beat, clock.Beat()))
		tracks := slices.Clone(m.Tracks)
		for i, at := range changing {
			tracks[i] = written.Settled(i, at(instant), clock.StepLength())
			tracks[i].Region = m.Tracks[i].Region
		}
		return tracks, nil
	}
	return nil
}

func (p *planner) warnOfSwing() {
	perBeat := new(big.Rat).Inv(p.clock.StepLength())
	odd := perBeat.IsInt() && perBeat.Num().Bit(0) == 1 && bigint.Above(perBeat.Num(), 1)
	if p.clock.Swing != nil && odd {
		p.warn(fmt.Sprintf("swing pairs the steps, so with %v to a beat it makes every other beat late; "+
			"for a shuffle use 2/beat and swing: 2/3", perBeat.Num()))
	}
}

// planMusicStart gives a pattern that repeats from its seed the same recent steps at the start as it will
// have later. It comes last, so that what it finds out cannot change a picture.
func (p *planner) planMusicStart(ctx context.Context, m *Music) error {
	heard := p.panels[0]
	if m.Continues {
		m.First = heard.source().First()
		return nil
	}
	fate, err := heard.survey.analyse(ctx, glance)
	byAge := slices.ContainsFunc(m.Tracks, func(t sonify.Track) bool { return t.Pitch == sonify.Age })
	m.SeedRecurs = heard.loopRunIn == 0 && repeatsFromSeed(fate) && !byAge
	if m.SeedRecurs {
		heard.musicRunIn = musicLead/fate.Period + 1
	}
	m.First = heard.source().First()
	return err
}
