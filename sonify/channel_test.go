package sonify_test

import (
	"math/big"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

func drum(note sonify.Note) sonify.Track {
	region := life.NewRect(-16, -16, 32, 32)
	return sonify.Track{Pitch: sonify.Fixed, Low: note, High: note, Drums: true, Region: region}
}

func TestAccentsCanBeHeardAtAnyLoudness(t *testing.T) {
	rule := Life().Torus(32, 32)
	soup := rule.Run(Random(1, rule.World, 2), 3)
	tests := []struct {
		name, rhythm string
		velocity     int
		history      []Cells
		want         []int
	}{
		{"a busy drum", "Xxxx", 0, soup, []int{127, 112, 112, 112}},
		{"a busy drum without accents", "xxxx", 0, soup, []int{127, 127, 127, 127}},
		{"the loudest velocity", "xXxx", 127, soup, []int{112, 127, 112, 112}},
		{"a velocity with room above it", "Xxxx", 100, soup, []int{116, 100, 100, 100}},
		{"two births at each step", "xxXx", 0, Life().Run(Draw("/ooo"), 4)[1:], []int{92, 88, 104, 88}},
	}
	for _, tt := range tests {
		hat := drum(42)
		hat.Rhythm = Must(sonify.ParseRhythm(tt.rhythm))
		hat.Softest, hat.Loudest = tt.velocity, tt.velocity
		var got []int
		for _, note := range compose(piece(1, hat), tt.history).Tracks[1].Notes {
			got = append(got, note.Velocity)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: the velocities are %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestAMutedTrackSendsNothing(t *testing.T) {
	blinker := Life().Run(Draw("/ooo"), 3)
	muted := drum(38)
	muted.Mute = true
	muted.Volume = 38
	muted.Pan, muted.Position = sonify.PanFixed, 0
	muted.Curves = []sonify.Curve{{Controller: 11, High: 127}}
	harp := sonify.Track{Low: 60, High: 72, Instrument: 46, Mute: true}
	with := score(piece(1, drum(36), muted, harp), big.NewRat(1, 4), blinker)
	for _, track := range midiOf(with).Tracks[2:] {
		if track.Channel != 0 {
			t.Errorf("a muted track has messages for channel %d: %+v", track.Channel, track)
		}
	}
	without := score(piece(1, drum(36)), big.NewRat(1, 4), blinker)
	if !slices.Equal(play(t, with), play(t, without)) {
		t.Error("the muted tracks change the sound")
	}
}

func TestNoTrackChangesTheDrumKit(t *testing.T) {
	const brushKit = 40
	track := sonify.Track{Low: 36, High: 36, Channel: 10, Instrument: brushKit, Region: life.NewRect(0, 0, 3, 3)}
	if got := compose(piece(1, track), []Cells{Draw("o")}).Tracks[1]; got.Program != 0 || len(got.Notes) != 1 {
		t.Errorf("program %d, and %d notes", got.Program, len(got.Notes))
	}
}

func TestATrackTakesBackAControllerThatAnotherMoved(t *testing.T) {
	// The two take turns, and a block keeps each one's cells in one place.
	left, right := drum(36), drum(38)
	left.Rhythm, right.Rhythm = Must(sonify.ParseRhythm("x.")), Must(sonify.ParseRhythm(".x"))
	left.Region, right.Region = life.NewRect(0, 0, 8, 2), life.NewRect(-6, 0, 8, 2)
	left.Play, right.Play = sonify.Alive, sonify.Alive
	left.Pan, right.Pan = sonify.PanByColumn, sonify.PanByColumn
	file := compose(piece(1, left, right), Life().Run(Draw("oo/oo"), 3))
	const pan, anEighthAcross = 10, 16
	want := []MIDIControl{
		{Tick: 0, Number: pan, Value: anEighthAcross},
		{Tick: 480, Number: pan, Value: anEighthAcross},
	}
	if got := file.Tracks[1].Controls; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
