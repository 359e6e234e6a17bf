package sonify

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify/internal/synth"
)

// Play says which cells a track listens to.
type Play int

// What a track can play.
const (
	Births Play = iota
	Deaths
	Alive
	Nothing // it has only controllers
)

// Pitch says how a cell picks one of a track's n notes, counted from the lowest.
type Pitch int

// The ways to pick a note.
const (
	// Row gives a cell r rows from the top of h the note ⌊(h − 1 − r) · n / h⌋.
	Row Pitch = iota
	// Column gives a cell c columns from the left of w the note ⌊c · n / w⌋.
	Column
	// Age climbs one note for each generation that a cell has lived.
	Age
	// Distance climbs from the centre of the region to half its longer side away.
	Distance
	// Fixed plays only the track's Low, whatever the key.
	Fixed
	// Root plays the chord's root, or its slash note, as low as the range allows. Off the downbeat, a cell's row picks
	// among any Degrees. With no chords, it is the tonic.
	Root
	// Chord plays every note of the chord, each as near as it can be to those before. With no chords, it is the tonic's
	// triad.
	Chord
)

// Figure is something that is measured of a track's region at each step.
type Figure int

// The figures.
const (
	Population Figure = iota
	BirthCount
	DeathCount
	CenterX  // of the live cells; it rises to the right
	CenterY  // it rises upward
	Constant // nothing is measured: the controller is at the curve's Low
)

// What a [Curve] can move besides MIDI's controllers. Both run from 0 to 127, and Bend is at rest at 64.
const (
	Bend     = synth.Bend
	Pressure = synth.Pressure
)

// Curve makes a MIDI controller follow a figure, from Low at the figure's least in the piece to High at its most.
type Curve struct {
	Controller int
	Figure     Figure
	Low, High  int
	State      string // if it is set, it replaces the track's
	// Smooth, if it is set, is the beats around each instant over which the figure is averaged.
	Smooth *big.Rat
}

// Pan says where a track is between left and right.
type Pan int

// The kinds of pan.
const (
	Unpanned    Pan = iota
	PanFixed        // at the track's Position
	PanByColumn     // each step is where its cells are
	PanByRow        // the top is to the right
)

// Track is one part of a piece.
type Track struct {
	Name      string
	Play      Play
	Pitch     Pitch
	Low, High Note // the range, inclusive
	// Degrees are the chord's tones that a Root track chooses among, such as 1, 5 and 8.
	Degrees []int
	// FollowsKey lets the track have the key's notes between beats, and holds it to the chord only on them.
	FollowsKey bool
	Region     life.Rect // the cells that the track hears
	// State, if it is set, is all that the track hears: a name that the rule gives to some of its states, or one
	// such as "state 3". Cells are alive while they are in it, so they are born as they enter and die as they leave.
	State string
	// Playhead hears only one column of the region, which moves a cell each step, and wraps.
	Playhead bool
	// Voices is the most notes at once, or 0 for all. With FewestVoices, the ceiling moves between
	// the two as the track gets busier.
	Voices, FewestVoices int
	Rhythm               Rhythm
	// RestartsRhythm begins the rhythm at the start of a [Section] that continues, though the last had it too.
	RestartsRhythm bool
	// Skip is the chance that a step is left silent; nil is none.
	Skip *big.Rat
	// From and Until, if they are set, are the beats between which the track plays.
	From, Until *big.Rat

	// Hold ties a note for as long as its cell lives. Otherwise it lasts for Length beats or, if that
	// is nil, until just before the rhythm's next note, and at most a bar.
	Hold   bool
	Length *big.Rat
	// Velocity rises with the number of cells. If Loudest is above 0, it goes from Softest at the
	// track's quietest step to that at its busiest.
	Softest, Loudest int

	Instrument   Instrument
	KeepsProgram bool // no program change is sent, though the synthesiser still plays the Instrument
	Drums        bool // its notes are drums, on channel 10 unless it has another
	Channel      int  // from 1 to 16; 0 takes the next free one, never 10
	Volume       int  // from 1 to 127; 0 leaves it as it is
	Pan          Pan
	Position     int // from 0, left, to 127
	Curves       []Curve
	Mute         bool // it keeps its name and its channel, and sends nothing
}

