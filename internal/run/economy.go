package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// economy is what a render gives up to meet its max_size. The zero economy gives up nothing.
type economy struct {
	frameStride int     // one frame is kept in so many
	loss        int     // of a video's quality
	shrink      float64 // the picture's size, as a share of the scene's
}

const (
	draftSide = 640
	// What max_size may not go beyond.
	leastFPS, mostLoss, leastShrink = 10, 18, 0.25
)

// shrinkage returns the share of its size at which a picture is drawn.
func (p *Plan) shrinkage(size image.Point) float64 {
	shrink := cmp.Or(p.economy.shrink, 1)
	inPixels := func(o scene.Output) bool { return o.Picture() && !o.Format.Vector() }
	if p.options.Draft && slices.ContainsFunc(p.Scene.Outputs, inPixels) {
		shrink *= min(draftSide/float64(max(size.X, size.Y)), 1)
	}
	if most := p.options.LongestSide; most > 0 {
		shrink = min(shrink, float64(most)/float64(max(size.X, size.Y)))
	}
	return shrink
}

// overBudget is an output that came out larger than its max_size, and was not kept.
type overBudget struct{ Result }

func (o *overBudget) Error() string { return o.Output.Path + " is too large" }

// thriftier returns the next economy to try after a file was some times too large, or false if there is none.
func (p *Plan) thriftier(out scene.Output, excess float64) (economy, bool) {
	e, c := p.economy, p.Clock
	halfRate := bigint.Product(c.FPS, big.NewRat(1, 2))
	canHalve := halfRate.Cmp(big.NewRat(leastFPS, 1)) >= 0 && (halfRate.Cmp(c.Speed) >= 0 || c.FPS.Cmp(c.Speed) < 0)
	switch {
	case !out.Picture() || out.Format.Vector():
		return e, false
	case out.Format.Video() && e.loss < mostLoss:
		e.loss = min(e.loss+int(math.Ceil(6*math.Log2(excess)))+1, mostLoss)
	case out.Animated() && !out.Format.Video() && canHalve:
		e.frameStride = 2 * max(e.frameStride, 1)
	case e.shrink == leastShrink:
		return e, false
	default:
		e.shrink = max(math.Floor(100*cmp.Or(e.shrink, 1)*0.96/math.Sqrt(excess))/100, leastShrink)
	}
	return e, true
}

// economise renders the plan's one output again and again, until it fits its max_size.
func (p *Plan) economise(ctx context.Context, first *overBudget) ([]Result, error) {
	out, options := first.Output, p.options
	options.Warn = nil
	for last, over := p, first; ; {
		e, ok := last.thriftier(out, float64(over.Bytes)/float64(out.MaxBytes))
		if !ok {
			return nil, out.Blame(mistake.Newf("%s cannot be made to fit in %s: the smallest that it gets is %s",
				out.Path, units.FileSize(out.MaxBytes), units.FileSize(over.Bytes)).
				Try("allow more, or shorten or simplify the piece"))
		}
		var err error
		if last, err = newPlan(ctx, p.Scene, options, e); err != nil {
			return nil, err
		}
		results, err := last.attempt(ctx)
		if over, ok = errors.AsType[*overBudget](err); ok {
			continue
		}
		if err == nil {
			p.options.warn(fmt.Sprintf("to fit %s in %s instead of %s, it has %s",
				out.Path, units.FileSize(out.MaxBytes), units.FileSize(first.Bytes), p.givenUp(last)))
		}
		return results, err
	}
}

func (p *Plan) givenUp(thrifty *Plan) string {
	var losses []string
	if thrifty.economy.loss > 0 {
		losses = append(losses, fmt.Sprintf("stronger compression (CRF + %d)", thrifty.economy.loss))
	}
	if thrifty.economy.frameStride > 1 {
		losses = append(losses, fmt.Sprintf("%s frames a second instead of %s",
			units.Decimal(thrifty.Clock.FPS), units.Decimal(p.Clock.FPS)))
	}
	if now, before := thrifty.Book.Size, p.Book.Size; now != before {
		losses = append(losses, fmt.Sprintf("%dx%d pixels instead of %dx%d", now.X, now.Y, before.X, before.Y))
	}
	return strings.Join(losses, ", and ")
}
