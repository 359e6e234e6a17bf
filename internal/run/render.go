package run

import (
	"context"
	"errors"
	"image"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/sonify"
)

// Result describes one output. Before it is written, its bytes and notes are 0.
type Result struct {
	Output     scene.Output
	Bytes      int64
	Size       image.Point // of a picture
	Frames     int         // of a picture
	Part       *Span       // of a sequence, if only some of it was made
	Kept       int         // frames of a sequence that were already there
	Seconds    *big.Rat    // of an animation or of music
	Generation *big.Int    // of an output that holds only one
	Rows       int         // of a table
	Sheet      int         // generations side by side
	Tracks     int
	Notes      int
}

// Expect returns what is known of an output before it is written.
func (p *Plan) Expect(out scene.Output) Result {
	r := Result{Output: out, Generation: p.Clock.To}
	if out.Picture() {
		r.Size, r.Frames = p.Book.Size, 1
	}
	if out.Format.Video() { // whose sides are even
		r.Size = r.Size.Add(image.Pt(r.Size.X%2, r.Size.Y%2))
	}
	if out.Animated() {
		r.Frames, r.Seconds, r.Generation = p.Frames, p.Clock.Duration(), nil
	}
	if out.Format == scene.APNG {
		r.Frames = int(p.animation().APNGFrames())
	}
	if out.Still() && p.Scene.Sheet.Generations != nil {
		r.Generation, r.Sheet = nil, len(p.Scene.Sheet.Generations)
	}
	if out.Pages {
		r.Seconds = nil
	}
	if out.Format == scene.CSV {
		r.Rows, r.Generation = int(p.tableRows().Int64()), nil
	}
	if out.Sound() {
		r.Tracks, r.Seconds, r.Generation = len(p.Music.Tracks), p.Clock.Duration(), nil
	}
	return r
}

// sink is an output in the making. Nothing has its final name until commit, except the frames of a sequence.
type sink interface {
	output() scene.Output
	// finish ends the output, and returns its size.
	finish() (bytes int64, err error)
	commit() error
	// discard removes whatever has not been committed.
	discard()
}

// pictureSink is a sink that takes pictures.
type pictureSink interface {
	sink
	// wants reports whether the sink has any use for a shot.
	wants(s shot) bool
	// newEncoder returns an encoder for the use of one goroutine.
	newEncoder() encoder
}

// encoder does the part of a sink's work that can be done in any order. It returns the rest, or nil;
// that is called for one shot at a time, in order.
type encoder func(ctx context.Context, j *job) (inOrder func() error, err error)

// Render writes the plan's outputs. After a failure or an interruption it returns those that were
// finished; every other file is as it was before, apart from whole frames of a sequence.
func (p *Plan) Render(ctx context.Context) ([]Result, error) {
	results, err := p.attempt(ctx)
	if over, ok := errors.AsType[*overBudget](err); ok {
		return p.economise(ctx, over)
	}
	return results, err
}

func (p *Plan) attempt(ctx context.Context) (results []Result, err error) {
	var score *sonify.Score
	if p.showsNotes() || p.has(func(o scene.Output) bool { return p.options.wants(o) && (o.Sound() || p.Scene.Audible(o)) }) {
		if score, err = p.compose(ctx); err != nil {
			return nil, err
		}
	}
	var sinks []sink
	var pictures []pictureSink
	ctx, stop := context.WithCancel(ctx)
	defer func() {
		stop()
		for _, s := range slices.Backward(sinks) {
			s.discard()
		}
	}()
	for _, out := range p.Scene.Outputs {
		if span := p.options.Share.span(p.Frames); !p.options.wants(out) || out.Sequence() && span.First == span.End {
			continue
		}
		s, err := p.newSink(ctx, out, score)
		if err != nil {
			return nil, err
		}
		sinks = append(sinks, s)
		if picture, ok := s.(pictureSink); ok {
			pictures = append(pictures, picture)
		}
	}
	if len(pictures) > 0 {
		if err := p.draw(ctx, pictures, score); err != nil {
			return nil, err
		}
	}
	var failures []error // one output that fails is no reason to lose the others
	for _, s := range sinks {
		result := p.Expect(s.output())
		if result.Output.Sound() {
			for track := range p.Music.Tracks {
				result.Notes += len(score.Notes(track))
			}
		}
		if sequence, ok := s.(*sequenceSink); ok {
			sequence.describe(&result)
		}
		result.Bytes, err = s.finish()
		if most := result.Output.MaxBytes; err == nil && most > 0 && result.Bytes > most {
			err = &overBudget{result}
		}
		if ctx.Err() != nil {
			return results, context.Cause(ctx)
		}
		if err == nil && !p.options.rehearsing() {
			err = s.commit()
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		results = append(results, result)
	}
	return results, errors.Join(failures...)
}
