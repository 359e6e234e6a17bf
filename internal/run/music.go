package run

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/sonify"
)

func (p *Plan) needsMusic() bool {
	return p.has(scene.Output.Sound) || p.has(p.Scene.Audible) || p.showsNotes()
}

func (p *Plan) showsNotes() bool {
	return p.Frames > 0 && !p.hasPages() && p.subjects[0].Has(overlay.Notes)
}

func (p *Plan) planMusic(ctx context.Context) error {
	steps := p.Clock.Steps()
	if bigint.Above(steps, scene.MaxFrames) {
		return p.blameLength(mistake.Newf("the music has %v steps, and the most is %d", steps, scene.MaxFrames).Try("shorten the piece"))
	}
	m := p.Scene.Music.Music
	m.Title, m.Steps, m.Beats, m.Tracks = p.Scene.Title, int(steps.Int64()), p.Clock.Beats(), p.Scene.Music.TracksFor(p.Clock.StepLength())
	if err := m.Check(); err != nil {
		return p.Scene.Blame(err, "time.tempo", "time", "music")
	}
	if perBeat := new(big.Rat).Inv(p.Clock.StepLength()); p.Clock.Swing != nil && perBeat.IsInt() && perBeat.Num().Bit(0) == 1 && bigint.Above(perBeat.Num(), 1) {
		p.options.warn(fmt.Sprintf("swing pairs the steps, so with %v to a beat it makes every other beat late; for a shuffle use 2/beat and swing: 2/3", perBeat.Num()))
	}
	bar := bigint.Scaled(p.Clock.Beat(), m.Meter.Beats)
	if p.has(p.Scene.Audible) && bigint.Sum(p.Clock.Duration(), bar).Cmp(big.NewRat(sonify.MaxWAVSeconds, 1)) > 0 {
		return p.blameLength(mistake.Newf("the sound would last more than %d seconds, which a WAV file cannot hold", sonify.MaxWAVSeconds).Try("shorten the piece"))
	}
	p.Music, p.drifting = &m, make([]bool, len(m.Tracks))
	var stage life.Rect
	var ship bool
	for i, track := range m.Tracks {
		if track.Region.Empty() && stage.Empty() {
			var err error
			if stage, ship, err = p.subjects[0].hearing(ctx); err != nil {
				return err
			}
		}
		if track.Region.Empty() {
			m.Tracks[i].Region, p.drifting[i] = stage, ship
		}
		if r := m.Tracks[i].Region; track.Pitch == sonify.Age && bigint.Max(r.Width, r.Height).BitLen() > 56 {
			return p.Scene.Blame(mistake.Newf("the region of track %q is too large to follow ages in", track.Name).Try("give it a smaller region"), "music.tracks")
		}
	}
	return nil
}

// hearing returns the region of a track that names none, and whether it moves with a lone ship.
func (s *subject) hearing(ctx context.Context) (region life.Rect, ship bool, err error) {
	if ship, err = s.loneShip(ctx); !ship {
		region, err = s.action(ctx)
		return region, false, err
	}
	r, from := s.newReplay(), s.plan.Clock.From
	for past := 0; past < s.fate.Period && err == nil; past++ {
		var cells life.Snapshot
		cells, err = r.At(ctx, bigint.Plus(from, past))
		// A generation's cells are heard twice: as they are, and at the next as they die.
		for _, heard := range []int{past, past + 1} {
			dx, dy := s.drift(bigint.Plus(from, heard))
			region = region.Union(cells.Translate(bigint.Neg(dx), bigint.Neg(dy)).Bounds())
		}
	}
	return region, true, err
}

// drift returns how many whole cells a lone ship has gone by a generation.
func (s *subject) drift(generation *big.Int) (dx, dy *big.Int) {
	past, v := bigint.Rat(bigint.Sub(generation, s.plan.Clock.From)), s.velocity()
	return bigint.Floor(bigint.Product(v.X, past)), bigint.Floor(bigint.Product(v.Y, past))
}

// regionsAt returns what each track hears at a generation.
func (p *Plan) regionsAt(generation *big.Int) []life.Rect {
	regions := make([]life.Rect, len(p.Music.Tracks))
	for i, track := range p.Music.Tracks {
		if regions[i] = track.Region; p.drifting[i] {
			dx, dy := p.subjects[0].drift(generation)
			regions[i].X, regions[i].Y = bigint.Add(track.Region.X, dx), bigint.Add(track.Region.Y, dy)
		}
	}
	return regions
}

