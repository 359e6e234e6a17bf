package plan

import (
	"context"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
)

// animate returns a changing value at each instant of a shot. The figures that drive it are those of a run, unless
// the shot has followed the same curve before.
func animate[T any](ctx context.Context, p *planner, r *run, value timeline.Changing[T]) (Animated[T], error) {
	if len(value.Curves) == 0 {
		fixed := value.First()
		return func(timeline.Instant) T { return fixed }, nil
	}
	own := map[*timeline.Curve]Animated[timeline.Reading]{}
	for _, curve := range value.Curves {
		if err := p.follow(ctx, r, curve); err != nil {
			return nil, err
		}
		own[curve] = p.curves[curve]
	}
	return func(at timeline.Instant) T {
		return value.At(func(curve *timeline.Curve) timeline.Reading { return own[curve](at) })
	}, nil
}

func (p *planner) follow(ctx context.Context, r *run, curve *timeline.Curve) error {
	switch {
	case p.curves[curve] != nil:
		return nil
	case curve.Figure == "":
		p.curves[curve] = p.clock.Follow(curve)
		p.comesToKeys("animate", curve.Keys, curve.Place)
		return nil
	case curve.Figure == scene.Loudness:
		p.curves[curve] = drivenByLoudness(p.piece.Audio, curve, p.clock)
		return nil
	}
	figure := replay.Figure(curve.Figure)
	figures, err := remembered(r.framing, gauging{figure, p.framed}, func() ([]float64, error) {
		return r.framing.gauge(ctx, figure, p.framed, p.mostGauged())
	})
	if err == nil {
		p.curves[curve] = byOwnClock(p, drivenBy(figures, curve, p.framed))
	}
	return err
}

// mostGauged returns how many generations a figure is measured at, if the shot has more: about one for each frame.
func (p *planner) mostGauged() int {
	const least = 2048
	if !p.has(output.Output.Animated) && !p.has(output.Output.Musical) {
		return least
	}
	return max(int(bigint.Min(p.framed.Frames(), bigint.Of(output.MaxFrames)).Int64()), least)
}

// drivenBy returns the readings of a curve, given its figure at some instants that are spread evenly over a clock.
func drivenBy(figures []float64, curve *timeline.Curve, clock *timeline.Clock) func(timeline.Instant) timeline.Reading {
	perProgress := bigint.Ratio(bigint.Of(len(figures)), clock.Generations())
	if curve.Smooth != nil {
		generations := bigint.Product(curve.Smooth, clock.Speed)
		figures = averaged(figures, bigint.Float(bigint.Product(generations, perProgress)))
	}
	least, most := slices.Min(figures), slices.Max(figures)
	figure := func(i float64) float64 { return figures[int(min(max(i, 0), float64(len(figures)-1)))] }
	return func(at timeline.Instant) timeline.Reading {
		place := bigint.Float(bigint.Product(at.Progress, perProgress))
		whole := math.Floor(place)
		value := figure(whole)
		if curve.Smooth != nil {
			value += float64((place - whole) * (figure(whole+1) - value))
		}
		return readingOf(value, least, most)
	}
}

// readingOf returns where a figure is between its least and its most.
func readingOf(value, least, most float64) timeline.Reading {
	switch {
	case least == most:
		return timeline.Reading{Along: 0.5}
	case value >= most:
		return timeline.Reading{Value: 1}
	}
	return timeline.Reading{Along: max(value-least, 0) / (most - least)}
}

// averaged returns the mean around each of some values, over a width that is counted in values.
func averaged(values []float64, width float64) []float64 {
	sums := make([]float64, len(values)+1)
	for i, value := range values {
		sums[i+1] = sums[i] + value
	}
	sumTo := func(place float64) float64 {
		i := min(int(place), len(values)-1)
		return sums[i] + float64((place-float64(i))*values[i])
	}
	means := make([]float64, len(values))
	for i := range means {
		middle, half := float64(i)+0.5, max(width, 1)/2
		from, to := max(middle-half, 0), min(middle+half, float64(len(values)))
		means[i] = (sumTo(to) - sumTo(from)) / (to - from)
	}
	if slices.Min(values) == slices.Max(values) { // rounding must not make a steady figure drive anything
		return values
	}
	return means
}

// gauge returns a figure at each generation of a clock, or at so many instants spread evenly over it. Where there
// is none, or it is the birth of the seed, which would dwarf the rest, the nearest one stands in.
func (s *survey) gauge(ctx context.Context, figure replay.Figure, c *timeline.Clock, most int) ([]float64, error) {
	figures := make([]float64, bigint.Min(c.Generations(), bigint.Of(most)).Int64())
	if c.Exponential {
		figures = make([]float64, most)
	}
	err := s.pass(ctx, func(ctx context.Context, run *replay.Cursor, progress replay.Progress) error {
		measure := replay.Gauge(run, figure)
		for i := range figures {
			progress.Tell("counting", i, len(figures))
			generation := partWay(c, i, len(figures)).Generation
			value, err := measure(ctx, generation)
			if err != nil {
				return err
			}
			if figure == replay.Births && generation.Sign() == 0 {
				value = math.NaN()
			}
			figures[i] = value
		}
		return nil
	})
	fillGaps(figures)
	return figures, err
}

// gauging is a figure over the generations of a clock.
type gauging struct {
	figure replay.Figure
	clock  *timeline.Clock
}

func fillGaps(values []float64) {
	isNumber := func(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
	last := 0.0
	if first := slices.IndexFunc(values, isNumber); first >= 0 {
		last = values[first]
	}
	for i, value := range values {
		if isNumber(value) {
			last = value
		}
		values[i] = last
	}
}
