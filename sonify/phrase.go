package sonify

import (
	"cmp"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/splitmix"
)

// A phrased track finds its own rhythm, from a survey of how many cells it hears at each step.
//
// The steps are cut into cycles, which are the pattern's period if it has one and otherwise bars, and those are joined
// into phrases. The quietest quarter of each phrase is a rest. A cycle has more notes, and louder, the busier it is,
// and they fall where many cells meet a strong beat. Only sums, products and square roots decide, which give the same
// bits on every processor.

// heardStep is one step of a survey, and then what is to be played at it.
type heardStep struct {
	index, number int
	start, end    int64 // ticks
	perBeat       int64 // ticks
	beatsPerBar   int
	events        float64
	opens         bool // the run starts with it, so it has a note however few its cells

	resting  bool
	length   int64   // of its note in ticks, or 0 if it has none
	strength float64 // of its note, from 0 to 1
}

// phrasing is a track's steps, in order.
type phrasing struct {
	steps   []heardStep
	planned bool
}

func (p *player) surveyPhrasing(m moment, events float64) {
	meter := p.composer.section.Meter
	if m.Seed || m.Before.Empty() { // all of a seed is born at once
		events = min(events, 1)
	}
	p.phrasing.steps = append(p.phrasing.steps, heardStep{
		index: m.index, number: m.Number, start: m.start, end: m.end, events: events,
		opens:   m.Before.Empty() && !m.Seed,
		perBeat: meter.ticksPerBeat(), beatsPerBar: meter.orDefault().Beats,
	})
}

// at returns the plan of a step. Those before and after the piece are as if it went round.
func (f *phrasing) at(index int) heardStep {
	if len(f.steps) == 0 {
		return heardStep{}
	}
	count := f.steps[len(f.steps)-1].index + 1
	i, found := slices.BinarySearchFunc(f.steps, (index%count+count)%count, func(s heardStep, index int) int {
		return cmp.Compare(s.index, index)
	})
	if !found {
		return heardStep{}
	}
	return f.steps[i]
}

// cycle is some steps that get their notes together.
type cycle struct {
	steps           []heardStep
	perBeat, perBar int // in steps
	mean            float64
}

// plan gives the steps their notes, for a track.
func (f *phrasing) plan(t *Track, length int64) {
	f.planned = true
	var cycles []cycle
	var phrases [][]heardStep
	for rest := f.steps; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].number == rest[end-1].number+1 {
			end++
		}
		own, phraseSteps := cyclesOf(rest[:end], length)
		cycles = append(cycles, own...)
		for phrase := range slices.Chunk(rest[:end], phraseSteps) {
			placeRest(phrase, phraseSteps/4, own[0].perBeat)
			phrases = append(phrases, phrase)
		}
		rest = rest[end:]
	}
	var means span
	for _, c := range cycles {
		means.add(math.Sqrt(c.mean))
	}
	for _, c := range cycles {
		c.pickNotes(t, length, levelOf(c.mean, means))
	}
	for _, phrase := range phrases {
		tieNotes(phrase)
	}
}

// cyclesOf cuts up steps that follow one another, and returns how many make a phrase. A cycle has room for a note of
// some ticks.
func cyclesOf(steps []heardStep, length int64) (cycles []cycle, phraseSteps int) {
	const shortestCycle, shortestPhrase = 8, 24
	pair := steps[:min(len(steps), 2)] // which together are not swung
	perBeat := max(int(math.Round(float64(pair[0].perBeat)*float64(len(pair))/ticksOf(pair))), 1)
	perBar := perBeat * steps[0].beatsPerBar
	unit := periodOf(steps)
	if 2*perBar%unit == 0 && unit <= perBar {
		unit = perBar
	}
	roundUp := func(count, unit int) int { return (count + unit - 1) / unit * unit }
	cycleSteps := roundUp(max(shortestCycle, int(4*length*int64(perBeat)/(3*steps[0].perBeat))), unit)
	for part := range slices.Chunk(steps, cycleSteps) {
		c := cycle{steps: part, perBeat: perBeat, perBar: perBar}
		for _, s := range part {
			c.mean += s.events / float64(len(part))
		}
		cycles = append(cycles, c)
	}
	return cycles, roundUp(shortestPhrase, cycleSteps)
}

func ticksOf(steps []heardStep) (ticks float64) {
	for _, s := range steps {
		ticks += float64(s.end - s.start)
	}
	return ticks
}

