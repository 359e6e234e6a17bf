package plan

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// Options says how to plan. The zero value is ready to use.
type Options struct {
	Engine life.Options
	// Draft makes pictures of pixels small.
	Draft bool
	// LongestSide, if it is set, shrinks larger pictures to so many pixels.
	LongestSide int
	Reduction   Reduction
	Progress    replay.Progress
	// Warn, if it is set, is told of results that the user may not have meant.
	Warn func(message string)
}

// Reduction is what a render gives up to meet a max_size. The zero Reduction gives up nothing.
type Reduction struct {
	FrameStride int     // one frame is kept in so many
	Shrink      float64 // the picture's size, as a share of the scene's
}

// planner is a plan in the making. Its clock is settled first, and the rest follows from that.
type planner struct {
	piece   *scene.Piece
	shot    *scene.Shot
	options Options
	panels  []*panel
	clock   *timeline.Clock
	frames  int
}

// New plans a piece, and checks everything that can be checked before a file is made.
func New(ctx context.Context, piece *scene.Piece, options Options) (*Plan, error) {
	p := newPlanner(piece, options)
	for _, warning := range piece.Warnings {
		p.warn(warning)
	}
	if err := p.planClock(ctx); err != nil {
		return nil, err
	}
	if err := p.checkLength(); err != nil {
		return nil, err
	}
	plan := &Plan{Title: piece.Title, Outputs: piece.Outputs, Fingerprint: piece.Fingerprint, Clock: p.clock}
	plan.Frames = p.frames
	if err := p.planContents(ctx, plan); err != nil {
		return nil, err
	}
	for _, panel := range p.panels {
		plan.Runs = append(plan.Runs, Run{Source: panel.source(), Fate: panel.survey.fate})
		if p.shot.HasPanels {
			plan.PanelTitles = append(plan.PanelTitles, panel.Title)
		}
	}
	return plan, nil
}

func newPlanner(piece *scene.Piece, options Options) *planner {
	p := &planner{piece: piece, shot: &piece.Shot, options: options}
	for _, written := range p.shot.Panels {
		p.panels = append(p.panels, newPanel(written, options))
	}
	return p
}

func (p *planner) planContents(ctx context.Context, plan *Plan) (err error) {
	drawn := p.has(output.Output.Drawn)
	if drawn {
		p.requestHistories()
		p.requestStatesSeen()
	}
	if p.has(output.Output.NeedsScore) || p.showsNotes() {
		if plan.Music, err = p.planMusic(ctx); err != nil {
			return err
		}
	}
	if drawn {
		if plan.Pictures, err = p.planPictures(ctx); err != nil {
			return err
		}
	}
	if plan.Music != nil {
		return p.planMusicStart(ctx, plan.Music)
	}
	return nil
}

func (p *planner) warn(message string) {
	if p.options.Warn != nil {
		p.options.Warn(message)
	}
}

func (p *planner) has(test func(output.Output) bool) bool {
	return slices.ContainsFunc(p.piece.Outputs, test)
}

func (p *planner) hasPages() bool { return p.has(func(o output.Output) bool { return o.Pages }) }

func (p *planner) anyPanel(test func(*panel) bool) bool { return slices.ContainsFunc(p.panels, test) }

func (p *planner) showsNotes() bool {
	return p.frames > 0 && !p.hasPages() && p.panels[0].Has(overlay.Notes)
}

// tooLong places a mistake at the key that made the piece as long as it is.
func (p *planner) tooLong(m *mistake.Mistake) error { return mistake.At(p.shot.Time.Places.Length, m) }

const fewerGenerations = "choose fewer generations, with from and to"

// checkLength counts the frames, and refuses a piece that is too long for any of its outputs.
func (p *planner) checkLength() error {
	if p.has(output.Output.Animated) {
		if err := p.checkFrames(); err != nil {
			return err
		}
		p.frames = int(p.clock.Frames().Int64())
	}
	rows := bigint.Mul(p.clock.Generations(), bigint.Of(len(p.panels)))
	if p.has(output.Output.Tabular) && bigint.Above(rows, output.MaxFrames) {
		const format = "the table would have %v rows, and the most is %d"
		return p.tooLong(mistake.Newf(format, rows, output.MaxFrames).Try(fewerGenerations))
	}
	return nil
}

func (p *planner) checkFrames() error {
	const maxSeconds, maxPages = 1_000_000, 2000
	switch frames := p.clock.Frames(); {
	case p.hasPages() && bigint.Above(frames, maxPages):
		return p.tooLong(mistake.Newf("the PDF would have %v pages, and the most is %d", frames, maxPages).
			Try(fewerGenerations))
	case bigint.Above(frames, output.MaxFrames):
		return p.tooLong(mistake.Newf("the piece has %v frames, and the most is %d", frames, output.MaxFrames).
			Try("for a time-lapse, give to and a length such as 30s; for one picture, write a .png without %%04d"))
	case p.clock.Duration().Cmp(bigint.Fraction(maxSeconds, 1)) > 0:
		return p.tooLong(mistake.Newf("the piece lasts more than %d seconds", maxSeconds).
			Try("raise the speed, or shorten it"))
	}
	for _, out := range p.piece.Outputs {
		if err := out.CheckRate(p.clock.FPS); err != nil {
			return mistake.At(p.shot.Time.Places.Rate, err)
		}
	}
	return nil
}

// CountFrames returns about how many frames a piece has, quickly: it does not look for a lone ship, which the
// camera would follow at another frame rate.
func CountFrames(ctx context.Context, piece *scene.Piece, engine life.Options) (int, error) {
	p := newPlanner(piece, Options{Engine: engine})
	for _, panel := range p.panels {
		panel.survey.effort = glance
	}
	if err := p.planClock(ctx); err != nil {
		return 0, err
	}
	return int(bigint.Min(p.clock.Frames(), bigint.Of(output.MaxFrames)).Int64()), nil
}
