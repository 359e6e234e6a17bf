package plan

import (
	"cmp"
	"context"
	"image"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// piecePlanner is a plan in the making. The clocks of all the shots are settled first, and the rest follows.
type piecePlanner struct {
	request
	all   []*planner // one for each of the scene's shots
	shots []*planner // those that the outputs hold
	heard []*planner // those that the score is made from
	plan  *Plan
}

// New plans a piece, and checks everything that can be checked before a file is made.
func New(ctx context.Context, piece *scene.Piece, options Options) (*Plan, error) {
	pp := newPiecePlanner(piece, options)
	for _, warning := range piece.Warnings {
		pp.warn(warning)
	}
	steps := []func(context.Context) error{pp.planTime, pp.settleFacts, pp.countFrames, pp.joinChains, pp.planContents}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	pp.warnOfUnseen()
	pp.listShots()
	return pp.plan, nil
}

// CountFrames returns about how many frames a piece has, quickly: it does not look for a lone ship, which the
// camera would follow at another frame rate.
func CountFrames(ctx context.Context, piece *scene.Piece, engine life.Options) (int, error) {
	pp := newPiecePlanner(piece, Options{Engine: engine})
	pp.hasty = true
	if err := pp.planTime(ctx); err != nil {
		return 0, err
	}
	return int(bigint.Min(pp.plan.Time.Frames(), bigint.Of(output.MaxFrames)).Int64()), nil
}

func newPiecePlanner(piece *scene.Piece, options Options) *piecePlanner {
	options.Findings = cmp.Or(options.Findings, new(Findings))
	return &piecePlanner{
		request: request{piece: piece, options: options},
		plan: &Plan{
			Title: piece.Title, Outputs: piece.Outputs, Fingerprint: piece.Fingerprint, HasShots: piece.HasShots,
		},
	}
}

// planTime settles each shot's clock, and the frame rate that they share.
func (pp *piecePlanner) planTime(ctx context.Context) error {
	start := new(big.Rat)
	var before *planner
	for number := range pp.piece.Shots {
		p := newPlanner(&pp.request, number, before, start)
		if err := p.planClock(ctx, start); err != nil {
			return err
		}
		start = bigint.Sum(start, p.clock.Duration())
		pp.all = append(pp.all, p)
		before = p
	}
	pp.shots = pp.all
	if only := pp.piece.OnlyShot; only > 0 {
		pp.shots = pp.all[only-1 : only]
	}
	pp.shareRate()
	var clocks []*timeline.Clock
	for _, p := range pp.shots {
		clocks = append(clocks, p.clock)
	}
	pp.plan.Time = timeline.NewShots(clocks...)
	return pp.checkFades(start)
}

// settleFacts has each shot say what its pattern is, wherever its words ask. The title goes by the first.
func (pp *piecePlanner) settleFacts(ctx context.Context) (err error) {
	for _, p := range pp.all {
		if err := p.settleFacts(ctx); err != nil {
			return err
		}
	}
	pp.plan.Title, err = pp.all[0].panels[0].withFacts(ctx, pp.piece.Title, nil)
	pp.piece = new(*pp.piece)
	pp.piece.Title = pp.plan.Title
	return err
}

// shareRate gives all the shots the highest of their frame rates if that is a multiple of each, or else the default.
func (pp *piecePlanner) shareRate() {
	highest := slices.MaxFunc(pp.all, func(a, b *planner) int { return a.clock.FPS.Cmp(b.clock.FPS) }).clock.FPS
	if slices.ContainsFunc(pp.all, func(p *planner) bool { return !bigint.Quotient(highest, p.clock.FPS).IsInt() }) {
		highest = pp.reduced(big.NewRat(defaultFPS, 1))
	}
	for _, p := range pp.all {
		p.clock.FPS = highest
	}
}

func (pp *piecePlanner) checkFades(duration *big.Rat) error {
	const format = "the fade is longer than %s, which lasts %s s"
	for _, p := range pp.all {
		if fade := p.shot.Fade; fade != nil && fade.Cmp(p.clock.Duration()) > 0 {
			err := mistake.Newf(format, "its shot", units.Decimal(p.clock.Duration()))
			return mistake.At(p.shot.Places.Fade, err.Try("shorten it, or give the shot a longer time.length"))
		}
	}
	if fade := pp.piece.LoopFade; fade != nil && fade.Cmp(duration) > 0 && !pp.isSheet() && pp.playsInTime() {
		err := mistake.Newf(format, "the piece", units.Decimal(duration))
		return mistake.At(pp.piece.LoopFadePlace, err.Try("shorten it, or give the piece a longer time.length"))
	}
	return nil
}

func (pp *piecePlanner) isSheet() bool { return pp.piece.Shots[0].Sheet.Generations != nil }

// planContents plans the music and the pictures of each shot that needs them.
func (pp *piecePlanner) planContents(ctx context.Context) error {
	drawn := pp.drawnShots()
	for _, p := range drawn {
		p.requestHistories()
		p.requestStatesSeen()
	}
	if err := pp.planSong(ctx); err != nil {
		return err
	}
	if err := pp.planPictures(ctx, drawn); err != nil {
		return err
	}
	for _, p := range pp.heard {
		if err := p.planMusicStart(ctx, p.music); err != nil {
			return err
		}
	}
	return nil
}

// drawnShots returns those that some picture shows.
func (pp *piecePlanner) drawnShots() []*planner {
	switch {
	case pp.has(output.Output.Animated):
		return pp.shots
	case pp.has(output.Output.Drawn):
		return pp.shots[len(pp.shots)-1:]
	}
	return nil
}

// planPictures plans those of some shots, at the size that the scene's first shot has.
func (pp *piecePlanner) planPictures(ctx context.Context, drawn []*planner) error {
	if drawn == nil {
		return nil
	}
	size := pp.piece.Canvas.Size
	if first := pp.all[0]; size == (image.Point{}) && first != drawn[0] {
		page, err := first.measurePage(ctx, size)
		if err != nil {
			return err
		}
		size = page.size
	}
	pp.warnOfOverlayTimes()
	var book bookContents
	for _, p := range drawn {
		page, err := p.measurePage(ctx, size)
		if err != nil {
			return err
		}
		size = page.size
		if err := p.planPictures(ctx, page, &book); err != nil {
			return err
		}
	}
	fades := pp.loops() || slices.ContainsFunc(drawn[1:], func(p *planner) bool { return p.shot.Fade != nil })
	pp.plan.Book = paint.NewBook(book.paper, book.frames, book.colors, book.changing || fades && pp.plan.Pages == nil)
	return pp.checkSize(book.paper)
}

// playsInTime reports whether any output is a film or music.
func (r *request) playsInTime() bool {
	return r.has(func(o output.Output) bool { return o.Animated() && !o.Pages || o.Musical() })
}

// loops reports whether the end is to dissolve into the start.
func (pp *piecePlanner) loops() bool {
	return pp.piece.LoopFade != nil && pp.piece.OnlyShot == 0 && pp.playsInTime()
}

// listShots puts the finished shots in the plan.
func (pp *piecePlanner) listShots() {
	sources := 0
	for i, p := range pp.shots {
		shot := p.finished()
		shot.firstSource = sources
		if i == 0 {
			shot.Fade = nil
		}
		sources += len(shot.Runs)
		pp.plan.Shots = append(pp.plan.Shots, shot)
	}
	if pp.loops() {
		tail := *pp.plan.Last()
		tail.firstSource = sources
		pp.plan.Loop = &Loop{Seconds: pp.piece.LoopFade, Tail: &tail}
		sources += len(tail.Runs)
	}
	pp.listSong(sources)
}
