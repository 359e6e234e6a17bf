package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/sonify"
)

// Music is how a scene sounds.
type Music struct {
	// Given says that the scene asks for music, so that a video has it too.
	Given bool
	// ListsTracks says that the tracks are not the default ones, and OwnChords that a shot itself gives the chords.
	ListsTracks, OwnChords bool
	// FillsFourBars says that a short loop is repeated until it does.
	FillsFourBars bool
	// Music lacks its length and its steps. A track whose region is empty hears the default one.
	sonify.Music
	Extras      []TrackExtras // for each track
	Swing, Step *big.Rat      // as timeline.Clock has them
	SoundFont   string
	Places      MusicPlaces

	written []setting[trackKeys] // until the music is finished
}

// TrackExtras is what a track has that needs a clock.
type TrackExtras struct {
	During timeline.During
	// Changes has no curves unless the track is animated. Its values take no account of music.only.
	Changes timeline.Changing[sonify.Track]
	// LeftOut says that music.only does not name the track.
	LeftOut bool
	Step    *big.Rat          // in beats, if it has its own
	Color   color.NRGBA       // transparent unless it is given one
	length  *units.NoteLength // of its notes
}

// MusicPlaces say what to blame for the tempo, the tracks, the number of notes and the SoundFont.
type MusicPlaces struct{ Tempo, Tracks, Length, SoundFont mistake.Place }

// Settled returns some state of one of the tracks, for steps of so many beats.
func (m Music) Settled(index int, track sonify.Track, step *big.Rat) sonify.Track {
	extras := m.Extras[index]
	track.Mute = track.Mute || extras.LeftOut
	if extras.length != nil {
		track.Length = extras.length.Beats(m.pulse(), m.Meter.Unit, cmp.Or(extras.Step, step))
	}
	return track
}

func (m Music) pulse() units.Pulse { return units.Pulse{Tempo: m.Tempo, BeatsPerBar: m.Meter.Beats} }

type musicKeys struct {
	key       setting[sonify.Key]
	chords    setting[[][]sonify.Key]
	meter     setting[sonify.Meter]
	swing     setting[*big.Rat]
	step      setting[units.NoteLength]
	seed      setting[uint64]
	soundFont setting[string]
	audio     setting[*song.Sound]
	tracks    setting[[]setting[trackKeys]]
	only      setting[[]setting[string]]

	defaults noteDefaults // of the scene's version
}

func (k *musicKeys) table() []key {
	chords := atMost(10_000, "bars of chords", listOf(barOfChords))
	return []key{
		k.key.key("key", musicalKey, "A tonic and a scale, such as D dorian; or a list of notes, such as [C, Eb, G]."),
		k.chords.key("chords", chords, "A chord for each bar, or a list of those that share it."),
		k.meter.key("meter", scalar(parseMeter),
			"The time signature, such as 3/4. "+
				"Its lower note is the beat, though a DAW gives the tempo in quarter notes."),
		k.swing.key("swing", scalar(parseSwing),
			"The share of each pair of steps that the first takes, from 0.5 (straight) to 0.9."),
		k.step.key("step", noteLength,
			"The length of a step, such as 1/16 or 1/8t, if it is not to be a generation's."),
		k.seed.key("seed", randomSeed, "Picks the steps that tracks with a chance play."),
		k.soundFont.key("soundfont", text, "A .sf2 file for the program fluidsynth to play the sound with."),
		k.audio.key("audio", soundFile, "Your own song, as a sound file. It is the film's sound, and its length."),
		k.tracks.key("tracks", trackList, "The parts of the music."),
		k.only.key("only", zeroOrMore(text), "The names of the tracks that play, such as [kick, bass]."),
	}
}

var (
	keyOfNotes = refined(atMost(128, "notes", oneOrMore(text)), func(names []setting[string]) (sonify.Key, error) {
		return sonify.KeyOf(valuesOf(names)...)
	})
	musicalKey  = either(scalar(sonify.ParseKey), keyOfNotes)
	barOfChords = refined(
		atMost(64, "chords in a bar", oneOrMore(scalar(sonify.ParseChord))),
		func(chords []setting[sonify.Key]) ([]sonify.Key, error) { return valuesOf(chords), nil },
	)
	noteLength = scalar(units.ParseNoteLength)
	trackList  = atMost(256, "tracks", oneOrMore(section[trackKeys]()))
)

func parseMeter(text string) (sonify.Meter, error) {
	top, bottom, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "/")
	beats, topErr := strconv.Atoi(top)
	unit, bottomErr := strconv.Atoi(bottom)
	if topErr != nil || bottomErr != nil || beats == 0 {
		return sonify.Meter{}, mistake.New("cannot read the meter "+mistake.Quote(text), "write it as in 3/4 or 6/8")
	}
	meter := sonify.Meter{Beats: beats, Unit: unit}
	return meter, meter.Check()
}

func parseSwing(text string) (*big.Rat, error) {
	swing, err := units.Share(text)
	switch {
	case err != nil || (swing.Cmp(big.NewRat(1, 2)) < 0 || swing.Cmp(big.NewRat(9, 10)) > 0):
		return nil, mistake.New("swing is from 0.5 to 0.9",
			"0.5 is straight, 0.58 or 58% a light swing, and 2/3 a triplet feel")
	case swing.Cmp(big.NewRat(1, 2)) == 0:
		return nil, nil
	}
	return swing, nil
}

