package run

import (
	"context"
	"image"

	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/sonify"
)

// Result describes one output that was written.
type Result struct {
	Output scene.Output
	Bytes  int64
	Frames int // 0 for music
	Notes  int // 0 for pictures
}

// sink is an output in the making. Nothing has its final name until finish, except the frames of a sequence.
type sink interface {
	finish() (Result, error)
	// discard removes whatever has not been finished.
	discard()
}

// pictureSink is a sink that takes pictures.
type pictureSink interface {
	sink
	// newEncoder returns an encoder for the use of one goroutine.
	newEncoder() encoder
}

// encoder does the part of a sink's work that can be done in any order. It returns the rest, or nil;
// that is called for one shot at a time, in order.
type encoder func(s shot, picture image.Image) (inOrder func() error, err error)

// Render writes the plan's outputs. After a failure or an interruption it returns those that were
// finished; every other file is as it was before, apart from whole frames of a sequence.
func (p *Plan) Render(ctx context.Context) ([]Result, error) {
	var score *sonify.Score
	if p.Music != nil {
		var err error
		if score, err = p.compose(ctx); err != nil {
			return nil, err
		}
	}
	var sinks []sink
	var pictures []pictureSink
	defer func() {
		for _, s := range sinks {
			s.discard()
		}
	}()
	for _, out := range p.Scene.Outputs {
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
		if err := p.draw(ctx, pictures); err != nil {
			return nil, err
		}
	}
	var results []Result
	for _, s := range sinks {
		if ctx.Err() != nil {
			return results, context.Cause(ctx)
		}
		result, err := s.finish()
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}
