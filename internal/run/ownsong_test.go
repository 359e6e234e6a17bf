package run_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// twoTempos has a kick and a tune on each beat of a bar of 2 s, and then of one of 4 s.
const twoTempos = busySoup + `music:
  tracks: [{name: kick, pitch: kick, rhythm: x...}, {name: tune, voices: 1, rhythm: x...}]
shots: [{time.length: 1 bar}, {time.length: 1 bar, time.tempo: 60}]
outputs: [song.mid, song.wav]`

// stampsOf returns the generations that have cells, under a rule in which none lasts, and the box of each.
func stampsOf(r *rendered) (generations []int, boxes []image.Rectangle) {
	rows := strings.Split(strings.TrimSpace(string(r.bytes("a.csv"))), "\n")[1:]
	for _, row := range rows {
		cells := strings.Split(row, ",")
		var generation, population, ignored, x, y, width, height int
		figures := strings.Join(cells[len(cells)-8:], " ")
		_, _ = fmt.Sscan(figures, &generation, &population, &ignored, &ignored, &x, &y, &width, &height)
		if population > 0 {
			generations = append(generations, generation)
			boxes = append(boxes, image.Rect(x, y, x+width, y+height))
		}
	}
	return generations, boxes
}

func TestStampsFallOnTheirNotesAndInsideTheWorld(t *testing.T) {
	song := render(t, twoTempos)
	scene := fmt.Sprintf("seed: {midi: %q, track: kick, stamp: glider}\n", song.path("song.mid")) +
		"rule: B/S\nworld: {size: 20x4}\ntime: {speed: 10}\noutputs: a.csv"
	want := []int{0, 5, 10, 15, 20, 30, 40, 50}
	for _, sets := range [][]string{nil, {"shots=[{time.length: 1.2s}, {continue: true}]"}} {
		r := render(t, scene, sets...)
		generations, boxes := stampsOf(r)
		outside := func(box image.Rectangle) bool { return box.Size() != image.Pt(3, 3) }
		if !slices.Equal(generations, want) || slices.ContainsFunc(boxes, outside) {
			t.Errorf("with %v the stamps are at %v, in %v", sets, generations, boxes)
		}
		if seconds := r.job.Time.Duration().RatString(); seconds != "6" {
			t.Errorf("with %v it lasts %s s", sets, seconds)
		}
	}
	if paused, _ := stampsOf(render(t, scene, "time.pauses={generation: 21, for: 0.5s}")); paused[5] != 25 {
		t.Errorf("after a pause the stamps are at %v", paused)
	}
	_, boxes := stampsOf(render(t, scene, "seed.track=tune", "world.size=200x4"))
	notes := ReadMIDI(song.bytes("song.mid")).Tracks[2].Notes
	for i := 1; i < len(notes); i++ {
		if notes[i].Key > notes[i-1].Key != (boxes[i].Min.X > boxes[i-1].Min.X) {
			t.Errorf("the notes %v are at %v", notes, boxes)
		}
	}
}

func TestAFilmHasItsSongsSoundAndLengthAndFollowsItsLoudness(t *testing.T) {
	NeedTool(t, "ffmpeg")
	song := render(t, twoTempos, "music.only=kick")
	r := render(t, fmt.Sprintf("seed: block\nmusic: {audio: %q}\n", song.path("song.wav"))+`
canvas: {size: 16x16}
time: {fps: 20}
animate: {style.background: {figure: loudness, range: [black, white]}}
outputs: [a.wav, a.mp4, "%04d.png"]`)
	if streams := probe(t, r.path("a.mp4"), "stream=codec_type,duration"); strings.Count(streams, "6.0") != 2 {
		t.Errorf("the film has %s", streams)
	}
	own, heard := leftSide(song.bytes("song.wav")), leftSide(r.bytes("a.wav"))
	const beforeFade = 5 * 44100
	if len(own) != len(heard) || !slices.EqualFunc(own[:beforeFade], heard[:beforeFade],
		func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Error("the sound is not the song's")
	}
	onKick, _, _, _ := r.frame(60).At(0, 0).RGBA()
	before, _, _, _ := r.frame(58).At(0, 0).RGBA()
	if onKick < 0x6000 || before > 0x1000 {
		t.Errorf("the background goes from %#x to %#x at a kick", before, onKick)
	}
}
