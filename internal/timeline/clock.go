// Package timeline is the one clock that pictures and music share. All its times are exact
// fractions; an encoder rounds each absolute time to its own unit, so nothing drifts.
package timeline

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
)

// Clock says when each generation of a piece is in force.
type Clock struct {
	From, To *big.Int // inclusive
	Speed    *big.Rat // generations a second
	FPS      *big.Rat
	Tempo    *big.Rat // beats a minute
}

// Generations returns how many generations the piece covers.
func (c Clock) Generations() *big.Int { return bigint.Plus(bigint.Sub(c.To, c.From), 1) }

// Duration returns the length of the piece in seconds.
func (c Clock) Duration() *big.Rat { return bigint.Quotient(bigint.Rat(c.Generations()), c.Speed) }

// At returns the generation in force at a time in seconds, from 0 up to the duration.
func (c Clock) At(seconds *big.Rat) *big.Int {
	return bigint.Add(c.From, bigint.Floor(bigint.Product(seconds, c.Speed)))
}

// Frames returns how many frames the piece has.
func (c Clock) Frames() *big.Int { return bigint.Ceil(bigint.Product(c.Duration(), c.FPS)) }

// FrameStart returns the time at which a frame appears.
func (c Clock) FrameStart(frame int) *big.Rat {
	return bigint.Quotient(big.NewRat(int64(frame), 1), c.FPS)
}

// FrameGeneration returns the generation that a frame shows.
func (c Clock) FrameGeneration(frame int) *big.Int { return c.At(c.FrameStart(frame)) }

// Beat returns the length of a beat in seconds.
func (c Clock) Beat() *big.Rat { return bigint.Quotient(big.NewRat(60, 1), c.Tempo) }

// Beats returns the length of the piece in beats.
func (c Clock) Beats() *big.Rat { return bigint.Quotient(c.Duration(), c.Beat()) }

// StepLength returns the length of a step of the music in beats: one generation, or a quarter of a
// beat when a generation is shorter than an eighth.
func (c Clock) StepLength() *big.Rat {
	generation := new(big.Rat).Inv(bigint.Product(c.Speed, c.Beat()))
	if generation.Cmp(big.NewRat(1, 8)) < 0 {
		return big.NewRat(1, 4)
	}
	return generation
}

// Steps returns how many steps the music has.
func (c Clock) Steps() *big.Int { return bigint.Ceil(bigint.Quotient(c.Beats(), c.StepLength())) }

// StepStart returns the beat on which a step begins.
func (c Clock) StepStart(step int) *big.Rat { return bigint.Scaled(c.StepLength(), step) }

// StepGeneration returns the generation that a step sounds.
func (c Clock) StepGeneration(step int) *big.Int {
	return c.At(bigint.Product(c.StepStart(step), c.Beat()))
}
