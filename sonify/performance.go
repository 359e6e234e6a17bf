package sonify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/sonify/internal/synth"
)

// playSoundFont has fluidsynth play one track, or all.
func (s *Score) playSoundFont(ctx context.Context, soundFont string, rate int, track string) (*synth.Recording, error) {
	presets, err := synth.ReadPresets(soundFont)
	if err != nil {
		return nil, err
	}
	for _, section := range s.sections {
		if _, err := section.checkPresets(presets); err != nil {
			return nil, err
		}
	}
	general := *s
	general.parts = nil
	for _, p := range s.parts {
		played := *p
		if p.first.Drums { // General MIDI has them on no other
			played.channel = drumChannel
		}
		if !p.isAmong(track) { // its controllers may still move the other's
			played.notes = nil
		}
		general.parts = append(general.parts, &played)
	}
	return synth.PlaySoundFont(ctx, soundFont, rate, general.writeEvenMIDI)
}

// isAmong reports whether the part is the track of some name. No name stands for all.
func (p *part) isAmong(track string) bool { return track == "" || p.first.Name == track }

// synthesiser returns one that plays one track, or all.
func (s *Score) synthesiser(rate int, track string) *synth.Synth {
	setup := synth.Setup{Rate: rate, Beat: 60 / bigint.Float(s.sections[0].Tempo)}
	sampleAt := func(tick int64) int64 { return int64(math.Round(s.tempos.time(tick, float64(rate)))) }
	var controls, notes []synth.Event
	for i, p := range s.parts {
		setup.Drums = append(setup.Drums, p.first.playsDrums())
		if !p.isAmong(track) || len(p.notes) == 0 {
			continue
		}
		for _, other := range s.parts {
			for _, c := range other.controlsFor(p) {
				controls = append(controls, c.event(i, sampleAt))
			}
		}
		for _, n := range p.notes {
			notes = append(notes, synth.Event{
				At: sampleAt(n.start), Length: sampleAt(n.end) - sampleAt(n.start),
				Track: i, Program: n.program, Number: uint8(n.note), Value: n.velocity,
			})
		}
	}
	events := slices.Concat(controls, notes)
	slices.SortStableFunc(events, func(a, b synth.Event) int { return cmp.Compare(a.At, b.At) })
	return synth.New(setup, events)
}

// controlsFor returns those of the part that act on another's notes: all, if they share a channel. But drums, which
// nearly always do, each keep their own place in the mix.
func (p *part) controlsFor(other *part) []control {
	switch {
	case p.channel != other.channel:
		return nil
	case p == other || !p.first.playsDrums() || p.first.Play == Nothing:
		return p.controls
	}
	return slices.DeleteFunc(slices.Clone(p.controls), func(c control) bool {
		return c.origin != byReset && isOfMix(int(c.controller))
	})
}

// isOfMix reports whether a controller is volume, pan, reverb or echo. In the synthesiser each drum track has its own.
func isOfMix(controller int) bool {
	return slices.Contains([]int{synth.Volume, synth.Pan, synth.Reverb, synth.Echo}, controller)
}

// event returns a change that is complete at its tick.
func (c control) event(track int, sampleAt func(tick int64) int64) synth.Event {
	start := sampleAt(c.tick - int64(c.glide))
	return synth.Event{
		At: start, Length: sampleAt(c.tick) - start,
		Track: track, Control: true, Reset: c.origin == byReset, Number: c.controller, Value: c.value,
	}
}
