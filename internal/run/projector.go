package run

import (
	"context"
	"io"
	"math/big"
	"sync"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Projector draws the frames of a plan that has one output of pictures, as they are asked for. A
// still counts as one frame. Its methods may be called from any goroutine.
type Projector struct {
	*Plan
	lock    sync.Mutex // guards the three below
	studio  *studio
	painter *paint.Painter
	write   func(context.Context, *job, io.Writer) error
	score   func() (*sonify.Score, error)
}

// NewProjector returns a projector that lasts as long as a context.
func (p *Plan) NewProjector(ctx context.Context) (_ *Projector, err error) {
	r := &Projector{Plan: p, painter: p.Book.NewPainter(), write: newStillWriter(p.Book, scene.Output{Format: scene.PNG})}
	r.score = sync.OnceValues(func() (*sonify.Score, error) { return p.forMusic().compose(ctx) })
	var score *sonify.Score
	if p.showsNotes() {
		if score, err = r.score(); err != nil {
			return nil, err
		}
	}
	r.studio = p.newStudio(score)
	return r, nil
}

// forMusic returns a copy of the plan that can compose while the original draws.
func (p *Plan) forMusic() *Plan {
	own, heard := *p, *p.subjects[0]
	own.subjects, heard.plan = []*subject{&heard}, &own
	return &own
}

// Length returns how many frames there are.
func (r *Projector) Length() int { return max(r.Frames, 1) }

func (r *Projector) shot(frame int) shot {
	if r.Frames == 0 {
		return shot{Instant: r.Clock.Still(r.Clock.To)}
	}
	frame = min(max(frame, 0), r.Frames-1)
	return shot{r.instant(frame), frame, 1}
}

// Generation returns the one that a frame shows.
func (r *Projector) Generation(frame int) *big.Int { return r.shot(frame).Generation }

// Neighbour returns the first frame of the next generation, or with a direction of −1 of the one
// before. It returns the same frame if there is none.
func (r *Projector) Neighbour(frame, direction int) int {
	frame = r.shot(frame).first
	// beyond returns the first frame, one way from another, that shows a different generation.
	beyond := func(from, way int) int {
		for own := r.Generation(from); from >= 0 && from < r.Length() && r.Generation(from).Cmp(own) == 0; {
			from += way
		}
		return from
	}
	switch other := beyond(frame, direction); {
	case other < 0 || other >= r.Length():
		return frame
	case direction < 0:
		return beyond(other, -1) + 1
	default:
		return other
	}
}

// WritePNG draws a frame.
func (r *Projector) WritePNG(ctx context.Context, w io.Writer, frame int) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	page, err := r.studio.page(ctx, r.shot(frame))
	if err != nil {
		return err
	}
	return r.write(ctx, &job{page: page, painter: r.painter}, w)
}

// Audible reports whether there is sound.
func (r *Projector) Audible() bool { return r.has(r.Scene.Audible) }

// WriteWAV plays the sound, for as long as the frames last.
func (r *Projector) WriteWAV(ctx context.Context, w io.Writer) error {
	score, err := r.score()
	if err != nil {
		return err
	}
	return r.writeSound(ctx, w, score, bigint.Float(r.Clock.FrameStart(r.Frames)))
}

// Camera returns what the first view on the page shows at a frame, and whether it is the only one.
func (r *Projector) Camera(frame int) (view *paint.View, pose paint.Pose, only bool) {
	at := r.shot(frame).Instant
	return r.slots[0].viewAt(at), r.slots[0].path(at), len(r.slots) == 1
}

// Cells returns those of the first panel at a frame.
func (r *Projector) Cells(ctx context.Context, frame int) (life.Snapshot, error) {
	return r.subjects[0].newReplay().At(ctx, r.Generation(frame))
}
