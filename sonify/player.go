package sonify

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/life"
)

// player writes one part.
type player struct {
	*part
	Track    // as it is now
	composer *composer
	index    int // among the section's tracks

	regionName string
	surveyed   bool                // some section of the chain needs its spans
	spans      map[spanKey]*span   // as a survey of the chain found them
	series     map[spanKey]*series // of the figures that are smoothed
	phrasing   phrasing
	// own is set if the track has steps of its own in the section, and nextOwn is then the next of them. extraSteps is
	// how many more than the others it has had in the chain.
	own                 *Steps
	nextOwn, extraSteps int
	// voiced is the chord that it last played, out of the notes of voicedFrom.
	voiced, voicedFrom []Note
	// rhythmStart is the Number of the step at which the rhythm began. If rhythmWaits, that is the next.
	rhythmStart int
	rhythmWaits bool

	thinner, opening thinner // opening is as the piece began, for a restart
	sounding         []voice
	struckAs         manner
	settled          []control // its settings, as it last sent them
}

func (p *player) listenerAt(m moment) listener {
	l := listener{Track: &p.Track, step: m.Step, region: p.Region, rule: p.composer.given.Options.Rule}
	l.state = p.composer.groups[p.State]
	if m.Regions != nil {
		l.region = m.Regions[p.index]
	}
	return l
}

func (p *player) listensAt(m moment) bool {
	return m.start < m.end && !p.Mute && !p.listenerAt(m).region.Empty()
}

// placeRhythm begins the rhythm at a step, if it has been waiting to, or if the piece restarts there.
func (p *player) placeRhythm(m moment) {
	if p.rhythmWaits || m.Number == 0 {
		p.rhythmStart = m.Number
		p.rhythmWaits = false
	}
}

func (p *player) mark(m moment) byte {
	if p.phrasing.planned && p.Rhythm.phrased && p.phrasing.at(m.index).length == 0 {
		return rest
	}
	return p.Rhythm.mark(m.Number - p.rhythmStart)
}

// inTime reports whether a step lies in the time that the track is given.
func (p *player) inTime(m moment) bool {
	if !m.isPlayed() {
		return true
	}
	if m.Resting != nil {
		return !m.Resting[p.index]
	}
	begun := p.From == nil || m.Start.Cmp(p.From) >= 0
	over := p.Until != nil && m.Start.Cmp(p.Until) >= 0
	return begun && !over
}

func (p *player) survey(m moment) {
	if !m.isPlayed() || !p.surveyed || !p.inTime(m) {
		return
	}
	l := p.listenerAt(m)
	events := count(l.events())
	if p.Rhythm.phrased {
		p.surveyPhrasing(m, events)
	}
	// All of a seed is born at once, which would make every later step seem quiet.
	seed := m.Before.Empty()
	if events > 0 && p.mark(m) != rest && (!seed || p.Play != Births) {
		p.busy().add(math.Sqrt(events))
	}
	for _, curve := range p.Curves {
		if curve.Figure != Constant && (!seed || curve.Figure != BirthCount) {
			p.surveyCurve(m, curve, p.measure(l, curve))
		}
	}
}

func (p *player) surveyCurve(m moment, curve Curve, value float64) {
	p.spanOf(curve).add(value)
	if curve.Smooth != nil {
		p.seriesOf(curve).add(m.start, value)
	}
}

func (p *player) play(m moment) {
	if p.Rhythm.phrased && !p.phrasing.planned {
		p.phrasing.plan(&p.Track, p.lengthInTicks())
	}
	if m.index == 0 {
		p.opening = p.thinner
	} else if m.Number == 0 {
		p.thinner = p.opening
	}
	if m.Seed {
		p.respondToSeed(m)
	} else {
		p.respond(m)
	}
}

// respondToSeed plays a step whose cells are all born. The steps to come remember it as it is when it
// comes round again.
func (p *player) respondToSeed(m moment) {
	before := p.thinner
	recurring := m
	recurring.Step = &Step{Number: m.Number, Before: m.Before, Now: m.Now, Regions: m.Regions}
	recurring.index = -1 // like a step of the lead-in
	p.respond(recurring)
	after := p.thinner

	born := *m.Step
	born.Before = life.Snapshot{}
	born.Seed = false
	m.Step = &born
	p.thinner = before
	p.respond(m)
	p.thinner = after
}

// response is what a track makes of the cells of one step.
type response struct {
	scale   []Note
	allowed []Note  // to sound on
	votes   []vote  // for each note of the scale
	chosen  []Note  // from the lowest
	events  float64 // how many cells it heard
	mark    byte    // of its rhythm
}

func (p *player) respond(m moment) {
	l := p.listenerAt(m)
	cells := l.events()
	if m.isPlayed() && !cells.Empty() {
		p.heard.any = true
	}
	if !p.inTime(m) {
		p.releaseAll(m)
		return
	}
	p.sendCurves(l, m)
	r := p.decide(m, l, cells)
	if !m.isPlayed() {
		return
	}
	if r.events > 0 {
		p.heard.inTime = true
		p.heard.onBeat = p.heard.onBeat || r.mark != rest
	}
	p.release(m, func(v voice) bool { return p.goesOn(v, m, r) })
	if len(r.chosen) > 0 && !p.skips(m) {
		p.strike(m, l.region, r)
	}
	p.cutExtraVoices(m)
}

// decide counts the votes of some cells, and chooses the notes to play.
func (p *player) decide(m moment, l listener, cells life.Snapshot) response {
	key := p.composer.section.harmonyAt(m.start)
	r := response{events: count(cells), mark: p.mark(m)}
	r.scale, r.allowed = p.notesAt(m, key)
	if r.mark != rest || p.holdsLiveCells() {
		r.votes = l.votes(cells, len(r.scale), p.Hold || p.composer.given.Options.KeepCells)
	}
	switch {
	case r.events == 0 || r.mark == rest:
	case p.Pitch == Chord && !p.Drums:
		r.chosen = r.scale
	default:
		r.chosen = p.choose(request{
			step:   m.Number,
			notes:  r.scale,
			votes:  r.votes,
			voices: p.voicesFor(r.events),
			tonic:  key.tonic.semitones(),
			tied:   p.holdsLiveCells(),
			drums:  p.Drums,
		})
	}
	return r
}

// voicesFor returns the most notes that a step with so many events may start, or 0 for all.
func (p *player) voicesFor(events float64) int {
	if p.FewestVoices <= 0 {
		return p.Voices
	}
	choices := float64(p.Voices - p.FewestVoices + 1)
	return min(p.FewestVoices+int(choices*p.busy().place(math.Sqrt(events))), p.Voices)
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
	tracks := splitmix.Stream(p.composer.section.Seed).Skip(uint64(p.index))
	step := m.index
	if p.composer.section.RepeatsChance {
		step = m.Number
	}
	steps := splitmix.Stream(tracks.Next()).Skip(uint64(step))
	return int64(steps.Next()>>11) < bigint.Ceil(bigint.Scaled(p.Skip, int64(1)<<53)).Int64()
}
