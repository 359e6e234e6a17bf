package plan

import (
	"context"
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

// startsRegion reports whether a shot cannot share the default region of the one before it.
func (p *planner) startsRegion() bool {
	return p.before == nil || p.panels[0].rule().World() != p.before.panels[0].rule().World()
}

// planRegions gives a region to each track that names none. Some shots share it, as one long run would.
func planRegions(ctx context.Context, shots []*planner) (err error) {
	var shared defaultRegion
	lacksRegion := func(t sonify.Track) bool { return t.Region.Empty() }
	if slices.ContainsFunc(shots, func(p *planner) bool { return slices.ContainsFunc(p.music.Tracks, lacksRegion) }) {
		if shared, err = defaultRegionOf(ctx, shots); err != nil {
			return err
		}
	}
	for _, p := range shots {
		m := p.music
		m.drift = shared.drift
		m.drifting = make([]bool, len(m.Tracks))
		for i, track := range m.Tracks {
			if lacksRegion(track) {
				m.Tracks[i].Region = shared.region
				m.drifting[i] = shared.drifts
			}
		}
		if err := p.checkRegions(m); err != nil {
			return err
		}
	}
	return nil
}

// defaultRegion is what a track hears if it names no region.
type defaultRegion struct {
	region life.Rect
	drifts bool
	drift  drift
}

func defaultRegionOf(ctx context.Context, shots []*planner) (d defaultRegion, err error) {
	first := shots[0].clock
	last := shots[len(shots)-1]
	heard := last.panels[0] // whose run is that of all the shots
	if d.drifts, err = heard.survey.isLoneShip(ctx, first); err != nil {
		return d, err
	}
	if d.drifts {
		d.drift = drift{first.From, heard.survey.velocity()}
		d.region, err = shipRegion(ctx, heard.survey, d.drift)
		return d, err
	}
	d.region, err = heard.survey.action(ctx, heard.shownSpan(&timeline.Clock{From: first.From, To: last.clock.To}))
	return d, err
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
