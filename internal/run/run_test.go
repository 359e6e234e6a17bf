package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const soupScene = `
seed: {soup: {size: 20x14, seed: 5}}
world: {size: 20x14}
canvas: {cell: 3}
style: {palette: ["#fff3b0", "#ff9e3d", "#4b3fa8"], background: "#101014", span: 6, curve: log, trail: 3, gap: 0}
outputs: [f/%04d.png, still.png, all.gif]
`

// soupColours returns the colour of each pixel of soupScene in the last generation of a history.
func soupColours(history []Cells) func(x, y int) color.Color {
	stops := []color.NRGBA{{0xff, 0xf3, 0xb0, 255}, {0xff, 0x9e, 0x3d, 255}, {0x4b, 0x3f, 0xa8, 255}}
	background := color.NRGBA{0x10, 0x10, 0x14, 255}
	colours := map[image.Point]color.Color{}
	return func(x, y int) color.Color {
		cell := image.Pt(x/3-10, y/3-7)
		if colours[cell] == nil {
			colours[cell] = background
			if age, dead, ever := AgeIn(history, cell); ever && dead <= 3 {
				alive := Along(stops, math.Log(1+float64(min(age, 6)))/math.Log(7))
				colours[cell] = Mix(alive, background, float64(dead)/4)
			}
		}
		return colours[cell]
	}
}

func TestEveryPixelAndDelayIsAsDefined(t *testing.T) {
	tests := []struct {
		name, time          string
		to, frames, time100 int
		shows               func(frame int) int
	}{
		{"a frame a generation", "{to: 24, speed: 25}", 24, 25, 100, func(k int) int { return k }},
		{"ages count from 0", "{from: 30, to: 33, speed: 8}", 33, 4, 50, func(k int) int { return 30 + k }},
		{"generations held", "{to: 3, speed: 3, fps: 10}", 3, 14, 133, func(k int) int { return k * 3 / 10 }},
		{
			"generations skipped", "{from: 2, to: 81, speed: 70, fps: 5}", 81, 6, 114,
			func(k int) int { return 2 + k*14 },
		},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r := render(t, soupScene, "time="+tt.time)
			history := Life().Torus(20, 14).Run(r.seed(), tt.to)
			frames, delays := r.gif("all.gif")
			files := Must(filepath.Glob(r.path("f/*.png")))
			if len(frames) != tt.frames || len(files) != tt.frames {
				t.Fatalf("%d GIF frames and %d PNGs, want %d", len(frames), len(files), tt.frames)
			}
			total := 0
			for k, frame := range frames {
				picture := r.png(fmt.Sprintf("f/%04d.png", k))
				total += delays[k]
				if picture.Bounds() != image.Rect(0, 0, 60, 42) {
					t.Fatalf("the size is %v", picture.Bounds())
				}
				samePicture(t, fmt.Sprint("PNG ", k), picture, 1, soupColours(history[:tt.shows(k)+1]))
				samePicture(t, fmt.Sprint("GIF ", k), frame, 0, picture.At)
			}
			samePicture(t, "still", r.png("still.png"), 1, soupColours(history))
			if total != tt.time100 {
				t.Errorf("the delays %v add up to %d, want %d", delays, total, tt.time100)
			}
		})
	}
}

func TestMusicIgnoresTheCameraAndTheFrameRate(t *testing.T) {
	const text = "seed: r-pentomino\ntime: {to: 40}\noutputs: [a.mid]"
	plain := render(t, text)
	changed := render(t, text, "camera.region=[0,0,2,2]", "time.fps=3")
	if !bytes.Equal(plain.bytes("a.mid"), changed.bytes("a.mid")) {
		t.Error("the files differ")
	}
}

