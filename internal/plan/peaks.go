package plan

import (
	"context"
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// How many instants are measured to scale the shading of cells smaller than pixels.
const fixedPeakSamples, movingPeakSamples = 17, 41

// PeakCurve gives the density that gets full colour. It glides between a few instants, evenly spread,
// because the true maximum jumps about from frame to frame and would make the picture flicker.
type PeakCurve []float64

// At returns the peak at a fraction of the piece, or 0 if nothing was measured.
func (c PeakCurve) At(fraction *big.Rat) float64 {
	if len(c) == 0 {
		return 0
	}
	place := min(max(bigint.Float(fraction), 0), 1) * float64(len(c)-1)
	along := place - math.Floor(place)
	return math.Pow(c[int(place)], 1-along) * math.Pow(c[min(int(place)+1, len(c)-1)], along)
}

// planPeaks returns the peak of some levels of a run, at each instant.
func (p *planner) planPeaks(ctx context.Context, n *panel, r *run, levels field.Spec) (_ Animated[float64], err error) {
	var peaks PeakCurve
	if levels.Gathers() || n.isSolid() {
		peaks = PeakCurve{1}
	} else if p.frames > 0 && (n.fixed == nil || n.fixed.Shaded()) {
		peaks, err = remembered(r.framing, shading{p.framed, n.viewport.Box}, func() (PeakCurve, error) {
			return p.measurePeaks(ctx, n, r.framing)
		})
	}
	generations := bigint.Rat(p.framed.Generations())
	peak := func(at timeline.Instant) float64 { return peaks.At(bigint.Quotient(at.Progress, generations)) }
	return byOwnClock(p, peak), err
}

// shading is the generations of a clock, as they are seen in a box.
type shading struct {
	clock *timeline.Clock
	box   image.Rectangle
}

func (p *planner) measurePeaks(ctx context.Context, n *panel, s *survey) (peaks PeakCurve, err error) {
	count := movingPeakSamples
	if n.fixed != nil {
		count = int(bigint.Min(p.framed.Generations(), bigint.Of(fixedPeakSamples)).Int64())
	}
	last := 1.0
	err = s.sample(ctx, p.framed, "shading", count, func(at timeline.Instant, cells life.Snapshot) {
		if peak := n.viewAt(at).Peak(cells); peak > 0 {
			last = peak
		}
		peaks = append(peaks, last)
	})
	return peaks, err
}
