package sonify

import (
	"math"
	"slices"
)

const (
	octave    = 12
	maxDegree = 15 // two octaves
)

// degreeSemitones has what each degree within an octave may be, with the plainest first.
var degreeSemitones = [7][]int{{0}, {2, 1}, {4, 3, 5, 2}, {5}, {7, 6, 8}, {9, 8}, {10, 11, 9}}

// tone returns the semitones from a chord's root up to one of its degrees, from 1 to 7, if it has that.
func (k Key) tone(degree int) (semitones int, has bool) {
	choices := degreeSemitones[degree-1]
	i := slices.IndexFunc(choices, func(s int) bool { return slices.Contains(k.scaleOrMajor().Semitones, s) })
	if i < 0 {
		return 0, false
	}
	return choices[i], true
}

// triadIfScale returns a chord as it is, and for a scale the chord on its tonic.
func (k Key) triadIfScale() Key {
	if k.chord {
		return k
	}
	triad := &Scale{Name: k.scaleOrMajor().Name}
	for _, degree := range []int{1, 3, 5} {
		if semitones, has := k.tone(degree); has {
			triad.Semitones = append(triad.Semitones, semitones)
		}
	}
	return Key{tonic: k.tonic, scale: triad, chord: true}
}

// notesOfClass returns those in the track's range that are so many semitones above a key's tonic, in any octave.
func (t *Track) notesOfClass(key Key, semitones int) []Note {
	return Key{tonic: key.tonic, scale: &Scale{Semitones: []int{semitones % octave}}}.Notes(t.Low, t.High)
}

// root returns the chord's lowest in the track's range, or none.
func (t *Track) root(key Key) []Note {
	roots := t.notesOfClass(key, key.bass)
	return roots[:min(len(roots), 1)]
}

// bassNotes returns the degrees that a chord has, from its root up. One that would be too high comes down by octaves.
// Under a slash chord, 1 and 8 are the slash note.
func (t *Track) bassNotes(key Key) (notes []Note) {
	root := t.root(key)
	if len(root) == 0 {
		return nil
	}
	for _, written := range t.Degrees {
		octaves, degree := (written-1)/7, (written-1)%7+1
		semitones, has := key.tone(degree)
		if degree == 1 {
			semitones, has = key.bass, true
		}
		note := int(root[0]) + (semitones-key.bass+octave)%octave + octave*octaves
		for note > int(t.High) {
			note -= octave
		}
		if has && note >= int(t.Low) {
			notes = append(notes, Note(note))
		}
	}
	if notes == nil {
		return root
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// chordChoices returns, for each tone of a chord, its notes in the track's range.
func (t *Track) chordChoices(key Key) (choices [][]Note) {
	key = key.triadIfScale()
	for _, semitones := range slices.Compact(slices.Sorted(slices.Values(key.scale.Semitones))) {
		choices = append(choices, t.notesOfClass(key, semitones))
	}
	return choices
}

// voicing returns a note for each tone of a chord, which together move least from the last ones. Of two that move
// alike, it takes the closer to the middle of the range, so a progression does not creep away.
func (t *Track) voicing(key Key, last []Note) (best []Note) {
	const farthest, perMove = 18, 16
	middle := (t.Low + t.High) / 2
	choices := t.chordChoices(key)
	least := math.MaxInt
	var try func(chosen []Note)
	try = func(chosen []Note) {
		if len(chosen) == len(choices) {
			cost := perMove*(distance(chosen, last)+distance(last, chosen)) + distance(chosen, []Note{middle})
			if cost < least {
				best, least = slices.Clone(chosen), cost
			}
			return
		}
		for _, note := range choices[len(chosen)] {
			if interval(note, middle) <= farthest {
				try(append(chosen, note))
			}
		}
	}
	try(nil)
	slices.Sort(best)
	return best
}

// distance returns the semitones from each of some notes to the nearest of some others, if there are any.
func distance(notes, others []Note) (sum int) {
	if len(others) == 0 {
		return 0
	}
	for _, note := range notes {
		nearest := maxNote
		for _, other := range others {
			nearest = min(nearest, interval(note, other))
		}
		sum += nearest
	}
	return sum
}

// notesAt returns those that the track may start at a step, and those that may sound on through it.
func (p *player) notesAt(m moment, key Key) (open, allowed []Note) {
	section := p.composer.section
	open = p.scale(key)
	switch {
	case p.Drums || p.Pitch == Fixed:
	case p.Pitch == Root && section.startsChord(m):
		return p.root(key), p.root(key)
	case p.Pitch == Root:
		return open, slices.Concat(open, p.root(key))
	case p.Pitch == Chord:
		if !slices.Equal(open, p.voicedFrom) {
			p.voiced = p.voicing(key, p.voiced)
			p.voicedFrom = open
		}
		return p.voiced, open
	case p.FollowsKey && !section.startsBeat(m):
		if inKey := p.scale(section.Key); len(inKey) > 0 {
			return inKey, slices.Concat(inKey, open)
		}
	}
	return open, open
}

// startsBeat reports whether a step is on one.
func (s *placed) startsBeat(m moment) bool {
	return (m.start-s.chordsStart)%s.Meter.ticksPerBeat() == 0
}

// startsChord reports whether a step is the first of a bar, or of a chord within one.
func (s *placed) startsChord(m moment) bool {
	perBar := s.ticksPerBar()
	tick := m.start - s.chordsStart
	bar := tick / perBar
	chords := int64(1)
	if len(s.Chords) > 0 && tick >= 0 {
		chords = int64(len(s.Chords[bar%int64(len(s.Chords))]))
	}
	intoChord := (tick%perBar + perBar) % perBar * chords % perBar
	return intoChord < (m.end-m.start)*chords
}
