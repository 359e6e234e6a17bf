package run

import (
	"context"
	"math"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/life"
)

// peakSamples is how many generations are measured to scale the shading of cells smaller than pixels.
const peakSamples = 17

// peakCurve gives the density that gets full colour. It glides between a few measured generations,
// because the true maximum jumps about from frame to frame and would make the picture flicker.
type peakCurve struct {
	generations []*big.Int
	peaks       []float64
}

func (p *Plan) planPeaks(ctx context.Context) error {
	if !p.View.Shaded() {
		return nil
	}
	return p.survey(ctx, "shading", p.generationsUpTo(peakSamples), func(generation *big.Int, cells life.Snapshot) {
		if peak := p.View.Peak(cells); peak > 0 {
			p.peaks.generations, p.peaks.peaks = append(p.peaks.generations, generation), append(p.peaks.peaks, peak)
		}
	})
}

// at returns 0 if nothing was measured.
func (c peakCurve) at(generation *big.Int) float64 {
	if len(c.peaks) == 0 {
		return 0
	}
	next := sort.Search(len(c.peaks), func(i int) bool { return c.generations[i].Cmp(generation) > 0 })
	if next == 0 || next == len(c.peaks) {
		return c.peaks[max(next-1, 0)]
	}
	start := c.generations[next-1]
	along := bigint.Float(new(big.Rat).SetFrac(bigint.Sub(generation, start), bigint.Sub(c.generations[next], start)))
	return math.Pow(c.peaks[next-1], 1-along) * math.Pow(c.peaks[next], along)
}
