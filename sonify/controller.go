package sonify

import "math"

// The controllers that a track sets itself.
const (
	volumeController = 7
	panController    = 10
)

// measure returns a curve's figure, or NaN if it has none.
func (p *player) measure(l listener, curve Curve) float64 {
	if curve.State != "" {
		l.state = p.composer.groups[curve.State]
	}
	return l.measure(curve.Figure)
}

func (p *player) sendCurves(l listener, m moment) {
	for i, curve := range p.Curves {
		value := p.measure(l, curve)
		if !math.IsNaN(value) && m.isPlayed() {
			p.send(m, curve.Controller, between(curve.Low, curve.High, p.ranges[i].place(value)))
		}
	}
}

// sendPan moves a track that follows its cells to the middle of those that were struck.
func (p *player) sendPan(m moment, struck vote) {
	if struck.count == 0 {
		return
	}
	switch p.Pan {
	case PanByColumn:
		p.send(m, panController, between(0, 127, struck.x/struck.count))
	case PanByRow:
		p.send(m, panController, between(0, 127, struck.y/struck.count))
	}
}

// send sets a controller, unless the track has set it so already and no other on its channel has moved it since.
func (p *player) send(m moment, controller, value int) {
	last := &p.composer.sent[p.Channel][controller]
	if last.by == p && last.value == value {
		return
	}
	*last = sentValue{p, value}
	p.controls = append(p.controls, control{m.start, uint8(controller), uint8(value)})
	p.composer.events++
}
