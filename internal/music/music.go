// Package music listens to a run at the music's own steps, and has package sonify make a score of it.
package music

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Compose plays the first run of each of a plan's shots through, given a cursor for each of its sources. The
// warnings are of tracks that fall silent.
func Compose(
	ctx context.Context, p *plan.Plan, runs []*replay.Cursor, progress replay.Progress,
) (score *sonify.Score, warnings []string, err error) {
	s := &song{progress: progress}
	var sections []sonify.Section
	for _, shot := range p.Song.Shots {
		l := s.add(shot, shot.LeadCursors(runs)[0])
		section := shot.Music.Section()
		section.Options = sonify.Options{
			Rule:      l.run.Rule(),
			LeadIn:    shot.Clock.Direction != timeline.Reverse && !shot.Clock.Exponential,
			KeepCells: p.ShowsNotes(),
		}
		section.Step = func(index int) (sonify.Step, error) { return s.step(ctx, l, &l.common, index) }
		section.OwnSteps = s.ownSteps(ctx, l)
		sections = append(sections, section)
	}
	score, err = sonify.ComposeSections(sections)
	if mistake.Is(err) {
		return nil, nil, mistake.At(cmp.Or(s.current, s.listeners[0]).music.Place, err)
	}
	if err != nil {
		return nil, nil, err
	}
	s.turnTo(nil)
	if p.Song.Excerpt { // in which a track may well be silent
		return score.Section(slices.Index(p.Song.Shots, p.Shots[0])), nil, nil
	}
	return score, s.silences(score), nil
}

// song listens to one shot at a time.
type song struct {
	listeners []*listener
	current   *listener
	steps     int // of all the shots
	progress  replay.Progress
	change    change
}

// change is the latest step of the song that changed a cell.
type change struct {
	in            *listener // nil if none has
	beat          *big.Rat
	before, after life.Snapshot
}

func (s *song) add(shot *plan.Shot, run *replay.Cursor) *listener {
	run.First = shot.Music.First
	l := &listener{music: shot.Music, clock: shot.Clock, run: run, number: shot.Number, stepsBefore: s.steps}
	l.common.Steps = shot.Music.Common
	s.listeners = append(s.listeners, l)
	s.steps += shot.Music.Steps
	return l
}

// ownSteps returns those of a shot's tracks that have their own.
func (s *song) ownSteps(ctx context.Context, l *listener) map[int]sonify.Steps {
	all := map[int]sonify.Steps{}
	for track, steps := range l.music.OwnSteps {
		own := &stepper{Steps: steps}
		all[track] = sonify.Steps{
			Count: steps.Count,
			Start: func(index int) *big.Rat { return bigint.Quotient(steps.Step(index).Start, l.clock.Beat()) },
			Step:  func(index int) (sonify.Step, error) { return s.step(ctx, l, own, index) },
		}
	}
	return all
}

// turnTo frees what one shot needed, and readies another, if there is one.
func (s *song) turnTo(l *listener) {
	if s.current != nil {
		s.current.ages = nil
		s.current.run.Rest()
	}
	if l != nil {
		l.ages = newAges(l.music.Tracks, l.run)
	}
	s.current = l
}

func (s *song) step(ctx context.Context, l *listener, steps *stepper, index int) (sonify.Step, error) {
	if l != s.current {
		s.turnTo(l)
	}
	if steps != &l.common {
		return l.step(ctx, steps, index)
	}
	s.progress.Tell("composing", min(l.stepsBefore+max(index, 0), s.steps), s.steps)
	step, err := l.step(ctx, steps, index)
	if err == nil && index >= 0 && index < l.music.Steps && !step.Now.Equal(step.Before) {
		s.change = change{l, step.Start, step.Before, step.Now}
	}
	return step, err
}
