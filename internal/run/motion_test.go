package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// brightness returns the total light in a picture and its centre.
func brightness(img image.Image) (total, x, y float64) {
	for row := range img.Bounds().Dy() {
		for column := range img.Bounds().Dx() {
			light := Linear(img.At(column, row))[1]
			total += light
			x += light * (float64(column) + 0.5)
			y += light * (float64(row) + 0.5)
		}
	}
	return total, x / total, y / total
}

const whiteBlock = `seed: block
style: {palette: white, background: black, gap: 0}
canvas: {size: 120x120}
outputs: '%04d.png'
time: {to: 8, speed: 1, fps: 1}
`

func TestAPanMovesByFractionsOfAPixel(t *testing.T) {
	const pan = `camera:
  keys: [{generation: 0, center: [0, 0], width: 12}, {generation: 8, center: [0.2, 0], ease: linear}]`
	for _, shape := range []string{"square", "circle"} {
		r := render(t, whiteBlock+pan, "style.shape="+shape)
		for frame := range 9 {
			if _, x, y := brightness(r.frame(frame)); math.Hypot(x-(60-0.25*float64(frame)), y-60) > 0.07 {
				t.Errorf("the %s block is at %.2f, %.2f in frame %d", shape, x, y, frame)
			}
		}
	}
}

func TestAZoomIsEvenInScale(t *testing.T) {
	r := render(t, whiteBlock+`camera:
  keys: [{generation: 0, center: [0, 0], width: 4}, {generation: 8, width: 64, rotate: 80, ease: linear}]`)
	for frame := range 7 {
		side := 60 / math.Pow(2, float64(frame)/2)
		if area, _, _ := brightness(r.frame(frame)); math.Abs(math.Sqrt(area)-side) > 0.5 {
			t.Errorf("frame %d is %.2f pixels wide, want %.2f", frame, math.Sqrt(area), side)
		}
	}
}

