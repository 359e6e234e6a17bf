package sonify

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/sonify/internal/synth"
)

// MaxWAVSeconds is about the longest sound that a WAV file can hold.
const MaxWAVSeconds = 24_000

// WAVOptions says how a score is played. The zero value uses the built-in synthesiser.
type WAVOptions struct {
	// Seconds is the length of the file. 0 means that of the score.
	Seconds float64
	// SoundFont is the path of a .sf2 file, for the program fluidsynth to play the score with.
	SoundFont string
	// Progress, if it is set, is told the seconds written.
	Progress func(seconds float64)
}

// WriteWAV plays the score into 16-bit stereo at 44.1 kHz. It streams, never clips, and fades
// whatever is still sounding at the end.
func (s *Score) WriteWAV(ctx context.Context, w io.Writer, options WAVOptions) error {
	seconds := cmp.Or(options.Seconds, s.Seconds())
	if !(seconds > 0 && seconds <= MaxWAVSeconds) {
		return mistake.Newf("a WAV file cannot last %.0f seconds", seconds).
			Try("the most is %d; shorten the piece", MaxWAVSeconds)
	}
	var source synth.Source
	if options.SoundFont == "" {
		source = synth.New(s.performance())
	} else {
		if _, err := s.music.CheckInstruments(options.SoundFont); err != nil {
			return err
		}
		played, err := synth.PlaySoundFont(ctx, options.SoundFont, s.WriteMIDI)
		if err != nil {
			return err
		}
		defer played.Close()
		source = played
	}
	return synth.WriteWAV(ctx, w, source, int64(math.Round(seconds*synth.Rate)), options.Progress)
}

// performance returns the score's events for the synthesiser, in order.
func (s *Score) performance() (events []synth.Event) {
	perTick := s.music.tickSeconds() * synth.Rate
	at := func(tick int64) int64 { return int64(math.Round(float64(tick) * perTick)) }
	for _, p := range s.parts {
		for _, c := range p.controls {
			events = append(events, synth.Event{
				At:      at(c.tick),
				Channel: p.Channel - 1,
				Control: true,
				Number:  c.controller,
				Value:   c.value,
			})
		}
	}
	for _, p := range s.parts {
		for _, n := range p.notes {
			events = append(events, synth.Event{
				At:      at(n.start),
				Length:  at(n.end) - at(n.start),
				Channel: p.Channel - 1,
				Program: uint8(p.Instrument),
				Number:  uint8(n.note),
				Value:   n.velocity,
			})
		}
	}
	slices.SortStableFunc(events, func(a, b synth.Event) int { return cmp.Compare(a.At, b.At) })
	return events
}
