// Package sonify turns the births and deaths of cells into music.
//
// Describe the piece with a [Music], and give it to [Compose] along with the cells of each step. The
// [Score] then holds the notes; [Score.WriteMIDI] and [Score.WriteWAV] save them. [ComposeSections] makes
// one score of several pieces, end to end.
//
// Which notes sound at a step depends only on the last few steps, so a pattern that repeats makes
// music that repeats.
package sonify

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Music describes a piece.
type Music struct {
	Title string
	Tempo *big.Rat // beats a minute
	Meter Meter
	Key   Key
	// Chords, if there are any, replace the key. Each bar takes the next entry, whose chords share it evenly.
	Chords [][]Key
	Steps  int
	Seed   uint64 // for tracks that play by chance
	// RepeatsChance draws chances by each step's Number, so that they come again when the piece restarts.
	RepeatsChance bool
	Beats         *big.Rat // the length of the piece, which is then padded to a whole bar
	Tracks        []Track
}

// Meter is a time signature. Its lower note is the beat. The zero Meter is 4/4.
type Meter struct {
	Beats int // in a bar, from 1 to 64
	Unit  int // 1, 2, 4, 8, 16 or 32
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
	m = m.orDefault()
	if m.Beats < 1 || m.Beats > 64 || !slices.Contains([]int{1, 2, 4, 8, 16, 32}, m.Unit) {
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
	beatsPerBar := big.NewRat(int64(m.Meter.orDefault().Beats), 1)
	bars := bigint.Ceil(bigint.Quotient(m.Beats, beatsPerBar))
	return bigint.Mul(bars, bigint.Of(m.ticksPerBar()))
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
	case !isPositive(m.Tempo) || !isPositive(m.Beats) || m.hasEmptyBar():
		return mistake.New("music needs a tempo and a length, and no bar of its chords can be empty", "")
	case bigint.Above(m.quarter(), maxQuarter) || !bigint.Above(m.quarter(), 1000):
		return mistake.Newf("a MIDI file cannot hold this tempo in this meter").
			Try("keep to between 4 and 60,000 quarter notes a minute")
	case bigint.Above(m.endTick(), maxTicks):
		return tooManyTicks()
	}
	for _, t := range m.Tracks {
		if err := t.Check(m); err != nil {
			return err
		}
	}
	_, err := Channels(m.Tracks)
	return err
}

func tooManyTicks() error {
	return mistake.Newf("a MIDI file cannot be longer than %d quarter notes", maxTicks/ticksPerQuarter).
		Try("shorten the piece")
}

func isPositive(r *big.Rat) bool { return r != nil && r.Sign() > 0 }

func (m Music) hasEmptyBar() bool {
	return slices.ContainsFunc(m.Chords, func(bar []Key) bool { return len(bar) == 0 })
}

// harmonies returns every key or chord that is ever in force.
func (m Music) harmonies() []Key {
	if len(m.Chords) == 0 {
		return []Key{m.Key}
	}
	return slices.Concat(m.Chords...)
}

// harmony returns the key or chord that is in force at a tick.
func (m Music) harmony(tick int64) Key {
	if len(m.Chords) == 0 {
		return m.Key
	}
	perBar := m.ticksPerBar()
	cycle := perBar * int64(len(m.Chords))
	tick = (tick%cycle + cycle) % cycle
	bar := m.Chords[tick/perBar]
	return bar[tick%perBar*int64(len(bar))/perBar]
}

func (m Music) ticksPerBar() int64 { return int64(m.Meter.orDefault().Beats) * m.Meter.ticksPerBeat() }

func (m Music) ticksPerMinute() *big.Rat { return bigint.Scaled(m.Tempo, m.Meter.ticksPerBeat()) }

// tickSeconds returns the length of a tick, at the tempo that a MIDI file states.
func (m Music) tickSeconds() float64 { return float64(m.quarter().Int64()) / 1e6 / ticksPerQuarter }
