// Package timeline is the one clock that pictures and music share, and the moments and curves that go by it.
// All its times are exact fractions; an encoder rounds each absolute time to its own unit, so nothing drifts.
//
// A piece is one or more shots, each with a clock. A shot is a row of equal slots, one for each generation that it
// passes through. Its straight time counts those slots at the clock's speed. Swing, pauses and restarts bend that
// into real time.
package timeline

import (
	"cmp"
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
	// Length, if set, is the shot's seconds. Restart, if set, is those after which it starts again, until that is up.
	Restart, Length *big.Rat
	// Swing, if set, is the share of each pair of steps that the first takes.
	Swing *big.Rat
	// StepBeats, if set, is the length of a step of the music.
	StepBeats *big.Rat

	// Start, if set, is the seconds of the piece before this shot, for moments that count from the piece's start.
	Start *big.Rat

	lag    *big.Rat // the seconds before the first frame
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
	// Seconds is the time since the start of the shot.
	Seconds *big.Rat
}

// stopAt shows one generation, with no tween.
func (i *Instant) stopAt(generation *big.Int) {
	i.Generation = generation
	i.Blend = 0
}

var zero, one = new(big.Rat), big.NewRat(1, 1)

// Wind works out what the clock's other methods share.
func (c *Clock) Wind() {
	if c.Exponential {
		c.powers = bigint.NewPowers(bigint.Rat(bigint.Plus(c.Generations(), 1)))
	}
	c.placeHolds()
}

// Generations returns how many generations the piece covers.
func (c *Clock) Generations() *big.Int { return bigint.Plus(bigint.Sub(c.To, c.From), 1) }

// lastPosition returns how far To is from From.
func (c *Clock) lastPosition() *big.Rat { return bigint.Rat(bigint.Sub(c.To, c.From)) }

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
func (c *Clock) Frames() *big.Int {
	return bigint.Ceil(bigint.Product(bigint.Difference(c.Duration(), cmp.Or(c.lag, zero)), c.FPS))
}

// FrameStart returns the time at which a frame appears.
func (c *Clock) FrameStart(frame int) *big.Rat {
	return bigint.Sum(cmp.Or(c.lag, zero), bigint.Quotient(bigint.Fraction(frame, 1), c.FPS))
}

// Frame returns what a frame shows.
func (c *Clock) Frame(frame int) Instant {
	instant := c.At(c.FrameStart(frame))
	if c.Exponential && c.Direction == Forward && c.Restart == nil && c.isLastFrame(frame) {
		instant.stopAt(c.To)
	}
	return instant
}

func (c *Clock) isLastFrame(frame int) bool { return !bigint.Above(c.Frames(), frame+1) }

// At returns what is in force at a time in seconds, from 0. Past the duration, the shot runs on.
func (c *Clock) At(seconds *big.Rat) Instant {
	straight, held := c.straighten(seconds)
	instant := c.inSlot(bigint.Product(straight, c.Speed))
	if held != nil {
		instant.stopAt(held)
	}
	instant.Seconds = seconds
	return instant
}

// inSlot returns what is in force after some slots.
func (c *Clock) inSlot(slots *big.Rat) Instant {
	if slots.Cmp(bigint.Rat(c.Slots())) >= 0 {
		return c.pastEnd(slots)
	}
	last := c.lastPosition()
	progress := slots
	backward := false
	switch {
	case c.Direction == Reverse:
		progress = bigint.Difference(last, slots)
		backward = true
	case c.Direction == Bounce && slots.Cmp(last) >= 0:
		progress = bigint.Difference(bigint.Scaled(last, 2), slots)
		backward = true
	}
	switch {
	case c.Exponential && c.Direction == Reverse:
		return c.atProgress(bigint.Sum(progress, one))
	case c.Exponential && c.Direction == Bounce && last.Sign() > 0:
		stretch := bigint.Quotient(bigint.Rat(c.Generations()), last)
		return c.atProgress(bigint.Product(progress, stretch))
	case backward && !c.Exponential:
		return c.backwardAt(progress)
	}
	return c.atProgress(progress)
}

