package timeline

import (
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Shots is the clocks of a piece's shots, one straight after another at one frame rate. Frames fall evenly over the
// whole, so a shot's first may come a little after its start.
type Shots struct {
	Clocks []*Clock
	starts []*big.Rat // of each, and then the end
}

// NewShots lines up some clocks, and tells each where its first frame falls.
func NewShots(clocks ...*Clock) Shots {
	s := Shots{Clocks: clocks, starts: []*big.Rat{zero}}
	for i, c := range clocks {
		firstFrame := bigint.Quotient(bigint.Rat(s.framesBefore(i)), c.FPS)
		c.lag = bigint.Difference(firstFrame, s.starts[i])
		s.starts = append(s.starts, bigint.Sum(s.starts[i], c.Duration()))
	}
	return s
}

// FPS returns the frames in a second.
func (s Shots) FPS() *big.Rat { return s.Clocks[0].FPS }

// Last returns the clock of the last shot.
func (s Shots) Last() *Clock { return s.Clocks[len(s.Clocks)-1] }

// Start returns the seconds before a shot.
func (s Shots) Start(shot int) *big.Rat { return s.starts[shot] }

// Duration returns the seconds that all the shots take.
func (s Shots) Duration() *big.Rat { return s.starts[len(s.Clocks)] }

func (s Shots) framesBefore(shot int) *big.Int {
	return bigint.Ceil(bigint.Product(s.starts[shot], s.FPS()))
}

// Frames returns how many frames all the shots have.
func (s Shots) Frames() *big.Int { return s.framesBefore(len(s.Clocks)) }

// FrameStart returns the time at which a frame appears.
func (s Shots) FrameStart(frame int) *big.Rat {
	return bigint.Quotient(bigint.Fraction(frame, 1), s.FPS())
}

// ShotAt returns the shot that is on at a time from 0. After the end that is the last.
func (s Shots) ShotAt(seconds *big.Rat) int {
	return sort.Search(len(s.Clocks)-1, func(i int) bool { return s.starts[i+1].Cmp(seconds) > 0 })
}

// FrameOf returns a frame of the piece as a shot counts its own. Past the shot's end, it runs on.
func (s Shots) FrameOf(shot, frame int) int {
	if shot == 0 {
		return frame
	}
	return frame - int(s.framesBefore(shot).Int64())
}
