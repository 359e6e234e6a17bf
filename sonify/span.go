package sonify

import (
	"cmp"
	"math"
)

// span is the least and the most of some values.
type span struct {
	least, most float64
	seen        bool
}

func (s *span) add(value float64) {
	if math.IsNaN(value) {
		return
	}
	if !s.seen {
		*s = span{value, value, true}
	}
	s.least, s.most = min(s.least, value), max(s.most, value)
}

// place returns where a value lies, from 0 to 1. If all values are the same it is in the middle.
func (s span) place(value float64) float64 {
	if s.most == s.least {
		return 0.5
	}
	return min(max((value-s.least)/(s.most-s.least), 0), 1)
}

func between(low, high int, place float64) int { return low + int(math.Round(float64(high-low)*place)) }

// spanKey names something that a track measures. Sections that measure the same share its least and its most.
type spanKey struct {
	region, state string
	figure        Figure // Constant for the track's events, which the rest describes
	play          Play
	playhead      bool
}

func (p *player) span(key spanKey) *span {
	if p.spans[key] == nil {
		p.spans[key] = new(span)
	}
	return p.spans[key]
}

// busy returns the span of the square root of the events at a step.
func (p *player) busy() *span {
	return p.span(spanKey{p.regionName, p.State, Constant, p.Play, p.Playhead})
}

func (p *player) spanOf(curve Curve) *span { return p.span(p.keyOf(curve)) }

func (p *player) keyOf(curve Curve) spanKey {
	return spanKey{region: p.regionName, state: cmp.Or(curve.State, p.State), figure: curve.Figure}
}
