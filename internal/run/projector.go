package run

import (
	"context"
	"image"
	"io"
	"math/big"
	"sync"

	"github.com/lifereel/lifereel/internal/music"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Projector draws the frames of a job that has one output of pictures, as they are asked for. A
// still counts as one frame. Its methods may be called from any goroutine.
type Projector struct {
	*Job
	score func() (*sonify.Score, error)

	lock    sync.Mutex // guards the rest
	pages   *picture.Pages
	painter *paint.Painter
}

// NewProjector returns a projector whose sound can be made for as long as a context lasts.
func (j *Job) NewProjector(ctx context.Context) (_ *Projector, err error) {
	p := &Projector{Job: j, painter: j.Book.NewPainter()}
	p.score = sync.OnceValues(func() (*sonify.Score, error) {
		score, warnings, err := music.Compose(ctx, j.Plan, p.newCursors(), j.options.Progress)
		for _, warning := range warnings {
			j.options.warn(warning)
		}
		return score, err
	})
	options := picture.Options{MaxBytes: j.options.Engine.MaxMemory, Progress: j.options.Progress}
	if j.ShowsNotes() {
		if options.Score, err = p.score(); err != nil {
			return nil, err
		}
	}
	p.pages = picture.NewPages(p.newCursors(), options)
	return p, nil
}

// newCursors returns one for each of the plan's sources.
func (p *Projector) newCursors() (runs []*replay.Cursor) {
	for _, source := range p.Sources() {
		runs = append(runs, replay.NewCursor(source, p.options.Engine))
	}
	return runs
}

// Length returns how many frames there are.
func (p *Projector) Length() int { return max(p.Frames, 1) }

// cue returns that of a frame, or of the nearest that there is.
func (p *Projector) cue(frame int) picture.Cue {
	if p.Frames == 0 {
		return picture.StillCue(p.Plan)
	}
	return picture.FrameCue(p.Plan, min(max(frame, 0), p.Frames-1))
}

// Generation returns the one that a frame shows.
func (p *Projector) Generation(frame int) *big.Int { return p.cue(frame).Generation }

// Neighbour returns the first frame of the next generation, or with a direction of −1 of the one
// before. It returns the same frame if there is none.
func (p *Projector) Neighbour(frame, direction int) int {
	frame = p.cue(frame).Frames.First
	switch other := p.beyond(frame, direction); {
	case other < 0 || other >= p.Length():
		return frame
	case direction < 0:
		return p.beyond(other, -1) + 1
	default:
		return other
	}
}

// beyond returns the first frame, in some direction from another, that shows a different generation or is none.
func (p *Projector) beyond(frame, direction int) int {
	own := p.Generation(frame)
	for frame >= 0 && frame < p.Length() && p.Generation(frame).Cmp(own) == 0 {
		frame += direction
	}
	return frame
}

// WritePNG draws a frame.
func (p *Projector) WritePNG(ctx context.Context, w io.Writer, frame int) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	page, err := p.pages.Page(ctx, p.cue(frame))
	if err != nil {
		return err
	}
	return output.WritePNG(ctx, w, p.Book, &output.Picture{Page: page, Painter: p.painter})
}

// Image draws a frame, as a picture that the caller may keep.
func (p *Projector) Image(ctx context.Context, frame int) (image.Image, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	page, err := p.pages.Page(ctx, p.cue(frame))
	if err != nil {
		return nil, err
	}
	return p.Book.NewPainter().Draw(page), nil
}

// Audible reports whether there is sound.
func (p *Projector) Audible() bool { return p.Outputs[0].Audible }

// WriteWAV plays the sound, for as long as the frames last.
func (p *Projector) WriteWAV(ctx context.Context, w io.Writer) (err error) {
	work := p.newWork()
	if work.Score, err = p.score(); err != nil {
		return err
	}
	return work.WriteSound(ctx, w, work.FilmSeconds())
}

// Camera returns what the first view on the page shows at a frame, and whether it is the only one.
func (p *Projector) Camera(frame int) (view *paint.View, pose paint.Pose, only bool) {
	cue := p.cue(frame)
	at, pictures := cue.Instant, cue.Shot.Pictures
	return pictures.ViewAt(&pictures.Slots[0], at), pictures.Panels[0].Camera(at), len(pictures.Slots) == 1
}

// Cells returns those of the first panel at a frame.
func (p *Projector) Cells(ctx context.Context, frame int) (life.Snapshot, error) {
	cue := p.cue(frame)
	return replay.NewCursor(cue.Shot.Lead().Source, p.options.Engine).At(ctx, cue.Generation)
}
