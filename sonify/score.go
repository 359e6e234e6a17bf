package sonify

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"slices"
	"strconv"
	"sync"

	"github.com/lifereel/lifereel/life"
)

// Score is the notes of a piece. It never changes.
type Score struct {
	sections []*placed
	tempos   tempoMap
	parts    []*part
	end      int64 // the tick of the first bar line at or after the end of the last section
	// masters keeps the gains of each mix that has been played, for the files of its tracks.
	masters *sync.Map
	onward  *Score // the same, with what would follow its end, if that was asked for
}

func (s *Score) lastSection() *placed { return s.sections[len(s.sections)-1] }

// Onward returns the score with the RunOn of its last [Section] played too.
func (s *Score) Onward() *Score { return cmp.Or(s.onward, s) }

// Extended returns the score with some seconds more after its end, in which whatever is sounding can ring on.
func (s *Score) Extended(seconds float64) *Score {
	longer := *s
	longer.end = min(s.end+int64(math.Round(max(seconds, 0)/s.lastSection().tickSeconds())), maxTicks)
	return &longer
}

// Solo returns the score with only the track of some name, for a MIDI file.
func (s *Score) Solo(track string) *Score {
	solo := *s
	solo.parts = slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool { return !p.isAmong(track) })
	solo.masters = new(sync.Map)
	solo.onward = nil
	return &solo
}

// endNotes cuts short the notes that would outlast the score.
func (s *Score) endNotes() {
	for _, p := range s.parts {
		for _, n := range p.notes {
			n.end = min(n.end, s.end)
		}
	}
}

// part is the tracks of one name, with their channel settled, and their events in order of their starts.
type part struct {
	// first is the track of the first section in which it sounds, and beats is the length of that.
	first    Track
	beats    *big.Rat
	channel  int
	notes    []*played
	controls []control
	programs []programChange
	// heard says whether any of its cells did anything: at all, in its time, and on its rhythm.
	heard struct{ any, inTime, onBeat bool }
}

// clone returns a copy that stays as it is while the part is played on.
func (p *part) clone() *part {
	c := *p
	c.controls = slices.Clone(p.controls)
	c.notes = make([]*played, len(p.notes))
	for i, n := range p.notes {
		note := *n
		c.notes[i] = &note
	}
	return &c
}

type programChange struct {
	tick       int64
	instrument Instrument
}

// played is one note. Its times are in ticks.
type played struct {
	start, end int64
	note       Note
	velocity   uint8
	program    uint8
	stopped    bool // it can no longer be tied
	cause      *cause
}

// cut makes sure that the note is over before a tick.
func (n *played) cut(tick int64) {
	n.end = max(min(n.end, tick-1), n.start+1)
	n.stopped = true
}

type cause struct {
	region life.Rect
	cells  []image.Point
}

// Played is one note of a score.
type Played struct {
	Note       Note
	Velocity   int
	Start, End float64 // seconds
	// With [Options.KeepCells], Cells are up to 256 that caused the note, from the corner of Region. A drum, a root and
	// a chord have only one.
	Region life.Rect
	Cells  []image.Point
}

// Tracks returns the name of each track, in the order in which the sections first have them.
func (s *Score) Tracks() []string {
	names := make([]string, len(s.parts))
	for i, p := range s.parts {
		names[i] = p.first.Name
	}
	return names
}

// Notes returns the notes of a track, in order of their starts.
func (s *Score) Notes(track int) []Played {
	notes := make([]Played, len(s.parts[track].notes))
	for i, n := range s.parts[track].notes {
		notes[i] = Played{
			Note:     n.note,
			Velocity: int(n.velocity),
			Start:    s.tempos.seconds(n.start),
			End:      s.tempos.seconds(n.end),
		}
		if n.cause != nil {
			notes[i].Region = n.cause.region
			notes[i].Cells = n.cause.cells
		}
	}
	return notes
}

// Seconds returns the length of the score, to the first bar line at or after the end of the piece.
func (s *Score) Seconds() float64 { return s.tempos.seconds(s.end) }

var eventNames = [...]string{Births: "cell is born", Deaths: "cell dies", Alive: "cell is alive", Nothing: ""}

var stateEventNames = [...]string{Births: "cell enters", Deaths: "cell leaves", Alive: "cell is in", Nothing: ""}

// WhySilent says why a track that was meant to have notes has none. Otherwise it returns "".
func (s *Score) WhySilent(track int) string {
	p := s.parts[track]
	t := &p.first
	what := eventNames[t.Play]
	if t.State != "" {
		what = stateEventNames[t.Play] + " " + strconv.Quote(t.State)
	}
	switch {
	case len(p.notes) > 0 || !t.sounds():
		return ""
	case !p.heard.any && t.Playhead:
		return "no " + what + " under its playhead, in " + t.Region.String()
	case !p.heard.any:
		return "no " + what + " in its region, " + t.Region.String() + ", at any step"
	case t.From != nil && t.From.Cmp(p.beats) >= 0:
		return "the piece ends before its time comes"
	case !p.heard.inTime:
		return "no " + what + " during the time that it is given"
	case !p.heard.onBeat:
		return "all that it hears falls on the rests of its rhythm, " + t.Rhythm.String()
	case t.Skip != nil && t.Skip.Sign() > 0:
		return "chance skipped all its steps"
	}
	return "an earlier track on its channel plays all its notes"
}
