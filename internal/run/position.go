package run

import (
	"image/color"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Position is a frame of a film. A quick one skips generations, so it may be Held at one that follows the frame's own.
type Position struct {
	Frame int
	Held  *big.Int
}

// cue returns that of a position, or of the nearest that there is.
func (p *Projector) cue(at Position) picture.Cue {
	if p.Frames == 0 {
		return picture.StillCue(p.Plan)
	}
	cue := picture.FrameCue(p.Plan, min(max(at.Frame, 0), p.Frames-1))
	if c := cue.Shot.Clock; at.Held != nil && at.Held.Cmp(cue.Generation) != 0 && reaches(c, at.Held) {
		cue.Instant = c.Still(at.Held)
	}
	return cue
}

// reaches reports whether a clock runs straight on, through some generation.
func reaches(c *timeline.Clock, generation *big.Int) bool {
	isStraight := c.Direction == timeline.Forward && c.Restart == nil
	return isStraight && generation.Cmp(c.From) >= 0 && generation.Cmp(c.To) <= 0
}

// Generation returns the one that a position shows.
func (p *Projector) Generation(at Position) *big.Int { return p.cue(at).Generation }

// Background returns the one that a position shows.
func (p *Projector) Background(at Position) color.NRGBA {
	cue := p.cue(at)
	return cue.Shot.Pictures.Background(cue.Instant)
}

// Find returns the position of a generation in the shot of some frame, or else just that frame.
func (p *Projector) Find(frame int, generation *big.Int) Position {
	own := p.cue(Position{Frame: frame})
	if p.Frames == 0 || !reaches(own.Shot.Clock, generation) {
		return Position{Frame: own.Frames.First}
	}
	first := own.Frames.First - own.Frame
	firstFrom := func(wanted *big.Int) int {
		return first + sort.Search(p.Frames-first, func(i int) bool {
			cue := p.cue(Position{Frame: first + i})
			return cue.Shot != own.Shot || cue.Generation.Cmp(wanted) >= 0
		})
	}
	lastBefore := max(firstFrom(bigint.Plus(generation, 1))-1, first)
	return Position{min(firstFrom(generation), lastBefore), generation}
}

// End returns the position of the last generation.
func (p *Projector) End() Position { return Position{p.Length() - 1, p.Last().Clock.To} }

// Neighbour returns the position of the next generation or, with a direction of −1, of the one before. It returns the
// same if there is none.
func (p *Projector) Neighbour(from Position, direction int) Position {
	cue := p.cue(from)
	if next := bigint.Plus(cue.Generation, direction); reaches(cue.Shot.Clock, next) {
		return p.Find(from.Frame, next)
	}
	switch other := p.beyond(cue.Frames.First, direction); {
	case other < 0 || other >= p.Length():
		return from
	case direction < 0:
		return Position{Frame: p.beyond(other, -1) + 1}
	default:
		return Position{Frame: other}
	}
}

// beyond returns the first frame, in some direction from another, that shows a different generation or is none.
func (p *Projector) beyond(frame, direction int) int {
	own := p.Generation(Position{Frame: frame})
	for frame >= 0 && frame < p.Length() && p.Generation(Position{Frame: frame}).Cmp(own) == 0 {
		frame += direction
	}
	return frame
}