// compose plays the piece through, at the music's own steps.
func (p *Plan) compose(ctx context.Context) (*sonify.Score, error) {
	const highestAge = 128 // there are no more notes to climb
	s, c := p.subjects[0], p.Clock
	cells := &ageing{replay: s.newReplay(), reach: bigint.Of(highestAge + 1), trail: 1}
	// A pattern that repeats from its seed has the same recent steps from the start as it will later.
	fate, err := s.analyse(ctx, glance)
	cyclic := s.lead == 0 && fate.Period > 0 && fate.RepeatsFrom == 0 && fate.Kind != analysis.Gun && fate.Kind != analysis.Dies &&
		!slices.ContainsFunc(p.Music.Tracks, func(t sonify.Track) bool { return t.Pitch == sonify.Age })
	if err != nil {
		return nil, err
	}
	if cyclic {
		cells.replay = s.leadReplay(musicLead/fate.Period + 1)
	}
	var last timeline.Step
	lastChange := new(big.Rat) // in beats
	score, err := sonify.Compose(*p.Music, func(index int) (sonify.Step, error) {
		p.options.progress("composing", max(index, 0), p.Music.Steps)
		at := c.Step(index)
		repeated := at.Number != 0 && last.Number == at.Number-1 && last.Generation != nil && last.Generation.Cmp(at.Generation) == 0
		last = at
		step, err := p.listen(ctx, cells, at, repeated)
		if err == nil && index >= 0 && !step.Now.Equal(step.Before) {
			lastChange = step.Start
		}
		step.Seed = cyclic && at.Generation.Sign() == 0 && !repeated && !at.Backward
		return step, err
	}, sonify.Options{Rule: s.Rule, LeadIn: c.Direction != timeline.Reverse && !c.Exponential, KeepCells: p.showsNotes()})
	if mistake.Is(err) {
		return nil, p.Scene.Blame(err, "music.tracks", "time")
	}
	for i := 0; err == nil && i < len(p.Music.Tracks); i++ {
		if why := score.WhySilent(i); why != "" {
			p.options.warn(fmt.Sprintf("track %q is silent: %s", p.Music.Tracks[i].Name, why))
		}
	}
	if err == nil {
		p.warnOfStillness(score, lastChange)
	}
	return score, err
}

// warnOfStillness says so if births and deaths, which some tracks need, end long before the piece does.
func (p *Plan) warnOfStillness(score *sonify.Score, lastChange *big.Rat) {
	bar := bigint.Floor(bigint.Quotient(lastChange, bigint.Fraction(p.Music.Meter.Beats, 1)))
	quiet := bigint.Difference(p.Music.Beats, lastChange)
	if quiet.Cmp(bigint.Fraction(2*p.Music.Meter.Beats, 1)) < 0 || bigint.Scaled(quiet, 4).Cmp(p.Music.Beats) < 0 {
		return
	}
	for i, track := range p.Music.Tracks {
		if (track.Play == sonify.Births || track.Play == sonify.Deaths) && track.Until == nil && len(score.Notes(i)) > 0 && lastChange.Sign() > 0 {
			p.options.warn(fmt.Sprintf("the pattern stops changing in bar %v, so track %q falls silent; try another seed, a larger world or time.restart", bigint.Plus(bar, 1), track.Name))
			return
		}
	}
}

// listen returns the cells of a step. One that repeats the generation before it has no births or deaths.
func (p *Plan) listen(ctx context.Context, cells *ageing, at timeline.Step, repeated bool) (step sonify.Step, err error) {
	beat := p.Clock.Beat()
	step = sonify.Step{Number: at.Number, Start: bigint.Quotient(at.Start, beat), End: bigint.Quotient(at.End, beat), Regions: p.regionsAt(at.Generation)}
	var aged life.Rect
	for i, track := range p.Music.Tracks {
		if track.Pitch == sonify.Age {
			aged = aged.Union(step.Regions[i])
		}
	}
	if !aged.Empty() && slices.Contains(p.drifting, true) {
		if aged = cells.watched; !aged.Contains(unionOf(step.Regions)) {
			aged = unionOf(step.Regions).Grow(bigint.Of(64))
		}
	}
	read := func(generation *big.Int) (snapshot life.Snapshot) {
		if err == nil && !aged.Empty() && generation.Cmp(at.Generation) <= 0 && generation.Cmp(cells.replay.first()) >= 0 {
			err = cells.observe(ctx, generation, aged)
			step.Ages = cells.ages
		}
		if err == nil {
			snapshot, err = cells.replay.At(ctx, generation)
		}
		return snapshot
	}
	switch {
	case repeated:
		step.Now = read(at.Generation)
		step.Before = step.Now
	case at.Backward:
		step.Now = read(at.Generation)
		step.Before = read(bigint.Plus(at.Generation, 1))
	default:
		step.Before = read(bigint.Plus(at.Generation, -1))
		step.Now = read(at.Generation)
	}
	return step, err
}

func unionOf(rects []life.Rect) (union life.Rect) {
	for _, r := range rects {
		union = union.Union(r)
	}
	return union
}

// writeSound plays the score for so many seconds, or for its own length if that is 0.
func (p *Plan) writeSound(ctx context.Context, w io.Writer, score *sonify.Score, seconds float64) error {
	total := int(cmp.Or(seconds, score.Seconds())) + 1
	return score.WriteWAV(ctx, w, sonify.WAVOptions{Seconds: seconds, SoundFont: p.Scene.Music.SoundFont, Progress: func(done float64) {
		p.options.progress("playing", int(done), total)
	}})
}