// pastEnd returns what would be in force if the shot ran on. A bounce starts again. A shot of one generation, one
// that runs in reverse, and one that keeps speeding up, stay where they end.
func (c *Clock) pastEnd(slots *big.Rat) Instant {
	all := bigint.Rat(c.Slots())
	switch {
	case c.Direction == Bounce:
		rounds := bigint.Rat(bigint.Floor(bigint.Quotient(slots, all)))
		return c.inSlot(bigint.Difference(slots, bigint.Product(rounds, all)))
	case c.Direction == Reverse:
		return c.Still(c.From)
	case c.Exponential || c.From.Cmp(c.To) == 0:
		end := c.atProgress(all)
		end.stopAt(c.To)
		return end
	}
	whole := bigint.Floor(slots)
	generation := bigint.Add(c.From, whole)
	return Instant{
		Generation: generation,
		Next:       bigint.Plus(generation, 1),
		Blend:      bigint.Float(bigint.Difference(slots, bigint.Rat(whole))),
		Position:   slots,
		Progress:   slots,
	}
}

// backwardAt returns what is in force at a progress, going backward at an even pace.
func (c *Clock) backwardAt(progress *big.Rat) Instant {
	whole := bigint.Max(bigint.Ceil(progress), new(big.Int))
	generation := bigint.Add(c.From, whole)
	return Instant{
		Generation: generation,
		Next:       bigint.Max(bigint.Plus(generation, -1), new(big.Int)),
		Blend:      bigint.Float(bigint.Difference(bigint.Rat(whole), progress)),
		Position:   progress,
		Progress:   progress,
	}
}

// AtProgress returns what is in force, going forward, at a progress from 0 to the number of generations.
func (c *Clock) AtProgress(progress *big.Rat) Instant {
	instant := c.atProgress(progress)
	instant.Seconds = c.timeOfProgress(progress)
	return instant
}

func (c *Clock) atProgress(progress *big.Rat) Instant {
	position := progress
	if c.Exponential {
		position = bigint.Difference(c.powers.At(bigint.Quotient(progress, bigint.Rat(c.Generations()))), one)
	}
	whole := bigint.Min(bigint.Floor(position), bigint.Sub(c.To, c.From))
	generation := bigint.Add(c.From, whole)
	return Instant{
		Generation: generation,
		Next:       bigint.Plus(generation, 1),
		Blend:      min(bigint.Float(bigint.Difference(position, bigint.Rat(whole))), 1),
		Position:   position,
		Progress:   progress,
	}
}

// ProgressOf returns the progress at which a generation begins. At an exponential pace it stops at the
// ends of the piece.
func (c *Clock) ProgressOf(generation *big.Int) *big.Rat {
	position := bigint.Rat(bigint.Sub(generation, c.From))
	if !c.Exponential || position.Sign() == 0 {
		return position
	}
	low, high := new(big.Rat), bigint.Rat(c.Generations())
	const halvings = 48
	for range halvings {
		middle := bigint.Along(low, high, big.NewRat(1, 2))
		if c.atProgress(middle).Position.Cmp(position) >= 0 {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// Still returns the instant at which a generation begins.
func (c *Clock) Still(generation *big.Int) Instant {
	progress := c.ProgressOf(generation)
	return Instant{
		Generation: generation,
		Next:       generation,
		Position:   bigint.Rat(bigint.Sub(generation, c.From)),
		Progress:   progress,
		Seconds:    c.timeOfProgress(progress),
	}
}

// End returns the instant that a still shows: the last generation, at the time of the last frame if that shows it.
func (c *Clock) End() Instant {
	end := c.Still(c.To)
	lastFrame := bigint.Difference(c.Duration(), new(big.Rat).Inv(c.FPS))
	if c.Direction == Forward && c.Restart == nil && lastFrame.Cmp(end.Seconds) > 0 {
		end.Seconds = lastFrame
	}
	return end
}

// Within returns an instant of this clock as one of another, which covers it at an even pace.
func (c *Clock) Within(whole *Clock, at Instant) Instant {
	if whole == c {
		return at
	}
	at.Position = bigint.Sum(at.Position, bigint.Rat(bigint.Sub(c.From, whole.From)))
	at.Progress = at.Position
	at.Seconds = bigint.Sum(at.Seconds, bigint.Difference(c.Start, whole.Start))
	return at
}
