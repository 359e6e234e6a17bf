package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func (r *rendered) frame(number int) image.Image { return r.png(fmt.Sprintf("%04d.png", number)) }

// glowOf returns the total light in a picture and its centre.
func glowOf(img image.Image) (total, x, y float64) {
	for row := range img.Bounds().Dy() {
		for column := range img.Bounds().Dx() {
			light := Linear(img.At(column, row))[1]
			total, x, y = total+light, x+light*(float64(column)+0.5), y+light*(float64(row)+0.5)
		}
	}
	return total, x / total, y / total
}

const whiteBlock = "seed: block\nstyle: {palette: white, background: black, gap: 0}\ncanvas: {size: 120x120}\noutputs: '%04d.png'\ntime: {to: 8, speed: 1, fps: 1}\n"

func TestAPanMovesByFractionsOfAPixel(t *testing.T) {
	for _, shape := range []string{"square", "circle"} {
		r := render(t, whiteBlock+"camera: {keys: [{generation: 0, center: [0, 0], width: 12}, {generation: 8, center: [0.2, 0], ease: linear}]}", "style.shape="+shape)
		for frame := range 9 {
			if _, x, y := glowOf(r.frame(frame)); math.Hypot(x-(60-0.25*float64(frame)), y-60) > 0.07 {
				t.Errorf("the %s block is at %.2f, %.2f in frame %d", shape, x, y, frame)
			}
		}
	}
}

func TestAZoomIsEvenInScale(t *testing.T) {
	r := render(t, whiteBlock+"camera: {keys: [{generation: 0, center: [0, 0], width: 4}, {generation: 8, width: 64, rotate: 80, ease: linear}]}")
	for frame := range 7 {
		side := 60 / math.Pow(2, float64(frame)/2)
		if area, _, _ := glowOf(r.frame(frame)); math.Abs(math.Sqrt(area)-side) > 0.5 {
			t.Errorf("frame %d is %.2f pixels wide, want %.2f", frame, math.Sqrt(area), side)
		}
	}
}

func TestLoopsHaveNoSeam(t *testing.T) {
	for _, text := range []string{
		"seed: lwss", "seed: pulsar\nstyle: {trail: 7, span: 20}", "seed: gosper-gun\ntime: {to: loop}",
		"seed: glider\ntime: {to: loop, speed: 6, fps: 20}\ncamera: {follow: true}\nstyle: {tween: true, shape: circle, glow: 0.4, grid: true}",
	} {
		const small = "\ncanvas: {size: 90x70}\noutputs: '%04d.png'"
		once := render(t, text+small)
		c := once.plan.Clock
		// The same piece, played on and on, has run in by its last time round.
		rounds := 40/int(c.Generations().Int64()) + 2
		on := render(t, text+small, fmt.Sprintf("time={from: %v, to: %d, speed: %v, fps: %v}", c.From, int(c.From.Int64())+rounds*int(c.Generations().Int64())-1, c.Speed, c.FPS))
		if on.plan.Frames != rounds*once.plan.Frames {
			t.Fatalf("%q does not take a whole number of frames", text)
		}
		for frame := range once.plan.Frames {
			samePicture(t, fmt.Sprintf("frame %d of %q", frame, text), once.frame(frame), 1, on.frame((rounds-1)*once.plan.Frames+frame).At)
		}
	}
}

func TestAMovingCameraSeesTheAgesThatAFixedOneDoes(t *testing.T) {
	const text = "seed: {soup: {size: 400x20}}\nworld: {size: 400x20}\ncanvas: {size: 40x40}\nstyle: {gap: 0}\n"
	moving := render(t, text+"time: {to: 30, fps: 8}\noutputs: '%04d.png'\ncamera: {keys: [{generation: 0, center: [-150, 0], width: 10}, {generation: 30, center: [150, 0], ease: linear}]}")
	for frame := 0; frame <= 30; frame += 5 {
		fixed := render(t, text+fmt.Sprintf("time: {generation: %d}\noutputs: a.png\ncamera: {region: [%d, -5, 10, 10]}", frame, 10*frame-155))
		samePicture(t, fmt.Sprint("frame ", frame), moving.frame(frame), 0, fixed.png("a.png").At)
	}
}

func TestARefittingCameraKeepsEverythingInView(t *testing.T) {
	r := render(t, "seed: {cells: o!}\nrule: W90\ntime: {to: 65536, length: 8s, pace: exponential, fps: 5}\ncanvas: {size: 160x90}\ncamera: {fit: moving}\n"+
		"style: {palette: white, background: black}\noutputs: '%04d.png'")
	for frame := 10; frame < 40; frame++ {
		picture := r.frame(frame)
		for i := range 160 {
			if Apart(picture.At(i, 0), color.Black)+Apart(picture.At(i, 89), color.Black)+Apart(picture.At(0, i%90), color.Black) > 0 {
				t.Fatalf("frame %d touches the edge", frame)
			}
		}
		if light, _, _ := glowOf(picture); light < 20 {
			t.Errorf("frame %d has faded to %.1f", frame, light)
		}
	}
}

