package picture

import (
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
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
	begun := sort.Search(music.Steps, func(i int) bool { return clock.Step(i).Start.Cmp(middle) > 0 })
	step := clock.Step(max(begun-1, 0))
	beat := bigint.Quotient(step.Start, clock.Beat())
	for i, region := range music.RegionsAt(step.Generation) {
		track := music.Tracks[i]
		if track.Mute {
			continue
		}
		if track.Playhead && playsAt(track, beat) {
			m.Playheads = append(m.Playheads, column(region, step.Number))
		}
		m.Lit = append(m.Lit, lights(s.notes[i], bigint.Float(start), bigint.Float(middle))...)
	}
}

func playsAt(track sonify.Track, beat *big.Rat) bool {
	return (track.From == nil || beat.Cmp(track.From) >= 0) && (track.Until == nil || beat.Cmp(track.Until) < 0)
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
