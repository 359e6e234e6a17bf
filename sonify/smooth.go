package sonify

import (
	"math"
	"math/big"
	"sort"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// series is a figure as a survey found it. Each value holds from its tick to the next.
type series struct {
	ticks  []int64
	values []float64
	areas  []float64 // under it, up to each tick
	// smoothed spans its means over some width, once they have been asked for.
	smoothed span
	width    int64
}

func (s *series) add(tick int64, value float64) {
	if math.IsNaN(value) {
		return
	}
	s.areas = append(s.areas, s.areaTo(tick))
	s.ticks = append(s.ticks, tick)
	s.values = append(s.values, value)
}

// areaTo takes the first value to hold before the start, and the last after the end.
func (s *series) areaTo(tick int64) float64 {
	if len(s.ticks) == 0 {
		return 0
	}
	i := max(sort.Search(len(s.ticks), func(i int) bool { return s.ticks[i] > tick })-1, 0)
	return s.areas[i] + float64(float64(tick-s.ticks[i])*s.values[i])
}

func (s *series) meanAround(tick, width int64) float64 {
	return (s.areaTo(tick+width-width/2) - s.areaTo(tick-width/2)) / float64(width)
}

// place returns where the mean around a tick lies between the least and the most, from 0 to 1.
func (s *series) place(tick, width int64) float64 {
	if s.width != width {
		s.width = width
		s.smoothed = span{}
		for _, at := range s.ticks {
			s.smoothed.add(s.meanAround(at, width))
		}
	}
	return s.smoothed.place(s.meanAround(tick, width))
}

func (p *player) seriesOf(curve Curve) *series {
	key := p.keyOf(curve)
	if p.series[key] == nil {
		p.series[key] = new(series)
	}
	return p.series[key]
}

// sendSmoothly moves a controller all through a step.
func (p *player) sendSmoothly(m moment, curve Curve) {
	interval := p.composer.sweeps.interval
	width := max(p.composer.section.tick(bigint.Least(curve.Smooth, big.NewRat(maxTicks, 1))), 1)
	figure, all := p.seriesOf(curve), p.spanOf(curve)
	for tick := m.start; tick < m.end && len(figure.ticks) > 0; tick += interval {
		place := 0.5
		if all.least != all.most { // rounding must not make a steady figure move anything
			place = figure.place(tick, width)
		}
		value := between(curve.Low, curve.High, place)
		p.send(control{tick: tick, controller: uint8(curve.Controller), value: uint8(value), origin: byCells})
	}
}
