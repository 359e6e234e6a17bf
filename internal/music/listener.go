package music

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// highestAge is that past which there are no more notes to climb.
const highestAge = 128

// listener finds the cells of each step of one shot.
type listener struct {
	music       *plan.Music
	clock       *timeline.Clock
	run         *replay.Cursor
	number      int // of the shot, from 1
	stepsBefore int // in the song
	ages        []stateAges
	common      stepper
}

// stepper is some steps, and the last of them that was read.
type stepper struct {
	*plan.Steps
	last timeline.Step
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

func (l *listener) step(ctx context.Context, steps *stepper, index int) (sonify.Step, error) {
	at := steps.Step(index)
	held := steps.holds(at, index)
	steps.last = at
	step := sonify.Step{
		Number:  at.Number,
		Start:   bigint.Quotient(at.Start, l.clock.Beat()),
		End:     bigint.Quotient(at.End, l.clock.Beat()),
		Seed:    l.music.SeedRecurs && at.Generation.Sign() == 0 && !held && !at.Backward,
		Regions: l.music.RegionsAt(at.Generation),
		Resting: l.music.Resting(at),
	}
	if !slices.ContainsFunc(l.music.Tracks, plays) { // the run need not be evolved
		return step, context.Cause(ctx)
	}
	err := l.readCells(ctx, &step, at, held)
	return step, err
}

func plays(t sonify.Track) bool { return !t.Mute }

// holds reports whether a step has the same generation as the one before it, and so no births or deaths.
func (s *stepper) holds(at timeline.Step, index int) bool {
	if index == 0 && s.LastHeard != nil {
		return s.LastHeard.Cmp(at.Generation) == 0
	}
	follows := at.Number != 0 && s.last.Number == at.Number-1 && s.last.Generation != nil
	return follows && s.last.Generation.Cmp(at.Generation) == 0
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
