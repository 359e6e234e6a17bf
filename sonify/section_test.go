package sonify_test

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

var dot = Draw("o").Snapshot()

// drone plays one note whenever its rhythm allows.
func drone(name string) sonify.Track {
	return sonify.Track{Name: name, Play: sonify.Alive, Low: 60, High: 71, Region: life.NewRect(0, 0, 1, 1)}
}

// steady returns a section with a step on each beat, in which one cell lives on.
func steady(beats int, tracks ...sonify.Track) sonify.Section {
	s := sonify.Section{Music: piece(int64(beats), tracks...)}
	s.Music.Steps = beats
	s.Step = func(i int) (sonify.Step, error) {
		start, end := big.NewRat(int64(i), 1), big.NewRat(int64(i+1), 1)
		return sonify.Step{Number: i, Start: start, End: end, Before: dot, Now: dot}, nil
	}
	return s
}

// continuing makes a section go on from so many steps.
func continuing(s sonify.Section, steps int) sonify.Section {
	own := s.Step
	s.Continues = true
	s.Step = func(i int) (sonify.Step, error) {
		step, err := own(i)
		step.Number += steps
		return step, err
	}
	return s
}

func song(sections ...sonify.Section) *sonify.Score { return Must(sonify.ComposeSections(sections)) }

func changes(track MIDITrack, kind byte, format string) string {
	var all []string
	for _, c := range track.Changes {
		if c.Kind == kind {
			all = append(all, fmt.Sprintf("%d:"+format, c.Tick, c.Data))
		}
	}
	return strings.Join(all, " ")
}