func (t *Track) sounds() bool { return !t.Mute && t.Play != Nothing }

func (t *Track) playsDrums() bool { return t.Drums || t.Channel == drumChannel }

// holdsLiveCells reports whether a note lasts for as long as any live cell asks for it.
func (t *Track) holdsLiveCells() bool { return t.Hold && t.Play == Alive }

// needsSurvey reports whether the track follows how busy it is, or a figure.
func (t *Track) needsSurvey() bool {
	measured := slices.ContainsFunc(t.Curves, func(c Curve) bool { return c.Figure != Constant })
	return t.FewestVoices > 0 && t.FewestVoices < t.Voices || t.Softest < t.Loudest || measured || t.Rhythm.phrased
}

// scale returns the notes that the track can play in a key.
func (t *Track) scale(key Key) []Note {
	switch {
	case t.Pitch == Fixed:
		return []Note{t.Low}
	case t.Drums:
		return kit
	case t.Pitch == Root:
		return t.bassNotes(key)
	case t.Pitch == Chord:
		return key.triadIfScale().Notes(t.Low, t.High)
	}
	return key.Notes(t.Low, t.High)
}

// Check reports whether the track can play in the key, or in every chord, of a piece.
func (t Track) Check(m Music) error {
	if err := t.checkValues(); err != nil {
		return err
	}
	if t.Low > t.High && t.Pitch != Fixed {
		return mistake.Newf("the range from %v to %v runs downward", t.Low, t.High).
			Try("put the lower note first: [%v, %v]", t.High, t.Low)
	}
	for _, key := range m.harmonies() {
		if len(t.scale(key)) == 0 && t.Play != Nothing {
			return mistake.Newf("%v has no note from %v to %v", key, t.Low, t.High).Try("widen the range")
		}
		isMissing := func(choices []Note) bool { return choices == nil }
		if t.Pitch == Chord && !t.Drums && slices.ContainsFunc(t.chordChoices(key), isMissing) {
			return mistake.Newf("%v has notes that are not from %v to %v", key, t.Low, t.High).
				Try("widen the range to an octave or more")
		}
	}
	return nil
}

func (t *Track) checkValues() error {
	if !t.fitsMIDI() || !t.isWellFormed() {
		return mistake.Newf("track %q has a value that MIDI lacks", t.Name)
	}
	return nil
}

// fitsMIDI reports whether MIDI has the track's channel, and each of its notes and values.
func (t *Track) fitsMIDI() bool {
	values := []int{int(t.Low), int(t.High), int(t.Instrument), t.Softest, t.Loudest, t.Volume, t.Position}
	for _, c := range t.Curves {
		values = append(values, c.Low, c.High)
		if c.Controller != Bend && c.Controller != Pressure {
			values = append(values, c.Controller)
		}
	}
	return slices.Min(values) >= 0 && slices.Max(values) <= maxNote && t.Channel >= 0 && t.Channel <= channels
}

// isWellFormed reports whether the track's choices are among those that exist, and its amounts make sense.
func (t *Track) isWellFormed() bool {
	unknownFigure := func(c Curve) bool { return c.Figure < Population || c.Figure > Constant }
	unknownDegree := func(degree int) bool { return degree < 1 || degree > maxDegree }
	return t.Play >= Births && t.Play <= Nothing &&
		t.Pitch >= Row && t.Pitch <= Chord && !slices.ContainsFunc(t.Degrees, unknownDegree) &&
		t.Voices >= 0 && t.FewestVoices <= t.Voices &&
		(t.Length == nil || t.Length.Sign() > 0) &&
		!slices.ContainsFunc(t.Curves, unknownFigure)
}
