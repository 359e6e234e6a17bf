package sonify

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// voice is a note that may still be sounding.
type voice struct {
	*played
	cells life.Snapshot // that keep a held note going
}

// goesOn reports whether a note may sound through a step.
func (p *player) goesOn(v voice, m moment, r response) bool {
	i := slices.Index(r.scale, v.note)
	switch {
	case !slices.Contains(r.allowed, v.note):
		return false
	case !p.Hold:
		return true
	case p.Play == Alive && i < 0: // it could not start now
		return r.events > 0 && r.mark == rest
	case p.Play == Alive:
		return r.votes[i].count > 0 && (r.mark == rest || slices.Contains(r.chosen, v.note))
	}
	return p.anyUnchanged(v.cells, m)
}

// anyUnchanged reports whether any of a note's cells is still as it was when it was struck.
func (p *player) anyUnchanged(cells life.Snapshot, m moment) bool {
	dead := cells.Erase(p.listenerAt(m).alive(m.Now, cells.Bounds()))
	if p.Play == Deaths {
		return !dead.Empty()
	}
	return !dead.Equal(cells)
}

// release ends the notes that may not go on through a step, and ties those that are held.
func (p *player) release(m moment, goesOn func(voice) bool) {
	p.sounding = slices.DeleteFunc(p.sounding, func(v voice) bool {
		if v.stopped || !p.Hold && v.end <= m.start {
			return true
		}
		if !goesOn(v) {
			v.cut(m.start)
			return true
		}
		if p.Hold {
			v.end = endWithGap(m.start, m.end)
		}
		return false
	})
}

// releaseAll ends every note before a step.
func (p *player) releaseAll(m moment) { p.release(m, func(voice) bool { return false }) }

// cutExtraVoices ends the oldest notes, until no more are sounding than the track has voices.
func (p *player) cutExtraVoices(m moment) {
	for p.Voices > 0 && p.Pitch != Chord && len(p.sounding) > p.Voices {
		p.sounding[0].cut(m.start)
		p.sounding = p.sounding[1:]
	}
}

// endWithGap returns the end of a note that fills a step, with a little room before the next.
func endWithGap(start, end int64) int64 {
	gap := max((end-start)/8, 1)
	return max(end-gap, start+1)
}

// strike starts the chosen notes, and pans the track to their cells.
func (p *player) strike(m moment, region life.Rect, r response) {
	velocity := p.velocity(m, r.events, r.mark == accent)
	var struck vote
	for _, note := range r.chosen {
		if p.soundsAlready(note, m) {
			continue
		}
		v := r.votes[slices.Index(r.scale, note)]
		p.start(&played{start: m.start, end: p.end(m), note: note, velocity: velocity}, region, v.causes)
		struck.count += v.count
		struck.x += v.x
		struck.y += v.y
	}
	p.sendPan(m, struck)
}

// soundsAlready reports whether a note is tied through a step, or has just been started on the track's channel.
func (p *player) soundsAlready(note Note, m moment) bool {
	if p.holdsLiveCells() && slices.ContainsFunc(p.sounding, func(v voice) bool { return v.note == note }) {
		return true
	}
	latest := p.composer.latest[p.channel][note]
	return latest != nil && latest.start >= m.start-1
}

// start adds a note that some cells of a region caused. It ends the last one of that pitch on the channel.
func (p *player) start(n *played, region life.Rect, causes []image.Point) {
	if previous := p.composer.latest[p.channel][n.note]; previous != nil {
		previous.cut(n.start)
		p.sounding = slices.DeleteFunc(p.sounding, func(v voice) bool { return v.stopped })
	}
	p.composer.latest[p.channel][n.note] = n
	n.program = uint8(p.Instrument)
	v := voice{played: n}
	if p.Hold && p.Play != Alive {
		v.cells = snapshotOf(causes, region)
	}
	if p.composer.given.Options.KeepCells {
		if p.Drums || p.Pitch == Chord || p.Pitch == Root { // dozens of cells would light up for it
			causes = nearMiddle(causes, 5*slices.Index(p.composer.players, p)) // each track has its own
		}
		n.cause = &cause{region, causes}
		p.composer.events += len(causes) / 16
	}
	p.notes = append(p.notes, n)
	p.sounding = append(p.sounding, v)
	p.composer.events++
}

func snapshotOf(cells []image.Point, region life.Rect) life.Snapshot {
	var builder life.Builder
	for _, cell := range cells {
		// So few cells, in a region that is small enough, cannot fail.
		_ = builder.AddRow(int64(cell.X), int64(cell.Y), 1)
	}
	return builder.Snapshot().Translate(region.X, region.Y)
}

// end returns when a note that starts at a step ends, unless something cuts it short or ties it.
func (p *player) end(m moment) int64 {
	music := p.composer.section
	end := endWithGap(m.start, m.end)
	switch {
	case p.Hold: // release lengthens it, a step at a time
	case p.Length != nil:
		end = m.start + max(p.lengthInTicks()-1, 1)
	case p.Rhythm.phrased && !p.Drums:
		end = m.start + p.phrasing.at(m.index).length
	case !p.Drums:
		step := m.end - m.start
		rests := int64(p.Rhythm.gap(m.Number-p.rhythmStart) - 1)
		end += min(step*rests, max(music.ticksPerBar()-step, 0))
	}
	return end
}

// lengthInTicks returns that of the track's notes, or 0 if it gives none.
func (p *player) lengthInTicks() int64 {
	if p.Length == nil {
		return 0
	}
	return min(p.composer.section.tick(bigint.Least(p.Length, bigint.Fraction(maxTicks, 1))),
		p.composer.lastSection().end)
}

// velocity follows the track's phrasing, or else its range. With neither, it rises by 8 each time the number of events
// doubles, from 60 for one to 112. In a rhythm with accents, the other notes leave room for them below MIDI's loudest.
func (p *player) velocity(m moment, events float64, accented bool) uint8 {
	const accentBoost, loudestUnaccented = 16, 112
	few := uint(min(events, 100))
	velocity := 56 + 4*min(bits.Len(few*few), 14)
	if p.Drums {
		velocity += accentBoost + 4 // a drum is often one cell's
	}
	switch {
	case p.Rhythm.phrased:
		const softest, loudest = 40, 120
		velocity = between(cmp.Or(p.Softest, softest), cmp.Or(p.Loudest, loudest), p.phrasing.at(m.index).strength)
	case p.Loudest > 0:
		velocity = between(p.Softest, p.Loudest, p.busy().place(math.Sqrt(events)))
	}
	if accented {
		velocity += accentBoost
	} else if p.Rhythm.hasAccents() {
		velocity = min(velocity, loudestUnaccented)
	}
	return uint8(min(max(velocity, 1), 127))
}
