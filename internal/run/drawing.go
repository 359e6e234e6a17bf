package run

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
)

// drawing makes pages as a listener to the run, draws and encodes them on the workers, and writes them in order on
// one more goroutine. The queues between those are short, so memory does not grow with the number of frames.
type drawing struct {
	job    *Job
	work   *output.Work
	sinks  []output.PictureSink
	review *picture.Review

	toDraw, toWrite chan *task
	queued          int
	fail            func(error)
}

// task is a picture on its way through the queues.
type task struct {
	output.Picture
	brightness *paint.Brightness
	inOrder    []func() error
	drawn      chan struct{} // closed once a worker has finished with it
}

func newDrawing(j *Job, work *output.Work, sinks []output.PictureSink) *drawing {
	workers := j.options.Engine.Jobs
	return &drawing{
		job:     j,
		work:    work,
		sinks:   sinks,
		review:  picture.NewReview(j.Plan),
		toDraw:  make(chan *task, workers),
		toWrite: make(chan *task, workers*picturesInWait(work.Book.Size)),
	}
}

// picturesInWait returns how many pictures a worker may be ahead of the writer. A lead evens out their pace, but each
// picture of a video is held whole.
func picturesInWait(size image.Point) int {
	const largePicture = 4_000_000
	if size.X*size.Y > largePicture {
		return 1
	}
	return 3
}

func (d *drawing) wants(frames output.Span) bool {
	return slices.ContainsFunc(d.sinks, func(s output.PictureSink) bool { return s.Wants(frames) })
}

func (d *drawing) framesWanted() (count int) {
	for frame := range d.job.Frames {
		if d.wants(output.Span{First: frame, End: frame + 1}) {
			count++
		}
	}
	return count
}

func (d *drawing) listen(ctx context.Context, runs []*replay.Cursor, progress replay.Progress) error {
	ctx, d.fail = context.WithCancelCause(ctx)
	defer d.fail(nil)
	engine, frames := d.job.options.Engine, d.framesWanted()
	var goroutines sync.WaitGroup
	for range engine.Jobs {
		goroutines.Go(func() { d.draw(ctx) })
	}
	goroutines.Go(func() { d.write(ctx, progress, max(frames, 1)) })

	options := picture.Options{Score: d.work.Score, MaxBytes: engine.MaxMemory, Progress: progress}
	if err := d.makePages(ctx, picture.NewPages(runs, options)); err != nil {
		d.fail(err)
	}
	close(d.toDraw)
	close(d.toWrite)
	goroutines.Wait()

	if ctx.Err() == nil && frames == d.job.Frames { // a part says little about the whole
		for _, warning := range d.review.Warnings(ctx, engine, progress) {
			d.job.options.warn(warning)
		}
	}
	return context.Cause(ctx)
}

// makePages queues the page of each cue. Cues that run backward are taken a batch at a time.
func (d *drawing) makePages(ctx context.Context, pages *picture.Pages) error {
	const longestBatch = 32
	var batch []picture.Cue
	for cue := range picture.Cues(d.job.Plan, d.wants) {
		if len(batch) > 0 && !cue.GoesBackFrom(batch[len(batch)-1]) || len(batch) == longestBatch {
			if err := d.queue(ctx, pages, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
		batch = append(batch, cue)
	}
	return d.queue(ctx, pages, batch)
}

// queue makes the pages of some cues from the last, which has the earliest generation, since evolution only
// runs forward. It then queues them from the first.
func (d *drawing) queue(ctx context.Context, pages *picture.Pages, cues []picture.Cue) error {
	tasks := make([]*task, len(cues))
	for i, cue := range slices.Backward(cues) {
		page, err := pages.Page(ctx, cue)
		if err != nil {
			return err
		}
		tasks[i] = &task{
			Picture: output.Picture{Page: page, Frames: cue.Frames, Generation: cue.Generation, Number: d.queued + i},
			drawn:   make(chan struct{}),
		}
	}
	d.queued += len(tasks)
	for _, t := range tasks {
		d.toWrite <- t
		d.toDraw <- t
	}
	return context.Cause(ctx)
}

// draw is a worker. After a failure it only empties its queue.
func (d *drawing) draw(ctx context.Context) {
	painter := d.work.Book.NewPainter()
	var encoders []output.Encoder
	for _, sink := range d.sinks {
		encoders = append(encoders, sink.NewEncoder())
	}
	for t := range d.toDraw {
		t.Painter = painter
		if err := d.encode(ctx, t, encoders); err != nil {
			d.fail(err)
		}
		t.Release()
		close(t.drawn)
	}
}

func (d *drawing) encode(ctx context.Context, t *task, encoders []output.Encoder) error {
	for i, sink := range d.sinks {
		if ctx.Err() != nil {
			return nil
		}
		if !sink.Wants(t.Frames) {
			continue
		}
		rest, err := encoders[i](ctx, &t.Picture)
		if err != nil {
			return err
		}
		if rest != nil {
			t.inOrder = append(t.inOrder, rest)
		}
	}
	t.brightness = d.work.Book.Brightness(t.Page)
	return nil
}

// write does what each sink left to be done in order. After a failure it only empties its queue.
func (d *drawing) write(ctx context.Context, progress replay.Progress, total int) {
	done := 0
	progress.Tell("drawing", 0, total)
	for t := range d.toWrite {
		<-t.drawn
		for i := 0; i < len(t.inOrder) && ctx.Err() == nil; i++ {
			if err := t.inOrder[i](); err != nil {
				d.fail(err)
			}
		}
		if t.brightness != nil {
			d.review.See(t.brightness, t.Frames.Length())
		}
		done += t.Frames.Length()
		progress.Tell("drawing", max(done, 1), total)
	}
}
