package sonify

import "slices"

// memory is how many steps, this one included, decide which notes are kept.
const memory = 8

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
	notes  []Note
	counts []float64
	voices int
}

// choose returns the notes to keep, the leading one first.
func (t *thinner) choose(r request) []Note {
	if t.recent = append(t.recent, r); len(t.recent) > memory {
		t.recent = t.recent[1:]
	}
	var chosen, last, beforeLast []Note
	for _, step := range t.recent {
		if len(chosen) > 0 {
			last, beforeLast = chosen, last
		}
		chosen = step.pick(last, beforeLast)
	}
	return chosen
}

func (r request) pick(last, beforeLast []Note) []Note {
	var chosen []Note
	for len(chosen) < r.voices {
		best, bestAppeal := Note(0), 0.0
		for i, note := range r.notes {
			if r.counts[i] == 0 || slices.Contains(chosen, note) {
				continue
			}
			if appeal := r.counts[i] * fitness(note, chosen, last, beforeLast); appeal > bestAppeal {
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
func fitness(note Note, chosen, last, beforeLast []Note) float64 {
	fit := 1.0
	if slices.Contains(last, note) {
		fit *= 0.25
	}
	if slices.Contains(beforeLast, note) {
		fit *= 0.55
	}
	if len(chosen) == 0 && len(last) > 0 {
		leap := interval(note, last[0])
		fit *= 64 / float64(64+leap*leap)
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