func TestSectionsMakeATempoMapWithMarkers(t *testing.T) {
	flute := drone("lead")
	flute.Instrument = 73
	verse, waltz, coda := steady(6, drone("lead")), steady(4, drone("bass"), flute), steady(2, flute)
	verse.Marker, coda.Marker = "Verse", "Coda"
	for _, s := range []*sonify.Section{&waltz, &coda} {
		s.Music.Tempo = big.NewRat(60, 1)
		s.Music.Meter = sonify.Meter{Beats: 3, Unit: 8}
		s.Music.Key = Must(sonify.ParseKey("D major"))
	}
	score := song(verse, waltz, coda)
	file := midiOf(score)
	for _, c := range [][2]string{
		{changes(file.Tracks[0], 0x51, "%x"), "0:07a120 5760:1e8480"},
		// The coda comes in the middle of a bar, and starts a new one.
		{changes(file.Tracks[0], 0x58, "%x"), "0:04021808 5760:03030c08 7680:03030c08"},
		{changes(file.Tracks[0], 0x59, "%x"), "0:0000 5760:0200"},
		{changes(file.Tracks[0], 0x06, "%s"), "0:Verse 7680:Coda"},
		{changes(file.Tracks[1], 0xc0, "%d"), "0:[0] 5760:[73]"},
		{fmt.Sprint(score.Tracks(), file.Tracks[1].Channel, file.Tracks[2].Channel), "[lead bass] 1 2"},
		{fmt.Sprintf("%.4f %.4f", score.Notes(0)[10].Start, score.Seconds()), "7.0000 10.0000"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestSectionsThatEndBetweenTicksDoNotDrift(t *testing.T) {
	var sections []sonify.Section
	for i := range 600 {
		s := steady(1, drone("tick"))
		// Each lasts a second, which is 800.4 ticks of the one tempo, and 3200.6 of the other.
		s.Music.Beats = big.NewRat([]int64{8004, 32006}[i%2], 9600)
		s.Music.Tempo = new(big.Rat).Mul(s.Music.Beats, big.NewRat(60, 1))
		sections = append(sections, s)
	}
	for i, note := range song(sections...).Notes(0) {
		if math.Abs(note.Start-float64(i)) > 0.0015 {
			t.Fatalf("section %d starts at %f", i, note.Start)
		}
	}
}

func TestSectionsThatContinueAreOneLongRun(t *testing.T) {
	const steps = 60
	rule := Life().Torus(12, 12)
	var history []life.Snapshot
	for _, cells := range rule.Run(Random(3, rule.World, 2), steps+sonify.LeadIn) {
		history = append(history, cells.Snapshot())
	}
	region := history[0].Bounds().Grow(big.NewInt(1))
	tracks := []sonify.Track{
		{Name: "line", Voices: 3, FewestVoices: 1, Softest: 30, Loudest: 120, Skip: big.NewRat(1, 4), Volume: 90},
		{Name: "held", Play: sonify.Alive, Hold: true, Voices: 2, Curves: []sonify.Curve{{Controller: 74, High: 127}}},
		{Name: "long", Play: sonify.Deaths, Length: big.NewRat(3, 1), Rhythm: Must(sonify.ParseRhythm("3 in 7"))},
	}
	for i := range tracks {
		tracks[i].Low, tracks[i].High, tracks[i].Region = 48, 72, region
	}
	part := func(from, to int) sonify.Section {
		s := sonify.Section{Music: piece(1, tracks...), Continues: from > 0, Options: sonify.Options{LeadIn: true}}
		s.Music.Steps, s.Music.Beats = to-from, big.NewRat(int64(to-from), 7)
		s.Music.Chords = [][]sonify.Key{{Must(sonify.ParseChord("Am"))}, {Must(sonify.ParseChord("G7"))}}
		s.Step = func(i int) (sonify.Step, error) {
			at := sonify.LeadIn + from + i
			start, end := big.NewRat(int64(i), 7), big.NewRat(int64(i+1), 7)
			return sonify.Step{Number: from + i, Start: start, End: end, Before: history[at], Now: history[at+1]}, nil
		}
		return s
	}
	want := midiOf(song(part(0, steps)))
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		first, second := 1+random.IntN(29), 30+random.IntN(29)
		got := midiOf(song(part(0, first), part(first, second), part(second, steps)))
		if !reflect.DeepEqual(got, want) || len(want.Tracks[3].Notes) == 0 {
			t.Errorf("the music changes when it is cut at steps %d and %d", first, second)
		}
	}
}

func TestNewChordsAndRhythmsStartWithTheirSection(t *testing.T) {
	track := drone("lead")
	track.Rhythm = Must(sonify.ParseRhythm("x.."))
	for restarts, want := range map[bool]string{false: "0:60 3:60 6:62 9:60", true: "0:60 3:60 4:60 7:60 10:62"} {
		again := track
		again.RestartsRhythm = restarts
		a, b := steady(4, track), continuing(steady(8, again), 4)
		b.RestartsChords = restarts
		a.Music.Chords = [][]sonify.Key{{Must(sonify.ParseChord("C"))}, {Must(sonify.ParseChord("G"))}}
		b.Music.Chords = a.Music.Chords
		var got []string
		for _, n := range midiOf(song(a, b)).Tracks[1].Notes {
			got = append(got, fmt.Sprintf("%d:%d", n.Start/960, n.Key))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("restarting is %v, and the notes are %v; want %s", restarts, got, want)
		}
	}
}

func TestALongNoteEndsWithItsTrack(t *testing.T) {
	long := drone("pad")
	long.Length = big.NewRat(6, 1)
	long.Rhythm = Must(sonify.ParseRhythm("...x...."))
	muted := long
	muted.Mute = true
	for want, next := range map[int][]sonify.Track{9*960 - 1: {long}, 4*960 - 1: {muted}} {
		score := song(steady(4, long), continuing(steady(6, next...), 4))
		if end := midiOf(score).Tracks[1].Notes[0].End; end != want || score.WhySilent(0) != "" {
			t.Errorf("the note ends at %d, want %d", end, want)
		}
	}
}

func TestATrackKeepsItsChannel(t *testing.T) {
	on := func(channel int) sonify.Track {
		track := drone("lead")
		track.Channel = channel
		return track
	}
	file := midiOf(song(steady(1, drone("bass"), on(0)), steady(1, on(1))))
	if bass, lead := file.Tracks[1].Channel, file.Tracks[2].Channel; bass != 2 || lead != 1 {
		t.Errorf("the channels are %d and %d", bass, lead)
	}
	for _, channel := range []int{2, 10} {
		err := sonify.CheckSections([]sonify.Section{steady(1, on(1)), steady(1, on(channel))})
		if err == nil || !strings.Contains(err.Error(), "keeps one channel") {
			t.Errorf("moving to channel %d gives %v", channel, err)
		}
	}
}

// sweeping returns a section of four beats that holds one note of an instrument, while a controller moves evenly.
func sweeping(instrument sonify.Instrument, controller, from, to int) sonify.Section {
	track := drone("pad")
	track.Hold = true
	track.Instrument = instrument
	s := steady(4, track)
	s.TracksAt = func(beat *big.Rat) ([]sonify.Track, error) {
		along, _ := beat.Float64()
		value := from + int(math.Round(float64(to-from)*along/4))
		moved := track
		moved.Curves = []sonify.Curve{{Controller: controller, Figure: sonify.Constant, Low: value}}
		return []sonify.Track{moved}, nil
	}
	return s
}

func TestATrackRestsWhileItsRangeHasNoNoteOfTheKey(t *testing.T) {
	for _, pitch := range []sonify.Pitch{sonify.Row, sonify.Age, sonify.Root, sonify.Chord} {
		track := drone("lead")
		track.Pitch = pitch
		s := steady(4, track)
		s.TracksAt = func(beat *big.Rat) ([]sonify.Track, error) {
			moved := track
			if beat.Cmp(big.NewRat(1, 1)) >= 0 && beat.Cmp(big.NewRat(3, 1)) < 0 {
				moved.Low, moved.High = 61, 61 // C major lacks C sharp
			}
			return []sonify.Track{moved}, nil
		}
		var starts []int
		for _, note := range midiOf(song(s)).Tracks[1].Notes {
			starts = append(starts, note.Start)
		}
		if got, want := slices.Compact(starts), []int{0, 3 * 960}; !slices.Equal(got, want) {
			t.Errorf("with pitch %d, notes start at ticks %v, want %v", pitch, got, want)
		}
	}
}

func TestAControllerSweepsAndIsPutBack(t *testing.T) {
	controls := midiOf(song(sweeping(0, 11, 127, 0), steady(4), steady(4, drone("pad")))).Tracks[1].Controls
	sweep, last := controls[:len(controls)-1], controls[len(controls)-1]
	for _, c := range sweep {
		if want := 127 - 127*float64(c.Tick)/3840; math.Abs(float64(c.Value)-want) > 0.6 {
			t.Errorf("at tick %d the value is %d, want %.1f", c.Tick, c.Value, want)
		}
	}
	// Two seconds may have a hundred changes.
	if len(sweep) < 50 || len(sweep) > 100 || sweep[len(sweep)-1].Value != 0 {
		t.Errorf("%d changes, ending with %v", len(sweep), sweep[len(sweep)-1])
	}
	if want := (MIDIControl{Tick: 8 * 960, Number: 11, Value: 127}); last != want {
		t.Errorf("the last change is %v, want %v", last, want)
	}
}

func power(samples []float64) (sum float64) {
	for _, sample := range samples {
		sum += sample * sample
	}
	return sum / float64(len(samples))
}

func TestSweepsAreHeardInAHeldNoteWithoutClicks(t *testing.T) {
	const flute, sawtooth, middleC = 73, 81, 261.63
	unswept := play(t, song(sweeping(flute, 7, 127, 127)))
	still := sharpestKink(unswept) / peakOf(unswept)
	for controller, from := range map[int]int{7: 127, 10: 0} { // a pan to the right empties the left
		samples := play(t, song(sweeping(flute, controller, from, 127-from)))
		early, late := power(samples[8000:16000]), power(samples[72000:80000])
		if early < 4*late || sharpestKink(samples)/peakOf(samples) > 1.2*still {
			t.Errorf("controller %d takes the power from %g to %g, with a kink of %g against %g",
				controller, early, late, sharpestKink(samples)/peakOf(samples), still)
		}
	}
	samples := play(t, song(sweeping(sawtooth, 74, 0, 127)))
	dark, bright := strength(samples[8000:10000], 8*middleC), strength(samples[72000:74000], 8*middleC)
	if bright < 4*dark {
		t.Errorf("the filter takes the eighth harmonic from %g to %g", dark, bright)
	}
}

func TestALoopGoesOnWhereItEnds(t *testing.T) {
	const flute, rate = 73, 44100
	track := drone("pad")
	track.Hold, track.Instrument = true, flute
	short := steady(4, track)
	var plain, looped bytes.Buffer
	Must(0, song(short).WriteMIDI(&plain))
	short.RunOn = big.NewRat(2, 1)
	Must(0, song(short).WriteMIDI(&looped))
	if !bytes.Equal(plain.Bytes(), looped.Bytes()) {
		t.Error("running on changes the MIDI file")
	}
	long := play(t, song(steady(8, track)))
	loop := playWith(t, song(short), sonify.WAVOptions{LoopFade: 0.5})
	want := slices.Clone(long[:2*rate])
	for i := range rate / 2 {
		sin, cos := math.Sincos(math.Pi * float64(i) / rate)
		want[i] = sin*long[i] + cos*long[2*rate+i]
	}
	if len(loop) != len(want) {
		t.Fatalf("the loop has %d samples", len(loop))
	}
	for i := range want {
		if math.Abs(loop[i]-want[i]) > 1e-4 {
			t.Fatalf("sample %d is %f, want %f", i, loop[i], want[i])
		}
	}
}

func TestALoopOfManyTracksHasNoSeam(t *testing.T) {
	var tracks []sonify.Track
	for i := range sonify.Note(8) {
		track := drone(i.String())
		track.Low = 48 + 2*i
		track.Hold, track.Instrument, track.Volume, track.Softest, track.Loudest = true, 73, 127, 127, 127
		tracks = append(tracks, track)
	}
	section := steady(4, tracks...)
	section.RunOn = big.NewRat(2, 1)
	loop := playWith(t, song(section), sonify.WAVOptions{LoopFade: 0.5})
	seam := slices.Concat(loop[len(loop)-600:], loop[:600])
	if kink := sharpestKink(seam); kink > sharpestKink(loop) || peakOf(loop) > 0.89 {
		t.Errorf("a kink of %g against %g, and a peak of %.3f", kink, sharpestKink(loop), peakOf(loop))
	}
}

func TestASoundFontKeepsTimeThroughManyTempos(t *testing.T) {
	NeedTool(t, "fluidsynth")
	const count, each = 60, 11025 // samples
	silent := drone("tick")
	silent.Mute = true
	var sections []sonify.Section
	for i := range count + 1 {
		s := steady(1, silent)
		s.Music.Tempo = big.NewRat([]int64{61, 397}[i%2], 1)
		s.Music.Beats = new(big.Rat).Quo(s.Music.Tempo, big.NewRat(240, 1))
		sections = append(sections, s)
	}
	sections[count].Music.Tracks = []sonify.Track{drone("tick")}
	soundFont := saved(t, "a.sf2", tinySoundFont(tinyPreset{0, 0, allKeys, allKeys}))
	samples := playWith(t, song(sections...), sonify.WAVOptions{SoundFont: soundFont})
	start := slices.IndexFunc(samples, func(sample float64) bool { return math.Abs(sample) > 0.002 })
	if late := start - count*each; late < -50 || late > 250 {
		t.Errorf("the last note is %d samples late", late)
	}
}
