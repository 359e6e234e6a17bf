// Package timeline is the one clock that pictures and music share. All its times are exact
// fractions; an encoder rounds each absolute time to its own unit, so nothing drifts.
//
// A piece is a row of equal slots, one for each generation that it passes through. Its straight time
// counts those slots at the clock's speed. Swing, pauses and restarts bend that into real time.
package timeline

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Direction is the order in which generations play.
type Direction int

// The directions.
const (
	Forward Direction = iota
	Reverse
	Bounce // forward and then back, without showing either end twice
)

// Pause is extra time for one generation.
type Pause struct {
	Generation *big.Int
	Seconds    *big.Rat
}

// Clock says when each generation of a piece is in force. Call [Clock.Wind] once its fields are set.
type Clock struct {
	From, To *big.Int // inclusive
	Speed    *big.Rat // slots a second
	FPS      *big.Rat
	Tempo    *big.Rat // beats a minute

	Direction   Direction
	Exponential bool
	Pauses      []Pause
	// Restart, if set, is the seconds after which the piece starts again, until Length is up.
	Restart, Length *big.Rat
	// Swing, if set, is the share of each pair of steps that the first takes.
	Swing *big.Rat
	// StepBeats, if set, is the length of a step of the music.
	StepBeats *big.Rat

	powers bigint.Powers
	holds  []hold
}

// Instant is what is in force at one time.
type Instant struct {
	Generation *big.Int
	// Next is the generation that a tween has gone the fraction Blend of the way toward.
	Next  *big.Int
	Blend float64
	// Position is the generations since From, with their fraction.
	Position *big.Rat
	// Progress is what Position would be at an even pace.
	Progress *big.Rat
}

var one = big.NewRat(1, 1)

// Wind works out what the clock's other methods share.
func (c *Clock) Wind() {
	if c.Exponential {
		c.powers = bigint.NewPowers(bigint.Rat(bigint.Plus(c.Generations(), 1)))
	}
	c.placeHolds()
}

// Generations returns how many generations the piece covers.
func (c *Clock) Generations() *big.Int { return bigint.Plus(bigint.Sub(c.To, c.From), 1) }

// Slots returns how many generations the piece passes through, counting each every time.
func (c *Clock) Slots() *big.Int {
	if c.Direction == Bounce {
		return bigint.Max(bigint.Shl(bigint.Sub(c.To, c.From), 1), bigint.Of(1))
	}
	return c.Generations()
}

// straightLength returns the seconds that the slots take.
func (c *Clock) straightLength() *big.Rat { return bigint.Quotient(bigint.Rat(c.Slots()), c.Speed) }

// Duration returns the length of the piece in seconds.
func (c *Clock) Duration() *big.Rat {
	if c.Length != nil {
		return c.Length
	}
	return bigint.Sum(c.straightLength(), c.heldBefore(len(c.holds)))
}

// Frames returns how many frames the piece has.
func (c *Clock) Frames() *big.Int { return bigint.Ceil(bigint.Product(c.Duration(), c.FPS)) }

// FrameStart returns the time at which a frame appears.
func (c *Clock) FrameStart(frame int) *big.Rat {
	return bigint.Quotient(bigint.Fraction(frame, 1), c.FPS)
}

// Frame returns what a frame shows.
func (c *Clock) Frame(frame int) Instant {
	instant := c.At(c.FrameStart(frame))
	if c.Exponential && c.Direction == Forward && c.Restart == nil && !bigint.Above(c.Frames(), frame+1) {
		instant.Generation, instant.Blend = c.To, 0
	}
	return instant
}

// At returns what is in force at a time in seconds, from 0 up to the duration.
func (c *Clock) At(seconds *big.Rat) Instant {
	straight, held := c.straighten(seconds)
	instant := c.inSlot(bigint.Product(straight, c.Speed))
	if held != nil {
		instant.Generation, instant.Blend = held, 0
	}
	return instant
}

// inSlot returns what is in force after some slots.
func (c *Clock) inSlot(slots *big.Rat) Instant {
	count, last := bigint.Rat(c.Generations()), bigint.Rat(bigint.Sub(c.To, c.From))
	progress, back := slots, c.Direction == Reverse
	switch {
	case back:
		progress = bigint.Difference(last, slots)
	case c.Direction == Bounce && slots.Cmp(last) >= 0:
		progress, back = bigint.Difference(bigint.Scaled(last, 2), slots), true
	}
	if c.Exponential {
		if c.Direction == Reverse {
			progress = bigint.Sum(progress, one)
		} else if c.Direction == Bounce && last.Sign() > 0 {
			progress = bigint.Product(progress, bigint.Quotient(count, last))
		}
		return c.AtProgress(progress)
	}
	if !back {
		return c.AtProgress(progress)
	}
	whole := bigint.Max(bigint.Ceil(progress), new(big.Int))
	generation := bigint.Add(c.From, whole)
	return Instant{generation, bigint.Max(bigint.Plus(generation, -1), new(big.Int)), bigint.Float(bigint.Difference(bigint.Rat(whole), progress)), progress, progress}
}

// AtProgress returns what is in force, going forward, at a progress from 0 to the number of generations.
func (c *Clock) AtProgress(progress *big.Rat) Instant {
	position := progress
	if c.Exponential {
		position = bigint.Difference(c.powers.At(bigint.Quotient(progress, bigint.Rat(c.Generations()))), one)
	}
	whole := bigint.Min(bigint.Floor(position), bigint.Sub(c.To, c.From))
	generation := bigint.Add(c.From, whole)
	return Instant{generation, bigint.Plus(generation, 1), min(bigint.Float(bigint.Difference(position, bigint.Rat(whole))), 1), position, progress}
}

// ProgressOf returns the progress at which a generation begins. At an exponential pace it stops at the ends of the piece.
func (c *Clock) ProgressOf(generation *big.Int) *big.Rat {
	position := bigint.Rat(bigint.Sub(generation, c.From))
	if !c.Exponential || position.Sign() == 0 {
		return position
	}
	low, high := new(big.Rat), bigint.Rat(c.Generations())
	for range 48 {
		if middle := bigint.Along(low, high, big.NewRat(1, 2)); c.AtProgress(middle).Position.Cmp(position) >= 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// Still returns the instant at which a generation begins.
func (c *Clock) Still(generation *big.Int) Instant {
	return Instant{generation, generation, 0, bigint.Rat(bigint.Sub(generation, c.From)), c.ProgressOf(generation)}
}