// periodOf returns the fewest steps in which the later half of some repeats, or 1.
func periodOf(steps []heardStep) int {
	const longest = 64
	for period := 1; period <= min(longest, len(steps)/2); period++ {
		i := len(steps) / 2
		for i < len(steps) && steps[i].events == steps[i-period].events {
			i++
		}
		if i == len(steps) {
			return period
		}
	}
	return 1
}

// placeRest silences the quietest so many steps of a phrase that start on a beat, and are not at its start. Of those
// that are alike, it takes the last.
func placeRest(phrase []heardStep, count, perBeat int) {
	count++ // so that a note which is tied up to it still leaves a quarter
	best, least := len(phrase), math.Inf(1)
	for first := count; first+count <= len(phrase); first++ {
		sum := 0.0
		for _, s := range phrase[first : first+count] {
			sum += s.events
		}
		if endsOnBeat := (first+count)%perBeat == 0 || first+count == len(phrase); endsOnBeat && sum <= least {
			best, least = first, sum
		}
	}
	if best == len(phrase) { // it is cut short
		best = len(phrase)*3/4 + min(len(phrase)/4, 1) - 1
		count = len(phrase)
	}
	for i := max(best, 1); i < min(best+count, len(phrase)); i++ {
		phrase[i].resting = true
	}
}

// levelOf returns how busy a cycle is, from 0 to 1: beside the piece's others as far as they differ, and otherwise by
// its own count. roots spans the square roots of their means.
func levelOf(mean float64, roots span) float64 {
	const crowd = 150
	steady := 0.3 + float64(0.5*math.Sqrt(min(mean/crowd, 1)))
	if roots.most == 0 {
		return steady
	}
	contrast := min(2*(1-roots.least/roots.most), 1)
	return steady + float64(contrast*(roots.place(math.Sqrt(mean))-steady))
}

// pickNotes chooses the cycle's. Notes of a given length, in ticks, are left room for.
func (c cycle) pickNotes(t *Track, length int64, level float64) {
	const middleC = 60
	share := 0.16 + float64(0.56*level)
	if t.High < middleC && !t.Drums { // a bass moves more slowly
		share *= 0.6
	}
	wanted := max(int(math.Round(share*float64(len(c.steps)))), 1)
	if length > 0 {
		wanted = min(wanted, int(math.Round(1.3*level*ticksOf(c.steps)/float64(length))))
	}
	order := make([]int, len(c.steps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.appeal(b, t), c.appeal(a, t)) })
	var picked []int64
	for _, i := range order {
		s := &c.steps[i]
		crowds := func(start int64) bool { return max(start-s.start, s.start-start) < length }
		if len(picked) == wanted || s.resting || s.events == 0 || slices.ContainsFunc(picked, crowds) {
			continue
		}
		picked = append(picked, s.start)
		s.length = s.end - s.start
		s.strength = min(float64(0.8*level)+float64(0.12*c.stress(i))+float64(0.04*min(s.events/c.mean, 2)), 1)
	}
}

// stress returns the weight of a step's place in the bar, from 0 to 1.
func (c cycle) stress(i int) float64 {
	switch {
	case i%c.perBar == 0:
		return 1
	case i%c.perBeat == 0:
		return 0.55
	case 2*i%c.perBeat == 0:
		return 0.5
	case i%c.perBeat == c.perBeat-1: // it leads into the next
		return 0.4
	}
	return 0.25
}

// appeal returns how much a step asks for a note. Its count also draws a lot, so that patterns whose counts hardly vary
// still have rhythms of their own.
func (c cycle) appeal(i int, t *Track) float64 {
	if c.steps[i].opens {
		return math.Inf(1)
	}
	events := c.steps[i].events
	lots := splitmix.Stream(math.Float64bits(events)).Skip(uint64(4*i + int(t.Play)))
	lot := 0.7 + float64(0.6*float64(lots.Next()>>11)/(1<<53))
	return c.stress(i) * lot * events
}

// tieNotes lengthens each note of a phrase toward the next, or its rest. One off the beat that the next follows at once
// is short.
func tieNotes(phrase []heardStep) {
	for i := range phrase {
		if phrase[i].length == 0 {
			continue
		}
		last := i
		for last+1 < len(phrase) && phrase[last+1].length == 0 && !phrase[last+1].resting {
			last++
		}
		switch steps := last - i + 1; {
		case steps == 1 && phrase[i].start%phrase[i].perBeat != 0:
			phrase[i].length = max(phrase[i].length/2, 1)
			continue
		case steps > 3: // it leaves room to breathe
			last -= steps / 4
		}
		phrase[i].length = endWithGap(phrase[last].start, phrase[last].end) - phrase[i].start
	}
}
