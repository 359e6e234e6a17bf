package scene

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/units"
	"github.com/lifereel/lifereel/internal/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// Music is how a scene sounds. A track whose region is empty hears the default one.
type Music struct {
	Key    sonify.Key
	Meter  sonify.Meter
	Tracks []sonify.Track
}

type musicKeys struct {
	key    setting[sonify.Key]
	meter  setting[sonify.Meter]
	tracks setting[[]setting[trackKeys]]
}

func (k *musicKeys) fields() []field {
	return []field{
		k.key.field("key", scalar(sonify.ParseKey), "A tonic and a scale, such as D dorian."),
		k.meter.field("meter", scalar(parseMeter), "The time signature, such as 3/4. Its lower note is the beat."),
		k.tracks.field("tracks", oneOrMore(section[trackKeys]()), "The parts of the music."),
	}
}

type trackKeys struct {
	name            setting[string]
	play            setting[sonify.Play]
	pitch           setting[sonify.Pitch]
	notes           setting[[]sonify.Note]
	region          setting[life.Rect]
	voices, channel setting[int]
	instrument      setting[sonify.Instrument]
}

func (k *trackKeys) fields() []field {
	return []field{
		k.name.field("name", text, "The track's name in the MIDI file, and in --set."),
		k.play.field("play", choice("thing to play", map[string]sonify.Play{"births": sonify.Births, "deaths": sonify.Deaths}),
			"Which cells the track listens to."),
		k.pitch.field("pitch", choice("pitch", map[string]sonify.Pitch{"row": sonify.Row, "column": sonify.Column}),
			"What picks a cell's note."),
		k.notes.field("range", tuple(scalar(sonify.ParseNote), 2, "[C3, C6]"), "The lowest and highest note, such as [C3, C6]. C4 is middle C."),
		k.region.field("region", rectangle, "The cells that the track hears, as [x, y, width, height]."),
		k.voices.field("voices", scalar(parseVoices), "The most notes at once, or all."),
		k.instrument.field("instrument", scalar(sonify.ParseInstrument), "A General MIDI instrument, such as marimba."),
		k.channel.field("channel", between(1, 16), "The MIDI channel, from 1 to 16."),
	}
}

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

func parseVoices(text string) (int, error) {
	if yamltree.Canonical(text) == "all" {
		return 0, nil
	}
	voices, err := units.Between(text, 1, 128)
	if err != nil {
		return 0, mistake.From(err).Try("use a whole number from 1 to 128, or all")
	}
	return voices, nil
}

const (
	defaultKey = "C major pentatonic"
	maxTracks  = 256
)

// defaultTracks are written as YAML so that an override can reach into them by name.
func defaultTracks(place mistake.Place) *yamltree.Node {
	tracks, _ := yamltree.ParseValue("[{name: births, play: births}, {name: deaths, play: deaths}]", place)
	return tracks
}

// trackDefaults puts births on top, as bells, and deaths below, as a bass.
func trackDefaults(play sonify.Play) sonify.Track {
	const c2, c4, c6, vibraphone, acousticBass = 36, 60, 84, 11, 32
	if play == sonify.Deaths {
		return sonify.Track{Name: "deaths", Play: play, Low: c2, High: c4 - 1, Voices: 1, Instrument: acousticBass}
	}
	return sonify.Track{Name: "births", Play: play, Low: c4, High: c6, Voices: 2, Instrument: vibraphone}
}

func (c *checker) resolveMusic(k musicKeys) Music {
	key, _ := sonify.ParseKey(defaultKey)
	m := Music{Key: k.key.or(key), Meter: k.meter.or(sonify.Meter{Beats: 4, Unit: 4})}
	if !k.tracks.given() {
		k.tracks.read(c, oneOrMore(section[trackKeys]()), defaultTracks(mistake.Place{}))
	}
	if len(k.tracks.value) > maxTracks {
		c.fail(k.tracks.node, mistake.Newf("there are more than %d tracks", maxTracks).Try("remove some"))
		return m
	}
	names := map[string]bool{}
	for i, written := range k.tracks.value {
		track := c.resolveTrack(written.value, m.Key, k.key.ok || !k.key.given())
		if name := written.value.name; names[track.Name] && name.ok {
			c.fail(name.node, mistake.New("two tracks are named "+mistake.Quote(track.Name), "give each its own name"))
		} else if names[track.Name] {
			track.Name = fmt.Sprintf("%s %d", track.Name, i+1)
		}
		names[track.Name], m.Tracks = true, append(m.Tracks, track)
	}
	for i := range m.Tracks {
		if _, err := sonify.Channels(m.Tracks[:i+1]); err != nil && k.tracks.ok {
			c.fail(k.tracks.value[i].node, err)
			break
		}
	}
	return m
}

func (c *checker) resolveTrack(k trackKeys, key sonify.Key, keyKnown bool) sonify.Track {
	play := sonify.Births
	if yamltree.Canonical(k.name.value) == "deaths" {
		play = sonify.Deaths
	}
	t := trackDefaults(k.play.or(play))
	t.Name, t.Pitch, t.Region = k.name.or(t.Name), k.pitch.value, k.region.value
	t.Voices, t.Instrument, t.Channel = k.voices.or(t.Voices), k.instrument.or(t.Instrument), k.channel.value
	if k.notes.ok {
		t.Low, t.High = k.notes.value[0], k.notes.value[1]
		if err := t.Check(key); err != nil && (keyKnown || t.Low > t.High) {
			c.fail(k.notes.node, err)
		}
	}
	return t
}
