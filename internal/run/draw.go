package run

import (
	"context"
	"fmt"
	"image"
	"sync"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/sonify"
)

// job is a shot on its way through the workers.
type job struct {
	shot
	page    paint.Page
	painter *paint.Painter
	drawn   image.Image
	// number counts the shots of the render.
	number     int
	brightness *paint.Brightness
	inOrder    []func() error
	done       chan struct{}
}

// picture draws the page, once for all the outputs. It is valid until the worker's next job.
func (j *job) picture() image.Image {
	if j.drawn == nil {
		j.drawn = j.painter.Draw(j.page)
	}
	return j.drawn
}

// draw evolves the pattern on this goroutine, draws and encodes on the workers, and writes in order
// on one more. The queues between them are short, so memory does not grow with the number of frames.
func (p *Plan) draw(ctx context.Context, sinks []pictureSink, score *sonify.Score) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	toDraw, toWrite := make(chan *job, p.options.Jobs), make(chan *job, 3*p.options.Jobs)
	var group sync.WaitGroup
	for range p.options.Jobs {
		group.Go(func() { p.work(ctx, fail, sinks, toDraw) })
	}
	watch, frames := newFlashWatch(p.Clock.FPS, p.Frames), 0
	for frame := range p.Frames {
		if anyWants(sinks, shot{first: frame, frames: 1}) {
			frames++
		}
	}
	group.Go(func() { p.writeInOrder(ctx, fail, toWrite, watch, max(frames, 1)) })
	count := 0
	if err := p.capture(ctx, p.shots(sinks), score, func(s shot, page paint.Page) {
		j := &job{shot: s, page: page, number: count, done: make(chan struct{})}
		count++
		toWrite <- j
		toDraw <- j
	}); err != nil {
		fail(err)
	}
	close(toDraw)
	close(toWrite)
	group.Wait()
	if ctx.Err() == nil && frames == p.Frames { // a part says little about the whole
		p.warnOfPictures(ctx, watch)
	}
	return context.Cause(ctx)
}

func (p *Plan) warnOfPictures(ctx context.Context, watch *flashWatch) {
	if at, flashes := watch.finish(p.has(loopsForEver)); flashes && !p.hasPages() {
		p.options.warn(fmt.Sprintf("the animation flashes more than three times a second, from %.1f s, which can bring on seizures; "+
			"lower the speed or the contrast, or add a trail", at))
	}
	if watch.seen && !watch.stillEmpty || len(p.Scene.Sheet.Blank) > 0 {
		return
	}
	region, _ := p.View()
	cause := "no cell is in view, " + region.String() + ", in the generations shown"
	if fate, _ := p.subjects[0].analyse(ctx, plainEffort); fate.Kind == analysis.Dies && fate.SettlesAt > 0 && bigint.Above(p.Clock.To, fate.SettlesAt-1) {
		cause = fmt.Sprintf("the pattern dies at generation %d; choose an earlier one with time.generation or time.to", fate.SettlesAt)
	}
	if watch.seen {
		p.options.warn("the still picture is empty: " + cause)
	} else {
		p.options.warn("the picture is empty: " + cause)
	}
}

func (p *Plan) work(ctx context.Context, fail func(error), sinks []pictureSink, jobs <-chan *job) {
	painter := p.Book.NewPainter()
	encoders := make([]encoder, len(sinks))
	for i, s := range sinks {
		encoders[i] = s.newEncoder()
	}
	for j := range jobs {
		j.painter = painter
		for i := 0; i < len(sinks) && ctx.Err() == nil; i++ {
			if !sinks[i].wants(j.shot) {
				continue
			}
			if rest, err := encoders[i](ctx, j); err != nil {
				fail(err)
			} else if rest != nil {
				j.inOrder = append(j.inOrder, rest)
			}
		}
		if ctx.Err() == nil {
			j.brightness = p.Book.Brightness(j.page)
		}
		j.page, j.drawn = paint.Page{}, nil
		close(j.done)
	}
}

func (p *Plan) writeInOrder(ctx context.Context, fail func(error), jobs <-chan *job, watch *flashWatch, total int) {
	done := 0
	p.options.progress("drawing", 0, total)
	for j := range jobs {
		<-j.done
		for i := 0; i < len(j.inOrder) && ctx.Err() == nil; i++ {
			if err := j.inOrder[i](); err != nil {
				fail(err)
			}
		}
		if j.brightness != nil {
			watch.see(j.brightness, j.frames)
		}
		done += j.frames
		p.options.progress("drawing", max(done, 1), total)
	}
}
