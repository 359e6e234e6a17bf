package song

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/sonify"
)

const drumChannel = 10

// Notes returns, in order, those that a name stands for: a track's name or number, a channel such as "channel 2", or
// a drum on channel 10. No name stands for all.
func (m *MIDI) Notes(name string) ([]Note, error) {
	wanted := suggest.Fold(name)
	drum, notDrum := sonify.ParseDrum(name)
	tests := []func(number int, n Note) bool{
		func(i int, _ Note) bool { return name == "" || m.Tracks[i].Name == name },
		func(i int, _ Note) bool { return wanted != "" && suggest.Fold(m.Tracks[i].Name) == wanted },
		func(i int, _ Note) bool { return strings.TrimPrefix(wanted, "track") == fmt.Sprint(i+1) },
		func(_ int, n Note) bool { return wanted == fmt.Sprint("channel", n.Channel) },
		func(_ int, n Note) bool { return notDrum == nil && n.Channel == drumChannel && n.Pitch == int(drum) },
	}
	for _, test := range tests {
		if notes := m.notesThat(test); notes != nil {
			return notes, nil
		}
	}
	return nil, mistake.New("the MIDI file has no track "+mistake.Quote(name)+" with notes", m.choices(name))
}

func (m *MIDI) notesThat(test func(track int, n Note) bool) (notes []Note) {
	for i, track := range m.Tracks {
		for _, note := range track.Notes {
			if test(i, note) {
				notes = append(notes, note)
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return notes
}

// choices lists what could be named instead.
func (m *MIDI) choices(wrong string) string {
	var tracks, parts []string
	note := func(part string) {
		if part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	drums := sonify.Drums()
	for _, track := range m.Tracks {
		tracks = append(tracks, track.Name)
		first := track.Notes[0]
		for _, n := range track.Notes {
			if n.Channel != first.Channel {
				note(fmt.Sprint("channel ", first.Channel))
				note(fmt.Sprint("channel ", n.Channel))
			}
			if n.Channel == drumChannel && n.Pitch != first.Pitch {
				note(drums[sonify.Note(first.Pitch)])
				note(drums[sonify.Note(n.Pitch)])
			}
		}
	}
	hint := "its tracks are " + strings.Join(tracks, ", ")
	if parts != nil {
		hint += "; within them are " + strings.Join(parts, ", ")
	}
	if near := suggest.Nearest(wrong, tracks); near != "" {
		hint = fmt.Sprintf("did you mean %q? %s", near, hint)
	}
	return hint
}
