package scene

import (
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

type trackKeys struct {
	name, state          setting[string]
	play                 setting[sonify.Play]
	pitch                setting[pitch]
	notes                setting[[]sonify.Note]
	region               setting[life.Rect]
	degrees              setting[[]int]
	followsKey           setting[bool]
	playhead, hold, mute setting[bool]
	voices               setting[[2]int]
	velocity             setting[velocityRange]
	rhythm               setting[sonify.Rhythm]
	chance               setting[*big.Rat]
	duration, step       setting[units.NoteLength]
	during               setting[timeline.During]
	instrument           setting[instrument]
	channel, volume      setting[int]
	pan                  setting[pan]
	curves               setting[[]curveKeys]
	reverb, echo         setting[*big.Rat]
	color                setting[color.NRGBA]
}

func (k *trackKeys) table() []key {
	play := choice("thing to play", map[string]sonify.Play{
		"births": sonify.Births, "deaths": sonify.Deaths, "alive": sonify.Alive, "nothing": sonify.Nothing,
	})
	fixed := []key{
		k.name.key("name", text, "The track's name in the MIDI file, and in --set."),
		k.play.key("play", play, "Which cells the track listens to."),
		k.state.key("state", text,
			"The one state that the track hears, by name or number. Cells are born as they enter it."),
		k.pitch.key("pitch", scalar(parsePitch),
			"What picks a cell's note: row, column, age or distance. Or root, chord, one note, or one drum."),
		k.degrees.key("degrees", atMost(15, "degrees", listOf(between(1, 15))),
			"With pitch: root, the chord's tones that cells choose among off the downbeat, such as [1, 5, 8]."),
		k.followsKey.key("follow", choice("thing to follow", map[string]bool{"key": true, "chords": false}),
			"key lets the track have the key's notes between beats, and the chord's on them."),
		k.notes.key("range", tuple(scalar(sonify.ParseNote), 2, "[C3, C6]"),
			"The lowest and highest note, such as [C3, C6]. C4 is middle C."),
		k.region.key("region", rectangle, "The cells that the track hears, as [x, y, width, height]."),
		k.playhead.key("playhead", boolean, "Hears only one column, which moves a cell each step."),
		k.voices.key("voices", scalar(parseVoices),
			"The most notes at once; all; or a range such as 1..4, which follows how busy the track is."),
		k.rhythm.key("rhythm", scalar(sonify.ParseRhythm),
			"The steps on which notes can start, such as 5 in 16, or x..x..x. phrased finds its own."),
		k.step.key("step", noteLength, "The length of the track's own step, such as 1/8 or 1/8t."),
		k.hold.key("hold", boolean, "Ties a note while its cell lives."),
		k.duration.key("duration", noteLength, "The length of a note, such as 1/8, 1/8t or 2 steps."),
		k.during.key("during", spans,
			"The times or generations between which the track plays, such as [4 bars, 16 bars]; or a list of such."),
		k.instrument.key("instrument", scalar(parseInstrument).offering(instrumentNames),
			"A General MIDI instrument, such as marimba; drums; or none, for no program change."),
		k.channel.key("channel", between(1, 16), "The MIDI channel, from 1 to 16."),
		k.mute.key("mute", boolean, "Leaves the track empty."),
		k.color.key("color", opaqueColor, "The colour of the track's lights under the notes overlay."),
		k.curves.key("cc", curves,
			"MIDI controllers, each with a value or the figure that it follows, such as {74: population}."),
	}
	return append(fixed, animated(
		k.chance.key("chance", share, "The chance that a step is played, from 0 to 1."),
		k.velocity.key("velocity", scalar(parseVelocity),
			"From 1 to 127; or a range such as 50..110, which follows how busy the track is."),
		k.volume.key("volume", scalar(parseVolume), "From 0 to 1, or a MIDI value from 2 to 127."),
		k.pan.key("pan", scalar(parsePan),
			"left, center, right, or from -1 to 1; or column or row, to follow the cells."),
		k.reverb.key("reverb", share, "How much of the room the track is heard in, from 0 to 1."),
		k.echo.key("echo", share, "How much of the track comes back as an echo, from 0 to 1."),
	)...)
}

// trackDefaults puts births on top, as bells, and deaths below, as a bass.
func trackDefaults(play sonify.Play) sonify.Track {
	const (
		c2 = 36
		c3 = 48
		c4 = 60
		c6 = 84

		vibraphone   = 11
		marimba      = 12
		acousticBass = 32
	)
	switch play {
	case sonify.Deaths:
		return sonify.Track{Name: "deaths", Play: play, Low: c2, High: c4 - 1, Voices: 1, Instrument: acousticBass}
	case sonify.Alive:
		return sonify.Track{Name: "alive", Play: play, Low: c3, High: c6, Voices: 3, Instrument: marimba}
	case sonify.Nothing:
		return sonify.Track{Name: "controllers", Play: play}
	}
	return sonify.Track{Name: "births", Play: play, Low: c4, High: c6, Voices: 2, Instrument: vibraphone}
}

// defaultPlay returns which cells a track listens to, if it does not say.
func (k *trackKeys) defaultPlay() sonify.Play {
	switch {
	case yamltree.Canonical(k.name.value) == "deaths":
		return sonify.Deaths
	case k.playhead.value || k.pitch.value.kind == sonify.Age:
		return sonify.Alive
	}
	return sonify.Births
}

// track returns one with the keys that need no checking against others.
func (k *trackKeys) track() sonify.Track {
	t := trackDefaults(k.play.or(k.defaultPlay()))
	t.Name = k.name.or(t.Name)
	t.Region = k.region.value
	t.Playhead = k.playhead.value
	t.Rhythm = k.rhythm.value
	t.Hold = k.hold.value
	t.Mute = k.mute.value || k.volume.ok && k.volume.value == 0
	t.Channel = k.channel.value
	t.Volume = k.volume.value
	t.Pan = k.pan.value.kind
	t.Position = k.pan.value.position
	for _, curve := range k.curves.value {
		t.Curves = append(t.Curves, curve.curve())
	}
	t.Curves = k.withEffects(t.Curves)
	t.Degrees = k.degrees.value
	t.FollowsKey = k.followsKey.value
	k.suitHarmony(&t)
	t.Softest, t.Loudest = k.velocity.value.softest, k.velocity.value.loudest
	if k.voices.ok {
		t.FewestVoices, t.Voices = k.voices.value[0], k.voices.value[1]
	}
	if k.notes.ok {
		t.Low, t.High = k.notes.value[0], k.notes.value[1]
	}
	if k.chance.ok {
		t.Skip = bigint.Difference(big.NewRat(1, 1), k.chance.value)
	}
	return t
}

// withEffects returns some curves, and after them the controllers that stand for any reverb and echo.
func (k *trackKeys) withEffects(curves []sonify.Curve) []sonify.Curve {
	add := func(name string, amount setting[*big.Rat]) {
		if amount.ok {
			value := bigint.Round(bigint.Scaled(amount.value, 127))
			curves = withConstant(curves, controllerNames[name], int(value.Int64()))
		}
	}
	add("reverb", k.reverb)
	add("echo", k.echo)
	return curves
}

// suitHarmony makes a track of roots a bass, and one of chords a piano, until other keys say otherwise.
func (k *trackKeys) suitHarmony(t *sonify.Track) {
	const c2, c3, c5, fingeredBass, electricPiano = 36, 48, 72, 33, 4
	switch k.pitch.value.kind {
	case sonify.Root:
		t.Name = k.name.or("bass")
		t.Low, t.High = c2, c3+11
		t.Voices = 1
		t.Instrument = fingeredBass
	case sonify.Chord:
		t.Name = k.name.or("chords")
		t.Low, t.High = c3, c5
		t.Voices = 0
		t.Instrument = electricPiano
	}
}

// checkHarmony reports the keys that do not go with a track's pitch.
func (c *checker) checkHarmony(t sonify.Track, k trackKeys) {
	if t.Pitch != sonify.Root {
		c.needs(k.degrees.node, "degrees", "pitch: root")
	}
	switch {
	case t.Drums && (t.Pitch == sonify.Root || t.Pitch == sonify.Chord):
		c.conflict(k.instrument.node, "pitch: "+k.pitch.node.Text, "drums")
	case t.Drums || t.Pitch == sonify.Fixed:
		c.exclude("one pitch or drums", namedNodes{"follow": k.followsKey.node})
	case t.Pitch == sonify.Root:
		c.exclude("pitch: root", namedNodes{"follow": k.followsKey.node})
	case t.Pitch == sonify.Chord:
		c.exclude("pitch: chord", namedNodes{"follow": k.followsKey.node, "voices": k.voices.node})
	}
}

func (c *checker) resolveTrack(k trackKeys) sonify.Track {
	t := k.track()
	c.resolveSound(&t, k)
	c.checkHarmony(t, k)
	for _, curve := range k.curves.value {
		switch curve.controller {
		case controllerNames["reverb"]:
			c.exclude("cc.reverb", namedNodes{"reverb": k.reverb.node})
		case controllerNames["echo"]:
			c.exclude("cc.echo", namedNodes{"echo": k.echo.node})
		}
	}
	if t.Hold {
		c.exclude("hold", namedNodes{"duration": k.duration.node})
	}
	if t.Play == sonify.Nothing {
		c.checkTrackWithoutNotes(t, k)
	}
	return t
}

func (c *checker) checkTrackWithoutNotes(t sonify.Track, k trackKeys) {
	c.exclude("play: nothing", namedNodes{
		"pitch":      k.pitch.node,
		"range":      k.notes.node,
		"voices":     k.voices.node,
		"rhythm":     k.rhythm.node,
		"chance":     k.chance.node,
		"hold":       k.hold.node,
		"duration":   k.duration.node,
		"velocity":   k.velocity.node,
		"instrument": k.instrument.node,
		"playhead":   k.playhead.node,
		"follow":     k.followsKey.node,
		"color":      k.color.node,
	})
	if t.Pan == sonify.PanByColumn || t.Pan == sonify.PanByRow {
		c.warn("track %q has no notes for its pan to follow; use cc: {pan: center}", t.Name)
	}
}

// resolveSound settles a track's pitch and its instrument, either of which can name a drum.
func (c *checker) resolveSound(t *sonify.Track, k trackKeys) {
	p := k.pitch.value
	sound := k.instrument.value
	if sound.drum != 0 && !k.pitch.given() {
		p = pitch{kind: sonify.Fixed, note: sound.drum, drum: true}
	} else if sound.drum != 0 || p.drum && k.instrument.ok && !sound.drums && !sound.none {
		c.fail(k.instrument.node, mistake.New("the pitch and the instrument both say what to play, and one is a drum",
			"remove one of them"))
	}
	t.Pitch = p.kind
	t.Drums = p.drum || sound.drums
	t.KeepsProgram = sound.none
	if k.instrument.ok && !sound.none {
		t.Instrument = sound.program
	}
	switch {
	case p.kind == sonify.Fixed:
		t.Low, t.High = p.note, p.note
		c.exclude("one pitch", namedNodes{"range": k.notes.node})
	case t.Drums:
		c.exclude("instrument: drums", namedNodes{"range": k.notes.node})
	case p.kind == sonify.Age && t.Play == sonify.Births:
		c.fail(k.pitch.node, mistake.New("every birth has age 0, so this would be one note",
			"use play: alive or play: deaths"))
	}
	if t.Channel == 10 && !t.Drums && k.instrument.ok && !sound.none {
		c.warn("track %q is on channel 10, which General MIDI plays as drums, not as %v", t.Name, t.Instrument)
	}
	if t.Drums && !k.name.given() {
		t.Name = drumTrackName(p)
	}
}

// drumTrackName returns the name of the one drum that a track plays, or else "drums".
func drumTrackName(p pitch) string {
	if name := sonify.Drums()[p.note]; p.kind == sonify.Fixed && name != "" {
		return name
	}
	return "drums"
}
