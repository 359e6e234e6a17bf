package picture

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// Review looks at every picture of a render, in order, for what its maker would want to be told.
type Review struct {
	plan       *plan.Plan
	flashes    flashWatch
	anyCell    bool // in any picture
	emptyStill bool
}

// NewReview returns the review of a plan that draws.
func NewReview(p *plan.Plan) *Review {
	return &Review{plan: p, flashes: flashWatch{fps: bigint.Float(p.Time.FPS()), frames: p.Frames}}
}

// See takes in the next picture, which so many frames show: none for the still.
func (r *Review) See(b *paint.Brightness, frames int) {
	r.anyCell = r.anyCell || !b.Empty
	if frames == 0 {
		r.emptyStill = b.Empty
		return
	}
	r.flashes.see(b, frames)
}

// Warnings tells of flashing, and of pictures with no cells.
func (r *Review) Warnings(ctx context.Context, engine life.Options, progress replay.Progress) (warnings []string) {
	at, flashes := r.flashes.finish(r.plan.Has(func(o output.Output) bool { return o.Format.Loops }))
	if flashes && !r.plan.Has(func(o output.Output) bool { return o.Pages }) {
		warnings = append(warnings, fmt.Sprintf("the animation flashes more than three times a second, from %.1f s, "+
			"which can bring on seizures; lower the speed or the contrast, or lengthen the trail", at))
	}
	switch {
	case slices.ContainsFunc(r.plan.Last().Pictures.Slots, func(s plan.Slot) bool { return s.Blank }):
	case !r.anyCell:
		warnings = append(warnings, "the picture is empty: "+r.whyEmpty(ctx, engine, progress))
	case r.emptyStill:
		warnings = append(warnings, "the still picture is empty: "+r.whyEmpty(ctx, engine, progress))
	}
	return warnings
}

func (r *Review) whyEmpty(ctx context.Context, engine life.Options, progress replay.Progress) string {
	last := r.plan.Last()
	fate := last.Lead().Fate
	if fate.Kind == analysis.Unknown {
		fate, _ = replay.Analyse(ctx, last.Lead().Source, 1, engine, progress) // without it the cause is only vaguer
	}
	if fate.Kind == analysis.Dies && fate.SettlesAt > 0 && bigint.Above(last.Clock.To, fate.SettlesAt-1) {
		const format = "the pattern dies at generation %d; choose an earlier one with time.generation or time.to"
		return fmt.Sprintf(format, fate.SettlesAt)
	}
	region, _ := r.plan.LastView()
	return "no cell is in view, " + region.String() + ", in the generations shown"
}
