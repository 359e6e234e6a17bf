package run

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/analysis"
	"github.com/lifereel/lifereel/render"
)

// shot is one picture, and the frames that show it.
type shot struct {
	generation    *big.Int
	first, frames int
	still         bool // it is also the picture for outputs that hold only one
}

// longestShot keeps progress moving, and Ctrl-C quick, when a generation is held for many frames.
const longestShot = 64

// shots yields every picture that the outputs need, in order of generation.
func (p *Plan) shots() iter.Seq[shot] {
	return func(yield func(shot) bool) {
		needStill := slices.ContainsFunc(p.Scene.Outputs, func(o scene.Output) bool { return o.Picture() && !o.Animated() })
		for frame := 0; frame < p.Frames; {
			s := shot{generation: p.Clock.FrameGeneration(frame), first: frame, frames: 1}
			for frame++; frame < p.Frames && s.frames < longestShot && p.Clock.FrameGeneration(frame).Cmp(s.generation) == 0; frame++ {
				s.frames++
			}
			if needStill && s.generation.Cmp(p.Clock.To) == 0 {
				s.still, needStill = true, false
			}
			if !yield(s) {
				return
			}
		}
		if needStill {
			yield(shot{generation: p.Clock.To, first: p.Frames, still: true})
		}
	}
}

// job is a shot on its way through the workers.
type job struct {
	shot
	frame   *render.Frame
	inOrder []func() error
	done    chan struct{}
}

// draw evolves the pattern on this goroutine, draws and encodes on the workers, and writes in order
// on one more. The queues between them are short, so memory does not grow with the number of frames.
func (p *Plan) draw(ctx context.Context, sinks []pictureSink) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	toDraw, toWrite := make(chan *job, 2*p.options.Jobs), make(chan *job, 4*p.options.Jobs)
	var group sync.WaitGroup
	for range p.options.Jobs {
		group.Go(func() { p.work(ctx, fail, sinks, toDraw) })
	}
	group.Go(func() { p.writeInOrder(ctx, fail, toWrite) })
	seen := false
	err := p.capture(ctx, func(s shot, frame *render.Frame) {
		j := &job{shot: s, frame: frame, done: make(chan struct{})}
		seen = seen || !frame.Empty()
		toWrite <- j
		toDraw <- j
	})
	if err != nil {
		fail(err)
	}
	close(toDraw)
	close(toWrite)
	group.Wait()
	if ctx.Err() == nil && !seen {
		cause := "no cell is in view, " + p.View.Region().String() + ", in the generations shown"
		if fate, _ := p.analyse(ctx, plainEffort); fate.Kind == analysis.Dies && bigint.Above(p.Clock.To, fate.SettlesAt-1) {
			cause = fmt.Sprintf("the pattern dies at generation %d; choose an earlier one with time.generation or time.to", fate.SettlesAt)
		}
		p.options.warn("the picture is empty: " + cause)
	}
	return context.Cause(ctx)
}

// capture evolves the pattern and hands over the frame of each shot.
func (p *Plan) capture(ctx context.Context, take func(shot, *render.Frame)) error {
	r, err := p.newReplay()
	if err != nil {
		return err
	}
	ramp := p.Scene.Style.Colors.Ramp()
	aged := agedReplay{replay: r, span: ramp.Span, trail: ramp.Trail}
	for s := range p.shots() {
		if p.View.Aged() {
			if err := aged.observe(ctx, s.generation, p.View.Region().Window(0)); err != nil {
				return err
			}
		}
		cells, err := r.at(ctx, s.generation)
		if err != nil {
			return err
		}
		take(s, p.Scene.Style.Capture(p.View, render.Moment{Cells: cells, Ages: aged.ages, Peak: p.peaks.at(s.generation)}))
	}
	return nil
}

func (p *Plan) work(ctx context.Context, fail func(error), sinks []pictureSink, jobs <-chan *job) {
	painter := render.NewPainter(p.Scene.Style)
	encoders := make([]encoder, len(sinks))
	for i, s := range sinks {
		encoders[i] = s.newEncoder()
	}
	for j := range jobs {
		if ctx.Err() == nil {
			picture := painter.Draw(j.frame)
			for _, encode := range encoders {
				if rest, err := encode(j.shot, picture); err != nil {
					fail(err)
				} else if rest != nil {
					j.inOrder = append(j.inOrder, rest)
				}
			}
		}
		j.frame = nil
		close(j.done)
	}
}

func (p *Plan) writeInOrder(ctx context.Context, fail func(error), jobs <-chan *job) {
	total := max(p.Frames, 1)
	p.options.progress("drawing", 0, total)
	for j := range jobs {
		<-j.done
		for _, write := range j.inOrder {
			if ctx.Err() != nil {
				break
			}
			if err := write(); err != nil {
				fail(err)
			}
		}
		p.options.progress("drawing", max(j.first+j.frames, 1), total)
	}
}
