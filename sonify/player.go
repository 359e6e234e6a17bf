package sonify

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/life"
)

// The controllers that a track sets itself.
const volumeController, panController = 7, 10

// player writes one part.
type player struct {
	*part
	composer *composer
	index    int

	busy   span   // of the square root of the events at a step, as a survey found it
	ranges []span // of each curve's figure

	thinner, opening thinner // opening is as the piece began, for a restart
	sounding         []voice
}

// voice is a note that may still be sounding.
type voice struct {
	*played
	cells life.Snapshot // that keep a held note going
}

func (p *player) earAt(m moment) ear {
	e := ear{Track: &p.Track, step: m.Step, region: p.Region, rule: p.composer.Rule}
	if m.Regions != nil {
		e.region = m.Regions[p.index]
	}
	return e
}

// playing reports whether a step lies in the time that the track is given.
func (p *player) playing(m moment) bool {
	return m.index < 0 || (p.From == nil || m.Start.Cmp(p.From) >= 0) && (p.Until == nil || m.Start.Cmp(p.Until) < 0)
}

func (p *player) needsSurvey() bool {
	return p.FewestVoices > 0 && p.FewestVoices < p.Voices || p.Softest < p.Loudest || len(p.Curves) > 0
}

func (p *player) survey(m moment) {
	if m.index < 0 || !p.needsSurvey() || !p.playing(m) {
		return
	}
	// All of a seed is born at once, which would make every later step seem quiet.
	e, seed := p.earAt(m), m.Before.Empty()
	if events := count(e.events()); events > 0 && p.Rhythm.mark(m.Number) != rest && (!seed || p.Play != Births) {
		p.busy.add(math.Sqrt(events))
	}
	for i, curve := range p.Curves {
		if !seed || curve.Figure != BirthCount {
			p.ranges[i].add(e.measure(curve.Figure))
		}
	}
}

func (p *player) play(m moment) {
	if m.index == 0 {
		p.opening = p.thinner
	} else if m.Number == 0 {
		p.thinner = p.opening
	}
	if m.Seed {
		// The steps to come remember this one as it is when it comes round again.
		usual, seed, before := m, *m.Step, p.thinner
		seed.Before, seed.Seed, usual.Step, usual.index = life.Snapshot{}, false, &Step{Number: m.Number, Before: m.Before, Now: m.Now, Regions: m.Regions}, -1
		p.respond(usual)
		after := p.thinner
		p.thinner, m.Step = before, &seed
		defer func() { p.thinner = after }()
	}
	p.respond(m)
}

func (p *player) respond(m moment) {
	e, key := p.earAt(m), p.composer.music.harmony(m.start)
	scale, cells := p.scale(key), e.events()
	p.heard.any = p.heard.any || m.index >= 0 && !cells.Empty()
	if !p.playing(m) {
		p.release(m, func(voice) bool { return false })
		return
	}
	p.sendCurves(e, m)
	mark := p.Rhythm.mark(m.Number)
	var votes []vote
	if mark != rest || p.Hold && p.Play == Alive {
		votes = e.votes(cells, len(scale), p.Hold || p.composer.KeepCells)
	}
	var chosen []Note
	events, voices := count(cells), p.Voices
	if p.FewestVoices > 0 {
		voices = min(p.FewestVoices+int(float64(p.Voices-p.FewestVoices+1)*p.busy.place(math.Sqrt(events))), p.Voices)
	}
	if p.heard.inTime = p.heard.inTime || m.index >= 0 && events > 0; events > 0 && mark != rest {
		p.heard.onBeat = p.heard.onBeat || m.index >= 0
		chosen = p.choose(request{m.Number, scale, votes, voices, key.tonic.semitones(), p.Hold && p.Play == Alive, p.Drums, 0})
	}
	if m.index < 0 {
		return
	}
	p.release(m, func(v voice) bool {
		i := slices.Index(scale, v.note)
		switch {
		case i < 0 || !p.Hold:
			return i >= 0
		case p.Play == Alive:
			return votes[i].count > 0 && (mark == rest || slices.Contains(chosen, v.note))
		}
		return p.lives(v.cells, m)
	})
	if len(chosen) > 0 && !p.skips(m) {
		p.strike(m, e, chosen, scale, votes, p.velocity(events, mark == accent))
	}
	for len(p.sounding) > p.Voices && p.Voices > 0 {
		p.sounding[0].cut(m.start)
		p.sounding = p.sounding[1:]
	}
}

// choose returns the notes to play, from the lowest.
func (p *player) choose(r request) (chosen []Note) {
	if r.voices > 0 {
		chosen = p.thinner.choose(r)
		slices.Sort(chosen)
		return chosen
	}
	for i, v := range r.votes {
		if v.count > 0 {
			chosen = append(chosen, r.notes[i])
		}
	}
	return chosen
}

// skips draws the track's chance for a step. It does not depend on what was drawn before.
func (p *player) skips(m moment) bool {
	if p.Skip == nil {
		return false
	}
	tracks := splitmix.Stream(p.composer.music.Seed).Skip(uint64(p.index))
	steps := splitmix.Stream(tracks.Next()).Skip(uint64(m.index))
	return int64(steps.Next()>>11) < bigint.Ceil(bigint.Scaled(p.Skip, int64(1)<<53)).Int64()
}

