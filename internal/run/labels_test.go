package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const (
	plainGun = `seed: {pattern: gosper-gun, at: [0, 0]}
camera: {region: [-20, -20, 80, 60]}
canvas: {cell: 6}
time: {to: 89, speed: 10}
style: {palette: [black], background: white, trail: 0, gap: 0}
outputs: "%04d.png"
`
	plainGlider = "seed: {pattern: glider, at: [0, 0]}\n" +
		"style: {palette: [black], background: white, trail: 0, gap: 0}\n"
)

var pureBlack = color.NRGBA{A: 0xff}

func TestLabelsHideNoCellAndHoldSteady(t *testing.T) {
	bare := render(t, plainGun)
	labelled := render(t, plainGun+`overlays:
  - {label: The gun, at: [18, 4], color: red}
  - {label: Its stream, arrow: [34, 20], color: red}
  - {label: A block, box: [0, 4, 2, 2], color: red}
  - {label: Another, at: [18, 4], color: red}`)
	red := boxOfColour(labelled.frame(0), pureRed)
	for frame := 0; frame < 90; frame += 7 {
		cells, picture := bare.frame(frame), labelled.frame(frame)
		for i := range 80 * 60 {
			x, y := i%80*6+3, i/80*6+3
			if Apart(cells.At(x, y), pureBlack) == 0 && Apart(picture.At(x, y), color.White) == 0 {
				t.Fatalf("in frame %d, a plate hides the cell at %d, %d", frame, i%80-20, i/80-20)
			}
		}
		if now := boxOfColour(picture, pureRed); now != red {
			t.Fatalf("the labels move from %v to %v", red, now)
		}
	}
}

func TestABoxFollowsItsShipAndItsLabelNamesIt(t *testing.T) {
	r := render(t, plainGlider+`world: {size: 20x20}
canvas: {cell: 20}
time: {to: 60, speed: 4}
overlays: [{box: [0, 0, 3, 3], follow: true, color: red}]
outputs: "%04d.png"`)
	for _, frame := range []int{0, 1, 2, 3, 12, 13, 56} {
		box, cells := boxOfColour(r.frame(frame), pureRed), boxOfColour(r.frame(frame), pureBlack)
		if !cells.In(box) || box.Dx() > 90 {
			t.Errorf("in frame %d the box is %v, and the glider %v", frame, box, cells)
		}
	}
	for seed, want := range map[string]string{
		"glider": "spaceship 4 c/4 diagonal", "lwss": "spaceship 4 c/2 orthogonal", "pulsar": "oscillator 3 0",
	} {
		svg := render(t,
			"seed: "+seed+"\ntitle: '{kind}'\noverlays: [{text: '{title} {period} {velocity}'}]\noutputs: a.svg")
		if !strings.Contains(string(svg.bytes("a.svg")), want+"</text>") {
			t.Errorf("%s is not called %q", seed, want)
		}
	}
	if _, err := plan(t, "seed: block\noverlays: [{arrow: [0, 0], follow: true}]", 1); !errorSays(err, "no lone ship") {
		t.Errorf("following a block gives %v", err)
	}
}

func TestAFocusTintsJustTheNeighboursThatItsRuleCounts(t *testing.T) {
	for rule, want := range map[string]string{"Life": "ooo o.o ooo", "B2/S013V": ".o. o.o .o."} {
		r := render(t, "seed: {cells: o!, at: [0, -1]}\nrule: "+rule+`
camera: {region: [-2, -2, 5, 5]}
canvas: {cell: 40}
time: {to: 0}
style: {palette: [black], background: white}
overlays: [{focus: [0, 0], color: red}]
outputs: [a.png, a.svg]`)
		got := ""
		for i := range 9 {
			red, green, _, _ := r.png("a.png").At(50+i%3*40, 50+i/3*40).RGBA()
			got += map[bool]string{true: "o", false: "."}[red > green] + map[bool]string{true: " "}[i%3 == 2]
		}
		if got != want+" " || !strings.Contains(string(r.bytes("a.svg")), ">1</text>") {
			t.Errorf("under %s it tints %s, or does not count 1", rule, got)
		}
	}
}

func TestAnInsetEnlargesItsCellsAndAnImageIsLaidOver(t *testing.T) {
	logo := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	logo.Pix = []uint8{0, 0, 0xff, 0xff, 0, 0, 0xff, 0xff}
	var file bytes.Buffer
	Must(0, png.Encode(&file, logo))
	path := filepath.Join(t.TempDir(), "logo.png")
	Must(0, os.WriteFile(path, file.Bytes(), 0o666))
	r := render(t, plainGlider+fmt.Sprintf(`camera: {region: [-500, -500, 1000, 1000]}
canvas: {size: 400x400}
time: {to: 0}
overlays: [{inset: [0, 0, 3, 3], size: 90px, color: red}, {image: %q, size: 20px}]
outputs: [a.png, a.gif]`, path))
	frames, _ := r.gif("a.gif")
	for _, picture := range []image.Image{r.png("a.png"), frames[0]} {
		corner := boxOfColour(picture, pureRed).Max.X - 92
		top := boxOfColour(picture, pureRed).Min.Y + 2
		seen := Cells{}
		for i := range 9 {
			if Apart(picture.At(corner+15+i%3*30, top+15+i/3*30), pureBlack) == 0 {
				seen[image.Pt(i%3, i/3)] = 1
			}
		}
		Same(t, "the inset", seen.Snapshot(), r.seed())
		if size := boxOfColour(picture, color.NRGBA{0, 0, 0xff, 0xff}).Size(); size != image.Pt(40, 20) {
			t.Errorf("the image is %v", size)
		}
	}
}

