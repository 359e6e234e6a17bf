// Package music listens to a run at the music's own steps, and has package sonify make a score of it.
package music

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// highestAge is that past which there are no more notes to climb.
const highestAge = 128

// Compose plays a plan's first run through. The warnings are of tracks that fall silent.
func Compose(
	ctx context.Context, whole *plan.Plan, runs []*replay.Cursor, progress replay.Progress,
) (score *sonify.Score, warnings []string, err error) {
	p := whole.Shots[0]
	run := p.LeadCursors(runs)[0]
	run.First = p.Music.First
	l := &listener{
		music:      p.Music,
		clock:      p.Clock,
		run:        run,
		ages:       newAges(p.Music.Tracks, run),
		lastChange: new(big.Rat),
	}
	options := sonify.Options{
		Rule:      run.Rule(),
		LeadIn:    p.Clock.Direction != timeline.Reverse && !p.Clock.Exponential,
		KeepCells: p.Pictures != nil && p.Pictures.ShowsNotes,
	}
	score, err = sonify.Compose(p.Music.Music, func(index int) (sonify.Step, error) {
		progress.Tell("composing", max(index, 0), p.Music.Steps)
		return l.step(ctx, index)
	}, options)
	if mistake.Is(err) {
		return nil, nil, mistake.At(p.Music.Place, err)
	}
	if err != nil {
		return nil, nil, err
	}
	return score, l.silences(score), nil
}

// listener finds the cells of each step.
type listener struct {
	music         *plan.Music
	clock         *timeline.Clock
	run           *replay.Cursor
	ages          []stateAges
	last          timeline.Step
	lastChange    *big.Rat      // the beat of the latest step that changed a cell
	before, after life.Snapshot // the cells of that step
}

// stateAges is how long cells have been in the state that some tracks hear, or else alive.
type stateAges struct {
	*replay.Ages
	state string
}

// newAges returns the ages that some tracks' pitches need.
func newAges(tracks []sonify.Track, run *replay.Cursor) (all []stateAges) {
	find := states.Finder(run.Rule())
	for _, track := range tracks {
		hasState := func(a stateAges) bool { return a.state == track.State }
		if track.Pitch != sonify.Age || slices.ContainsFunc(all, hasState) {
			continue
		}
		ages := replay.NewAges(run, highestAge+1, 1)
		if group, found := find(track.State); found {
			ages.Only = func(cells life.Snapshot, region life.Rect) life.Snapshot {
				return group.Cells(cells, region, run.Rule().World())
			}
		}
		all = append(all, stateAges{ages, track.State})
	}
	return all
}

func (l *listener) step(ctx context.Context, index int) (sonify.Step, error) {
	at := l.clock.Step(index)
	held := l.holds(at)
	l.last = at
	step := sonify.Step{
		Number:  at.Number,
		Start:   bigint.Quotient(at.Start, l.clock.Beat()),
		End:     bigint.Quotient(at.End, l.clock.Beat()),
		Seed:    l.music.SeedRecurs && at.Generation.Sign() == 0 && !held && !at.Backward,
		Regions: l.music.RegionsAt(at.Generation),
	}
	if err := l.readCells(ctx, &step, at, held); err != nil {
		return step, err
	}
	if index >= 0 && !step.Now.Equal(step.Before) {
		l.lastChange = step.Start
		l.before, l.after = step.Before, step.Now
	}
	return step, nil
}

// holds reports whether a step has the same generation as the one before it, and so no births or deaths.
func (l *listener) holds(at timeline.Step) bool {
	follows := at.Number != 0 && l.last.Number == at.Number-1 && l.last.Generation != nil
	return follows && l.last.Generation.Cmp(at.Generation) == 0
}

// readCells fills in a step's cells and ages. It reads the earlier of its two generations first.
func (l *listener) readCells(ctx context.Context, step *sonify.Step, at timeline.Step, held bool) (err error) {
	aged := l.agedRegion(step.Regions)
	read := func(generation *big.Int) (life.Snapshot, error) {
		if !aged.Empty() && generation.Cmp(l.run.First) >= 0 {
			if err := l.readAges(ctx, step, generation, aged); err != nil {
				return life.Snapshot{}, err
			}
		}
		return l.run.At(ctx, generation)
	}
	if !held && !at.Backward {
		if step.Before, err = read(bigint.Plus(at.Generation, -1)); err != nil {
			return err
		}
	}
	if step.Now, err = read(at.Generation); err != nil {
		return err
	}
	if held {
		step.Before = step.Now
	} else if at.Backward {
		step.Before, err = l.run.At(ctx, bigint.Plus(at.Generation, 1))
	}
	return err
}

func (l *listener) readAges(ctx context.Context, step *sonify.Step, generation *big.Int, region life.Rect) error {
	step.StateAges = map[string]*life.Ages{}
	for _, ages := range l.ages {
		observed, err := ages.At(ctx, generation, region)
		if err != nil {
			return err
		}
		step.StateAges[ages.state] = observed
	}
	step.Ages = step.StateAges[""]
	return nil
}

// agedRegion returns the cells whose ages must be followed, given what each track hears.
func (l *listener) agedRegion(regions []life.Rect) life.Rect {
	const roomToDrift = 64
	var aged, all life.Rect
	for i, track := range l.music.Tracks {
		all = all.Union(regions[i])
		if track.Pitch == sonify.Age {
			aged = aged.Union(regions[i])
		}
	}
	switch {
	case aged.Empty() || !l.music.Drifts():
		return aged
	case l.ages[0].Watched().Contains(all):
		return l.ages[0].Watched()
	}
	return all.Grow(bigint.Of(roomToDrift))
}
