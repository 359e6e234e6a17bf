package sonify

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"gitlab.com/gomidi/midi/v2"
	"gitlab.com/gomidi/midi/v2/smf"
)

// WriteMIDI writes the score as a standard MIDI file of type 1, at 960 ticks to a quarter note. The
// first track holds the title, tempo, meter and key. Every track ends on the first bar line at or
// after the end of the piece.
func (s *Score) WriteMIDI(w io.Writer) error {
	end := s.music.endTick().Int64()
	file := smf.NewSMF1()
	file.TimeFormat = smf.MetricTicks(ticksPerQuarter)
	if err := file.Add(trackOf(s.conductor(), end)); err != nil {
		return err
	}
	for _, p := range s.parts {
		if err := file.Add(trackOf(p.events(), end)); err != nil {
			return err
		}
	}
	// smf does not report a write that fails after the header, so it never gets the real file.
	var buffer bytes.Buffer
	if _, err := file.WriteTo(&buffer); err != nil {
		return err
	}
	_, err := buffer.WriteTo(w)
	return err
}

type event struct {
	tick    int64
	message []byte
}

// trackOf puts events in order of time. Those at one tick keep the order they came in.
func trackOf(events []event, end int64) smf.Track {
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.tick, b.tick) })
	track := make(smf.Track, 0, len(events)+1)
	var now int64
	for _, e := range events {
		track.Add(uint32(e.tick-now), e.message)
		now = e.tick
	}
	track.Close(uint32(end - now))
	return track
}

func (s *Score) conductor() []event {
	const clocksPerWhole, thirtySecondsPerQuarter = 96, 8
	m := s.music
	meter := m.Meter.orDefault()
	clocksPerBeat := uint8(clocksPerWhole / meter.Unit)
	sharps := m.Key.signature()
	return []event{
		{0, smf.MetaTrackSequenceName(cmp.Or(m.Title, "lifereel"))},
		{0, smf.MetaTempo(60e6 / float64(m.quarter().Int64()))},
		{0, smf.MetaTimeSig(uint8(meter.Beats), uint8(meter.Unit), clocksPerBeat, thirtySecondsPerQuarter)},
		{0, smf.MetaKey(0, !m.Key.scaleOrMajor().minor, uint8(max(sharps, -sharps)), sharps < 0)},
	}
}

func (p *part) events() []event {
	channel := uint8(p.Channel - 1)
	events := make([]event, 0, 2+len(p.controls)+2*len(p.notes))
	events = append(events, event{0, smf.MetaTrackSequenceName(p.Name)})
	// On the drums' channel, a program would change the kit of every track there.
	if p.sounds() && !p.onDrumChannel() {
		events = append(events, event{0, midi.ProgramChange(channel, uint8(p.Instrument))})
	}
	for _, c := range p.controls {
		events = append(events, event{c.tick, midi.ControlChange(channel, c.controller, c.value)})
	}
	for _, n := range p.notes {
		events = append(events,
			event{n.start, midi.NoteOn(channel, uint8(n.note), n.velocity)},
			event{n.end, midi.NoteOff(channel, uint8(n.note))},
		)
	}
	return events
}
