package run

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

// lighting finds the cells that sound at each frame.
type lighting struct {
	plan  *Plan
	notes [][]sonify.Played // by track
}

func (p *Plan) newLighting(score *sonify.Score) *lighting {
	l := &lighting{plan: p}
	for track := range p.Music.Tracks {
		l.notes = append(l.notes, score.Notes(track))
	}
	return l
}

// at returns the cells that sound at a frame, and the columns that playheads are on. A note belongs to
// the frame nearest to its start.
func (l *lighting) at(frame int) (lit []overlay.Light, playheads []life.Rect) {
	p := l.plan
	now, until := bigint.Float(p.Clock.FrameStart(frame)), bigint.Along(p.Clock.FrameStart(frame), p.Clock.FrameStart(frame+1), big.NewRat(1, 2))
	step := p.Clock.Step(max(sort.Search(p.Music.Steps, func(i int) bool { return p.Clock.Step(i).Start.Cmp(until) > 0 })-1, 0))
	for i, region := range p.regionsAt(step.Generation) {
		track, notes := p.Music.Tracks[i], l.notes[i]
		if track.Mute {
			continue
		}
		if beat := bigint.Quotient(step.Start, p.Clock.Beat()); track.Playhead && (track.From == nil || beat.Cmp(track.From) >= 0) && (track.Until == nil || beat.Cmp(track.Until) < 0) {
			region.X, region.Width = bigint.Add(region.X, bigint.Mod(bigint.Of(step.Number), region.Width)), bigint.Of(1)
			playheads = append(playheads, region)
		}
		first := sort.Search(len(notes), func(i int) bool { return notes[i].Start > now-longestLight })
		for _, note := range notes[first:] {
			if note.Start > bigint.Float(until) {
				break
			}
			if faded := (now - note.Start) / min(max(note.End-note.Start, shortestLight), longestLight); faded < 1 {
				lit = append(lit, overlay.Light{Region: note.Region, Cells: note.Cells, Faded: max(faded, 0)})
			}
		}
	}
	return lit, playheads
}
