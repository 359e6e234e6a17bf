package scene

import (
	"cmp"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/palette"
)

const (
	maxSteps, maxRepeat = 255, 100
	maxBands            = palette.MaxSpan // steps in all the repeats
)

// stepKeys are those of a style that say how levels run through the palette.
type stepKeys struct {
	steps         setting[int]
	repeat, shift setting[*big.Rat]
}

func (k *stepKeys) stepTable() []key {
	return animated(
		k.steps.key("steps", between(1, maxSteps), "This many flat colours, in place of a gradient."),
		k.repeat.key("repeat", scalar(parseRepeat), "How many times the levels run through the palette."),
		k.shift.key("shift", number, "Slides the palette along by a fraction of itself, and wraps it round."),
	)
}

func (k *stepKeys) stepNodes() namedNodes {
	return namedNodes{"style.steps": k.steps.node, "style.repeat": k.repeat.node, "style.shift": k.shift.node}
}

func parseRepeat(text string) (*big.Rat, error) {
	repeat, err := units.Positive(text)
	if err == nil && repeat.Cmp(big.NewRat(maxRepeat, 1)) > 0 {
		return nil, mistake.Newf("a palette can repeat at most %d times", maxRepeat).Try("use fewer")
	}
	return repeat, err
}

// stepped returns a ramp with a style's steps, repeat and shift.
func (c *checker) stepped(ramp palette.Ramp, k stepKeys) palette.Ramp {
	if k.repeat.ok {
		ramp.Repeat = bigint.Float(k.repeat.value)
	}
	if shift := k.shift.value; k.shift.ok {
		ramp.Shift = bigint.Float(bigint.Difference(shift, bigint.Rat(bigint.Floor(shift))))
	}
	if !k.steps.ok {
		return ramp
	}
	if bands := float64(k.steps.value) * cmp.Or(ramp.Repeat, 1); bands > maxBands {
		err := mistake.Newf("steps and repeat make %.0f bands, and the most is %d", bands, maxBands)
		c.fail(k.repeat.node, err.Try("use fewer of either"))
	}
	ramp.Colors = evenlyAlong(palette.Ramp{Colors: ramp.Colors, Flat: ramp.Flat}, k.steps.value)
	ramp.Flat = true
	return ramp
}

// evenlyAlong returns so many colours of a ramp: from end to end of a gradient, or an even share of each flat one.
func evenlyAlong(ramp palette.Ramp, count int) []color.NRGBA {
	colors := make([]color.NRGBA, count)
	for i := range colors {
		position := (float64(i) + 0.5) / float64(count)
		if !ramp.Flat && count > 1 {
			position = float64(i) / float64(count-1)
		}
		colors[i] = ramp.At(position)
	}
	return colors
}
