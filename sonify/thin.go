package sonify

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/splitmix"
)

// Which notes are kept depends on no step that is more than memory steps back.
const memory = 16

// thinner makes a line, or a few, out of a crowd of notes.
//
// It favours the notes that the most cells ask for. It holds back one that has just sounded, a leap
// from the last leading note, and a clash with one already chosen. Those past choices are worked
// out afresh from the last few steps each time, so nothing older can affect the result.
type thinner struct {
	recent []request
}

// request is the notes on offer at one step, and how many cells ask for each.
type request struct {
	step   int
	notes  []Note
	votes  []vote
	voices int
	tonic  int  // in semitones above C
	tied   bool // a note that sounds already is preferred, not held back
	drums  bool

	fingerprint uint64
}

func (r request) hash() (sum uint64) {
	for _, v := range r.votes {
		stream := splitmix.Stream(sum + math.Float64bits(v.count))
		sum = stream.Next()
	}
	return sum
}

// choose returns the notes to keep, the leading one first.
func (t *thinner) choose(r request) []Note {
	r.fingerprint = r.hash()
	tooOld := func(old request) bool { return old.step < r.step-memory }
	// A copy of the thinner may share the slice, so that is never changed in place.
	t.recent = append(slices.DeleteFunc(slices.Clone(t.recent), tooOld), r)
	// The working starts at a step that is picked by its own content. Several steps running then start
	// at the same one, and so agree on what was played before them.
	const leastWorking = 3
	first := 0
	for i := range len(t.recent) - leastWorking {
		if t.recent[i].fingerprint <= t.recent[first].fingerprint {
			first = i
		}
	}
	var chosen, last, beforeLast []Note
	for _, step := range t.recent[first:] {
		beforeLast = last
		last = chosen
		chosen = step.pick(last, beforeLast)
	}
	return chosen
}

func (r request) pick(last, beforeLast []Note) []Note {
	var chosen []Note
	for len(chosen) < r.voices {
		best, bestAppeal := Note(0), 0.0
		for i, note := range r.notes {
			if r.votes[i].count == 0 || slices.Contains(chosen, note) {
				continue
			}
			appeal := r.votes[i].count * r.fitness(note, chosen, last, beforeLast)
			if appeal > bestAppeal {
				best, bestAppeal = note, appeal
			}
		}
		if bestAppeal == 0 {
			break
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// fitness uses only products and quotients, which give the same bits on every processor.
func (r request) fitness(note Note, chosen, last, beforeLast []Note) float64 {
	fit := 1.0
	switch again := slices.Contains(last, note); {
	case r.tied && again:
		fit *= 2.5
	case r.tied:
	case again:
		fit *= 0.15
	case slices.Contains(beforeLast, note):
		fit *= 0.5
	}
	if r.drums {
		return fit
	}
	// Leaning on the tonic and the fifth is what makes a mode, or a chord, heard as itself.
	switch (int(note) - r.tonic + 24) % 12 {
	case 0:
		fit *= 1.4
	case 7:
		fit *= 1.2
	}
	if len(chosen) == 0 && len(last) > 0 {
		leap := interval(note, last[0])
		fit *= 36 / float64(36+leap*leap)
	}
	for _, other := range chosen {
		switch apart := interval(note, other); {
		case apart <= 2:
			fit *= 0.15
		case apart%12 == 1 || apart%12 == 6 || apart%12 == 11:
			fit *= 0.4
		}
	}
	return fit
}

func interval(a, b Note) int { return int(max(a, b) - min(a, b)) }
