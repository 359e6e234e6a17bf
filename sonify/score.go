package sonify

import (
	"image"
	"strconv"

	"github.com/lifereel/lifereel/life"
)

// Score is the notes of a piece. It never changes.
type Score struct {
	music Music
	parts []*part
}

// part is a track, with its channel settled, and its events in order of their starts.
type part struct {
	Track
	notes    []*played
	controls []control
	// heard says whether any of its cells did anything: at all, in its time, and on its rhythm.
	heard struct{ any, inTime, onBeat bool }
}

func newPart(track Track) *part {
	p := &part{Track: track}
	if track.Mute {
		return p
	}
	if track.Volume > 0 {
		p.controls = append(p.controls, control{0, volumeController, uint8(track.Volume)})
	}
	if track.Pan == PanFixed {
		p.controls = append(p.controls, control{0, panController, uint8(track.Position)})
	}
	return p
}

// played is one note. Its times are in ticks.
type played struct {
	start, end int64
	note       Note
	velocity   uint8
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

type control struct {
	tick              int64
	controller, value uint8
}

// Played is one note of a score.
type Played struct {
	Note       Note
	Velocity   int
	Start, End float64 // seconds
	// With [Options.KeepCells], Cells are up to 256 that caused the note, from the corner of Region.
	Region life.Rect
	Cells  []image.Point
}

// Notes returns the notes of a track, in order of their starts.
func (s *Score) Notes(track int) []Played {
	tick := s.music.tickSeconds()
	notes := make([]Played, len(s.parts[track].notes))
	for i, n := range s.parts[track].notes {
		notes[i] = Played{
			Note:     n.note,
			Velocity: int(n.velocity),
			Start:    float64(n.start) * tick,
			End:      float64(n.end) * tick,
		}
		if n.cause != nil {
			notes[i].Region = n.cause.region
			notes[i].Cells = n.cause.cells
		}
	}
	return notes
}

// Seconds returns the length of the score, to the first bar line at or after the end of the piece.
func (s *Score) Seconds() float64 { return float64(s.music.endTick().Int64()) * s.music.tickSeconds() }

var eventNames = [...]string{Births: "cell is born", Deaths: "cell dies", Alive: "cell is alive", Nothing: ""}

var stateEventNames = [...]string{Births: "cell enters", Deaths: "cell leaves", Alive: "cell is in", Nothing: ""}

// WhySilent says why a track that was meant to have notes has none. Otherwise it returns "".
func (s *Score) WhySilent(track int) string {
	p := s.parts[track]
	what := eventNames[p.Play]
	if p.State != "" {
		what = stateEventNames[p.Play] + " " + strconv.Quote(p.State)
	}
	switch {
	case len(p.notes) > 0 || !p.sounds():
		return ""
	case !p.heard.any && p.Playhead:
		return "no " + what + " under its playhead, in " + p.Region.String()
	case !p.heard.any:
		return "no " + what + " in its region, " + p.Region.String() + ", at any step"
	case p.From != nil && p.From.Cmp(s.music.Beats) >= 0:
		return "the piece ends before its time comes"
	case !p.heard.inTime:
		return "no " + what + " during the time that it is given"
	case !p.heard.onBeat:
		return "all that it hears falls on the rests of its rhythm, " + p.Rhythm.String()
	case p.Skip != nil && p.Skip.Sign() > 0:
		return "chance skipped all its steps"
	}
	return "an earlier track on its channel plays all its notes"
}
