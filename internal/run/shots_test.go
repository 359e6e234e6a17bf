package run_test

import (
	"bytes"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

const eachFrame = "outputs: ['%04d.png']\n"

func (r *rendered) frameBytes(number int) []byte { return r.bytes(fmt.Sprintf("%04d.png", number)) }

func sameFrames(t *testing.T, what string, got, want *rendered) {
	t.Helper()
	if got.job.Frames != want.job.Frames {
		t.Fatalf("%s: %d frames, want %d", what, got.job.Frames, want.job.Frames)
	}
	for frame := range want.job.Frames {
		samePicture(t, fmt.Sprint(what, ", frame ", frame), got.frame(frame), 0, want.frame(frame).At)
	}
}

func TestShotsJoinedByContinueGiveTheFramesOfOneLongRun(t *testing.T) {
	const small = "seed: r-pentomino\ncanvas: {size: 120x90}\n"
	for _, scene := range []string{
		"seed: r-pentomino\ncanvas: {cell: 2}\nstyle: {trail: 9}",
		"seed: glider\ncanvas: {size: 120x90}\nstyle: {tween: true, shape: circle}",
		"seed: [r-pentomino, {pattern: glider, at: [9, 9], generation: 40}]\ncanvas: {size: 120x90}",
		small + "camera: {fit: moving}",
		small + "style: {color_by: heat}",
		small + "style: {color_by: born}",
		small + "style: {spacetime: true}",
		small + "layers: [{style.color_by: heat}, {rule: HighLife, blend: screen}]",
		small + "animate: {style.glow: {0s: 0, 0.15s: 1}, style.gap: {figure: births, range: [0, 0.5], smooth: 0.1s}}",
		"seed: r-pentomino\ncanvas: {size: 320x240}\noverlays: [{text: '{generation}'}, {plot: population}]",
		"rule: forest-fire\nworld: {size: 30x20}\ncanvas: {cell: 2}",
	} {
		long := render(t, eachFrame+scene+"\ntime: {speed: 3000, fps: 25, length: 0.3s}")
		const shots = "\ntime: {speed: 3000, fps: 25, length: 0.1s}\nshots: [{}, {continue: true}, {continue: true}]"
		sameFrames(t, scene, render(t, eachFrame+scene+shots), long)
	}
}

func TestAContinuedShotTakesItsRuleAndItsSeedAtItsFirstGeneration(t *testing.T) {
	r := render(t, `
seed: {soup: {size: 12x12}}
time: {speed: 10, length: 1s}
shots:
  - {}
  - {continue: true, rule: B36/S23, seed: {cells: "3o!", at: [40, 0]}}
  - {continue: true}
outputs: [a.rle]`)
	want := Life().Run(r.seed(), 10)[10]
	for cell := range Draw("ooo").Shift(40, 0) {
		want[cell] = 1
	}
	want = Totalistic("36", "23").Run(want, 19)[19]
	Same(t, "generation 29", Must(pattern.Read(bytes.NewReader(r.bytes("a.rle")))).Seed(), want)
}

const twoGrounds = `
seed: {cells: "!"}
canvas: {size: 4x4}
time: {fps: 10}
shots:
  - {title: night, style.background: black, time.length: 0.25s}
  - {title: day, style.background: white, time.length: 0.75s}
`

func (r *rendered) greys() (levels []uint8) {
	for frame := range r.job.Frames {
		levels = append(levels, color.GrayModel.Convert(r.frame(frame).At(0, 0)).(color.Gray).Y)
	}
	return levels
}

func TestFramesFallEvenlyOverShotsWhoseLengthsAddUp(t *testing.T) {
	want := []uint8{0, 0, 0, 255, 255, 255, 255, 255, 255, 255}
	if got := render(t, eachFrame+twoGrounds).greys(); !slices.Equal(got, want) {
		t.Errorf("the frames are %v", got)
	}
}

func TestAFadeRisesSteadilyDuringItsShotsFirstMoments(t *testing.T) {
	got := render(t, eachFrame+twoGrounds, "shots.day.fade=0.4s").greys()
	rises := slices.IsSorted(got) && len(slices.Compact(slices.Clone(got))) == 6
	if len(got) != 10 || !rises || got[2] != 0 || got[7] != 255 {
		t.Errorf("the frames are %v", got)
	}
}

func TestALoopFadeStartsWithWhatWouldFollowTheEnd(t *testing.T) {
	const scene = eachFrame + "seed: {soup: {size: 20x20}}\nworld: {size: 20x20}\ncanvas: {cell: 3}\n"
	looped := render(t, scene+"time: {speed: 25, to: 19, loop_fade: 0.2s}")
	plain := render(t, scene+"time: {speed: 25, to: 20}")
	if looped.job.Frames != 20 {
		t.Fatalf("the loop has %d frames", looped.job.Frames)
	}
	samePicture(t, "the first frame", looped.frame(0), 0, plain.frame(20).At)
	samePicture(t, "after the fade", looped.frame(5), 0, plain.frame(5).At)
}

func TestEveryShotAndFadeIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const scene = eachFrame + `
seed: acorn
canvas: {size: 64x48}
time: {speed: 20, length: 0.3s, loop_fade: 0.5s}
shots:
  - {style.color_by: heat}
  - {fade: 0.2s, continue: true, time.speed: 50, layers: [{}, {style.tween: true, offset: [1, 1]}]}
  - {fade: 0.1s, seed: glider, time.direction: reverse}`
	one, four := renderOn(t, 1, scene), renderOn(t, 4, scene)
	for frame := range one.job.Frames {
		if !bytes.Equal(one.frameBytes(frame), four.frameBytes(frame)) {
			t.Errorf("frame %d differs", frame)
		}
	}
}

