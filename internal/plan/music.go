package plan

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Music is how the first run sounds.
type Music struct {
	sonify.Music
	SoundFont string
	// First is the earliest generation that is heard: 0, or before it for a pattern that repeats from its seed.
	First *big.Int
	// SeedRecurs says that generation 0 is heard as the birth of the whole seed, though others come before it.
	SeedRecurs bool
	Place      mistake.Place // to blame for too many notes

	drifting []bool // whether each track's region moves with a lone ship
	drift    drift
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

func (p *planner) planMusic(ctx context.Context) (*Music, error) {
	written, steps := p.shot.Music, p.clock.Steps()
	if bigint.Above(steps, output.MaxFrames) {
		return nil, p.tooLong(mistake.Newf("the music has %v steps, and the most is %d", steps, output.MaxFrames).
			Try("shorten the piece"))
	}
	m := &Music{Music: written.Music, SoundFont: written.SoundFont, Place: written.Places.Length}
	m.Title = p.piece.Title
	m.Steps = int(steps.Int64())
	m.Beats = p.clock.Beats()
	m.Tracks = written.TracksFor(p.clock.StepLength())
	if err := m.Check(); err != nil {
		return nil, mistake.At(written.Places.Tempo, err)
	}
	p.warnOfSwing()
	bar := bigint.Scaled(p.clock.Beat(), m.Meter.Beats)
	audible := p.has(func(o output.Output) bool { return o.Audible })
	if audible && bigint.Sum(p.clock.Duration(), bar).Cmp(big.NewRat(sonify.MaxWAVSeconds, 1)) > 0 {
		const format = "the sound would last more than %d seconds, which a WAV file cannot hold"
		return nil, p.tooLong(mistake.Newf(format, sonify.MaxWAVSeconds).Try("shorten the piece"))
	}
	if err := p.planRegions(ctx, m); err != nil {
		return nil, err
	}
	return m, p.checkRegions(m)
}

func (p *planner) warnOfSwing() {
	perBeat := new(big.Rat).Inv(p.clock.StepLength())
	odd := perBeat.IsInt() && perBeat.Num().Bit(0) == 1 && bigint.Above(perBeat.Num(), 1)
	if p.clock.Swing != nil && odd {
		p.warn(fmt.Sprintf("swing pairs the steps, so with %v to a beat it makes every other beat late; "+
			"for a shuffle use 2/beat and swing: 2/3", perBeat.Num()))
	}
}

// planRegions gives a region to each track that names none.
func (p *planner) planRegions(ctx context.Context, m *Music) error {
	m.drifting = make([]bool, len(m.Tracks))
	if !slices.ContainsFunc(m.Tracks, func(t sonify.Track) bool { return t.Region.Empty() }) {
		return nil
	}
	heard := p.panels[0]
	ship, err := heard.survey.isLoneShip(ctx, p.clock)
	if err != nil {
		return err
	}
	var region life.Rect
	if ship {
		m.drift = drift{p.clock.From, heard.survey.velocity()}
		region, err = shipRegion(ctx, heard.survey, m.drift)
	} else {
		region, err = heard.survey.action(ctx, heard.shownSpan(p.clock))
	}
	for i := range m.Tracks {
		if m.Tracks[i].Region.Empty() {
			m.Tracks[i].Region = region
			m.drifting[i] = ship
		}
	}
	return err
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
	fate, err := heard.survey.analyse(ctx, glance)
	byAge := slices.ContainsFunc(m.Tracks, func(t sonify.Track) bool { return t.Pitch == sonify.Age })
	m.SeedRecurs = heard.loopRunIn == 0 && repeatsFromSeed(fate) && !byAge
	if m.SeedRecurs {
		heard.musicRunIn = musicLead/fate.Period + 1
	}
	m.First = heard.source().First()
	return err
}
