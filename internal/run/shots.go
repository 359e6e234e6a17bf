package run

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/sonify"
)

// shot is one picture, and the frames that show it.
type shot struct {
	timeline.Instant
	first, frames int // no frames for the picture of the outputs that hold only one
}

// longestShot keeps progress moving, and Ctrl-C quick, when a generation is held for many frames.
const longestShot = 64

// instant returns what a frame shows. There is no tween where frames skip generations.
func (p *Plan) instant(frame int) timeline.Instant {
	at := p.Clock.Frame(frame)
	switch c := p.Clock; {
	case !slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.Style.Tween }),
		!c.Exponential && c.Speed.Cmp(c.FPS) >= 0,
		c.Exponential && frame+1 < p.Frames && bigint.Above(new(big.Int).Abs(bigint.Sub(c.Frame(frame+1).Generation, at.Generation)), 1):
		at.Blend = 0
	}
	return at
}

// samePicture reports whether two instants look the same.
func (p *Plan) samePicture(a, b timeline.Instant) bool {
	still := !slices.ContainsFunc(p.subjects, func(s *subject) bool { return s.view == nil || s.view.Shaded() })
	return !p.showsNotes() && a.Generation.Cmp(b.Generation) == 0 && a.Blend == b.Blend && (still || a.Progress.Cmp(b.Progress) == 0)
}

func anyWants(sinks []pictureSink, s shot) bool {
	return slices.ContainsFunc(sinks, func(sink pictureSink) bool { return sink.wants(s) })
}

// shots yields the pictures that some sinks want: the frames, and then the still.
func (p *Plan) shots(sinks []pictureSink) iter.Seq[shot] {
	return func(yield func(shot) bool) {
		var s shot
		for frame := range p.Frames {
			if !anyWants(sinks, shot{first: frame, frames: 1}) {
				continue
			}
			at := p.instant(frame)
			if s.frames > 0 && s.frames < longestShot && s.first+s.frames == frame && p.samePicture(s.Instant, at) {
				s.frames++
				continue
			}
			if s.frames > 0 && !yield(s) {
				return
			}
			s = shot{at, frame, 1}
		}
		if still := (shot{Instant: p.Clock.Still(p.Clock.To), first: p.Frames}); (s.frames == 0 || yield(s)) && anyWants(sinks, still) {
			yield(still)
		}
	}
}

// capture hands over the page of each shot, in order. Shots that run backward are made a batch at a
// time from the earliest generation, since evolution only runs forward.
func (p *Plan) capture(ctx context.Context, shots iter.Seq[shot], score *sonify.Score, take func(shot, paint.Page)) error {
	const longestBatch = 32
	studio := p.newStudio(score)
	var batch []shot
	flush := func() (err error) {
		pages := make([]paint.Page, len(batch))
		for i := len(batch) - 1; i >= 0 && err == nil; i-- {
			pages[i], err = studio.page(ctx, batch[i])
		}
		for i := 0; i < len(batch) && err == nil; i++ {
			take(batch[i], pages[i])
		}
		batch = batch[:0]
		return cmp.Or(err, context.Cause(ctx))
	}
	for s := range shots {
		if len(batch) == longestBatch || len(batch) > 0 && s.Progress.Cmp(batch[len(batch)-1].Progress) >= 0 {
			if err := flush(); err != nil {
				return err
			}
		}
		batch = append(batch, s)
	}
	return flush()
}
