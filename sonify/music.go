// Package sonify turns the births and deaths of cells into music.
//
// Describe the piece with a [Music], give it to [NewComposer], and call [Composer.Step] with the
// cells of each step in turn. [Composer.Score] then holds the notes, and [Score.WriteMIDI] saves them.
//
// Which notes sound at a step depends only on the last few steps, so a pattern that repeats makes
// music that repeats.
package sonify

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// Music describes a piece.
type Music struct {
	Title  string
	Tempo  *big.Rat // beats a minute
	Meter  Meter
	Key    Key
	Step   *big.Rat // beats from one step to the next; at least 1/8
	Beats  *big.Rat // the length of the piece, which is then padded to a whole bar
	Tracks []Track
}

// Meter is a time signature. Its lower note is the beat. The zero Meter is 4/4.
type Meter struct {
	Beats int // in a bar, from 1 to 64
	Unit  int // 1, 2, 4, 8, 16 or 32
}

// Play says which cells a track listens to.
type Play int

// What a track can play.
const (
	Births Play = iota
	Deaths
)

// Pitch says how a cell picks one of a track's n notes, counted from the lowest.
type Pitch int

// The ways to pick a note.
const (
	// Row gives a cell r rows from the top of h the note ⌊(h − 1 − r) · n / h⌋.
	Row Pitch = iota
	// Column gives a cell c columns from the left of w the note ⌊c · n / w⌋.
	Column
)

// Track is one part of a piece.
type Track struct {
	Name       string
	Play       Play
	Pitch      Pitch
	Low, High  Note      // the range, inclusive
	Region     life.Rect // the cells that the track hears
	Voices     int       // the most notes in one step; 0 for all
	Instrument Instrument
	Channel    int // from 1 to 16; 0 takes the next free one, never 10
}

const (
	ticksPerQuarter = 960
	channels        = 16
	drumChannel     = 10
	// maxTicks is the longest gap between two events that a MIDI file can hold.
	maxTicks = 0x0fffffff
	// maxQuarter is the longest quarter note that a MIDI file can hold, in microseconds.
	maxQuarter = 1<<24 - 1
)

func (m Meter) orDefault() Meter {
	if m == (Meter{}) {
		return Meter{4, 4}
	}
	return m
}

// Check reports whether a MIDI file can state the meter.
func (m Meter) Check() error {
	if m = m.orDefault(); m.Beats < 1 || m.Beats > 64 || !slices.Contains([]int{1, 2, 4, 8, 16, 32}, m.Unit) {
		return mistake.Newf("there is no meter %d/%d", m.Beats, m.Unit).
			Try("the upper number is from 1 to 64, and the lower is 1, 2, 4, 8, 16 or 32")
	}
	return nil
}

func (m Meter) ticksPerBeat() int64 { return int64(4 * ticksPerQuarter / m.orDefault().Unit) }

// tick rounds a time in beats to the file's unit.
func (m Music) tick(beats *big.Rat) int64 {
	return bigint.Round(bigint.Scaled(beats, m.Meter.ticksPerBeat())).Int64()
}

// endTick returns the first bar line at or after the end of the piece.
func (m Music) endTick() *big.Int {
	perBar := int64(m.Meter.orDefault().Beats)
	return bigint.Mul(bigint.Ceil(bigint.Quotient(m.Beats, big.NewRat(perBar, 1))), bigint.Of(perBar*m.Meter.ticksPerBeat()))
}

// quarter returns the length of a quarter note in whole microseconds, as a MIDI file states its tempo.
func (m Music) quarter() *big.Int {
	return bigint.Round(bigint.Quotient(big.NewRat(60e6*int64(m.Meter.orDefault().Unit), 4), m.Tempo))
}

// Check reports the first reason why the piece cannot be composed and saved.
func (m Music) Check() error {
	if err := m.Meter.Check(); err != nil {
		return err
	}
	switch {
	case m.Tempo == nil || m.Step == nil || m.Beats == nil || m.Tempo.Sign() <= 0 || m.Beats.Sign() <= 0 || m.Step.Cmp(big.NewRat(1, 8)) < 0:
		return mistake.New("music needs a tempo, a length, and steps of at least an eighth of a beat", "")
	case bigint.Above(m.quarter(), maxQuarter) || !bigint.Above(m.quarter(), 1000):
		return mistake.New("a MIDI file cannot hold this tempo in this meter", "keep to between 4 and 60,000 quarter notes a minute")
	case bigint.Above(m.endTick(), maxTicks):
		return mistake.Newf("a MIDI file cannot be longer than %d quarter notes", maxTicks/ticksPerQuarter).Try("shorten the piece")
	}
	for _, t := range m.Tracks {
		if err := t.Check(m.Key); err != nil {
			return err
		}
	}
	_, err := Channels(m.Tracks)
	return err
}

// Check reports whether the track can play in a key.
func (t Track) Check(key Key) error {
	switch {
	case t.Low > maxNote || t.High > maxNote || t.Instrument > 127 || t.Voices < 0 || t.Channel < 0 || t.Channel > channels:
		return mistake.Newf("track %q has a note, instrument, voice count or channel that MIDI lacks", t.Name)
	case t.Low > t.High:
		return mistake.Newf("the range from %v to %v runs downward", t.Low, t.High).Try("put the lower note first: [%v, %v]", t.High, t.Low)
	case len(key.Notes(t.Low, t.High)) == 0:
		return mistake.Newf("%v has no note from %v to %v", key, t.Low, t.High).Try("widen the range")
	}
	return nil
}

// Channels returns each track's channel, giving a free one to each track that names none.
func Channels(tracks []Track) ([]int, error) {
	var owners [channels + 1]*Track
	for i, t := range tracks {
		if t.Channel < 1 || t.Channel > channels {
			continue
		}
		if other := owners[t.Channel]; other != nil && other.Instrument != t.Instrument {
			return nil, mistake.Newf("tracks %q and %q share channel %d but not their instrument", other.Name, t.Name, t.Channel).
				Try("a channel plays one instrument, so give each its own, or leave the channel out")
		}
		owners[t.Channel] = &tracks[i]
	}
	given, next := make([]int, len(tracks)), 1
	for i, t := range tracks {
		if given[i] = t.Channel; t.Channel != 0 {
			continue
		}
		for next <= channels && (owners[next] != nil || next == drumChannel) {
			next++
		}
		if next > channels {
			return nil, mistake.Newf("there is no channel left for track %q: MIDI has 15 besides the drums'", t.Name).
				Try("give tracks with the same instrument the same channel")
		}
		given[i], next = next, next+1
	}
	return given, nil
}
