package picture

import (
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Cue is an instant to draw, and the frames that show it.
type Cue struct {
	timeline.Instant
	Frames output.Span
}

// Still reports whether the cue is for the outputs that hold only one picture, and so has no frames.
func (c Cue) Still() bool { return c.Frames.Length() == 0 }

// longestCue keeps progress moving, and Ctrl-C quick, when a generation is held for many frames.
const longestCue = 64

// StillCue returns the cue of a plan's still: its last generation.
func StillCue(p *plan.Plan) Cue { return Cue{Instant: p.Clock.Still(p.Clock.To)} }

// FrameCue returns the cue of one frame.
func FrameCue(p *plan.Plan, frame int) Cue {
	at := p.Clock.Frame(frame)
	tweens := slices.ContainsFunc(p.Pictures.Panels, func(panel plan.Panel) bool { return panel.Layer.Tween })
	if !tweens || skipsGenerations(p, frame, at) {
		at.Blend = 0
	}
	return Cue{at, output.Span{First: frame, End: frame + 1}}
}

// skipsGenerations reports whether the piece goes too fast at a frame for a tween to mean anything.
func skipsGenerations(p *plan.Plan, frame int, at timeline.Instant) bool {
	c := p.Clock
	if !c.Exponential {
		return c.Speed.Cmp(c.FPS) >= 0
	}
	if frame+1 >= p.Frames {
		return false
	}
	step := bigint.Sub(c.Frame(frame+1).Generation, at.Generation)
	return bigint.Above(new(big.Int).Abs(step), 1)
}

// Cues yields those that are wanted: the frames, with any that look alike as one cue, and then the still.
func Cues(p *plan.Plan, wanted func(frames output.Span) bool) iter.Seq[Cue] {
	return func(yield func(Cue) bool) {
		var held Cue
		for frame := range p.Frames {
			if !wanted(output.Span{First: frame, End: frame + 1}) {
				continue
			}
			next := FrameCue(p, frame)
			if !held.Still() && held.canTake(next, p.Pictures) {
				held.Frames.End++
				continue
			}
			if !held.Still() && !yield(held) {
				return
			}
			held = next
		}
		if !held.Still() && !yield(held) {
			return
		}
		if wanted(output.Span{}) {
			yield(StillCue(p))
		}
	}
}

// canTake reports whether another cue comes straight after this one, and looks the same.
func (c Cue) canTake(next Cue, pictures *plan.Pictures) bool {
	follows := c.Frames.End == next.Frames.First && c.Frames.Length() < longestCue
	sameCells := c.Generation.Cmp(next.Generation) == 0 && c.Blend == next.Blend
	if !follows || !sameCells || pictures.ShowsNotes {
		return false
	}
	glides := func(slot plan.Slot) bool { return slot.Fixed == nil || slot.Fixed.Shaded() }
	return c.Progress.Cmp(next.Progress) == 0 || !slices.ContainsFunc(pictures.Slots, glides)
}
