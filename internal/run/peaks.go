package run

import (
	"context"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// How many instants are measured to scale the shading of cells smaller than pixels.
const fixedPeakSamples, movingPeakSamples = 17, 41

// peakCurve gives the density that gets full colour. It glides between a few instants, evenly spread,
// because the true maximum jumps about from frame to frame and would make the picture flicker.
type peakCurve []float64

func (s *subject) planPeaks(ctx context.Context) error {
	count := int(bigint.Min(s.plan.Clock.Generations(), bigint.Of(fixedPeakSamples)).Int64())
	switch {
	case s.accumulates():
		s.peaks = peakCurve{1}
		return nil
	case s.view == nil:
		count = movingPeakSamples
	case !s.view.Shaded():
		return nil
	}
	if s.plan.Frames == 0 {
		return nil
	}
	last := 1.0
	return s.survey(ctx, "shading", count, func(instant timeline.Instant, cells life.Snapshot) {
		if peak := s.viewAt(instant).Peak(cells); peak > 0 {
			last = peak
		}
		s.peaks = append(s.peaks, last)
	})
}

// at returns the peak at a fraction of the piece, or 0 if nothing was measured.
func (c peakCurve) at(fraction *big.Rat) float64 {
	if len(c) == 0 {
		return 0
	}
	place := min(max(bigint.Float(fraction), 0), 1) * float64(len(c)-1)
	along := place - math.Floor(place)
	return math.Pow(c[int(place)], 1-along) * math.Pow(c[min(int(place)+1, len(c)-1)], along)
}
