package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// boxOfColour returns the box of the pixels that are close to a colour.
func boxOfColour(picture image.Image, c color.Color) (box image.Rectangle) {
	for y := picture.Bounds().Min.Y; y < picture.Bounds().Max.Y; y++ {
		for x := picture.Bounds().Min.X; x < picture.Bounds().Max.X; x++ {
			if Apart(picture.At(x, y), c) < 60 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

var pureRed, pureBlue = color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}

func TestAnAutomaticCameraHoldsEveryMark(t *testing.T) {
	const text = "seed: glider\ntime: {to: 8}\ncanvas: {size: 200x150}\nstyle: {palette: silver}\noutputs: a.gif\n"
	for _, fit := range []string{"null", "all", "ash", "moving", "moving-ash"} {
		for _, mark := range []string{"label: x, at: [40, 40]", "arrow: [-40, 30]", "box: [30, -40, 5, 5]"} {
			r := render(t, text+"overlays: [{size: 24, color: red, "+mark+"}]", "camera.fit="+fit)
			frames, _ := r.gif("a.gif")
			for _, frame := range []image.Image{frames[0], frames[len(frames)-1]} {
				if boxOfColour(frame, pureRed).Empty() || r.warned("view") {
					t.Errorf("fit: %s does not show {%s}; warnings: %q", fit, mark, r.warnings)
				}
			}
		}
	}
}

func TestAMarkThatAMovingCameraNeverReachesIsReported(t *testing.T) {
	const text = "seed: glider\ntime: {to: 160}\ncamera: {follow: true}\noutputs: a.gif\n"
	for at, missed := range map[string]bool{"[20, 20]": false, "[-40, 20]": true} {
		r := Must(plan(t, text+"overlays: [{label: x, at: "+at+"}]", 1))
		if r.warned("never in view") != missed {
			t.Errorf("a label at %s gives the warnings %q", at, r.warnings)
		}
	}
}

func TestPanelsThatFrameThemselvesShareOneScale(t *testing.T) {
	const text = "time: {generation: 4}\nstyle: {gap: 0, trail: 0, background: white}\noutputs: a.png\n"
	for _, tt := range []struct {
		name, scene, second string
		cells               int // across the second pattern
		same                bool
	}{
		{"a ship", "", "seed: glider", 3, true},
		{"a ship on a canvas", "canvas: {size: 500x300}", "seed: glider", 3, true},
		{"a larger pattern", "canvas: {size: 500x300}", "seed: pulsar", 15, true},
		{"refitting", "canvas: {size: 500x300}\ncamera: {fit: moving}", "seed: pulsar", 15, true},
		{"a honeycomb", "canvas: {size: 500x300}", "seed: {cells: '6o!'}, rule: B/S0123456H", 6, true},
		{"its own fit", "canvas: {size: 500x300}", "seed: pulsar, camera: {fit: all}", 15, false},
		{"its own region", "canvas: {size: 500x300}", "seed: glider, camera: {region: [-9, -9, 18, 18]}", 3, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			panels := "\npanels: [{seed: block, style.palette: red}, {style.palette: blue, " + tt.second + "}]"
			picture := render(t, text+tt.scene+panels).png("a.png")
			first := float64(boxOfColour(picture, pureRed).Dx()) / 2
			second := float64(boxOfColour(picture, pureBlue).Dx()) / float64(tt.cells)
			if same := max(first-second, second-first) <= 1; same != tt.same || first == 0 || second == 0 {
				t.Errorf("cells are %.1f and %.1f pixels wide", first, second)
			}
		})
	}
}

func TestAMarginIsExactOrReported(t *testing.T) {
	const text = `seed: {cells: "60o!"}
time: {generation: 0}
canvas: {size: 590x300, margin: 90px}
style: {palette: red, background: white, gap: 0}
`
	// 60 cells have 410 pixels: 6 each, and 50 to spare.
	r := render(t, text+"outputs: a.png")
	got := boxOfColour(r.png("a.png"), pureRed).Min.X
	if got != 115 || !r.warned("margin is 115 pixels instead of 90") {
		t.Errorf("the margin of a PNG is %d, with the warnings %q", got, r.warnings)
	}
	if r := render(t, text+"outputs: a.png", "canvas.size=600x300"); r.warned("margin") {
		t.Errorf("a margin that is exact gives the warnings %q", r.warnings)
	}
	for _, layout := range []string{"", "sheet: {generations: [0, 0], columns: 1}\n"} {
		onPaper := render(t, text+layout+"outputs: a.png", "canvas={size: 5.9x3in, dpi: 100, margin: 0.9in}")
		vector := render(t, text+layout+"outputs: a.svg")
		Tool(t, "rsvg-convert", "-o", vector.path("a.png"), vector.path("a.svg"))
		for _, r := range []*rendered{onPaper, vector} {
			// A page of several views draws a hairline over the edge of each.
			box := boxOfColour(r.png("a.png"), pureRed)
			hidden := min(len(layout), 1)
			if box.Min.X < 90 || box.Min.X > 90+hidden || box.Max.X < 500-hidden || r.warned("margin") {
				t.Errorf("%q: the cells cover %v, with the warnings %q", layout, box, r.warnings)
			}
		}
	}
}

func TestAFrameOfAnExposureIsTheSameHoweverItIsReached(t *testing.T) {
	const last = 199
	const text = "seed: r-pentomino\ntime: {to: 199, speed: 25}\ncanvas: {size: 24x40}\noutputs: ['%d.png']\n"
	for _, style := range []string{"{color_by: heat}", "{spacetime: true}"} {
		forward := render(t, text+"style: "+style)
		backward := render(t, text+"style: "+style, "time.direction=reverse")
		for frame := range last + 1 {
			if !bytes.Equal(forward.bytes(fmt.Sprint(frame, ".png")), backward.bytes(fmt.Sprint(last-frame, ".png"))) {
				t.Fatalf("%s: generation %d differs in reverse", style, frame)
			}
		}
		for _, frame := range []int{70, 133} {
			region := "camera.region=[-50, 0, 100, 200]"
			film := render(t, text+"style: "+style, region, fmt.Sprint("time.to=", frame+9))
			still := render(t, text+"style: "+style, region, fmt.Sprint("time.to=", frame), "outputs=a.png")
			samePicture(t, style, film.png(fmt.Sprint(frame, ".png")), 0, still.png("a.png").At)
		}
	}
}

func TestSpacetimeOfRule90IsPascalsTriangle(t *testing.T) {
	const text = `seed: {cells: "o!", at: [0, 0]}
rule: W90
time: {to: 69}
canvas: {cell: 1}
camera: {region: [-70, 0, 141, 70]}
style: {palette: white, background: black, spacetime: true}
outputs: a.png`
	samePicture(t, "rule 90", render(t, text).png("a.png"), 0, func(x, n int) color.Color {
		// By Lucas's theorem, n choose k is odd just when k has no bit that n lacks.
		twice := x - 70 + n
		if twice >= 0 && twice%2 == 0 && (twice/2)&^n == 0 {
			return color.White
		}
		return color.Black
	})
}
