package run_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/palette"
)

// contrastRatio is that of WCAG 2.
func contrastRatio(a, b color.Color) float64 {
	luminance := func(c color.Color) float64 {
		v := Linear(c)
		return 0.2126*v[0] + 0.7152*v[1] + 0.0722*v[2] + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func (r *rendered) warned(words string) bool {
	return slices.ContainsFunc(r.warnings, func(warning string) bool { return strings.Contains(warning, words) })
}

func TestTheMostPensGiveAPicture(t *testing.T) {
	var pens []string
	for i := range 255 {
		pens = append(pens, fmt.Sprintf(`"#%02x4080"`, i))
	}
	for _, tt := range []struct {
		pens, trail int
		lost        bool
	}{{254, 0, false}, {255, 0, true}, {240, 2, true}} {
		style := fmt.Sprintf("style: {pens: [%s], trail: %d}", strings.Join(pens[:tt.pens], ", "), tt.trail)
		r := render(t, smallSoup+style, "outputs=[a.gif, a.png, a.svg]", "overlays=[{legend: true}]")
		if !strings.Contains(string(r.bytes("a.svg")), `stroke="#004080"`) || r.warned("room for only") != tt.lost {
			t.Errorf("%+v: the first pen draws nothing, or the warnings are wrong: %q", tt, r.warnings)
		}
	}
}

func TestTheHottestCellsAreTheStrongest(t *testing.T) {
	// Over generations 0 to 3, the lone cell lives for one, the blinker's tips for two, and the block for four.
	const text = `seed: [{cells: "o!", at: [0, 1]}, {cells: "3o!", at: [4, 1]}, {pattern: block, at: [10, 1]}]
time: {to: 3}
canvas: {cell: 1}
camera: {region: [0, 0, 13, 4]}
style: {color_by: heat}
outputs: a.png`
	for _, p := range palette.All() {
		for _, background := range []string{"null", "white", "black"} {
			picture := render(t, text, "style.palette="+p.Name, "style.background="+background).png("a.png")
			strength := func(x int) float64 { return contrastRatio(picture.At(x, 1), picture.At(2, 3)) }
			if strength(0) > 1.1*strength(4) || strength(4) >= strength(10) {
				t.Errorf("%s on %s has contrasts %.1f, %.1f and %.1f",
					p.Name, background, strength(0), strength(4), strength(10))
			}
		}
	}
	alone := render(t, text, "seed={pattern: block, at: [10, 1]}").png("a.png")
	if want := render(t, text).png("a.png").At(10, 1); Apart(alone.At(10, 1), want) > 0 {
		t.Errorf("a block on its own is %v, want %v", alone.At(10, 1), want)
	}
}

const countedGlider = `seed: glider
time: {to: 1, speed: 1, fps: 5}
canvas: {cell: 60}
camera: {region: [-2, -2, 5, 5]}
style: {color_by: fate, tween: true}
overlays: [{neighbors: true}]
outputs: ["%d.png"]
`

func TestTweenedFatesBelongToTheGenerationCounted(t *testing.T) {
	r := render(t, countedGlider)
	history := Life().Run(r.seed(), 2)
	for frame := range 10 {
		picture := r.png(fmt.Sprint(frame, ".png"))
		now, next := history[frame/5], history[frame/5+1]
		first := r.png(fmt.Sprint(frame/5*5, ".png"))
		// Only a cell that dies changes during a generation.
		samePicture(t, fmt.Sprint("frame ", frame), picture, 0, func(x, y int) color.Color {
			if cell := image.Pt(x/60-2, y/60-2); now[cell] != 0 && next[cell] == 0 {
				return picture.At(x, y)
			}
			return first.At(x, y)
		})
	}
}

func TestCountsStandOutFromWhatIsUnderThem(t *testing.T) {
	for _, sets := range [][]string{
		{}, {"style.background=white"}, {"style.color_by=age"}, {"style.color_by=age", "style.palette=lecture"},
		{"panels=[{}, {seed: block, compare: true}]", "style={palette: ocean}"},
	} {
		counted := render(t, countedGlider, sets...)
		// Counts in a colour of their own show where the digits are, and ones that never show, what is under them.
		traced := render(t, countedGlider, append(sets, "overlays=[{neighbors: true, color: '#ff00ff'}]")...)
		plain := render(t, countedGlider, append(sets, "overlays=[{neighbors: true, during: 99}]")...)
		for _, name := range []string{"1.png", "3.png", "4.png", "7.png"} {
			picture := counted.png(name)
			digits := traced.png(name)
			under := plain.png(name)
			width := picture.Bounds().Dx()
			compared := 0
			for i := range width * picture.Bounds().Dy() {
				x, y := i%width, i/width
				if Apart(digits.At(x, y), color.NRGBA{255, 0, 255, 255}) > 0 {
					continue
				}
				compared++
				if got := contrastRatio(picture.At(x, y), under.At(x, y)); got < 3 {
					t.Fatalf("%v: %s has a contrast of %.1f at %d, %d", sets, name, got, x, y)
				}
			}
			if compared == 0 {
				t.Errorf("%v: %s has no counts", sets, name)
			}
		}
	}
}

func TestJoinedCellsHaveAnEvenEdge(t *testing.T) {
	const text = `seed: {cells: "12o!"}
time: {generation: 0}
style: {shape: blob, palette: black, background: white}
outputs: a.png
`
	for _, set := range []string{
		"camera={}", "camera.region=[-7, -1, 14, 3]", "camera.follow=[1/3, 1/7]", "style.gap=0.3", "style.gap=0",
		"camera.keys={generation: 0, center: [0.13, 0.37], width: 17.3}",
		"style={shape: blob, pens: black, pen_width: 3}",
	} {
		picture := render(t, text+"canvas: {size: 130x40}", set).png("a.png")
		samePicture(t, set, picture, 4, func(x, y int) color.Color {
			if x >= 50 && x < 80 {
				x = 65
			}
			return picture.At(x, y)
		})
	}
}

func TestJoinedCellsHaveNoSeams(t *testing.T) {
	const text = `seed: {soup: {size: 40x40, density: 1}}
time: {generation: 0}
canvas: {size: 100x100}
style: {palette: black, background: white, gap: 0}
outputs: a.png
`
	for _, set := range []string{"style.shape=blob", "style.shape=square", "rule=B2/S34H"} {
		for _, angle := range []int{0, 7, 30, 45, 90} {
			camera := fmt.Sprintf("camera: {keys: {generation: 0, center: [0.1, 0.2], width: 13.7, rotate: %d}}", angle)
			samePicture(t, set+camera, render(t, text+camera, set).png("a.png"), 3, image.Black.At)
		}
	}
}
