package run_test

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const (
	ticksABeat = 960
	ticksABar  = 4 * ticksABeat
)

// harmonies have the pitch classes of each half bar.
var harmonies = map[string][][]int{
	"key: D dorian":         {{0, 2, 4, 5, 7, 9, 11}},
	"key: [C, Eb, G]":       {{0, 3, 7}},
	"chords: [Am, [F, G7]]": {{9, 0, 4}, {9, 0, 4}, {5, 9, 0}, {7, 11, 2, 5}},
}

// randomTrack is a track's keys, and what they should mean.
type randomTrack struct {
	play, pitch, rhythm string
	low, high, voices   int
	playhead            bool
	text                string
}

func drawTrack(t *rapid.T) randomTrack {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "option") }
	k := randomTrack{
		play:     pick("births", "deaths", "alive"),
		pitch:    pick("row", "column", "age", "distance"),
		rhythm:   pick("x", "x..x..x.", "x.x", ".x"),
		low:      rapid.IntRange(30, 60).Draw(t, "low"),
		voices:   rapid.IntRange(1, 4).Draw(t, "voices"),
		playhead: pick("y", "n", "n") == "y",
	}
	k.high = k.low + rapid.IntRange(11, 30).Draw(t, "span")
	if k.play == "births" && k.pitch == "age" {
		k.pitch = "row"
	}
	voices := fmt.Sprint(pick("", "1.."), k.voices)
	more := pick("", "hold: true,", "duration: 1/2,", "duration: 1/16t, pan: column,")
	more += pick("", "channel: 1,", "chance: 0.7,", "during: [1 beat, 2 bars],")
	const format = "{play: %s, pitch: %s, rhythm: %s, range: [%d, %d], voices: %s, playhead: %v, %s instrument: harp}"
	k.text = fmt.Sprintf(format, k.play, k.pitch, k.rhythm, k.low, k.high, voices, k.playhead, more)
	return k
}

// scale returns the notes of the track's range that are in some pitch classes.
func (k randomTrack) scale(classes []int) (notes []int) {
	for note := k.low; note <= k.high; note++ {
		if slices.Contains(classes, note%12) {
			notes = append(notes, note)
		}
	}
	return notes
}

// hears reports whether the track plays a cell at the last generation of a history.
func (k randomTrack) hears(history []Cells, cell image.Point) bool {
	now := history[len(history)-1]
	before := Cells{}
	if len(history) > 1 {
		before = history[len(history)-2]
	}
	switch k.play {
	case "births":
		return now[cell] > before[cell]
	case "deaths":
		return now[cell] < before[cell]
	}
	return now[cell] > 0
}

// causes returns the notes that some cell of a 12×10 torus asks for, at the last generation of a history.
func (k randomTrack) causes(history []Cells, scale []int) (notes []int) {
	step := len(history) - 1
	n := len(scale)
	for i := range 120 {
		x, y := i%12, i/12
		cell := image.Pt(x-6, y-5)
		if !k.hears(history, cell) || k.playhead && x != step%12 {
			continue
		}
		var degree int
		switch k.pitch {
		case "row":
			degree = (9 - y) * n / 10
		case "column":
			degree = x * n / 12
		case "age":
			degree, _, _ = AgeIn(history, cell)
		case "distance":
			degree = int(float64(n) * math.Hypot(float64(x)-5.5, float64(y)-4.5) / 6)
		}
		notes = append(notes, scale[min(degree, n-1)])
	}
	return notes
}

// randomPiece is a soup with two tracks.
type randomPiece struct {
	harmony           string
	stepsABeat, swing int
	tracks            []randomTrack
	last, seed        int
}

func drawPiece(t *rapid.T) randomPiece {
	return randomPiece{
		harmony:    rapid.SampledFrom(slices.Sorted(maps.Keys(harmonies))).Draw(t, "harmony"),
		stepsABeat: rapid.IntRange(2, 4).Draw(t, "steps a beat"),
		swing:      rapid.SampledFrom([]int{50, 50, 60, 75}).Draw(t, "swing"),
		tracks:     []randomTrack{drawTrack(t), drawTrack(t)},
		last:       rapid.IntRange(5, 45).Draw(t, "last"),
		seed:       rapid.IntRange(0, 999).Draw(t, "seed"),
	}
}

func (p randomPiece) text() string {
	return fmt.Sprintf(`seed: {soup: {size: 12x10, seed: %d}}
world: {size: 12x10}
time: {to: %d, speed: %d/beat}
music: {%s, swing: %d%%, tracks: [%s, %s]}
outputs: a.mid`, p.seed, p.last, p.stepsABeat, p.harmony, p.swing, p.tracks[0].text, p.tracks[1].text)
}

func (p randomPiece) ticksAStep() int { return ticksABeat / p.stepsABeat }

// faultOf says what is wrong with a note of one of the tracks that were written, or else returns "".
func (p randomPiece) faultOf(n MIDINote, track int, written []MIDITrack, history []Cells) string {
	k := p.tracks[track]
	step := n.Start / p.ticksAStep()
	swingDelay := step % 2 * p.ticksAStep() * (2*p.swing - 100) / 100
	halfBars := harmonies[p.harmony]
	classes := halfBars[n.Start/(ticksABar/2)%len(halfBars)]
	switch {
	case n.Start != step*p.ticksAStep()+swingDelay:
		return "off the grid"
	case k.rhythm[step%len(k.rhythm)] != 'x':
		return "on a rest"
	case !slices.Contains(k.causes(history[:step+1], k.scale(classes)), n.Key):
		return "no cell's"
	case notesSounding(written[track], n.Start) > k.voices:
		return "one voice too many"
	case isDoubled(n, track, written):
		return "over its own pitch"
	case n.End > written[track].End || n.End <= n.Start:
		return "past the end"
	}
	return ""
}

func notesSounding(track MIDITrack, tick int) (count int) {
	for _, n := range track.Notes {
		if n.Start <= tick && tick < n.End {
			count++
		}
	}
	return count
}

// isDoubled reports whether a note starts during another of the same key and channel, or just as it ends.
func isDoubled(n MIDINote, track int, written []MIDITrack) bool {
	for i, otherTrack := range written {
		if otherTrack.Channel != written[track].Channel {
			continue
		}
		for _, other := range otherTrack.Notes {
			isItself := i == track && other == n
			if !isItself && other.Key == n.Key && other.Start <= n.Start && n.Start <= other.End {
				return true
			}
		}
	}
	return false
}

func TestRandomScenesMakeLawfulMusic(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		piece := drawPiece(rt)
		r := render(t, piece.text())
		history := Life().Torus(12, 10).Run(r.seed(), piece.last)
		written := ReadMIDI(r.bytes("a.mid")).Tracks[1:]
		end := (piece.last*piece.ticksAStep()/ticksABar + 1) * ticksABar
		for i := range piece.tracks {
			for _, n := range written[i].Notes {
				if fault := piece.faultOf(n, i, written, history); fault != "" {
					rt.Fatalf("%+v of track %d is %s in\n%s", n, i+1, fault, piece.text())
				}
			}
			if written[i].End != end {
				rt.Fatalf("the track ends at %d, want %d", written[i].End, end)
			}
		}
	})
}