func TestAnyNumberOfJobsGivesTheSameBytes(t *testing.T) {
	for _, set := range []string{"style.shape=square", "style.shape=circle", "canvas={cell: null, size: 13x9}"} {
		one, many := renderOn(t, 1, soupScene, "time.to=30", set), renderOn(t, 5, soupScene, "time.to=30", set)
		for _, name := range []string{"all.gif", "f/0029.png", "still.png"} {
			if !bytes.Equal(one.bytes(name), many.bytes(name)) {
				t.Errorf("%s differs with %s", name, set)
			}
		}
	}
}

func TestRoundCellsKeepTheirExactColoursInAGIF(t *testing.T) {
	r := render(t, soupScene, "time.to=12", "style.shape=circle", "canvas.cell=9")
	frames, _ := r.gif("all.gif")
	still := r.png("still.png")
	samePicture(t, "edges", frames[12], 40, still.At)
	for y := 4; y < 14*9; y += 9 {
		for x := 4; x < 20*9; x += 9 {
			if Apart(frames[12].At(x, y), still.At(x, y)) != 0 {
				t.Fatalf("the centre at %d, %d is %v, want %v", x, y, frames[12].At(x, y), still.At(x, y))
			}
		}
	}
}

func TestAutomaticViews(t *testing.T) {
	for text, want := range map[string]string{
		"seed: block\nworld: {size: 64x36}":                           "(1280,720) [-32, -18, 64, 36]",
		"seed: block\nworld: {size: 96x96}\ncanvas: {size: 1280x720}": "(1280,720) [-48, -48, 96, 96]",
		"seed: blinker":                         "(336,336) [-3, -3, 7, 7]",
		"seed: blinker\ncanvas: {size: 100x72}": "(100,72) [-5, -4, 11, 9]",
		"seed: blinker\ncanvas: {cell: 5}":      "(35,35) [-3, -3, 7, 7]",
	} {
		job := Must(plan(t, text, 1)).job
		region, _ := job.LastView()
		if got := fmt.Sprint(job.Book.Size, region); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestWarnsOfAnEmptyPictureAndASilentTrack(t *testing.T) {
	r := render(t, "seed: block\ntime: {to: 3}\ncamera: {region: [50, 50, 9, 9]}\nmusic:")
	if len(r.warnings) != 2 || !r.warned(`"deaths" is silent`) || !r.warned("picture is empty") {
		t.Errorf("got %q", r.warnings)
	}
}

func TestLimitsAreCheckedBeforeAnyFileIsMade(t *testing.T) {
	for text, want := range map[string]string{
		"time: {to: 1e12}":                   "3:12: the piece has 1000000000001 frames",
		"time: {to: 1e12}\noutputs: [a.mid]": "steps",
		"canvas: {cell: 60000}":              "3:16: a picture of",
		"time: {tempo: 1}\noutputs: [a.mid]": "3:15: a MIDI file cannot hold this tempo",
	} {
		if _, err := plan(t, "seed: block\n"+text, 1); !errorSays(err, want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOtherProgramsAcceptTheFiles(t *testing.T) {
	r := render(t, "title: Æsop's <gun>\nseed: gosper-gun\ntime: {to: 9}\noutputs: [a.png, a.gif, a.mid]")
	round := render(t, "seed: glider\ntime: {to: 9}\nstyle: {shape: circle}\noutputs: [a.png]")
	for _, check := range []struct{ tool, path, want string }{
		{"pngcheck", r.path("a.png"), "OK"},
		{"pngcheck", round.path("a.png"), "OK"},
		{"midicsv", r.path("a.mid"), "End_of_file"},
	} {
		if out := Tool(t, check.tool, check.path); !strings.Contains(out, check.want) {
			t.Errorf("%s says %s", check.tool, out)
		}
	}
	out := Tool(t, "gifsicle", "--info", r.path("a.gif"))
	if !strings.Contains(out, "10 images") || !strings.Contains(out, "loop forever") {
		t.Errorf("gifsicle says %s", out)
	}
	if out := Tool(t, "gifsicle", "--unoptimize", r.path("a.gif"), "-o", r.path("b.gif")); out != "" {
		t.Errorf("gifsicle says %s", out)
	}
}
