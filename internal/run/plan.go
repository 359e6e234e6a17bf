// Package run carries out a scene: it surveys the pattern, makes a Plan, evolves the pattern again,
// fans the frames out over the cores, and finishes the files.
//
// A frame depends only on the Plan and on its generation's recent history, never on the frame drawn
// before it, so frames can be drawn on any core in any order.
package run

import (
	"context"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Options says how to run.
type Options struct {
	life.Options // Jobs must be at least 1
	// Draft makes small pictures and rough video, quickly.
	Draft bool
	// LongestSide, if it is set, shrinks larger pictures to so many pixels.
	LongestSide int
	// Only, if it is set, picks the outputs to make.
	Only  func(scene.Output) bool
	Share Share
	// Progress, if set, is told how much of each stage is done, by any goroutine.
	Progress func(stage string, done, total int)
	// Warn, if set, is told of results that the user may not have meant.
	Warn func(message string)

	scratch string // the folder that takes the files of a rehearsal
}

func (o Options) progress(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

func (o Options) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}

// Plan is everything about a render that is settled before its first frame.
type Plan struct {
	Scene  *scene.Scene
	Clock  *timeline.Clock
	Frames int         // 0 if no output is animated
	Book   *paint.Book // nil if no output is a picture
	Music  *sonify.Music

	options  Options
	economy  economy
	subjects []*subject
	slots    []*slot
	layout   *overlay.Layout
	drifting []bool // whether each track's region moves with a lone ship
	loops    bool   // the last generation leads into the first
}

// NewPlan surveys a scene as far as its outputs need, and checks everything that can be checked
// before a file is made.
func NewPlan(ctx context.Context, s *scene.Scene, options Options) (*Plan, error) {
	for _, warning := range s.Warnings {
		options.warn(warning)
	}
	return newPlan(ctx, s, options, economy{})
}

func blankPlan(s *scene.Scene, options Options, e economy) *Plan {
	p := &Plan{Scene: s, options: options, economy: e}
	for _, panel := range s.Subjects() {
		p.subjects = append(p.subjects, &subject{Scene: panel, plan: p})
	}
	return p
}

func newPlan(ctx context.Context, s *scene.Scene, options Options, e economy) (*Plan, error) {
	p := blankPlan(s, options, e)
	if err := p.planClock(ctx); err != nil {
		return nil, err
	}
	if p.has(scene.Output.Animated) {
		if err := p.countFrames(); err != nil {
			return nil, err
		}
	}
	if p.has(func(o scene.Output) bool { return o.Format == scene.CSV }) && bigint.Above(p.tableRows(), scene.MaxFrames) {
		return nil, p.blameLength(mistake.Newf("the table would have %v rows, and the most is %d", p.tableRows(), scene.MaxFrames).Try("choose fewer generations, with from and to"))
	}
	if p.needsMusic() {
		if err := p.planMusic(ctx); err != nil {
			return nil, err
		}
	}
	if p.has(scene.Output.Picture) {
		if err := p.planPictures(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Plan) has(wanted func(scene.Output) bool) bool {
	return slices.ContainsFunc(p.Scene.Outputs, wanted)
}

func (p *Plan) hasPages() bool { return p.has(func(o scene.Output) bool { return o.Pages }) }

// View returns the cells that the last picture shows, and whether the camera moves.
func (p *Plan) View() (region life.Rect, moves bool) {
	s := p.subjects[0]
	return s.viewAt(p.Clock.Still(p.Clock.To)).Region, s.view == nil
}

// blameLength places a mistake at the key that made the piece as long as it is.
func (p *Plan) blameLength(m error) error {
	return p.Scene.Blame(m, "time.length", "time.to", "time.fps", "time.speed", "time")
}

const maxSeconds, maxPages = 1_000_000, 2000

func (p *Plan) countFrames() error {
	frames := p.Clock.Frames()
	if p.hasPages() && bigint.Above(frames, maxPages) {
		return p.blameLength(mistake.Newf("the PDF would have %v pages, and the most is %d", frames, maxPages).Try("choose fewer generations, with from and to"))
	}
	if bigint.Above(frames, scene.MaxFrames) {
		return p.blameLength(mistake.Newf("the piece has %v frames, and the most is %d", frames, scene.MaxFrames).
			Try("for a time-lapse, give to and a length such as 30s; for one picture, write a .png without %%04d"))
	}
	if p.Clock.Duration().Cmp(big.NewRat(maxSeconds, 1)) > 0 {
		return p.blameLength(mistake.Newf("the piece lasts more than %d seconds", maxSeconds).Try("raise the speed, or shorten it"))
	}
	for _, out := range p.Scene.Outputs {
		if err := out.CheckRate(p.Clock.FPS); err != nil {
			return p.Scene.Blame(err, "time.fps", "time.speed", "time")
		}
	}
	p.Frames = int(frames.Int64())
	return nil
}
