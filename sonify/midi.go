package sonify

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

	"gitlab.com/gomidi/midi/v2"
	"gitlab.com/gomidi/midi/v2/smf"
)

// WriteMIDI writes the score as a standard MIDI file of type 1, at 960 ticks to a quarter note. The
// first track holds the title, tempos, meters, keys and markers. Every track ends on the first bar line at or
// after the end of the piece.
func (s *Score) WriteMIDI(w io.Writer) error {
	return s.writeMIDI(w, s.conductor(), func(tick int64) int64 { return tick })
}

// writeEvenMIDI writes a file that sounds the same, but has one tempo. fluidsynth rounds the time of each change
// of tempo, and would drift.
func (s *Score) writeEvenMIDI(w io.Writer) error {
	if len(s.tempos) == 1 {
		return s.WriteMIDI(w)
	}
	const quarter = 100_000 // microseconds; the longest WAV file then has fewer than maxTicks
	const perSecond = ticksPerQuarter * 1e6 / quarter
	conductor := []event{{0, smf.MetaTempo(60e6 / quarter)}}
	evenTick := func(tick int64) int64 { return int64(math.Round(s.tempos.time(tick, perSecond))) }
	return s.writeMIDI(w, conductor, evenTick)
}

// writeMIDI writes a file in which each of the score's ticks is moved to another.
func (s *Score) writeMIDI(w io.Writer, conductor []event, move func(tick int64) int64) error {
	file := smf.NewSMF1()
	file.TimeFormat = smf.MetricTicks(ticksPerQuarter)
	if err := file.Add(trackOf(conductor, s.end, move)); err != nil {
		return err
	}
	for _, p := range s.parts {
		if err := file.Add(trackOf(p.events(), s.end, move)); err != nil {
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
func trackOf(events []event, end int64, move func(tick int64) int64) smf.Track {
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.tick, b.tick) })
	track := make(smf.Track, 0, len(events)+1)
	var now int64
	for _, e := range events {
		tick := move(e.tick)
		track.Add(uint32(tick-now), e.message)
		now = tick
	}
	track.Close(uint32(move(end) - now))
	return track
}

func (s *Score) conductor() []event {
	events := []event{{0, smf.MetaTrackSequenceName(cmp.Or(s.sections[0].Title, "lifereel"))}}
	for _, t := range s.tempos {
		events = append(events, event{t.tick, smf.MetaTempo(60e6 / float64(t.quarter))})
	}
	var lastKey []byte
	for i, section := range s.sections {
		if i == 0 || section.breaksBars(s.sections[i-1]) {
			events = append(events, event{section.start, timeSignature(section.Meter.orDefault())})
		}
		if key := keySignature(section.Key); !bytes.Equal(key, lastKey) {
			events = append(events, event{section.start, key})
			lastKey = key
		}
		if section.marker != "" {
			events = append(events, event{section.start, smf.MetaMarker(section.marker)})
		}
	}
	return events
}

// breaksBars reports whether a section's bar lines are not where those of the last would have gone on.
func (s *placed) breaksBars(last *placed) bool {
	startsMidBar := s.intoBars.Sign() == 0 && last.lastBarLine().Cmp(last.Beats) != 0
	return startsMidBar || s.Meter.orDefault() != last.Meter.orDefault()
}

func timeSignature(meter Meter) []byte {
	const clocksPerWhole, thirtySecondsPerQuarter = 96, 8
	clocksPerBeat := uint8(clocksPerWhole / meter.Unit)
	return smf.MetaTimeSig(uint8(meter.Beats), uint8(meter.Unit), clocksPerBeat, thirtySecondsPerQuarter)
}

func keySignature(key Key) []byte {
	sharps := key.signature()
	return smf.MetaKey(0, !key.scaleOrMajor().minor, uint8(max(sharps, -sharps)), sharps < 0)
}

func (p *part) events() []event {
	channel := uint8(p.channel - 1)
	events := make([]event, 0, 1+len(p.programs)+len(p.controls)+2*len(p.notes))
	events = append(events, event{0, smf.MetaTrackSequenceName(p.first.Name)})
	for _, change := range p.programs {
		events = append(events, event{change.tick, midi.ProgramChange(channel, uint8(change.instrument))})
	}
	for _, c := range p.controls {
		events = append(events, event{c.tick, c.message(channel)})
	}
	for _, n := range p.notes {
		events = append(events,
			event{n.start, midi.NoteOn(channel, uint8(n.note), n.velocity)},
			event{n.end, midi.NoteOff(channel, uint8(n.note))},
		)
	}
	return events
}

func (c control) message(channel uint8) midi.Message {
	const rest, highestBend = 64, 8191
	switch {
	case c.controller == Pressure:
		return midi.AfterTouch(channel, c.value)
	case c.controller != Bend:
		return midi.ControlChange(channel, c.controller, c.value)
	case c.value > rest:
		return midi.Pitchbend(channel, int16((int(c.value)-rest)*highestBend/(rest-1)))
	}
	return midi.Pitchbend(channel, (int16(c.value)-rest)<<7)
}
