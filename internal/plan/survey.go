package plan

import (
	"context"
	"fmt"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// How hard a pattern is analysed: to spot a small ship or oscillator, when the scene only might use the answer,
// and when it asks for it.
const (
	glance      = 1.0 / 256
	plainEffort = 1
	askedEffort = 32
)

// shortRun is the last generation of a run that is measured without asking whether it repeats. Saved scenes'
// notes depend on it.
const shortRun = 2000

// survey finds out about one run, only when it is asked, and remembers the answers.
type survey struct {
	source   replay.Source
	engine   life.Options
	progress replay.Progress

	fate    analysis.Result
	effort  float64 // that fate was found with
	known   *runFindings
	answers map[any]any // see remembered
	// histories has, for each that a pending listener will count, the plots that want it.
	histories map[string][]*[]replay.Tally
	// pending are the listeners that join the next pass, whatever it is for.
	pending []listener
}

type listener func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error

func newSurvey(source replay.Source, options Options) *survey {
	unknown := analysis.Result{Kind: analysis.Unknown}
	return &survey{
		source: source, engine: options.Engine, progress: options.Progress, fate: unknown,
		known: options.Findings.of(source), answers: map[any]any{}, histories: map[string][]*[]replay.Tally{},
	}
}

// pass runs some listeners, and any that are pending, over one evolution.
func (s *survey) pass(ctx context.Context, listeners ...listener) error {
	var reporters []replay.Reporter
	for _, listen := range append(listeners, s.pending...) {
		reporters = append(reporters, func(ctx context.Context, runs []*replay.Cursor, p replay.Progress) error {
			return listen(ctx, runs[0], p)
		})
	}
	s.pending = nil
	return replay.Pass(ctx, []replay.Source{s.source}, s.engine, replay.InTurn(s.progress, reporters)...)
}

// remembered returns the answer to a question, which is worked out only once. Layers of one run ask the same
// questions, and so do shots that are framed as one.
func remembered[T any](s *survey, question any, workOut func() (T, error)) (T, error) {
	if answer, known := s.answers[question]; known {
		return answer.(T), nil
	}
	answer, err := workOut()
	if err == nil {
		s.answers[question] = answer
	}
	return answer, err
}

// requestHistory has the next pass count some generations into a history, for a plot.
func (s *survey) requestHistory(span replay.Span, counter replay.Counter, history *[]replay.Tally) {
	question := fmt.Sprint(span.First, span.Last, counter)
	s.histories[question] = append(s.histories[question], history)
	if len(s.histories[question]) > 1 {
		return
	}
	s.pending = append(s.pending, func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
		counted, err := counter.History(ctx, run, span, progress)
		for _, history := range s.histories[question] {
			*history = counted
		}
		delete(s.histories, question)
		return err
	})
}

// analyse returns what the pattern does, as far as the given effort can tell.
func (s *survey) analyse(ctx context.Context, effort float64) (analysis.Result, error) {
	if effort <= s.effort || s.fate.Kind != analysis.Unknown {
		return s.fate, nil
	}
	fate, known := s.known.fates[effort]
	if !known {
		var err error
		if fate, err = replay.Analyse(ctx, s.source, effort, s.engine, s.progress); err != nil {
			return fate, err
		}
	}
	s.known.fates[effort] = fate
	s.effort = effort
	s.fate = fate
	return fate, nil
}

func (s *survey) bounded() bool {
	_, bounded := s.source.Rule.World().Bounds()
	return bounded
}

// velocity returns how the whole pattern moves, as far as it has been analysed.
func (s *survey) velocity() camera.Velocity {
	period := max(s.fate.Period, 1)
	return camera.Velocity{X: bigint.Fraction(s.fate.DX, period), Y: bigint.Fraction(s.fate.DY, period)}
}

func moves(fate analysis.Result) bool { return fate.DX != 0 || fate.DY != 0 }

// isLoneShip reports whether the pattern is a ship throughout a piece. A ship soon shows itself, so this is
// never worth much effort.
func (s *survey) isLoneShip(ctx context.Context, c *timeline.Clock) (bool, error) {
	if s.bounded() {
		return false, nil
	}
	fate, err := s.analyse(ctx, glance)
	return moves(fate) && (fate.RepeatsFrom == 0 || bigint.Above(c.From, fate.SettlesAt)), err
}

// action returns all of a bounded world, or else the ash of some generations.
func (s *survey) action(ctx context.Context, span replay.Span) (life.Rect, error) {
	if world, bounded := s.source.Rule.World().Bounds(); bounded {
		return world, nil
	}
	return s.ash(ctx, span)
}

// ash returns the box of some generations without the ships that fly off, or with them if nothing stays.
func (s *survey) ash(ctx context.Context, span replay.Span) (life.Rect, error) {
	distinct, err := s.distinct(ctx, span)
	if err != nil {
		return life.Rect{}, err
	}
	found, err := s.measure(ctx, distinct, true)
	if err == nil && found.Ash.Empty() && !distinct.Equal(span) {
		found, err = s.measure(ctx, span, false)
	}
	if found.Ash.Empty() {
		return found.All, err
	}
	return found.Ash, err
}

// distinct returns generations that leave the same ash as some others. They are fewer and earlier if the
// pattern has begun to repeat in place.
func (s *survey) distinct(ctx context.Context, span replay.Span) (replay.Span, error) {
	if !bigint.Above(span.Last, shortRun) {
		return span, nil
	}
	fate, err := s.analyse(ctx, plainEffort)
	if fate.Period == 0 || moves(fate) {
		return span, err
	}
	start, period := bigint.Of(fate.RepeatsFrom), bigint.Of(fate.Period)
	if past := bigint.Sub(span.First, start); past.Sign() > 0 {
		skipped := bigint.Sub(past, bigint.Mod(past, period))
		span = replay.Span{First: bigint.Sub(span.First, skipped), Last: bigint.Sub(span.Last, skipped)}
	}
	span.Last = bigint.Min(span.Last, bigint.Add(bigint.Max(span.First, start), period))
	return span, err
}

func (s *survey) measure(ctx context.Context, span replay.Span, findAsh bool) (found replay.Extent, err error) {
	asked := measuring{span.First.String(), span.Last.String(), findAsh}
	if found, known := s.known.extents[asked]; known {
		return found, nil
	}
	err = s.pass(ctx, func(ctx context.Context, run *replay.Cursor, progress replay.Progress) (err error) {
		found, err = replay.Measure(ctx, run, span, findAsh, progress)
		return err
	})
	if err == nil {
		s.known.extents[asked] = found
	}
	return found, err
}

// sample calls visit with count instants, spread evenly in time from a piece's first generation to its last.
func (s *survey) sample(
	ctx context.Context, c *timeline.Clock, stage string, count int, visit func(timeline.Instant, life.Snapshot),
) error {
	return s.pass(ctx, func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
		for i := range count {
			progress.Tell(stage, i, count)
			at := partWay(c, i, max(count-1, 1))
			cells, err := run.At(ctx, at.Generation)
			if err != nil {
				return err
			}
			visit(at, cells)
		}
		return nil
	})
}

// partWay returns the instant at some of so many equal parts of a piece.
func partWay(c *timeline.Clock, part, parts int) timeline.Instant {
	return c.AtProgress(bigint.Product(bigint.Rat(c.Generations()), bigint.Fraction(part, parts)))
}
