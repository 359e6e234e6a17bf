package output

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/sonify"
)

// musicSink is a file that is written from the score, once that is whole.
type musicSink struct {
	*fileSink
	write func(context.Context) error
}

// Sound is how a file of music differs from the score. The zero Sound is all of it, in 16 bits at 44.1 kHz.
type Sound struct {
	Track      string  // the only one that it holds, or ""
	Tail       float64 // seconds after the end
	Wrap       bool    // what rings on after the end is added to the start
	Bits, Rate int
}

// outlineOf returns some music with only the tracks that the file holds.
func (s Sound) outlineOf(music *sonify.Music) *sonify.Music {
	if s.Track == "" {
		return music
	}
	solo := *music
	solo.Tracks = slices.DeleteFunc(slices.Clone(solo.Tracks), func(t sonify.Track) bool { return t.Name != s.Track })
	return &solo
}

func openMIDI(_ context.Context, base *fileSink) (Sink, error) {
	return &musicSink{base, func(context.Context) error {
		score, sound := base.work.Score, base.out.Sound
		if sound.Track != "" {
			score = score.Solo(sound.Track)
		}
		return score.Extended(sound.Tail).WriteMIDI(base.file)
	}}, nil
}

func openWAV(_ context.Context, base *fileSink) (Sink, error) {
	return &musicSink{base, func(ctx context.Context) error {
		return base.work.writeSound(ctx, base.file, 0, base.out.Sound)
	}}, nil
}

func (s *musicSink) Finish(ctx context.Context) (Result, error) {
	if err := s.write(ctx); err != nil {
		return Result{}, err
	}
	result, err := s.fileSink.Finish(ctx)
	for track, name := range s.work.Score.Tracks() {
		if only := s.out.Sound.Track; only == "" || only == name {
			result.Notes += len(s.work.Score.Notes(track))
		}
	}
	return result, err
}

// WriteSound plays the score as a WAV file: for so many seconds, or for its own length if that is 0.
func (w *Work) WriteSound(ctx context.Context, out io.Writer, seconds float64) error {
	return w.writeSound(ctx, out, seconds, Sound{})
}

func (w *Work) writeSound(ctx context.Context, out io.Writer, seconds float64, sound Sound) error {
	if seconds == 0 && (sound.Wrap || w.Audio != "") { // which padding to a bar would put out of time
		seconds = bigint.Float(w.Time.Duration())
	}
	if sound.Tail > 0 {
		seconds = cmp.Or(seconds, w.Score.Seconds()) + sound.Tail
	}
	total := int(cmp.Or(seconds, w.Score.Seconds())) + 1
	return w.Score.WriteWAV(ctx, out, sonify.WAVOptions{
		Seconds:   seconds,
		Wrap:      sound.Wrap,
		Bits:      sound.Bits,
		Rate:      sound.Rate,
		Track:     sound.Track,
		Audio:     w.Audio,
		AudioFrom: w.AudioFrom,
		SoundFont: w.SoundFont,
		LoopFade:  w.LoopFade,
		Progress:  func(done float64) { w.Progress.Tell("playing", int(done), total) },
	})
}
