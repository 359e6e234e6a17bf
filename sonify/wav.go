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

// MaxWAVSeconds is about the longest sound that a WAV file can hold, in 16 bits at 44.1 kHz.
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
	// Wrap makes the file a loop in another way: what still rings at its end is added to its start.
	Wrap bool
	// Rate is 44100, the default, or 48000. Bits is 16, the default, or 24.
	Rate, Bits int
	// Track, if it is set, names the only one to be heard. The files of all the tracks add up to that of the score.
	Track string
	// Audio is the path of a sound file, for the program ffmpeg to read. It is heard as it is, from so many seconds
	// into it as AudioFrom says, together with the score.
	Audio     string
	AudioFrom float64
	// Progress, if it is set, is told the seconds written.
	Progress func(seconds float64)
}

func (o WAVOptions) format(seconds float64) (synth.Format, error) {
	f := synth.Format{Rate: cmp.Or(o.Rate, 44100), Bits: cmp.Or(o.Bits, 16), Loops: o.Wrap || o.LoopFade > 0}
	longest := MaxWAVSeconds * (44100 * 16) / float64(f.Rate*f.Bits)
	switch {
	case f.Rate != 44100 && f.Rate != 48000, f.Bits != 16 && f.Bits != 24:
		return f, mistake.Newf("a WAV file cannot have %d bits at %d Hz", f.Bits, f.Rate)
	case !(seconds > 0 && seconds <= longest):
		return f, mistake.Newf("a WAV file cannot last %.0f seconds", seconds).
			Try("the most is %.0f; shorten the piece", math.Floor(longest))
	case !(o.LoopFade >= 0):
		return f, mistake.Newf("a loop cannot fade for %v seconds", o.LoopFade)
	}
	f.Samples = max(int64(math.Round(seconds*float64(f.Rate))), 1)
	return f, nil
}

// WriteWAV plays the score into a stereo file, at about −16 LUFS. It keeps the sound in a temporary file meanwhile. It
// never clips, and fades whatever is still sounding at the end, unless it is a loop.
func (s *Score) WriteWAV(ctx context.Context, w io.Writer, options WAVOptions) error {
	format, err := options.format(cmp.Or(options.Seconds, s.Seconds()))
	if err != nil {
		return err
	}
	if options.Track != "" && !slices.Contains(s.Tracks(), options.Track) {
		return mistake.Newf("the score has no track %q", options.Track)
	}
	t := &take{score: s, options: options, format: format}
	defer t.close()
	if options.LoopFade > 0 {
		t.score = s.Onward()
	}
	play, err := t.mastered(ctx)
	if err == nil && options.Audio != "" && options.Track == "" {
		play, err = t.withAudio(ctx, play)
	}
	if err != nil {
		return err
	}
	return synth.WriteWAV(ctx, w, play(), format)
}

// take is one playing of a score.
type take struct {
	score      *Score
	options    WAVOptions
	format     synth.Format
	recordings []*synth.Recording
}

// sound plays from its start each time that it is called.
type sound func() synth.Source

func (t *take) close() {
	for _, recording := range t.recordings {
		recording.Close()
	}
}

func (t *take) samplesIn(seconds float64) int64 {
	return int64(math.Round(seconds * float64(t.format.Rate)))
}

// masterKey is all that the gains of a score's mix depend on.
type masterKey struct {
	format    synth.Format
	soundFont string
	loopFade  float64
}

// mastered returns the sound of the score, or of one track, with the gains of the whole mix.
func (t *take) mastered(ctx context.Context) (sound, error) {
	heard, err := t.record(ctx, t.options.Track)
	if err != nil {
		return nil, err
	}
	key := masterKey{t.format, t.options.SoundFont, t.options.LoopFade}
	known, ok := t.score.masters.Load(key)
	if !ok {
		mix := heard
		if t.options.Track != "" {
			if mix, err = t.record(ctx, ""); err != nil {
				return nil, err
			}
		}
		if known, err = synth.NewMaster(ctx, mix(), t.format); err != nil {
			return nil, err
		}
		t.score.masters.Store(key, known)
	}
	return func() synth.Source { return known.(*synth.Master).Apply(heard()) }, nil
}

// record plays one track, or all, and makes a loop of it if it is to be one.
func (t *take) record(ctx context.Context, track string) (sound, error) {
	const longestRing = 12 // seconds
	samples := t.format.Samples
	beyond := min(t.samplesIn(t.options.LoopFade), samples)
	if t.options.Wrap && beyond == 0 {
		beyond = t.samplesIn(longestRing)
	}
	recording, err := t.perform(ctx, track, samples+beyond)
	if err != nil {
		return nil, err
	}
	t.recordings = append(t.recordings, recording)
	return func() synth.Source {
		if t.options.LoopFade > 0 {
			return recording.Dissolved(samples, beyond)
		}
		return recording.Wrapped(samples, beyond)
	}, nil
}

func (t *take) perform(ctx context.Context, track string, samples int64) (*synth.Recording, error) {
	s, rate := t.score, t.format.Rate
	if t.options.SoundFont != "" {
		return s.playSoundFont(ctx, t.options.SoundFont, rate, track)
	}
	return synth.Record(ctx, s.synthesiser(rate, track), samples, func(done int64) {
		if t.options.Progress != nil {
			t.options.Progress(float64(min(done, t.format.Samples)) / float64(rate))
		}
	})
}

// withAudio returns the options' sound file, with any notes of the score.
func (t *take) withAudio(ctx context.Context, notes sound) (sound, error) {
	seconds := float64(t.format.Samples) / float64(t.format.Rate)
	from := t.options.AudioFrom
	fade := min(t.options.LoopFade, seconds)
	audio, err := synth.Decode(ctx, t.options.Audio, t.format.Rate, from+seconds+fade)
	if err != nil {
		return nil, err
	}
	t.recordings = append(t.recordings, audio)
	play := func() synth.Source { return audio.From(t.samplesIn(from)) }
	if fade > 0 { // a loop is of the whole piece, which starts where the file does
		play = func() synth.Source { return audio.Dissolved(t.format.Samples, t.samplesIn(fade)) }
	}
	if !slices.ContainsFunc(t.score.parts, func(p *part) bool { return len(p.notes) > 0 }) {
		return play, nil
	}
	limiter, err := synth.NewLimiter(ctx, synth.Sum{play(), notes()}, t.format)
	return func() synth.Source { return limiter.Apply(synth.Sum{play(), notes()}) }, err
}
