package lifetest

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"testing"
)

func TestAGliderMovesOneCellInFourGenerations(t *testing.T) {
	glider := Draw(".o./..o/ooo")
	if got := Life().Run(glider, 4)[4]; !maps.Equal(got, glider.Shift(1, 1)) {
		t.Errorf("on the plane it becomes %v", got)
	}
	if got := Life().Torus(8, 8).Run(glider, 32)[32]; !maps.Equal(got, glider) {
		t.Errorf("once round a torus it becomes %v", got)
	}
}

func TestAgesInABlinker(t *testing.T) {
	history := Life().Run(Draw("ooo"), 3)
	if age, dead, ever := AgeIn(history, image.Pt(1, 0)); age != 3 || dead != 0 || !ever {
		t.Errorf("the middle has age %d, dead %d, ever %t", age, dead, ever)
	}
	if age, dead, ever := AgeIn(history, image.Pt(0, 0)); age != 0 || dead != 1 || !ever {
		t.Errorf("the end has age %d, dead %d, ever %t", age, dead, ever)
	}
}

func TestHalfwayFromBlackToWhiteIsAnEighthOfTheLight(t *testing.T) {
	if got := Mix(color.Black, color.White, 0.5); Apart(got, color.Gray{Y: 99}) != 0 {
		t.Errorf("the blend is %v, want a grey of 99", got)
	}
}

func TestReadMIDIFollowsRunningStatusAndLongDelays(t *testing.T) {
	const header = "MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60" + "MTrk\x00\x00\x00\x16"
	const events = "\x00\xc2\x05" + "\x00\x92\x3c\x40" + "\x10\x40\x50" +
		"\x81\x00\x82\x3c\x00" + "\x00\x40\x00" + "\x00\xff\x2f\x00"
	file := ReadMIDI([]byte(header + events))
	track := file.Tracks[0]
	want := []MIDINote{{0, 144, 60, 64}, {16, 144, 64, 80}}
	if file.Division != 96 || track.Channel != 3 || track.Program != 5 || !slices.Equal(track.Notes, want) {
		t.Errorf("read %+v", file)
	}
}