func TestShotsHaveFilesPagesAndRowsOfTheirOwn(t *testing.T) {
	r := render(t, twoGrounds+`outputs:
  - "{shot}.png"
  - last.png
  - a.csv
  - {file: shots.pdf, pages: shots}
  - {file: moments.pdf, pages: [0.9s, 0, 0.3s]}`)
	grounds := map[string]color.Color{"night.png": color.Black, "day.png": color.White, "last.png": color.White}
	for name, want := range grounds {
		samePicture(t, name, r.png(name), 0, func(int, int) color.Color { return want })
	}
	for name, want := range map[string]string{"shots.pdf": "/Count 2", "moments.pdf": "/Count 3"} {
		if !bytes.Contains(r.bytes(name), []byte(want)) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
	rows := strings.Split(string(r.bytes("a.csv")), "\n")
	if len(rows) != 10 || !strings.HasPrefix(rows[0], "shot,generation,") || !strings.HasPrefix(rows[3], "day,0,") {
		t.Errorf("the table is %q", rows)
	}
}

func TestTheFirstShotFixesThePicturesSize(t *testing.T) {
	first := render(t, "seed: block\noutputs: [a.png]").png("a.png").Bounds()
	r := render(t, "time: {to: 3}\nshots: [{seed: block}, {seed: gosper-gun}]\noutputs: [a.png, '{shot}.png']")
	for _, name := range []string{"a.png", "1.png", "2.png"} {
		if got := r.png(name).Bounds(); got != first {
			t.Errorf("%s is %v, want %v", name, got, first)
		}
	}
}

func TestShotsThatCannotBePlayedAreRefusedAtTheirKeys(t *testing.T) {
	for shots, want := range map[string]string{
		"[{}, {fade: 9s}]":                                     "3:20: the fade is longer than its shot",
		"[{}, {continue: true, time.to: 3}]":                   "ends at generation 3, before it starts at 8",
		"[{}, {continue: true, time.from: 2}]":                 "3:24: the shot starts at generation 2",
		"[{}, {continue: true, world.size: 3x3}]":              "3:24: the cells of the shot before cannot go on here",
		"[{time.length: 0.3s}, {continue: true, rule: B0/S2}]": "only at an even generation",
	} {
		_, err := plan(t, "seed: acorn\nshots: "+shots+"\ntime: {length: 1s, speed: 8}", 1)
		if !errorSays(err, want) {
			t.Errorf("%s: got %v", shots, err)
		}
	}
}

func TestAShotLastsJustItsLengthWhateverItsSpeed(t *testing.T) {
	const scene = "seed: acorn\ntime: {speed: 7.3, length: 2s}\nshots: [{}, {time.pauses: [{generation: 3, for: 1s}]}]"
	if got := Must(plan(t, scene, 1)).job.Time.Duration().RatString(); got != "5" {
		t.Errorf("the piece lasts %s s", got)
	}
}

func TestALabelInOneShotDoesNotMoveTheViewOfAChain(t *testing.T) {
	const label = "{label: far, at: [30, 30], during: 99}"
	r := render(t, eachFrame+"seed: block\ncanvas: {size: 200x200}\ntime: {length: 1s, speed: 1}\n"+
		"shots: [{}, {continue: true, overlays: ["+label+"]}]\nstyle: {palette: [white]}")
	samePicture(t, "the second shot", r.frame(1), 0, r.frame(0).At)
}

func TestCompositionsThatWillSurpriseGetAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"shots: [{}, {animate: {style.glow: {2s: 0, 4s: 1}}}]":       "shot 2: the keys of animate on line 4",
		"shots: [{}, {}]\nanimate: {style.glow: {2s: 0, 4s: 1}}":     "",
		"camera: {keys: [{at: 9s, width: 9}, {at: 10s, width: 20}]}": "the keys of the camera",
		"shots: [{}, {continue: true, time.direction: reverse}]":     "jumps ahead to generation 31",
		"layers: [{}, {blend: multiply}]":                            "layer 2 multiplies",
	} {
		got := strings.Join(Must(plan(t, "seed: acorn\ntime: {length: 2s}\n"+text, 1)).warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q", text, got)
		}
	}
}
