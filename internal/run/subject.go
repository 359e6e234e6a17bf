package run

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// subject is one pattern of a render, and what has been found out about it.
type subject struct {
	*scene.Scene
	plan   *Plan
	fate   analysis.Result
	effort float64 // that fate was found with; 0 before any analysis
	// lead is whole periods that a loop has run before generation 0, so that its ages repeat from the start.
	lead   int
	extent *extent // once it has been surveyed

	look     *paint.Look
	stage    paint.Viewport
	path     camera.Path
	view     *paint.View // nil if the camera moves
	peaks    peakCurve
	exposure life.Rect // the cells that a long exposure follows
}

// How hard a pattern is analysed: to spot a small ship or oscillator, when the scene only might use the answer, and when it asks for it.
const (
	glance      = 1.0 / 256
	plainEffort = 1
	askedEffort = 32
)

// analyse returns what the pattern does, as far as the given effort can tell.
func (s *subject) analyse(ctx context.Context, effort float64) (analysis.Result, error) {
	var err error
	if effort > s.effort && (s.effort == 0 || s.fate.Kind == analysis.Unknown) {
		s.effort = effort
		s.fate, err = Analyse(ctx, s.Scene, effort, s.plan.options)
	}
	return s.fate, err
}

// Analysing is a stage that ends when its budget of work is spent, if not before.
const Analysing = "analysing"

// Analyse says what a scene's pattern does once its last layer has joined it.
func Analyse(ctx context.Context, s *scene.Scene, effort float64, o Options) (analysis.Result, error) {
	const latest, percent = 1 << 60, 100
	options := analysis.Options{Options: o.Options, Effort: effort}
	options.Progress = func(done float64) { o.progress(Analysing, int(percent*done), percent) }
	defer options.Progress(1)
	if len(s.Pastes) == 0 {
		return analysis.Of(ctx, s.Rule, s.Seed, options)
	}
	last := s.Pastes[len(s.Pastes)-1].Generation
	cells, err := NewReplay(s, o.Options).At(ctx, last)
	if err != nil || bigint.Above(last, latest) {
		return analysis.Result{Kind: analysis.Unknown}, err
	}
	fate, err := analysis.Of(ctx, s.Rule, cells, options)
	if fate.RepeatsFrom, fate.SettlesAt = fate.RepeatsFrom+int(last.Int64()), fate.SettlesAt+int(last.Int64()); fate.FinalPopulation == nil && fate.Period > 0 && fate.Kind != analysis.Gun {
		fate.Kind, fate.FinalPopulation = analysis.Settles, cells.Population()
	}
	return fate, err
}

func (s *subject) newReplay() *Replay { return s.leadReplay(s.lead) }

// leadReplay returns a replay that starts some whole periods before generation 0.
func (s *subject) leadReplay(lead int) *Replay {
	r := NewReplay(s.Scene, s.plan.options.Options)
	if lead > 0 {
		periods := bigint.Of(-lead)
		r.checkpoints[0] = checkpoint{
			bigint.Mul(periods, bigint.Of(s.fate.Period)),
			s.Seed.Translate(bigint.Mul(periods, bigint.Of(s.fate.DX)), bigint.Mul(periods, bigint.Of(s.fate.DY))),
		}
	}
	return r
}

// velocity returns how the whole pattern moves, as far as it has been analysed.
func (s *subject) velocity() camera.Velocity {
	period := max(s.fate.Period, 1)
	return camera.Velocity{X: bigint.Fraction(s.fate.DX, period), Y: bigint.Fraction(s.fate.DY, period)}
}

// loneShip reports whether the pattern is a ship throughout the piece. A ship soon shows itself, so
// this is never worth much effort.
func (s *subject) loneShip(ctx context.Context) (bool, error) {
	if _, bounded := s.Rule.World().Bounds(); bounded {
		return false, nil
	}
	fate, err := s.analyse(ctx, glance)
	return (fate.DX != 0 || fate.DY != 0) && (fate.RepeatsFrom == 0 || bigint.Above(s.plan.Clock.From, fate.SettlesAt)), err
}

// history returns how many generations before a picture can affect it.
func (s *subject) history() *big.Int {
	if s.Style.ColorBy != scene.Age && s.Style.ColorBy != scene.State {
		return new(big.Int)
	}
	ramp := s.Style.Colors.Ramp()
	return bigint.Of(ramp.Span + ramp.Trail)
}

// withinWorld returns the part of a region that the world has.
func (s *subject) withinWorld(region life.Rect) life.Rect {
	if world, bounded := s.Rule.World().Bounds(); bounded {
		return region.Intersect(world)
	}
	return region
}
