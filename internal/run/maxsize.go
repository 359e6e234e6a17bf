package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
)

// What a max_size may not go beyond.
const leastFPS, mostLoss, leastShrink = 10, 18, 0.25

// mostRehearsed is the most pixels, in all its frames, of a piece whose size is tried ahead.
const mostRehearsed = 1 << 34

// tooLarge is an output that came out larger than its max_size, and was not kept. It has a job to itself.
type tooLarge struct{ output.Result }

func (t *tooLarge) Error() string { return t.Output.Path + " is too large" }

// sacrifice is what a job gives up to meet a max_size.
type sacrifice struct {
	plan.Reduction
	loss int
}

// Render writes the job's outputs. After a failure or an interruption it returns those that were finished; every
// other file is as it was before, apart from whole frames of a sequence.
func (j *Job) Render(ctx context.Context) ([]output.Result, error) {
	switch {
	case j.rendered != nil:
		return j.rendered()
	case j.gathering != nil:
		return j.gathering.render(ctx, j.newWork())
	}
	results, err := j.attempt(ctx)
	if first, ok := errors.AsType[*tooLarge](err); ok {
		return j.reduce(ctx, first)
	}
	return results, err
}

// reduce renders the job's one output again and again, until it fits.
func (j *Job) reduce(ctx context.Context, first *tooLarge) ([]output.Result, error) {
	out, allowed := first.Output, units.FileSize(first.Output.MaxBytes)
	reduced, latest := j, first
	for {
		next, ok := reduced.nextSacrifice(out, float64(latest.Bytes)/float64(out.MaxBytes))
		if !ok {
			const format = "%s cannot be made to fit in %s: the smallest that it gets is %s"
			return nil, out.Blame(mistake.Newf(format, out.Path, allowed, units.FileSize(latest.Bytes)).
				Try("allow more, or shorten or simplify the piece"))
		}
		var err error
		if reduced, err = j.with(ctx, next); err != nil {
			return nil, err
		}
		results, err := reduced.attempt(ctx)
		if latest, ok = errors.AsType[*tooLarge](err); ok {
			continue
		}
		if err == nil {
			const format = "to fit %s in %s instead of %s, it has %s"
			j.options.warn(fmt.Sprintf(format, out.Path, allowed, units.FileSize(first.Bytes), j.givenUp(reduced)))
		}
		return results, err
	}
}

// with plans the job again, in silence, giving something up.
func (j *Job) with(ctx context.Context, s sacrifice) (*Job, error) {
	options := j.options
	options.Reduction = s.Reduction
	options.Warn = nil
	reduced, err := NewJob(ctx, j.piece, options)
	if err != nil {
		return nil, err
	}
	reduced.loss = s.loss
	reduced.scratch = j.scratch
	return reduced, nil
}

func isReducible(out output.Output) bool { return out.Drawn() && !out.Format.Vector }

// nextSacrifice returns what to try after a file was some times too large, or false if nothing is left.
func (j *Job) nextSacrifice(out output.Output, excess float64) (sacrifice, bool) {
	s := sacrifice{j.options.Reduction, j.loss}
	switch {
	case !isReducible(out):
		return s, false
	case out.Format.Video && s.loss < mostLoss:
		const lossToHalve = 6
		s.loss = min(s.loss+int(math.Ceil(lossToHalve*math.Log2(excess)))+1, mostLoss)
	case out.Animated() && !out.Format.Video && j.canHalveRate():
		s.FrameStride = 2 * max(s.FrameStride, 1)
	case s.Shrink == leastShrink:
		return s, false
	default:
		s.Shrink = max(math.Floor(100*cmp.Or(s.Shrink, 1)*0.96/math.Sqrt(excess))/100, leastShrink)
	}
	return s, true
}

// canHalveRate reports whether half the frames would still be enough, and begin to skip no generations.
func (j *Job) canHalveRate() bool {
	half := bigint.Product(j.Time.FPS(), big.NewRat(1, 2))
	wouldSkip := func(c *timeline.Clock) bool { return half.Cmp(c.Speed) < 0 && c.FPS.Cmp(c.Speed) >= 0 }
	return half.Cmp(big.NewRat(leastFPS, 1)) >= 0 && !slices.ContainsFunc(j.Time.Clocks, wouldSkip)
}

func (j *Job) givenUp(reduced *Job) string {
	var losses []string
	if reduced.loss > 0 {
		losses = append(losses, fmt.Sprintf("stronger compression (CRF + %d)", reduced.loss))
	}
	if reduced.options.Reduction.FrameStride > 1 {
		now, before := units.Decimal(reduced.Time.FPS()), units.Decimal(j.Time.FPS())
		losses = append(losses, fmt.Sprintf("%s frames a second instead of %s", now, before))
	}
	if now, before := reduced.Book.Size, j.Book.Size; now != before {
		losses = append(losses, fmt.Sprintf("%dx%d pixels instead of %dx%d", now.X, now.Y, before.X, before.Y))
	}
	return strings.Join(losses, ", and ")
}

// CheckSize reports whether an output with a max_size can be made to fit, by making it in a temporary
// folder. It leaves a very large piece to the render.
func (j *Job) CheckSize(ctx context.Context) error {
	out := j.Outputs[0]
	if out.MaxBytes == 0 || j.pixels() > mostRehearsed {
		return nil
	}
	scratch, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	rehearsal := *j
	rehearsal.scratch = scratch
	rehearsal.options.Warn = nil
	if isReducible(out) && rehearsal.fitsAtSmallest(ctx, out) {
		return nil
	}
	_, err = rehearsal.Render(ctx)
	return err
}

func (j *Job) pixels() int {
	if j.Book == nil {
		return 0
	}
	return j.Book.Size.X * j.Book.Size.Y * j.Frames
}

// fitsAtSmallest tries a picture that a render would come to before it gave up. That is much the quickest to
// try, and mostly fits.
func (j *Job) fitsAtSmallest(ctx context.Context, out output.Output) bool {
	s := sacrifice{Reduction: plan.Reduction{Shrink: leastShrink}}
	if out.Format.Video {
		s.loss = mostLoss
	}
	smallest, err := j.with(ctx, s)
	if err != nil { // it may be too small for its text
		return false
	}
	_, err = smallest.attempt(ctx)
	return err == nil
}
