package sonify

import (
	"maps"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// Instrument is a General MIDI program, from 0 (acoustic grand piano) to 127.
type Instrument uint8

// instrumentNames are General MIDI's, from program 0, in its sixteen families.
var instrumentNames = []string{
	"acoustic grand piano", "bright acoustic piano", "electric grand piano", "honky-tonk piano", "electric piano 1",
	"electric piano 2", "harpsichord", "clavinet",

	"celesta", "glockenspiel", "music box", "vibraphone", "marimba", "xylophone", "tubular bells", "dulcimer",

	"drawbar organ", "percussive organ", "rock organ", "church organ", "reed organ", "accordion", "harmonica",
	"tango accordion",

	"nylon guitar", "steel guitar", "jazz guitar", "clean guitar", "muted guitar", "overdriven guitar",
	"distortion guitar", "guitar harmonics",

	"acoustic bass", "finger bass", "pick bass", "fretless bass", "slap bass 1", "slap bass 2", "synth bass 1",
	"synth bass 2",

	"violin", "viola", "cello", "contrabass", "tremolo strings", "pizzicato strings", "orchestral harp", "timpani",

	"string ensemble 1", "string ensemble 2", "synth strings 1", "synth strings 2", "choir aahs", "voice oohs",
	"synth voice", "orchestra hit",

	"trumpet", "trombone", "tuba", "muted trumpet", "french horn", "brass section", "synth brass 1",
	"synth brass 2",

	"soprano sax", "alto sax", "tenor sax", "baritone sax", "oboe", "english horn", "bassoon", "clarinet",

	"piccolo", "flute", "recorder", "pan flute", "blown bottle", "shakuhachi", "whistle", "ocarina",

	"square lead", "sawtooth lead", "calliope lead", "chiff lead", "charang lead", "voice lead", "fifths lead",
	"bass and lead",

	"new age pad", "warm pad", "polysynth pad", "choir pad", "bowed pad", "metallic pad", "halo pad", "sweep pad",

	"rain", "soundtrack", "crystal", "atmosphere", "brightness", "goblins", "echoes", "sci-fi",

	"sitar", "banjo", "shamisen", "koto", "kalimba", "bagpipe", "fiddle", "shanai",

	"tinkle bell", "agogo", "steel drums", "woodblock", "taiko drum", "melodic tom", "synth drum", "reverse cymbal",

	"guitar fret noise", "breath noise", "seashore", "bird tweet", "telephone ring", "helicopter", "applause",
	"gunshot",
}

// instrumentAliases holds everyday names, and the standard's own where the list above is shorter.
var instrumentAliases = map[string]Instrument{
	"piano":                   0,
	"grand piano":             0,
	"bright piano":            1,
	"honky-tonk":              3,
	"electric piano":          4,
	"rhodes":                  4,
	"clavi":                   7,
	"clav":                    7,
	"celeste":                 8,
	"glock":                   9,
	"vibes":                   11,
	"bells":                   14,
	"chimes":                  14,
	"organ":                   16,
	"hammond organ":           16,
	"pipe organ":              19,
	"bandoneon":               23,
	"guitar":                  24,
	"acoustic guitar":         24,
	"acoustic guitar (nylon)": 24,
	"acoustic guitar (steel)": 25,
	"electric guitar (jazz)":  26,
	"electric guitar":         27,
	"electric guitar (clean)": 27,
	"electric guitar (muted)": 28,
	"bass":                    32,
	"upright bass":            32,
	"electric bass":           33,
	"bass guitar":             33,
	"electric bass (finger)":  33,
	"electric bass (pick)":    34,
	"slap bass":               36,
	"synth bass":              38,
	"violoncello":             42,
	"double bass":             43,
	"pizzicato":               45,
	"harp":                    46,
	"strings":                 48,
	"string ensemble":         48,
	"synth strings":           50,
	"choir":                   52,
	"voice":                   53,
	"synth choir":             54,
	"horn":                    60,
	"brass":                   61,
	"synth brass":             62,
	"sax":                     65,
	"saxophone":               65,
	"cor anglais":             69,
	"pan pipes":               75,
	"lead":                    80,
	"square":                  80,
	"lead 1 (square)":         80,
	"saw":                     81,
	"sawtooth":                81,
	"saw lead":                81,
	"lead 2 (sawtooth)":       81,
	"lead 3 (calliope)":       82,
	"lead 4 (chiff)":          83,
	"lead 5 (charang)":        84,
	"lead 6 (voice)":          85,
	"lead 7 (fifths)":         86,
	"lead 8 (bass + lead)":    87,
	"pad 1 (new age)":         88,
	"pad":                     89,
	"pad 2 (warm)":            89,
	"pad 3 (polysynth)":       90,
	"pad 4 (choir)":           91,
	"pad 5 (bowed)":           92,
	"pad 6 (metallic)":        93,
	"pad 7 (halo)":            94,
	"pad 8 (sweep)":           95,
	"fx 1 (rain)":             96,
	"fx 2 (soundtrack)":       97,
	"fx 3 (crystal)":          98,
	"fx 4 (atmosphere)":       99,
	"fx 5 (brightness)":       100,
	"fx 6 (goblins)":          101,
	"fx 7 (echoes)":           102,
	"fx 8 (sci-fi)":           103,
	"steel drum":              114,
	"steel pan":               114,
	"taiko":                   116,
}

// ParseInstrument reads a General MIDI name, such as "Acoustic Bass", or an everyday one, such as
// "piano". Letter case, blanks and punctuation do not matter.
func ParseInstrument(name string) (Instrument, error) {
	if program, ok := lookUp(name, instrumentNames, instrumentAliases); ok {
		return program, nil
	}
	names := allNames(instrumentNames, instrumentAliases)
	hint := suggest.Hint(name, names, "use a General MIDI name, such as marimba or acoustic bass")
	return 0, mistake.New("unknown instrument "+mistake.Quote(name), hint)
}

// String returns the instrument's name.
func (i Instrument) String() string { return instrumentNames[i%128] }

// lookUp finds a name's position in a list, or its value among aliases.
func lookUp[T ~uint8](name string, names []string, aliases map[string]T) (T, bool) {
	name = suggest.Fold(name)
	for i, known := range names {
		if suggest.Fold(known) == name {
			return T(i), true
		}
	}
	for alias, value := range aliases {
		if suggest.Fold(alias) == name {
			return value, true
		}
	}
	return 0, false
}

func allNames[T any](names []string, aliases map[string]T) []string {
	return slices.Concat(names, slices.Sorted(maps.Keys(aliases)))
}