const (
	defaultKey   = "C major pentatonic"
	defaultTempo = 120
)

func (c *checker) resolveMusic(written setting[musicKeys], tempo setting[*big.Rat]) Music {
	k := written.value
	fallback, _ := sonify.ParseKey(defaultKey)
	m := Music{Given: written.given(), Swing: k.swing.value}
	m.ListsTracks = k.tracks.given()
	m.OwnChords = c.shotGives(k.chords.node)
	m.Music = sonify.Music{
		Key:    k.key.or(fallback),
		Chords: k.chords.or(nil),
		Meter:  k.meter.or(sonify.Meter{Beats: 4, Unit: 4}),
		Seed:   k.seed.or(1),
		Tempo:  tempo.or(big.NewRat(defaultTempo, 1)),
	}
	m.RepeatsChance = k.defaults.repeatsChance
	m.Step = c.stepOf(k.step, &m)
	if k.soundFont.ok {
		m.SoundFont = c.soundFont(k.soundFont.node)
	}
	if !k.tracks.given() && !k.audio.given() {
		m.FillsFourBars = k.defaults.fillsFourBars
		k.tracks.read(c, trackList, k.defaults.tracksAt(cmp.Or(k.key.node, k.chords.node, &yamltree.Node{}).Place))
	}
	if !k.tracks.given() { // the song is all that plays
		ofTracks := []*yamltree.Node{k.key.node, k.chords.node, k.step.node, k.seed.node, k.soundFont.node, k.only.node}
		for _, given := range ofTracks {
			c.needs(given, "beside music.audio, this", "music.tracks")
		}
	}
	c.resolveTracks(&m, k)
	c.resolveOnly(&m, k)
	c.checkChannels(m.Tracks, k)
	return m
}

// stepOf returns the beats of a step, or nil if none is given.
func (c *checker) stepOf(step setting[units.NoteLength], m *Music) *big.Rat {
	if !step.ok {
		return nil
	}
	beats := step.value.Beats(m.pulse(), m.Meter.Unit, new(big.Rat))
	if beats.Cmp(big.NewRat(1, 16)) < 0 || bigint.Above(bigint.Floor(beats), 1024) {
		c.fail(step.node, mistake.New("a step must be from a sixteenth of a beat to 1,024 beats",
			"write a note's value, as in 1/16 or 1/8t"))
	}
	return beats
}

func (c *checker) resolveTracks(m *Music, k musicKeys) {
	harmonyKnown := k.key.ok == k.key.given() && k.chords.ok == k.chords.given()
	taken := map[string]bool{}
	for i, written := range k.tracks.value {
		track := c.resolveTrack(written.value)
		track.RestartsRhythm = c.shotGives(written.value.rhythm.node)
		err := track.Check(m.Music)
		if err != nil && written.ok && (harmonyKnown || track.Low > track.High) {
			c.fail(cmp.Or(written.value.notes.node, written.node), err)
		}
		if name := written.value.name; taken[track.Name] && name.ok {
			c.fail(name.node, mistake.New("two tracks are named "+mistake.Quote(track.Name), "give each its own name"))
		} else if taken[track.Name] {
			track.Name = fmt.Sprintf("%s %d", track.Name, i+1)
		}
		taken[track.Name] = true
		for j, curve := range written.value.curves.value {
			if curve.smooth.ok {
				track.Curves[j].Smooth = curve.smooth.value.Beats(m.pulse())
			}
		}
		if written.value.echo.ok && written.value.echo.value.Sign() > 0 && k.soundFont.given() && m.ListsTracks {
			c.warn("track %q has an echo only in the MIDI file, since fluidsynth plays none", track.Name)
		}
		extras := TrackExtras{
			During: written.value.during.or(nil),
			Step:   c.stepOf(written.value.step, m),
			Color:  written.value.color.value,
		}
		if written.value.duration.ok {
			extras.length = &written.value.duration.value
		}
		m.Tracks = append(m.Tracks, track)
		m.Extras = append(m.Extras, extras)
	}
	m.written = k.tracks.value
}

// resolveOnly leaves out the tracks that music.only does not name.
func (c *checker) resolveOnly(m *Music, k musicKeys) {
	if !k.only.ok || len(m.Tracks) == 0 {
		return
	}
	for i := range m.Tracks {
		m.Extras[i].LeftOut = true
	}
	for _, name := range k.only.value {
		if index, found := c.findTrack(m, name); found {
			m.Extras[index].LeftOut = false
		}
	}
}

// findTrack returns the position of the track that a value names.
func (c *checker) findTrack(m *Music, name setting[string]) (index int, found bool) {
	var names []string
	for _, track := range m.Tracks {
		names = append(names, track.Name)
	}
	if index = slices.Index(names, name.value); index < 0 {
		index = slices.IndexFunc(names, func(other string) bool { return sameName(other, name.value) })
	}
	if index >= 0 {
		return index, true
	}
	known := "the tracks are " + strings.Join(names, ", ")
	if near := suggest.Nearest(name.value, names); near != "" {
		known = fmt.Sprintf("did you mean %q? %s", near, known)
	}
	c.fail(name.node, mistake.New("there is no track "+mistake.Quote(name.value), known))
	return 0, false
}
