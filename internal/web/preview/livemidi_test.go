package preview_test

import (
	"math"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

// mockPort keeps each message as its time and then its bytes.
const mockPort = `void (navigator.requestMIDIAccess = async () => ({
	outputs: new Map([["mock", {id: "mock", name: "Mock", send: (bytes, time) => sent.push([time, ...bytes])}]]),
}), window.sent = [])`

// heldC has a note on each beat, in bars of half a second.
const heldC = `version: 2
seed: blinker
time: {tempo: 480, length: 64 bars}
canvas: {cell: 4}
music: {tracks: [{pitch: C4, rhythm: x..., duration: 1/4}]}`

const clock, start, resume, stop, noteOn, noteOff = 0xf8, 0xfa, 0xfb, 0xfc, 0x90, 0x80

func sentTo(tab *browsertest.Tab) [][]float64 { return browsertest.Value[[][]float64](tab, "sent") }

func expectNoneHanging(t *testing.T, tab *browsertest.Tab, after string) {
	sounding := map[float64]bool{}
	messages := sentTo(tab)
	for i, m := range messages {
		if m[1] == noteOn || m[1] == noteOff {
			sounding[m[2]] = m[1] == noteOn
		}
		if i > 0 && m[0] < messages[i-1][0] {
			t.Fatalf("%v is timed before %v", m, messages[i-1])
		}
		if m[1] == stop && (sounding[60] || sounding[62]) {
			t.Errorf("after %s, a note hangs", after)
		}
	}
}

func TestLiveMIDIKeepsTimeChangesAtABarAndLeavesNoNoteHanging(t *testing.T) {
	s := serve(t, heldC)
	tab := s.open(t)
	tab.Expect(mockPort, "undefined")
	tab.Click("#midi-connect")
	tab.Expect("document.getElementById('midi-port').length", "2")
	tab.Set("#midi-port", "mock")
	tab.Click("#play")
	tab.Expect("sent.filter(m => m[1] === 0x90).length > 5", "true")
	s.act(`{"name": "set", "key": "music.tracks.0.pitch", "text": "D4"}`)
	tab.Expect("sent.some(m => m[1] === 0x90 && m[2] === 62)", "true")
	messages := sentTo(tab)
	first := slices.IndexFunc(messages, func(m []float64) bool { return m[1] == start || m[1] == resume })
	firstD := slices.IndexFunc(messages, func(m []float64) bool { return m[1] == noteOn && m[2] == 62 })
	var notes, pulses []float64
	for _, m := range messages[first:firstD] {
		if m[1] == noteOn {
			notes = append(notes, m[0])
		} else if m[1] == clock && len(notes) == 3 {
			pulses = append(pulses, m[0])
		}
	}
	beats := (messages[firstD][0] - notes[len(notes)-1]) / 125
	if math.Abs(beats-1) > 0.01 || len(pulses) != 24 || messages[first][1] == start && len(notes)%4 != 0 {
		t.Errorf("the change comes %.2f beats after the last of %d notes, with %d pulses to a beat", beats, len(notes),
			len(pulses))
	}
	tab.Expect("player.seek(200)", "undefined")
	tab.Expect("sent.some(m => m[1] === 0xf2)", "true")
	expectNoneHanging(t, tab, "a seek")
	tab.Click("#play")
	tab.Expect("sent.at(-1)[1]", "252")
	expectNoneHanging(t, tab, "a stop")
	tab.Click("#play")
	tab.Expect("sent.at(-1)[1] !== 0xfc", "true")
	tab.Expect("(dispatchEvent(new Event('pagehide')), sent.at(-1)[1])", "252")
	expectNoneHanging(t, tab, "closing")
}

func TestABrowserWithoutWebMIDISaysSo(t *testing.T) {
	tab := serve(t, heldC).open(t)
	tab.Expect("void (navigator.requestMIDIAccess = undefined)", "undefined")
	tab.Click("#midi-connect")
	tab.Expect("/has no Web MIDI/.test(document.getElementById('midi-status').textContent)", "true")
}