// lives reports whether any of a note's cells is still as it was when it was struck.
func (p *player) lives(cells life.Snapshot, m moment) bool {
	dead := cells.Erase(p.composer.Rule.Alive(m.Now))
	if p.Play == Deaths {
		return !dead.Empty()
	}
	return !dead.Equal(cells)
}

// release ends the notes that may not go on through a step, and ties those that are held.
func (p *player) release(m moment, goesOn func(voice) bool) {
	p.sounding = slices.DeleteFunc(p.sounding, func(v voice) bool {
		switch {
		case v.stopped || !p.Hold && v.end <= m.start:
		case !goesOn(v):
			v.cut(m.start)
		default:
			if p.Hold {
				v.end = breathe(m.start, m.end)
			}
			return false
		}
		return true
	})
}

// breathe returns the end of a note that fills a step, with a little room before the next.
func breathe(start, end int64) int64 { return max(end-max((end-start)/8, 1), start+1) }

func (p *player) strike(m moment, e ear, chosen, scale []Note, votes []vote, velocity uint8) {
	var place vote
	for _, note := range chosen {
		v, latest := votes[slices.Index(scale, note)], &p.composer.latest[p.Channel][note]
		tied := p.Hold && p.Play == Alive && slices.ContainsFunc(p.sounding, func(v voice) bool { return v.note == note })
		if tied || *latest != nil && (*latest).start >= m.start-1 {
			continue
		}
		if *latest != nil {
			(*latest).cut(m.start)
			p.sounding = slices.DeleteFunc(p.sounding, func(v voice) bool { return v.stopped })
		}
		*latest = &played{start: m.start, end: p.end(m), note: note, velocity: velocity}
		struck := voice{played: *latest}
		if p.Hold && p.Play != Alive {
			struck.cells = snapshotOf(v.causes, e.region)
		}
		if p.composer.KeepCells {
			struck.cause = &cause{e.region, v.causes}
			p.composer.events += len(v.causes) / 16
		}
		p.notes, p.sounding = append(p.notes, *latest), append(p.sounding, struck)
		place.count, place.x, place.y = place.count+v.count, place.x+v.x, place.y+v.y
		p.composer.events++
	}
	if across, ok := map[Pan]float64{PanByColumn: place.x, PanByRow: place.y}[p.Pan]; ok && place.count > 0 {
		p.send(m, panController, between(0, 127, across/place.count))
	}
}

func snapshotOf(cells []image.Point, region life.Rect) life.Snapshot {
	var builder life.Builder
	for _, cell := range cells {
		_ = builder.AddRow(int64(cell.X), int64(cell.Y), 1) // so few cells, in a region that is small enough, cannot fail
	}
	return builder.Snapshot().Translate(region.X, region.Y)
}

// end returns when a note that starts at a step ends, unless something cuts it short or ties it.
func (p *player) end(m moment) int64 {
	music, end := p.composer.music, breathe(m.start, m.end)
	switch {
	case p.Hold:
	case p.Length != nil:
		end = m.start + max(music.tick(bigint.Least(p.Length, music.Beats))-1, 1)
	case !p.Drums:
		end += min((m.end-m.start)*int64(p.Rhythm.gap(m.Number)-1), max(music.ticksPerBar()-(m.end-m.start), 0))
	}
	return min(end, p.composer.endTick)
}

// velocity, unless the track gives a range, rises by 8 each time the number of events doubles, from 60 for one to 112.
// In a rhythm with accents, the other notes leave room for them below MIDI's loudest.
func (p *player) velocity(events float64, accented bool) uint8 {
	const accentBoost, loudestUnaccented = 16, 112
	few := uint(min(events, 100))
	velocity := 56 + 4*min(bits.Len(few*few), 14)
	if p.Drums {
		velocity += accentBoost + 4 // a drum is often one cell's
	}
	if p.Loudest > 0 {
		velocity = between(p.Softest, p.Loudest, p.busy.place(math.Sqrt(events)))
	}
	if accented {
		velocity += accentBoost
	} else if p.Rhythm.hasAccents() {
		velocity = min(velocity, loudestUnaccented)
	}
	return uint8(min(max(velocity, 1), 127))
}

func (p *player) sendCurves(e ear, m moment) {
	for i, curve := range p.Curves {
		if value := e.measure(curve.Figure); !math.IsNaN(value) && m.index >= 0 {
			p.send(m, curve.Controller, between(curve.Low, curve.High, p.ranges[i].place(value)))
		}
	}
}

// send sets a controller, unless the track has set it so already and no other on its channel has moved it since.
func (p *player) send(m moment, controller, value int) {
	last := &p.composer.sent[p.Channel][controller]
	if last.by == p && last.value == value {
		return
	}
	*last = sentValue{p, value}
	p.controls = append(p.controls, control{m.start, uint8(controller), uint8(value)})
	p.composer.events++
}
