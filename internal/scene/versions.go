package scene

import "github.com/lifereel/lifereel/internal/mistake"

// versionDefaults has every default that differs between versions of the scene language.
var versionDefaults = map[int]struct {
	look  lookDefaults
	notes noteDefaults
}{
	1: {lookDefaults{}, noteDefaults{version: 1}},
	2: {lookDefaults{trail: longTrail, faintTrail: true}, noteDefaults{version: 2}},
}

// longTrail outlasts the 30 generations between a Gosper gun's gliders, so their lane never goes dark.
const longTrail = 32

type lookDefaults struct {
	trail      int  // 0 for the palette's
	faintTrail bool // see palette.Ramp.Faint
}

type noteDefaults struct {
	version int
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

// applyVersion gives the style and the music their defaults. A bare pattern file keeps version 1's notes, unless
// it is given a version.
func (c *checker) applyVersion(k *sceneKeys) {
	defaults := versionDefaults[k.version.value]
	if k.version.node == c.impliedVersion {
		defaults.notes = versionDefaults[1].notes
	}
	k.style.value.defaults = defaults.look
	k.music.value.defaults = defaults.notes
}
