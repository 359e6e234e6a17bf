package timeline

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Beat returns the length of a beat in seconds.
func (c *Clock) Beat() *big.Rat { return bigint.Quotient(big.NewRat(60, 1), c.Tempo) }

// Beats returns the length of the piece in beats.
func (c *Clock) Beats() *big.Rat { return bigint.Quotient(c.Duration(), c.Beat()) }

// StepLength returns the length of a step of the music in beats: one generation, or a quarter of a
// beat when a generation is shorter than an eighth or the pace is not even.
func (c *Clock) StepLength() *big.Rat {
	if c.StepBeats != nil {
		return c.StepBeats
	}
	generation := new(big.Rat).Inv(bigint.Product(c.Speed, c.Beat()))
	if generation.Cmp(big.NewRat(1, 8)) < 0 || c.Exponential {
		return big.NewRat(1, 4)
	}
	return generation
}

func (c *Clock) stepSeconds() *big.Rat { return bigint.Product(c.StepLength(), c.Beat()) }

// Grid is steps of one length, by a clock. They swing and pause as the clock's own do.
type Grid struct {
	Clock  *Clock
	Length *big.Rat // in beats
}

// Grid returns the steps of the music.
func (c *Clock) Grid() Grid { return Grid{c, c.StepLength()} }

func (g Grid) seconds() *big.Rat { return bigint.Product(g.Length, g.Clock.Beat()) }

// stepsBefore returns how many steps begin before a real time, with no restart.
func (g Grid) stepsBefore(seconds *big.Rat) *big.Int {
	c := g.Clock
	plain := *c
	plain.Restart = nil
	straight, held := plain.straighten(seconds)
	steps := bigint.Quotient(bigint.Least(straight, c.straightLength()), g.seconds())
	// A step begins as its pause does, so it counts during the pause and at the moment when that ends.
	inPiece := held != nil || straight.Cmp(c.straightLength()) < 0
	if inPiece && c.bend(straight).Cmp(seconds) < 0 {
		return bigint.Plus(bigint.Floor(steps), 1)
	}
	return bigint.Ceil(steps)
}

// Steps returns how many there are.
func (g Grid) Steps() *big.Int {
	c := g.Clock
	if c.Restart == nil {
		return g.stepsBefore(c.Duration())
	}
	rounds := bigint.Floor(bigint.Quotient(c.Length, c.Restart))
	rest := bigint.Difference(c.Length, bigint.Product(bigint.Rat(rounds), c.Restart))
	return bigint.Add(bigint.Mul(rounds, g.stepsBefore(c.Restart)), g.stepsBefore(rest))
}

// Step is one step of the music.
type Step struct {
	Start      *big.Rat // seconds
	Number     int      // since the last restart
	End        *big.Rat // where the next would start, if there were no pause
	Generation *big.Int
	Backward   bool // the piece got here from a later generation
}

// Step returns a step of the music. One with a negative number is what would have come before a
// piece that starts forward, at an even pace.
func (g Grid) Step(number int) Step {
	c := g.Clock
	restartedAt := new(big.Rat)
	if c.Restart != nil {
		if steps := g.stepsBefore(c.Restart); !bigint.Above(steps, number) {
			perRound := int(steps.Int64())
			restartedAt = bigint.Scaled(c.Restart, number/perRound)
			number %= perRound
		}
	}
	straight := bigint.Scaled(g.seconds(), number)
	start := bigint.Sum(restartedAt, c.bend(straight))
	length := bigint.Difference(c.swing(bigint.Sum(straight, g.seconds())), c.swing(straight))
	slots := bigint.Product(straight, c.Speed)
	returning := c.Direction == Bounce && slots.Sign() > 0 && // past its end, it starts again
		bigint.Mod(bigint.Floor(slots), c.Slots()).Cmp(c.Generations()) >= 0
	return Step{
		Start:      start,
		Number:     number,
		End:        bigint.Sum(start, length),
		Generation: c.inSlot(slots).Generation,
		Backward:   c.Direction == Reverse || returning,
	}
}