func TestWhichGenerationEachFrameShows(t *testing.T) {
	for time, want := range map[string]string{
		"{from: 2, to: 5, direction: reverse}":                                   "[5 4 3 2]",
		"{to: 3, direction: bounce}":                                             "[0 1 2 3 2 1]",
		"{to: 2, length: 2s, fps: 4, direction: bounce}":                         "[0 0 1 1 2 2 1 1]",
		"{to: 1022, length: 1s, fps: 10, pace: exponential}":                     "[0 1 3 7 15 31 63 127 255 1022]",
		"{to: 2^90, length: 1s, fps: 3, pace: exponential}":                      "[0 1073741823 1237940039285380274899124224]",
		"{to: 3, speed: 2, pauses: [{generation: 1, for: 1s}]}":                  "[0 1 1 1 2 3]",
		"{to: 2, speed: 1, direction: bounce, pauses: {generation: 1, for: 1s}}": "[0 1 1 2 1 1]",
		"{from: 4, length: 7s, speed: 1, restart: 3s}":                           "[4 5 6 4 5 6 4]",
	} {
		p, got := Must(plan(t, "seed: block\ntime: "+time, 1)).plan, []any{}
		for frame := range p.Frames {
			got = append(got, p.Clock.Frame(frame).Generation)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s shows %v, want %s", time, got, want)
		}
	}
}

func TestReverseIsForwardBackward(t *testing.T) {
	for _, set := range []string{"style.color_by=age", "style={color_by: heat, span: null, trail: null}", "rule=B03/S23"} {
		sets := []string{"outputs='%04d.png'", "time.to=150", "canvas.cell=1", set}
		forward, backward := render(t, soupScene, sets...), render(t, soupScene, append(sets, "time.direction=reverse")...)
		for frame := range 151 {
			if !bytes.Equal(forward.bytes(fmt.Sprintf("%04d.png", frame)), backward.bytes(fmt.Sprintf("%04d.png", 150-frame))) {
				t.Fatalf("with %s, generation %d differs", set, frame)
			}
		}
	}
}

func TestATweenGrowsWhatIsBornAndShrinksWhatDies(t *testing.T) {
	r := render(t, whiteBlock+"camera: {region: [-3, -3, 6, 6]}", "seed=blinker", "time={to: 0, fps: 4}", "style={tween: true, trail: 0}")
	for frame, t4 := range []float64{0, 0.25, 0.5, 0.75} {
		want := 400 * (1 + 2*t4*t4 + 2*(1-t4)*(1-t4))
		if area, _, _ := glowOf(r.frame(frame)); math.Abs(area/want-1) > 0.01 {
			t.Errorf("frame %d has an area of %.0f, want %.0f", frame, area, want)
		}
	}
}

func TestALayerJoinsAtItsGeneration(t *testing.T) {
	r := render(t, "seed: [glider, {cells: 3o!, at: [9, 0], generation: 5}]\ntime: {to: 6}\noutputs: a.cells")
	if got := string(r.bytes("a.cells")); strings.Count(got, "O") != 8 || !strings.HasSuffix(strings.Split(got, "\n")[2], ".O") {
		t.Errorf("got\n%s", got)
	}
}

func TestFlashing(t *testing.T) {
	const strobe = "seed: {cells: 4o$4o$4o$4o!}\nrule: R2,C0,M1,S0..0,B0..0,NM\nworld: {size: 6x6}\nstyle: {palette: white, background: black, trail: 0}\n"
	for text, want := range map[string]bool{
		strobe + "time: {to: 19, speed: 10}": true, strobe + "time: {to: 19, speed: 3}": false, strobe + "time: {from: 2, to: 3, speed: 10}": true,
		strobe + "time: {to: 19, speed: 10}\ncanvas: {size: 2x2}":                    true,
		strobe + "time: {to: 19, speed: 10}\ncamera: {region: [-50, -50, 100, 100]}": false, "seed: gosper-gun": false, "seed: lwss": false,
	} {
		if got := strings.Join(render(t, text).warnings, ""); strings.Contains(got, "flashes") != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestMaxSize(t *testing.T) {
	const text = "seed: {soup: {size: 40x30}}\nworld: {size: 40x30}\ntime: {to: 9, speed: 5}\ncanvas: {cell: 12}\nstyle: {shape: circle, tween: true}\n"
	r := render(t, text+"outputs: [{file: a.gif, max_size: 150kB}, {file: b.gif, set: {canvas.cell: 1}}]")
	if size := len(r.bytes("a.gif")); size > 150_000 || size < 50_000 || !strings.Contains(r.warnings[0], "12.5 frames a second instead of 25, and ") || r.plans[1].Pictures.Book.Size != image.Pt(40, 30) {
		t.Errorf("%d bytes: %q", size, r.warnings)
	}
	r = Must(plan(t, text+"outputs: [{file: a.gif, max_size: 1kB}]", 1))
	if _, err := r.plan.Render(t.Context()); err == nil || !strings.Contains(err.Error(), "cannot be made to fit") || len(Must(os.ReadDir(r.dir))) > 0 {
		t.Errorf("got %v", err)
	}
}
