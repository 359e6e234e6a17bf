package music

import (
	"fmt"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/sonify"
)

// silences returns a warning for each track that has no notes, and one if births and deaths, which some tracks
// need, end long before the piece does.
func silences(m *plan.Music, score *sonify.Score, lastChange *big.Rat) (warnings []string) {
	for i, track := range m.Tracks {
		if why := score.WhySilent(i); why != "" {
			warnings = append(warnings, fmt.Sprintf("track %q is silent: %s", track.Name, why))
		}
	}
	if !endsEarly(m, lastChange) {
		return warnings
	}
	bar := bigint.Plus(bigint.Floor(bigint.Quotient(lastChange, bigint.Fraction(m.Meter.Beats, 1))), 1)
	for i, track := range m.Tracks {
		needsChange := track.Play == sonify.Births || track.Play == sonify.Deaths
		if needsChange && track.Until == nil && len(score.Notes(i)) > 0 {
			return append(warnings, fmt.Sprintf("the pattern stops changing in bar %v, so track %q falls silent; "+
				"try another seed, a larger world or time.restart", bar, track.Name))
		}
	}
	return warnings
}

// endsEarly reports whether a beat, which is not the first, leaves two bars and a quarter of the piece to go.
func endsEarly(m *plan.Music, beat *big.Rat) bool {
	rest := bigint.Difference(m.Beats, beat)
	twoBars := bigint.Fraction(2*m.Meter.Beats, 1)
	return beat.Sign() > 0 && rest.Cmp(twoBars) >= 0 && bigint.Scaled(rest, 4).Cmp(m.Beats) >= 0
}
