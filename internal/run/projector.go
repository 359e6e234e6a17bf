package run

import (
	"context"
	"image"
	"io"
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

// WritePNG draws a frame.
func (p *Projector) WritePNG(ctx context.Context, w io.Writer, at Position) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	page, err := p.pages.Page(ctx, p.cue(at))
	if err != nil {
		return err
	}
	return output.WritePNG(ctx, w, p.Book, &output.Picture{Page: page, Painter: p.painter})
}

// Image draws a frame, as a picture that the caller may keep.
func (p *Projector) Image(ctx context.Context, frame int) (image.Image, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	page, err := p.pages.Page(ctx, p.cue(Position{Frame: frame}))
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

// WriteMIDI writes the score, if there is sound.
func (p *Projector) WriteMIDI(w io.Writer) error {
	score, err := p.score()
	if err != nil {
		return err
	}
	return score.WriteMIDI(w)
}

// Camera returns what the first view on the page shows at a frame, and whether it is the only one.
func (p *Projector) Camera(position Position) (view *paint.View, pose paint.Pose, only bool) {
	cue := p.cue(position)
	at, pictures := cue.Instant, cue.Shot.Pictures
	return pictures.ViewAt(&pictures.Slots[0], at), pictures.Panels[0].Camera(at), len(pictures.Slots) == 1
}

// Cells returns those of the first panel at a frame.
func (p *Projector) Cells(ctx context.Context, position Position) (life.Snapshot, error) {
	cue := p.cue(position)
	return replay.NewCursor(cue.Shot.Lead().Source, p.options.Engine).At(ctx, cue.Generation)
}
