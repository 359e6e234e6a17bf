package picture

import (
	"cmp"
	"math/big"
	"slices"
	"sort"
	"sync"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// A cell stays lit for as long as its note, within these seconds.
const shortestLight, longestLight = 0.5, 2.0

// addNotes gives a moment the cells that sound at a frame, and the columns that playheads are on. A note belongs to
// the frame nearest to its start.
func (s *shotPages) addNotes(m *overlay.Moment, frame int) {
	clock, music := s.shot.Clock, s.shot.Music
	start := clock.FrameStart(frame)
	middle := bigint.Along(start, clock.FrameStart(frame+1), big.NewRat(1, 2))
	for i, track := range music.Tracks {
		step := music.StepsOf(i).At(middle)
		resting := music.Resting(step)
		if track.Playhead && !track.Mute && (resting == nil || !resting[i]) {
			region := music.RegionsAt(step.Generation)[i]
			m.Playheads = append(m.Playheads, overlay.Playhead{Track: track.Name, Column: column(region, step.Number)})
		}
	}
	now, startedBy := bigint.Sum(music.Start, start), bigint.Sum(music.Start, middle)
	for _, track := range s.notes {
		m.Lit = append(m.Lit, track.lights(bigint.Float(now), bigint.Float(startedBy))...)
	}
}

// trackNotes is those of one track, and how they are shown.
type trackNotes struct {
	overlay.Voice
	drums bool
	key   sonify.Key
	notes []sonify.Played
}

// notesOf returns those of each track that come of the cells of a shot's run.
func notesOf(score *sonify.Score, music *plan.Music) (tracks []trackNotes) {
	score = score.Onward()
	for number, name := range score.Tracks() {
		track := trackNotes{Voice: overlay.Voice{Track: name, Number: number}, key: music.Key}
		track.notes = score.Notes(number)
		track.notes = track.notes[firstFrom(track.notes, music.ChainStart):firstFrom(track.notes, music.ChainEnd)]
		if i := slices.IndexFunc(music.Tracks, func(t sonify.Track) bool { return t.Name == name }); i >= 0 {
			track.Color = music.Colors[i]
			track.drums = music.Tracks[i].Drums
		}
		tracks = append(tracks, track)
	}
	return tracks
}

var drumNames = sync.OnceValue(sonify.Drums)

func (t *trackNotes) nameOf(note sonify.Note) string {
	if t.drums {
		return cmp.Or(drumNames()[note], note.String())
	}
	return t.key.Spell(note)
}

// firstFrom returns the index of the first note at or after a time, which MIDI's ticks and tempos have rounded.
func firstFrom(notes []sonify.Played, seconds *big.Rat) int {
	const tick, tempoError = 0.002, 2e-6
	earliest := bigint.Float(seconds)*(1-tempoError) - tick
	return sort.Search(len(notes), func(i int) bool { return notes[i].Start >= earliest })
}

// column returns the one of a region that a playhead is on at a step.
func column(region life.Rect, step int) life.Rect {
	region.X = bigint.Add(region.X, bigint.Mod(bigint.Of(step), region.Width))
	region.Width = bigint.Of(1)
	return region
}

// lights returns those of the notes that have started by some second, and have not faded now.
func (t *trackNotes) lights(now, startedBy float64) (lit []overlay.Light) {
	notes := t.notes
	first := sort.Search(len(notes), func(i int) bool { return notes[i].Start > now-longestLight })
	for _, note := range notes[first:] {
		if note.Start > startedBy {
			break
		}
		faded := (now - note.Start) / min(max(note.End-note.Start, shortestLight), longestLight)
		if faded < 1 {
			lit = append(lit, overlay.Light{
				Voice: t.Voice, Name: t.nameOf(note.Note), Region: note.Region, Cells: note.Cells, Faded: max(faded, 0),
			})
		}
	}
	return lit
}
