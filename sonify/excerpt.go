package sonify

import (
	"math/big"
	"sync"
)

// Section returns one of the score's sections as a score of its own, with every track. It starts with the notes,
// instruments and controllers that earlier sections leave it, and is padded to a whole bar.
func (s *Score) Section(index int) *Score {
	from := s.sections[index]
	alone := &placed{Music: from.Music, marker: from.marker, end: from.end - from.start}
	alone.origin, alone.intoBars = new(big.Rat), new(big.Rat)
	excerpt := &Score{sections: []*placed{alone}, masters: new(sync.Map)}
	excerpt.tempos = newTempoMap(excerpt.sections)
	excerpt.end = max(alone.tickAt(alone.lastBarLine()), alone.end)
	for _, p := range s.parts {
		cut := *p
		cut.notes = p.notesIn(from)
		cut.controls = s.controlsIn(p, from)
		cut.programs = nil
		if len(cut.notes) > 0 && !p.first.playsDrums() && !p.first.KeepsProgram {
			cut.programs = []programChange{{instrument: Instrument(cut.notes[len(cut.notes)-1].program)}}
		}
		excerpt.parts = append(excerpt.parts, &cut)
	}
	excerpt.endNotes()
	return excerpt
}

// notesIn returns the part's notes that sound in a section, with their ticks counted from its start.
func (p *part) notesIn(section *placed) (notes []*played) {
	for _, n := range p.notes {
		if n.end > section.start && n.start < section.end {
			moved := *n
			moved.start = max(n.start-section.start, 0)
			moved.end -= section.start
			notes = append(notes, &moved)
		}
	}
	return notes
}

// controlsIn is notesIn for controllers. It begins with the values that the part has left in force on its channel.
func (s *Score) controlsIn(p *part, section *placed) (controls []control) {
	var inForce [controllers]struct {
		control
		by *part
	}
	for _, other := range s.parts {
		if other.channel != p.channel {
			continue
		}
		for _, c := range other.controls {
			latest := &inForce[c.controller]
			if c.tick <= section.start && c.tick >= latest.tick {
				latest.control, latest.by = c, other
			}
		}
	}
	for _, latest := range inForce {
		if latest.by == p && latest.origin != byReset {
			latest.tick, latest.glide = 0, 0
			controls = append(controls, latest.control)
		}
	}
	for _, c := range p.controls {
		if c.tick > section.start && c.tick < section.end {
			c.tick -= section.start
			controls = append(controls, c)
		}
	}
	return controls
}
