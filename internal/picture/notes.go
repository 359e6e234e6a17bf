package picture

import (
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// A cell stays lit for as long as its note, within these seconds.
const shortestLight, longestLight = 0.5, 2.0

// light gives a moment the cells that sound at a frame, and the columns that playheads are on. A note belongs to
// the frame nearest to its start.
func (s *shotPages) light(m *overlay.Moment, frame int) {
	clock, music := s.shot.Clock, s.shot.Music
	start := clock.FrameStart(frame)
	middle := bigint.Along(start, clock.FrameStart(frame+1), big.NewRat(1, 2))
	step := music.StepAt(middle)
	resting := music.Resting(step)
	for i, region := range music.RegionsAt(step.Generation) {
		if track := music.Tracks[i]; track.Playhead && !track.Mute && (resting == nil || !resting[i]) {
			m.Playheads = append(m.Playheads, column(region, step.Number))
		}
	}
	now, startedBy := bigint.Sum(music.Start, start), bigint.Sum(music.Start, middle)
	for _, notes := range s.notes {
		m.Lit = append(m.Lit, lights(notes, bigint.Float(now), bigint.Float(startedBy))...)
	}
}

// notesOf returns those of each track that come of the cells of a shot's run.
func notesOf(score *sonify.Score, music *plan.Music) (tracks [][]sonify.Played) {
	score = score.Onward()
	for track := range score.Tracks() {
		notes := score.Notes(track)
		tracks = append(tracks, notes[firstFrom(notes, music.ChainStart):firstFrom(notes, music.ChainEnd)])
	}
	return tracks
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
func lights(notes []sonify.Played, now, startedBy float64) (lit []overlay.Light) {
	first := sort.Search(len(notes), func(i int) bool { return notes[i].Start > now-longestLight })
	for _, note := range notes[first:] {
		if note.Start > startedBy {
			break
		}
		faded := (now - note.Start) / min(max(note.End-note.Start, shortestLight), longestLight)
		if faded < 1 {
			lit = append(lit, overlay.Light{Region: note.Region, Cells: note.Cells, Faded: max(faded, 0)})
		}
	}
	return lit
}
