package sonify

import (
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

const firstDrum = 35

// drumNames are General MIDI's, from note 35.
var drumNames = []string{
	"acoustic bass drum", "bass drum", "side stick", "acoustic snare", "hand clap", "electric snare",
	"low floor tom", "closed hi-hat", "high floor tom", "pedal hi-hat", "low tom", "open hi-hat", "low-mid tom",
	"hi-mid tom", "crash cymbal", "high tom", "ride cymbal", "chinese cymbal", "ride bell", "tambourine",
	"splash cymbal", "cowbell", "crash cymbal 2", "vibraslap", "ride cymbal 2", "hi bongo", "low bongo",
	"mute hi conga", "open hi conga", "low conga", "high timbale", "low timbale", "high agogo", "low agogo",
	"cabasa", "maracas", "short whistle", "long whistle", "short guiro", "long guiro", "claves", "hi wood block",
	"low wood block", "mute cuica", "open cuica", "mute triangle", "open triangle",
}

var drumAliases = map[string]Note{
	"kick":           36,
	"kick drum":      36,
	"bd":             36,
	"bass drum 1":    36,
	"rim":            37,
	"rimshot":        37,
	"snare":          38,
	"snare drum":     38,
	"sd":             38,
	"clap":           39,
	"floor tom":      41,
	"hat":            42,
	"hi-hat":         42,
	"hh":             42,
	"closed hat":     42,
	"pedal hat":      44,
	"open hat":       46,
	"tom":            45,
	"mid tom":        47,
	"crash":          49,
	"cymbal":         49,
	"crash cymbal 1": 49,
	"ride":           51,
	"ride cymbal 1":  51,
	"china":          52,
	"splash":         55,
	"bongo":          60,
	"high bongo":     60,
	"conga":          63,
	"timbale":        65,
	"shaker":         70,
	"guiro":          74,
	"clave":          75,
	"wood block":     76,
	"triangle":       81,
}

// kit is the drums that a track of drums plays when its pitch varies, from low to high.
var kit = []Note{36, 41, 45, 38, 39, 42, 46, 51}

// ParseDrum reads the name of a General MIDI drum, such as "Closed Hi-Hat", or an everyday one, such
// as "kick". Letter case, blanks and punctuation do not matter.
func ParseDrum(name string) (Note, error) {
	if place, ok := lookUp[Note](name, drumNames, nil); ok {
		return firstDrum + place, nil
	}
	if note, ok := lookUp(name, nil, drumAliases); ok {
		return note, nil
	}
	hint := suggest.Hint(name, allNames(drumNames, drumAliases), "use a General MIDI name, such as bass drum or snare")
	return 0, mistake.New("unknown drum "+mistake.Quote(name), hint)
}

// Drums returns the names of the General MIDI drums, by note.
func Drums() map[Note]string {
	drums := map[Note]string{}
	for i, name := range drumNames {
		drums[Note(firstDrum+i)] = name
	}
	return drums
}
