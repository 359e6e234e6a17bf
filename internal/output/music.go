package output

import (
	"cmp"
	"context"
	"io"

	"github.com/lifereel/lifereel/sonify"
)

// musicSink is a file that is written from the score, once that is whole.
type musicSink struct {
	*fileSink
	write func(context.Context) error
}

func openMIDI(_ context.Context, base *fileSink) (Sink, error) {
	return &musicSink{base, func(context.Context) error { return base.work.Score.WriteMIDI(base.file) }}, nil
}

func openWAV(_ context.Context, base *fileSink) (Sink, error) {
	return &musicSink{base, func(ctx context.Context) error { return base.work.WriteSound(ctx, base.file, 0) }}, nil
}

func (s *musicSink) Finish(ctx context.Context) (Result, error) {
	if err := s.write(ctx); err != nil {
		return Result{}, err
	}
	result, err := s.fileSink.Finish(ctx)
	for track := range s.work.Score.Tracks() {
		result.Notes += len(s.work.Score.Notes(track))
	}
	return result, err
}

// WriteSound plays the score as a WAV file: for so many seconds, or for its own length if that is 0.
func (w *Work) WriteSound(ctx context.Context, out io.Writer, seconds float64) error {
	total := int(cmp.Or(seconds, w.Score.Seconds())) + 1
	return w.Score.WriteWAV(ctx, out, sonify.WAVOptions{
		Seconds:   seconds,
		SoundFont: w.SoundFont,
		LoopFade:  w.LoopFade,
		Progress:  func(done float64) { w.Progress.Tell("playing", int(done), total) },
	})
}
