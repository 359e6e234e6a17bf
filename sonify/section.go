package sonify

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Section is one stretch of a song. Its steps and beats count from its own start, and it ends where the next
// begins. Tracks that have one name in several sections are one track of the score.
type Section struct {
	Music   Music // the first section's Title is the song's
	Marker  string
	Step    func(index int) (Step, error)
	Options Options
	// OwnSteps has those of the tracks that do not move by Step, by their places among the Music's.
	OwnSteps map[int]Steps

	// Continues says that the section goes on from the one before, as if they were one: with its bars, chords,
	// chance and held notes, and with one quietest and one busiest step. Rhythms go by each [Step]'s Number.
	Continues bool
	// RestartsChords begins the chords at the section's start, even if it continues.
	RestartsChords bool
	// TracksAt, if it is set, returns the tracks as they are at a beat. They are the Music's, with other values
	// but the same names, channels and instruments. Their volume, pan and Constant curves sweep between steps.
	// A track rests while its range has no note that it can play.
	TracksAt func(beat *big.Rat) ([]Track, error)
	// RunOn, in the last section, asks for steps until so many beats past its end. They are only in
	// [Score.Onward], which the LoopFade of [WAVOptions] plays.
	RunOn *big.Rat
}

// Steps is those of one track.
type Steps struct {
	Count int
	// Start returns the beat of a step, which tells when to ask for it. Step is as a [Section] has it.
	Start func(index int) *big.Rat
	Step  func(index int) (Step, error)
}

// CheckSections reports the first reason why a song cannot be composed and saved.
func CheckSections(sections []Section) error {
	_, err := arrange(sections)
	return err
}

// placed is a section's music, with its place in the song.
type placed struct {
	Music
	marker     string
	start, end int64    // ticks
	origin     *big.Rat // the tick of its beat 0, before rounding
	// intoBars and intoChords are the beats that its bars and its chords have run for when it starts.
	intoBars, intoChords *big.Rat
	chordsStart          int64 // the tick at which they would have begun
	parts                []int // for each track, its index in the score
}

// place lays sections end to end.
func place(sections []Section) []*placed {
	all := make([]*placed, len(sections))
	for i, section := range sections {
		s := &placed{Music: section.Music, marker: section.Marker}
		s.origin, s.intoBars, s.intoChords = new(big.Rat), new(big.Rat), new(big.Rat)
		if i > 0 {
			s.follow(all[i-1], section)
		}
		s.end = max(s.tickAt(s.Beats), s.start)
		s.chordsStart = s.tickAt(new(big.Rat).Neg(s.intoChords))
		all[i] = s
	}
	return all
}

// follow starts a section where another ends. The tempo can change only on a tick, so the time by which that
// misses the true end is carried over, and roundings never add up.
func (s *placed) follow(last *placed, section Section) {
	s.start = last.end
	missed := bigint.Difference(last.exactTick(last.Beats), bigint.Fraction(s.start, 1))
	missed = bigint.Product(missed, bigint.Quotient(s.ticksPerMinute(), last.ticksPerMinute()))
	s.origin = bigint.Sum(bigint.Fraction(s.start, 1), missed)
	if !section.Continues || s.Meter.orDefault() != last.Meter.orDefault() {
		return
	}
	s.intoBars = bigint.Sum(last.intoBars, last.Beats)
	if !section.RestartsChords {
		s.intoChords = bigint.Sum(last.intoChords, last.Beats)
	}
}

func (s *placed) exactTick(beat *big.Rat) *big.Rat {
	ticks := bigint.Scaled(beat, s.Meter.ticksPerBeat())
	if s.origin.Sign() == 0 {
		return ticks
	}
	return ticks.Add(ticks, s.origin)
}

// tickAt returns the song's tick at one of the section's beats.
func (s *placed) tickAt(beat *big.Rat) int64 { return bigint.Round(s.exactTick(beat)).Int64() }

// beatAt undoes tickAt.
func (s *placed) beatAt(tick int64) *big.Rat {
	ticks := bigint.Difference(bigint.Fraction(tick, 1), s.origin)
	return bigint.Quotient(ticks, bigint.Fraction(s.Meter.ticksPerBeat(), 1))
}

// harmonyAt returns the key or chord that is in force at a tick of the song.
func (s *placed) harmonyAt(tick int64) Key { return s.harmony(tick - s.chordsStart) }

// lastBarLine returns the beat of the first bar line at or after the section's end.
func (s *placed) lastBarLine() *big.Rat {
	bar := bigint.Fraction(s.Meter.orDefault().Beats, 1)
	bars := bigint.Ceil(bigint.Quotient(bigint.Sum(s.intoBars, s.Beats), bar))
	return bigint.Difference(bigint.Product(bigint.Rat(bars), bar), s.intoBars)
}
