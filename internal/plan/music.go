package plan

import (
	"context"
	"fmt"
	"image/color"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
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

// drift is the way of a lone ship.
type drift struct {
	from     *big.Int
	velocity camera.Velocity
}

// at returns how many whole cells the ship has gone by a generation.
func (d drift) at(generation *big.Int) (dx, dy *big.Int) {
	past := bigint.Rat(bigint.Sub(generation, d.from))
	return bigint.Floor(bigint.Product(d.velocity.X, past)), bigint.Floor(bigint.Product(d.velocity.Y, past))
}

// Drifts reports whether any track's region moves.
func (m *Music) Drifts() bool { return slices.Contains(m.drifting, true) }

// RegionsAt returns what each track hears at a generation.
func (m *Music) RegionsAt(generation *big.Int) []life.Rect {
	regions := make([]life.Rect, len(m.Tracks))
	for i, track := range m.Tracks {
		regions[i] = track.Region
		if m.drifting[i] {
			dx, dy := m.drift.at(generation)
			regions[i].X = bigint.Add(track.Region.X, dx)
			regions[i].Y = bigint.Add(track.Region.Y, dy)
		}
	}
	return regions
}

// planMusic returns the shot's, without its regions. One that rests has no tracks.
func (p *planner) planMusic(ctx context.Context, rests bool) (*Music, error) {
	written := p.shot.Music
	m := &Music{Music: written.Music, Marker: p.shot.Title, Place: written.Places.Length}
	m.RepeatsChance = written.RepeatsChance && p.clock.Restart != nil
	m.Title = p.piece.Title
	m.Beats = p.clock.Beats()
	m.Tracks = nil
	for i := 0; i < len(written.Tracks) && !rests; i++ {
		m.Tracks = append(m.Tracks, p.settled(i, written.Tracks[i]))
		m.During = append(m.During, written.Extras[i].During)
		m.Colors = append(m.Colors, written.Extras[i].Color)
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

// startsStage reports whether a shot cannot share the default region of the one before it.
func (p *planner) startsStage() bool {
	return p.before == nil || p.panels[0].rule().World() != p.before.panels[0].rule().World()
}

// planRegions gives a region to each track that names none. Some shots share it, as one long run would.
func planRegions(ctx context.Context, shots []*planner) (err error) {
	var stage stage
	lacksRegion := func(t sonify.Track) bool { return t.Region.Empty() }
	if slices.ContainsFunc(shots, func(p *planner) bool { return slices.ContainsFunc(p.music.Tracks, lacksRegion) }) {
		if stage, err = stageOf(ctx, shots); err != nil {
			return err
		}
	}
	for _, p := range shots {
		m := p.music
		m.drift = stage.drift
		m.drifting = make([]bool, len(m.Tracks))
		for i, track := range m.Tracks {
			if lacksRegion(track) {
				m.Tracks[i].Region = stage.region
				m.drifting[i] = stage.drifts
			}
		}
		if err := p.checkRegions(m); err != nil {
			return err
		}
	}
	return nil
}

// stage is the default region.
type stage struct {
	region life.Rect
	drifts bool
	drift  drift
}

func stageOf(ctx context.Context, shots []*planner) (s stage, err error) {
	first, last := shots[0].clock, shots[len(shots)-1]
	heard := last.panels[0] // whose run is that of all the shots
	if s.drifts, err = heard.survey.isLoneShip(ctx, first); err != nil {
		return s, err
	}
	if s.drifts {
		s.drift = drift{first.From, heard.survey.velocity()}
		s.region, err = shipRegion(ctx, heard.survey, s.drift)
		return s, err
	}
	s.region, err = heard.survey.action(ctx, heard.shownSpan(&timeline.Clock{From: first.From, To: last.clock.To}))
	return s, err
}

// shipRegion returns the region that holds a lone ship throughout, if it drifts along.
func shipRegion(ctx context.Context, s *survey, d drift) (region life.Rect, err error) {
	run := replay.NewCursor(s.source, s.engine)
	for past := range s.fate.Period {
		cells, err := run.At(ctx, bigint.Plus(d.from, past))
		if err != nil {
			return region, err
		}
		// A generation's cells are heard twice: as they are, and at the next as they die.
		for _, heard := range []int{past, past + 1} {
			dx, dy := d.at(bigint.Plus(d.from, heard))
			region = region.Union(cells.Translate(bigint.Neg(dx), bigint.Neg(dy)).Bounds())
		}
	}
	return region, nil
}

func (p *planner) checkRegions(m *Music) error {
	const widestBits = 56
	for _, track := range m.Tracks {
		if track.Pitch == sonify.Age && bigint.Max(track.Region.Width, track.Region.Height).BitLen() > widestBits {
			err := mistake.Newf("the region of track %q is too large to follow ages in", track.Name)
			return mistake.At(p.shot.Music.Places.Tracks, err.Try("give it a smaller region"))
		}
	}
	return nil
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