func TestCellsHaveAQuarterOfACrowdedSlideInVersion2(t *testing.T) {
	const text = `title: Four rules
seed: r-pentomino
canvas: {size: 1080p}
sheet: {generations: [0, 20]}
overlays: [{text: "Generation {generation}"}]
panels: [{title: A}, {title: B}, {title: C}, {title: D}]
outputs: a.png`
	r := Must(plan(t, text, 1, "version=2"))
	view := r.job.Shots[0].Pictures.Slots[0].Viewport.Box
	if 8*view.Dx()*view.Dy() < 1920*1080/4 || r.warnings != nil {
		t.Errorf("each view is %v, with the warnings %q", view.Size(), r.warnings)
	}
	if old := Must(plan(t, text, 1)); len(old.warnings) != 1 || !strings.Contains(old.warnings[0], "of the page") {
		t.Errorf("version 1 warns %q", old.warnings)
	}
}

func TestAltAndShapedTextAreInTheFiles(t *testing.T) {
	const words = "जीवन का खेल 生命"
	r := render(t, plainGlider+"time: {to: 0}\nalt: A <glider>\noverlays: [{text: "+words+"}]\n"+
		"outputs: [a.png, a.svg, a.pdf, a.html]")
	for name, want := range map[string]string{
		"a.png": "Description\x00\x00\x00\x00\x00A <glider>",
		"a.svg": "<desc>A &lt;glider&gt;", "a.html": `"A &lt;glider&gt;"`,
	} {
		if !strings.Contains(string(r.bytes(name)), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	pdf := Tool(t, "pdfinfo", r.path("a.pdf")) + Tool(t, "pdftotext", r.path("a.pdf"), "-")
	if !strings.Contains(pdf, "A <glider>") || !strings.Contains(pdf, words) {
		t.Errorf("the PDF has %s", pdf)
	}
}

func TestAnInsetTakesACornerWhereItHidesNothing(t *testing.T) {
	const scene = `seed: [{pattern: block, at: [36, 2]}, {pattern: block, at: [2, 2]}, {pattern: block, at: [36, 20]}]
camera: {region: [0, 0, 40, 24]}
canvas: {cell: 20}
time: {generation: 0}
style: {palette: [black], background: white, gap: 0}
outputs: "%%04d.png"
overlays: [{inset: [19, 11, 2, 2], color: red%s}]`
	for place, want := range map[string]image.Point{"": {100, 400}, ", place: top-right": {700, 100}} {
		if frames := boxOfColour(render(t, fmt.Sprintf(scene, place)).frame(0), pureRed); !want.In(frames) {
			t.Errorf("with %q the inset and its cells take %v", place, frames)
		}
	}
}

func TestAPanelsTitleStandsOverAllItsGenerations(t *testing.T) {
	svg := string(render(t, `canvas: {size: 1200x400}
sheet: {generations: [0, 1], columns: 4}
panels: [{title: HH, seed: toad}, {title: WW, seed: toad}]
outputs: a.svg`).bytes("a.svg"))
	left := func(title string) float64 {
		found := regexp.MustCompile(`<text[^>]* x="([\d.]+)"[^>]*>` + title).FindStringSubmatch(svg)
		return Must(strconv.ParseFloat(found[1], 64))
	}
	if middle := (left("HH") + left("WW")) / 2; middle < 560 || middle > 600 {
		t.Errorf("the titles start at %v and %v, which are not even about the middle", left("HH"), left("WW"))
	}
}

func TestAChartNamesItsAxes(t *testing.T) {
	const scene = `seed: {soup: {size: 8x8}}
time: {generation: 2}
vary: {seed.soup.density: [0.2, 0.4]}
outputs: [{file: a.svg, plot: {x: seed.soup.density, y: density%s}}]`
	for names, want := range map[string][]string{
		"": {"Soup density", "Final density"}, ", names: [Before, After]": {"Before", "After"},
	} {
		svg := string(render(t, fmt.Sprintf(scene, names)).bytes("a.svg"))
		for _, words := range want {
			if !strings.Contains(svg, ">"+words+"</text>") {
				t.Errorf("with %q, no axis is called %q", names, words)
			}
		}
	}
}

func TestALabelThatIsPutInItsBoxStaysThere(t *testing.T) {
	r := render(t, `seed: {soup: {size: 40x40}, at: [0, 0]}
camera: {region: [-40, 0, 80, 40]}
canvas: {cell: 8}
time: {generation: 0}
style: {palette: [black], background: white}
overlays: [{box: [0, 0, 40, 40], label: Soup, at: [4, 4], color: red}]
outputs: "%04d.png"`)
	if red := boxOfColour(r.frame(0), pureRed); red.Min.X < 8*39 {
		t.Errorf("the box and its label take %v", red)
	}
}
