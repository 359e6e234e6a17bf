package scene

import (
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// versionDefaults has every default that differs between versions of the scene language.
var versionDefaults = map[int]struct {
	look       lookDefaults
	notes      noteDefaults
	cellsFirst bool // on a page, they get room before its text does
}{
	1: {notes: noteDefaults{tracks: plainTracks}},
	2: {
		look:       lookDefaults{trail: longTrail, faintTrail: true},
		notes:      noteDefaults{tracks: phrasedTracks, repeatsChance: true, fillsFourBars: true},
		cellsFirst: true,
	},
}

// longTrail outlasts the 30 generations between a Gosper gun's gliders, so their lane never goes dark.
const longTrail = 32

type lookDefaults struct {
	trail      int  // 0 for the palette's
	faintTrail bool // see palette.Ramp.Faint
}

type noteDefaults struct {
	// tracks are written as YAML so that an override can reach into them by name.
	tracks        string
	repeatsChance bool // when time restarts
	fillsFourBars bool // a short loop of the default tracks
}

const (
	plainTracks   = `[{name: births, play: births}, {name: deaths, play: deaths}]`
	phrasedTracks = `[` +
		`{name: births, play: births, rhythm: phrased, voices: 1..2, pan: column, echo: 0.2}, ` +
		`{name: deaths, play: deaths, rhythm: phrased}, ` +
		`{name: swell, play: births, rhythm: phrased, duration: 3/4, voices: 1..3, range: [C3, C5], ` +
		`instrument: warm pad, reverb: 0.6}]`
)

func (d noteDefaults) tracksAt(place mistake.Place) *yamltree.Node {
	tracks, _ := yamltree.ParseValue(d.tracks, place)
	return tracks
}

func parseVersion(text string) (int, error) {
	switch text {
	case "1", "1.0":
		return 1, nil
	case "2", "2.0":
		return 2, nil
	}
	return 0, mistake.New("this lifereel reads scenes of version 1 or 2, not "+mistake.Quote(text),
		"write version: 2, or use a newer lifereel")
}

// noteDefaultsOf returns those of a value of version, which may be nil. A bare pattern file keeps version 1's notes,
// unless it is given a version.
func (c *checker) noteDefaultsOf(written *yamltree.Node) noteDefaults {
	if written == nil || written == c.impliedVersion {
		return versionDefaults[1].notes
	}
	version, _ := parseVersion(written.Text) // a mistake is reported with the other keys
	return versionDefaults[max(version, 1)].notes
}

// applyVersion gives the style and the music their defaults.
func (c *checker) applyVersion(k *sceneKeys) {
	k.style.value.defaults = versionDefaults[k.version.value].look
	k.music.value.defaults = c.noteDefaultsOf(k.version.node)
}
