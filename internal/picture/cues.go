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

// Cue is an instant of a shot to draw, and the frames that show it.
type Cue struct {
	Shot *plan.Shot
	timeline.Instant
	// Frame is the first of Frames, as the shot counts its own.
	Frame  int
	Frames output.Span
	// Beneath, if it is set, is what this one is dissolving in over. It then shows by Opacity.
	Beneath *Cue
	Opacity float64
}

// Still reports whether the cue is for the outputs that hold only one picture, and so has no frames.
func (c Cue) Still() bool { return c.Frames.Length() == 0 }

// GoesBackFrom reports whether the cue is earlier in the run of the same shot than another.
func (c Cue) GoesBackFrom(other Cue) bool {
	return c.Shot == other.Shot && c.Progress.Cmp(other.Progress) < 0
}

// longestCue keeps progress moving, and Ctrl-C quick, when a generation is held for many frames.
const longestCue = 64

// StillCue returns the cue of a plan's still: the end of its last shot.
func StillCue(p *plan.Plan) Cue { return Cue{Shot: p.Last(), Instant: p.Last().Clock.End()} }

// FrameCue returns the cue of one frame.
func FrameCue(p *plan.Plan, frame int) Cue {
	frames := output.Span{First: frame, End: frame + 1}
	if p.Pages != nil {
		return Cue{Shot: p.Shots[p.Pages[frame].Shot], Instant: p.Pages[frame].At, Frames: frames}
	}
	seconds := p.Time.FrameStart(frame)
	number := p.Time.ShotAt(seconds)
	cue := shotCue(p.Shots[number], p.Time.FrameOf(number, frame), frames)
	if fade := cue.Shot.Fade; fade != nil && cue.Seconds.Cmp(fade) < 0 {
		cue.Beneath = new(shotCue(p.Shots[number-1], p.Time.FrameOf(number-1, frame), frames))
		cue.Opacity = bigint.Float(bigint.Quotient(cue.Seconds, fade))
	}
	if p.Loop != nil && seconds.Cmp(p.Loop.Seconds) < 0 {
		tail := shotCue(p.Loop.Tail, p.Time.FrameOf(len(p.Shots)-1, p.Frames+frame), frames)
		cue = cue.over(tail, bigint.Float(bigint.Quotient(seconds, p.Loop.Seconds)))
	}
	return cue
}

// over returns the cue, with whatever is beneath it, showing by some opacity over another.
func (c Cue) over(lowest Cue, opacity float64) Cue {
	if c.Beneath == nil {
		c.Beneath = &lowest
		c.Opacity = opacity
		return c
	}
	c.Opacity *= opacity
	c.Beneath = new(c.Beneath.over(lowest, (opacity-c.Opacity)/(1-c.Opacity)))
	return c
}

// shotCue returns the cue of a frame as a shot counts them.
func shotCue(shot *plan.Shot, frame int, frames output.Span) Cue {
	at := shot.Clock.Frame(frame)
	if !tweens(shot.Pictures) || skipsGenerations(shot.Clock, frame, at) {
		at.Blend = 0
	}
	return Cue{Shot: shot, Instant: at, Frame: frame, Frames: frames}
}

func tweens(pictures *plan.Pictures) bool {
	return slices.ContainsFunc(pictures.Panels, func(panel plan.Panel) bool {
		return slices.ContainsFunc(panel.Layers, func(layer plan.Layer) bool { return layer.Tween })
	})
}

// skipsGenerations reports whether a shot goes too fast at a frame for a tween to mean anything.
func skipsGenerations(c *timeline.Clock, frame int, at timeline.Instant) bool {
	if !c.Exponential {
		return c.Speed.Cmp(c.FPS) >= 0
	}
	if !bigint.Above(c.Frames(), frame+1) {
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
			if !held.Still() && p.Pages == nil && held.canTake(next) {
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
func (c Cue) canTake(next Cue) bool {
	pictures := c.Shot.Pictures
	follows := c.Frames.End == next.Frames.First && c.Frames.Length() < longestCue && c.Shot == next.Shot
	sameCells := c.Generation.Cmp(next.Generation) == 0 && c.Blend == next.Blend
	if !follows || !sameCells || c.Beneath != nil || pictures.ShowsNotes || pictures.Timed {
		return false
	}
	if !pictures.SameOverlays(c.Instant, next.Instant) {
		return false
	}
	glides := func(slot plan.Slot) bool { return slot.Fixed == nil || slot.Fixed.Shaded() }
	return c.Progress.Cmp(next.Progress) == 0 || !slices.ContainsFunc(pictures.Slots, glides)
}
