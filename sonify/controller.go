package sonify

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/sonify/internal/synth"
)

// The controllers that have a meaning here.
const (
	volumeController     = synth.Volume
	balanceController    = 8
	panController        = synth.Pan
	expressionController = synth.Expression
	filterController     = synth.Filter
	reverbController     = synth.Reverb

	// controllers counts MIDI's, and then Bend and Pressure.
	controllers = Pressure + 1
)

// control is a change of a controller.
type control struct {
	tick              int64
	controller, value uint8
	origin            controlOrigin
	glide             int32 // the ticks over which a swept value came about
}

// controlOrigin says why a controller changes.
type controlOrigin uint8

const (
	byCells   controlOrigin = iota
	bySetting               // the track has that value, from the start of a section or as it sweeps
	byReset                 // no track sets it any longer
)

// sentValue is the last change of a controller on a channel.
type sentValue struct {
	by     *player
	value  uint8
	origin controlOrigin
}

// usualValue returns a controller's value when nothing has set it: General MIDI's, but with the filter open, as
// the synthesiser has it.
func usualValue(controller int) uint8 {
	const firstOfSound, lastOfSound = 70, 79
	switch {
	case controller == volumeController:
		return 100
	case controller == expressionController || controller == filterController:
		return 127
	case controller == reverbController:
		return 40
	case controller == panController || controller == balanceController || controller == Bend:
		return 64
	case controller >= firstOfSound && controller <= lastOfSound:
		return 64
	}
	return 0
}

// settings returns the values that a track gives to controllers, whatever its cells do. They have no tick yet.
func (t *Track) settings() (settings []control) {
	set := func(controller, value int) {
		settings = slices.DeleteFunc(settings, func(c control) bool { return int(c.controller) == controller })
		settings = append(settings, control{controller: uint8(controller), value: uint8(value), origin: bySetting})
	}
	if t.Mute {
		return nil
	}
	if t.Volume > 0 {
		set(volumeController, t.Volume)
	}
	if t.Pan == PanFixed {
		set(panController, t.Position)
	}
	for _, curve := range t.Curves {
		if curve.Figure == Constant {
			set(curve.Controller, curve.Low)
		}
	}
	return settings
}

// moves reports whether a track ever sets a controller.
func (t *Track) moves(controller int) bool {
	byKey := controller == volumeController && t.Volume > 0 || controller == panController && t.Pan != Unpanned
	byCurve := slices.ContainsFunc(t.Curves, func(c Curve) bool { return c.Controller == controller })
	return !t.Mute && (byKey || byCurve)
}

// openControllers gives every controller its value at the start of a section.
func (c *composer) openControllers() error {
	if err := c.setTracksAt(c.section.start); err != nil {
		return err
	}
	c.closeSweeps(c.playing)
	for _, p := range c.playing {
		if !p.Mute {
			p.resetControllers()
		}
	}
	for _, p := range c.playing {
		p.settled = p.settings()
		for _, setting := range p.settled {
			setting.tick = c.section.start
			p.send(setting)
		}
	}
	c.beginSweeps()
	return nil
}

// resetControllers puts back those of the player's channel that an earlier section moved, and this one does not.
// A channel on which nothing plays is left as it is, to ring on.
func (p *player) resetControllers() {
	c := p.composer
	for controller, last := range c.sent[p.channel] {
		if last.by == nil || last.origin == byReset {
			continue
		}
		moves := func(other *player) bool { return other.channel == p.channel && other.moves(controller) }
		if !slices.ContainsFunc(c.playing, moves) {
			value := usualValue(controller)
			p.send(control{tick: c.section.start, controller: uint8(controller), value: value, origin: byReset})
		}
	}
}

// measure returns a curve's figure, or NaN if it has none.
func (p *player) measure(l listener, curve Curve) float64 {
	if curve.State != "" {
		l.state = p.composer.groups[curve.State]
	}
	return l.measure(curve.Figure)
}

func (p *player) sendCurves(l listener, m moment) {
	for _, curve := range p.Curves {
		if curve.Figure == Constant || !m.isPlayed() {
			continue
		}
		if curve.Smooth != nil {
			p.sendSmoothly(m, curve)
		} else if value := p.measure(l, curve); !math.IsNaN(value) {
			p.follow(m, curve.Controller, between(curve.Low, curve.High, p.spanOf(curve).place(value)))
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
		p.follow(m, panController, between(0, 127, struck.x/struck.count))
	case PanByRow:
		p.follow(m, panController, between(0, 127, struck.y/struck.count))
	}
}

// follow sets a controller to what the cells of a step ask for.
func (p *player) follow(m moment, controller, value int) {
	p.send(control{tick: m.start, controller: uint8(controller), value: uint8(value), origin: byCells})
}

// send sets a controller, unless the track has set it so already and no other on its channel has moved it since.
func (p *player) send(change control) {
	last := &p.composer.sent[p.channel][change.controller]
	next := sentValue{p, change.value, change.origin}
	if *last == next {
		return
	}
	*last = next
	p.controls = append(p.controls, change)
	p.composer.events++
}
