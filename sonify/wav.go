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
	// LoopFade, if it is set, makes the file a loop: for so many seconds, what would follow its end dissolves into
	// its start at equal power. That is what still rings, and the RunOn of the last [Section].
	LoopFade float64
	// Progress, if it is set, is told the seconds written.
	Progress func(seconds float64)
}

// WriteWAV plays the score into 16-bit stereo at 44.1 kHz. It streams, never clips, and fades
// whatever is still sounding at the end, unless it is a loop.
func (s *Score) WriteWAV(ctx context.Context, w io.Writer, options WAVOptions) error {
	seconds := cmp.Or(options.Seconds, s.Seconds())
	if !(seconds > 0 && seconds <= MaxWAVSeconds) {
		return mistake.Newf("a WAV file cannot last %.0f seconds", seconds).
			Try("the most is %d; shorten the piece", MaxWAVSeconds)
	}
	if !(options.LoopFade >= 0) {
		return mistake.Newf("a loop cannot fade for %v seconds", options.LoopFade)
	}
	samples := int64(math.Round(seconds * synth.Rate))
	fade := int64(math.Round(min(options.LoopFade, seconds) * synth.Rate))
	if fade > 0 {
		s = s.Onward()
	}
	var play func() synth.Source
	if options.SoundFont == "" {
		events := s.performance()
		play = func() synth.Source { return synth.New(events) }
	} else {
		recording, err := s.record(ctx, options.SoundFont)
		if err != nil {
			return err
		}
		defer recording.Close()
		play = recording.Play
	}
	if fade > 0 {
		return synth.WriteLoop(ctx, w, play, samples, fade, options.Progress)
	}
	return synth.WriteWAV(ctx, w, play(), samples, options.Progress)
}

// record has fluidsynth play the score.
func (s *Score) record(ctx context.Context, soundFont string) (*synth.Recording, error) {
	presets, err := synth.ReadPresets(soundFont)
	if err != nil {
		return nil, err
	}
	for _, section := range s.sections {
		if _, err := section.checkPresets(presets); err != nil {
			return nil, err
		}
	}
	return synth.PlaySoundFont(ctx, soundFont, s.writeEvenMIDI)
}

// performance returns the score's events for the synthesiser, in order.
func (s *Score) performance() (events []synth.Event) {
	for _, p := range s.parts {
		for _, c := range p.controls {
			events = append(events, s.controlEvent(c, p.channel))
		}
	}
	for _, p := range s.parts {
		for _, n := range p.notes {
			events = append(events, synth.Event{
				At:      s.sampleAt(n.start),
				Length:  s.sampleAt(n.end) - s.sampleAt(n.start),
				Channel: p.channel - 1,
				Program: n.program,
				Number:  uint8(n.note),
				Value:   n.velocity,
			})
		}
	}
	slices.SortStableFunc(events, func(a, b synth.Event) int { return cmp.Compare(a.At, b.At) })
	return events
}

func (s *Score) sampleAt(tick int64) int64 { return int64(math.Round(s.tempos.time(tick, synth.Rate))) }

// controlEvent returns a change that is complete at its tick. The synthesiser smooths a jump in any controller but
// the reverb, which is given a moment when a section sets it.
func (s *Score) controlEvent(c control, channel int) synth.Event {
	start := s.sampleAt(c.tick - int64(c.glide))
	e := synth.Event{
		At:      start,
		Length:  s.sampleAt(c.tick) - start,
		Channel: channel - 1,
		Control: true,
		Reset:   c.origin == byReset,
		Number:  c.controller,
		Value:   c.value,
	}
	if c.controller == reverbController && c.origin != byCells && c.tick > 0 && c.glide == 0 {
		e.Length = synth.Rate / 50
	}
	return e
}
