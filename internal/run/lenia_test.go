package run_test

import (
	"image/color"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// fading is three cells of 1, 0.4 and 0.2, too far apart to help each other, so each loses 0.125 a generation.
const fading = `seed: {cells: "yO9.sF9.qC!", at: [-10, 0]}
rule: {lenia: {radius: 4, steps: 8}}
world: {size: 32x8}
time: {to: 3}
`

func TestTablesAndMusicFollowTheValuesOfLenia(t *testing.T) {
	r := render(t, fading+"music: {tracks: [{play: deaths, pitch: C4}]}\noutputs: [a.csv, a.mid]")
	want := `generation,population,births,deaths,x,y,width,height,mass
0,3,3,0,-10,0,21,1,1.6000
1,2,0,1,-10,0,11,1,1.2250
2,2,0,0,-10,0,11,1,0.9000
3,1,0,1,-10,0,1,1,0.6500
`
	if got := strings.ReplaceAll(string(r.bytes("a.csv")), "\r", ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	tracks := ReadMIDI(r.bytes("a.mid")).Tracks
	if notes := tracks[len(tracks)-1].Notes; len(notes) != 2 {
		t.Errorf("two cells fall below 0.1, but the notes are %v", notes)
	}
}

func TestACellOfLeniaHasTheColourOfItsValue(t *testing.T) {
	const style = "style: {shape: square, gap: 0, palette: [black, white], background: red}\n"
	picture := render(t, fading+style+"canvas: {cell: 4}\noutputs: a.png", "time.to=1").png("a.png")
	for x, value := range map[int]float64{6: 0.875, 16: 0.275, 26: 0.075} {
		if got, want := picture.At(4*x+2, 18), Mix(color.Black, color.White, value); Apart(got, want) > 2 {
			t.Errorf("a value of %v is drawn as %v, want %v", value, got, want)
		}
	}
}

func TestShotsThatContinueKeepTheValuesOfLenia(t *testing.T) {
	const swimmer = "seed: orbium\ncanvas: {size: 128x72}\noutputs: a.png\n"
	whole := render(t, swimmer+"time: {to: 19}").png("a.png")
	parts := render(t, swimmer+"shots: [{time.to: 9}, {continue: true, time.to: 19, rule.lenia.mu: 0.15}]").png("a.png")
	samePicture(t, "the second shot", parts, 0, whole.At)
}