func TestAZoomKeepsItsBrightnessAsCellsPassUnderAPixel(t *testing.T) {
	r := render(t, `seed: {soup: {size: 200x200, density: 0.4}, at: [-100, -100]}
time: {from: 10, to: 10, length: 1s, fps: 20}
canvas: {size: 100x100}
camera: {keys: [{at: 0s, center: [0, 0], width: 95}, {at: 1s, width: 105, ease: linear}]}
outputs: "%04d.png"`)
	for frame := range 19 {
		before, _, _ := brightness(r.frame(frame))
		after, _, _ := brightness(r.frame(frame + 1))
		if math.Abs(after/before-1) > 0.03 {
			t.Errorf("the brightness goes from %.0f to %.0f after frame %d", before, after, frame)
		}
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, text := range []string{
		"seed: lwss",
		"seed: pulsar\nstyle: {trail: 7, span: 20}",
		"seed: gosper-gun\ntime: {to: loop}",
		"seed: glider\ntime: {to: loop, speed: 6, fps: 20}\ncamera: {follow: true}\n" +
			"style: {tween: true, shape: circle, glow: 0.4, grid: true}",
	} {
		const small = "\ncanvas: {size: 90x70}\noutputs: '%04d.png'"
		once := render(t, text+small)
		clock := once.job.Shots[0].Clock
		period := int(clock.Generations().Int64())
		// The same piece, played on and on, has run in by its last time round.
		rounds := 40/period + 2
		to := int(clock.From.Int64()) + rounds*period - 1
		time := fmt.Sprintf("time={from: %v, to: %d, speed: %v, fps: %v}", clock.From, to, clock.Speed, clock.FPS)
		repeated := render(t, text+small, time)
		if repeated.job.Frames != rounds*once.job.Frames {
			t.Fatalf("%q does not take a whole number of frames", text)
		}
		lastRound := (rounds - 1) * once.job.Frames
		for frame := range once.job.Frames {
			want := repeated.frame(lastRound + frame)
			samePicture(t, fmt.Sprintf("frame %d of %q", frame, text), once.frame(frame), 1, want.At)
		}
	}
}

func TestAMovingCameraSeesTheAgesThatAFixedOneDoes(t *testing.T) {
	const text = "seed: {soup: {size: 400x20}}\nworld: {size: 400x20}\ncanvas: {size: 40x40}\nstyle: {gap: 0}\n"
	moving := render(t, text+`time: {to: 30, fps: 8}
outputs: '%04d.png'
camera:
  keys: [{generation: 0, center: [-150, 0], width: 10}, {generation: 30, center: [150, 0], ease: linear}]`)
	for frame := 0; frame <= 30; frame += 5 {
		region := fmt.Sprintf("camera.region=[%d, -5, 10, 10]", 10*frame-155)
		fixed := render(t, text+"outputs: a.png", region, fmt.Sprint("time.generation=", frame))
		samePicture(t, fmt.Sprint("frame ", frame), moving.frame(frame), 0, fixed.png("a.png").At)
	}
}

func TestARefittingCameraKeepsEverythingInView(t *testing.T) {
	r := render(t, `seed: {cells: o!}
rule: W90
time: {to: 65536, length: 8s, pace: exponential, fps: 5}
canvas: {size: 160x90}
camera: {fit: moving}
style: {palette: white, background: black}
outputs: '%04d.png'`)
	for frame := 10; frame < 40; frame++ {
		picture := r.frame(frame)
		isLit := func(x, y int) bool { return Apart(picture.At(x, y), color.Black) > 0 }
		for i := range 160 {
			if isLit(i, 0) || isLit(i, 89) || isLit(0, i%90) {
				t.Fatalf("frame %d touches the edge", frame)
			}
		}
		if light, _, _ := brightness(picture); light < 20 {
			t.Errorf("frame %d has faded to %.1f", frame, light)
		}
	}
}

func TestWhichGenerationEachFrameShows(t *testing.T) {
	for _, tt := range []struct{ time, want string }{
		{"{from: 2, to: 5, direction: reverse}", "[5 4 3 2]"},
		{"{to: 3, direction: bounce}", "[0 1 2 3 2 1]"},
		{"{to: 2, length: 2s, fps: 4, direction: bounce}", "[0 0 1 1 2 2 1 1]"},
		{"{to: 1022, length: 1s, fps: 10, pace: exponential}", "[0 1 3 7 15 31 63 127 255 1022]"},
		{"{to: 2^90, length: 1s, fps: 3, pace: exponential}", "[0 1073741823 1237940039285380274899124224]"},
		{"{to: 3, speed: 2, pauses: [{generation: 1, for: 1s}]}", "[0 1 1 1 2 3]"},
		{"{to: 2, speed: 1, direction: bounce, pauses: {generation: 1, for: 1s}}", "[0 1 1 2 1 1]"},
		{"{from: 4, length: 7s, speed: 1, restart: 3s}", "[4 5 6 4 5 6 4]"},
	} {
		job := Must(plan(t, "seed: block\ntime: "+tt.time, 1)).job
		var got []any
		for frame := range job.Frames {
			got = append(got, job.Shots[0].Clock.Frame(frame).Generation)
		}
		if fmt.Sprint(got) != tt.want {
			t.Errorf("%s shows %v, want %s", tt.time, got, tt.want)
		}
	}
}

func TestReverseIsForwardBackward(t *testing.T) {
	for _, set := range []string{
		"style.color_by=age",
		"style={color_by: heat, span: null, trail: null}",
		"rule=B03/S23",
	} {
		sets := []string{"outputs='%04d.png'", "time.to=150", "canvas.cell=1", set}
		forward := render(t, soupScene, sets...)
		backward := render(t, soupScene, append(sets, "time.direction=reverse")...)
		name := func(frame int) string { return fmt.Sprintf("%04d.png", frame) }
		for frame := range 151 {
			if !bytes.Equal(forward.bytes(name(frame)), backward.bytes(name(150-frame))) {
				t.Fatalf("with %s, generation %d differs", set, frame)
			}
		}
	}
}

func TestATweenGrowsWhatIsBornAndShrinksWhatDies(t *testing.T) {
	r := render(t, whiteBlock+"camera: {region: [-3, -3, 6, 6]}",
		"seed=blinker", "time={to: 0, fps: 4}", "style={tween: true, trail: 0}")
	for frame, grown := range []float64{0, 0.25, 0.5, 0.75} {
		want := 400 * (1 + 2*grown*grown + 2*(1-grown)*(1-grown))
		if area, _, _ := brightness(r.frame(frame)); math.Abs(area/want-1) > 0.01 {
			t.Errorf("frame %d has an area of %.0f, want %.0f", frame, area, want)
		}
	}
}

func TestALayerJoinsAtItsGeneration(t *testing.T) {
	r := render(t, "seed: [glider, {cells: 3o!, at: [9, 0], generation: 5}]\ntime: {to: 6}\noutputs: a.cells")
	got := string(r.bytes("a.cells"))
	if strings.Count(got, "O") != 8 || !strings.HasSuffix(strings.Split(got, "\n")[2], ".O") {
		t.Errorf("got\n%s", got)
	}
}

func TestFlashing(t *testing.T) {
	const strobe = `seed: {cells: 4o$4o$4o$4o!}
rule: R2,C0,M1,S0..0,B0..0,NM
world: {size: 6x6}
style: {palette: white, background: black, trail: 0}
`
	for _, tt := range []struct {
		text    string
		flashes bool
	}{
		{strobe + "time: {to: 19, speed: 10}", true},
		{strobe + "time: {to: 19, speed: 3}", false},
		{strobe + "time: {from: 2, to: 3, speed: 10}", true},
		{strobe + "time: {to: 19, speed: 10}\ncanvas: {size: 2x2}", true},
		{strobe + "time: {to: 19, speed: 10}\ncamera: {region: [-50, -50, 100, 100]}", false},
		{"seed: gosper-gun", false},
		{"seed: lwss", false},
	} {
		if r := render(t, tt.text); r.warned("flashes") != tt.flashes {
			t.Errorf("%q: %q", tt.text, r.warnings)
		}
	}
}

func TestMaxSize(t *testing.T) {
	const text = `seed: {soup: {size: 40x30}}
world: {size: 40x30}
time: {to: 9, speed: 5}
canvas: {cell: 12}
style: {shape: circle, tween: true}
`
	r := render(t, text+"outputs: [{file: a.gif, max_size: 150kB}, {file: b.gif, set: {canvas.cell: 1}}]")
	if size := len(r.bytes("a.gif")); size > 150_000 || size < 50_000 {
		t.Errorf("the GIF takes %d bytes", size)
	}
	if !strings.Contains(r.warnings[0], "12.5 frames a second instead of 25, and ") {
		t.Errorf("the warnings are %q", r.warnings)
	}
	if size := r.jobs[1].Book.Size; size != image.Pt(40, 30) {
		t.Errorf("the other GIF is %v", size)
	}
	r = Must(plan(t, text+"outputs: [{file: a.gif, max_size: 1kB}]", 1))
	_, err := r.job.Render(t.Context())
	if !errorSays(err, "cannot be made to fit") || r.fileCount() > 0 {
		t.Errorf("got %v", err)
	}
}
