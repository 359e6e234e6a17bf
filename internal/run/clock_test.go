package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

func TestTheClock(t *testing.T) {
	const gun = "seed: gosper-gun\noverlays: {text: gun, during: 0..9}\ncamera: {region: [0, 0, 9, 9]}\n"
	for _, tt := range []struct{ time, want string }{ // from, to, speed, fps, frames, steps
		{"{}", "0 159 8/1 8/1 160 160"},
		{"{to: 1103, speed: 25}", "0 1103 25/1 25/1 1104 354"},
		{"{from: 10, length: 1.5s, speed: 3}", "10 14 3/1 3/1 5 5"},
		{"{to: 999, length: 10s}", "0 999 100/1 25/1 250 80"},
		{"{length: 8 bars, speed: 4/beat, tempo: 96}", "0 127 32/5 32/5 128 128"},
		{"{generation: 010}", "10 10 8/1 8/1 1 1"},
		{"{to: 9, speed: 3, fps: 30000/1001}", "0 9 3/1 30000/1001 100 10"},
		{"{length: 0.3s, speed: 10}", "0 2 10/1 10/1 3 3"},
		{"{to: 15, speed: 8/beat}", "0 15 16/1 16/1 16 16"},
		{
			"{from: 2^92, length: 1 min, speed: 1}",
			"4951760157141521099596496896 4951760157141521099596496955 1/1 1/1 60 60",
		},
	} {
		c := Must(plan(t, gun+"time: "+tt.time, 1)).job.Shots[0].Clock
		if got := fmt.Sprint(c.From, c.To, c.Speed, c.FPS, c.Frames(), c.Grid().Steps()); got != tt.want {
			t.Errorf("%s gives %s, want %s", tt.time, got, tt.want)
		}
	}
}

func TestTheLengthFollowsFromWhatThePatternDoes(t *testing.T) {
	Heavy(t)
	for text, want := range map[string]string{ // from, to, speed, frames
		"seed: block":                   "0 0 8/1 1",
		"seed: pulsar":                  "0 2 8/1 3",
		"seed: lwss\ntime: {from: 101}": "101 108 8/1 25",
		"seed: blinker\ntime: {to: loop, speed: 3, fps: 10}": "0 5 3/1 20",
		"seed: diehard":                                 "0 130 8/1 131",
		"seed: r-pentomino":                             "0 1103 56/1 493",
		"seed: r-pentomino\ntime: {speed: 10}":          "0 1103 10/1 1104",
		"seed: r-pentomino\ntime: {from: 2000}":         "2000 2159 8/1 160",
		"seed: acorn\ntime: {to: settled}":              "0 5206 8/1 5207",
		"seed: acorn\ntime: {to: settled, length: 10s}": "0 5206 5207/10 250",
		"seed: max": "0 159 8/1 160",
	} {
		c := Must(plan(t, text, 1)).job.Shots[0].Clock
		if got := fmt.Sprint(c.From, c.To, c.Speed, c.Frames()); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"seed: gosper-gun\ntime: {to: settled}": "never settles",
		"seed: diehard\ntime: {to: loop}":       "dies at generation 130",
	} {
		if _, err := plan(t, text, 1); !errorSays(err, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheStageLeavesOutShipsThatFlyOff(t *testing.T) {
	stage := func(text string) image.Rectangle {
		r := Must(plan(t, text+"\noutputs: a.mid", 1)).job.Shots[0].Music.Tracks[0].Region
		corner := image.Pt(int(r.X.Int64()), int(r.Y.Int64()))
		return image.Rect(0, 0, int(r.Width.Int64()), int(r.Height.Int64())).Add(corner)
	}
	const gun = "seed: {pattern: gosper-gun, at: [0, 0]}\ntime: "
	for _, time := range []string{"{to: 500}", "{to: 30000}", "{from: 1e9, length: 10s}", "{to: loop}"} {
		if got := stage(gun + time); !image.Rect(0, 0, 36, 9).In(got) || !got.In(image.Rect(0, -2, 36, 14)) {
			t.Errorf("the stage of the gun for %s is %v", time, got)
		}
	}
	// The R-pentomino's six gliders are hundreds of cells away, and its ash is 109 wide and 51 high.
	if got := stage("seed: r-pentomino\ntime: {generation: 1103}").Size(); got != image.Pt(109, 51) {
		t.Errorf("the R-pentomino's ash is %v", got)
	}
	var whole image.Rectangle
	for _, cells := range Life().Run(Draw("......o/oo/.o...ooo").Shift(-4, -1), 130) {
		whole = whole.Union(cells.Bounds())
	}
	if got := stage("seed: diehard"); got != whole {
		t.Errorf("diehard's stage is %v, want %v", got, whole)
	}
}

func TestAGunAtGenerationABillionHasTheAgesOfAPlainRun(t *testing.T) {
	const text = "seed: gosper-gun\ncamera: {region: [-20, -8, 60, 40]}\ncanvas: {cell: 2}\noutputs: a.png"
	far := render(t, text, "time.generation=1e9")
	near := render(t, text, fmt.Sprint("time.generation=", 300+1_000_000_000%30))
	if !bytes.Equal(far.bytes("a.png"), near.bytes("a.png")) {
		t.Error("the pictures differ")
	}
}

func TestEveryNamedRuleRendersAndSounds(t *testing.T) {
	Heavy(t)
	const text = "seed: {soup: {size: 30x30, density: 0.45}}\ntime: {to: 3}\ncanvas: {cell: 1}\noutputs: [a.gif, a.mid]"
	for _, rule := range life.NamedRules() {
		sets := []string{"rule=" + strconv.Quote(rule.Name)}
		if abilities := Must(life.ParseRule(rule.Name)).Abilities(); abilities.Continuous {
			sets = append(sets, "world.size=60x60", "time.fps=8")
		} else if abilities.Automaton && abilities.FillsSpace {
			sets = append(sets, "world.size=30x30")
		}
		r := render(t, text, sets...)
		frames, _ := r.gif("a.gif")
		if len(frames) != 4 || len(ReadMIDI(r.bytes("a.mid")).Tracks[1].Notes) == 0 {
			t.Errorf("%s has %d frames, or no notes", rule.Name, len(frames))
		}
	}
}

func TestStatesPickTheColours(t *testing.T) {
	r := render(t, `
seed: [{cells: "o!", at: [0, 0]}, {cells: "o!", at: [1, 0], state: 2}, {cells: "o!", at: [2, 0], state: 4}]
rule: QuadLife
time: {generation: 0}
camera: {region: [0, 0, 3, 1]}
canvas: {cell: 1}
style: {palette: [red, lime, blue, white]}
outputs: [a.png, a.rle]`)
	samePicture(t, "colours", r.png("a.png"), 0, func(x, _ int) color.Color {
		return []color.Color{color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.White}[x]
	})
	if got := string(r.bytes("a.rle")); !strings.Contains(got, "rule = QuadLife\nABD!\n@RULE QuadLife\n") {
		t.Errorf("the RLE is %q", got)
	}
}
