package run_test

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/pen"
)

// slab is a solid block of 4 by 3 cells, each 10 mm wide, in a margin of 10 mm.
const slab = `seed: {cells: "4o$4o$4o!", at: [0, 0]}
time: {generation: 0}
canvas: {size: 80x70mm, margin: 10mm, dpi: 254}
camera: {region: [-1, -1, 6, 5]}
style: {pens: [black], gap: 0}
outputs: a.svg
`

// plotted renders a scene of one output, and returns what it reports of its pens.
func plotted(t *testing.T, text string, sets ...string) (*rendered, pen.Effort) {
	t.Helper()
	r := Must(plan(t, text, 2, sets...))
	return r, Must(r.job.Render(t.Context()))[0].Plot
}

var (
	pathData    = regexp.MustCompile(` d="([^"]*)"`)
	pathCommand = regexp.MustCompile(`([Mlcz])([^Mlcz]*)`)
)

// corners returns the ends of the edges of each stroke in an SVG.
func corners(svg []byte) (strokes [][]complex128) {
	for _, path := range pathData.FindAllSubmatch(svg, -1) {
		for _, command := range pathCommand.FindAllStringSubmatch(string(path[1]), -1) {
			var to complex128
			if n := strings.Fields(command[2]); len(n) > 0 {
				to = complex(Must(strconv.ParseFloat(n[len(n)-2], 64)), Must(strconv.ParseFloat(n[len(n)-1], 64)))
			}
			if command[1] == "M" {
				strokes = append(strokes, []complex128{to})
				continue
			}
			stroke := &strokes[len(strokes)-1]
			if command[1] == "z" {
				*stroke = append(*stroke, (*stroke)[0])
			} else {
				*stroke = append(*stroke, (*stroke)[len(*stroke)-1]+to)
			}
		}
	}
	return strokes
}

func TestPensDrawEachLineOnce(t *testing.T) {
	const turned = "camera={keys: {generation: 0, center: [2, 1.5], width: 6, rotate: 20}}"
	for _, tt := range []struct {
		sets  []string
		ink   float64
		lifts int
	}{
		{nil, 4*40 + 5*30, 5}, // three lines meet at ten places
		{[]string{"outputs=a.pdf"}, 310, 5},
		{[]string{turned}, 310, 5},
		{[]string{"style.shape=blob"}, 100 + 10*math.Pi, 1},
		{[]string{"style.shape=blob", turned}, 100 + 10*math.Pi, 1},
		{[]string{"style.shape=circle"}, 120 * math.Pi, 1},
		{[]string{"style.gap=0.5"}, 12 * 20, 12},
		{[]string{"style.grid=black", "style.pen_width=0.25mm"}, 6*60 + 7*50, 0},
		{[]string{"style.hatch={spacing: 2mm, angle: 0}"}, 310 + 15*40, 5 + 15},
		{[]string{"layers=[{title: a}, {title: b, offset: [1mm, 0mm]}]"}, 620, 10},
	} {
		_, got := plotted(t, slab, tt.sets...)
		if math.Abs(got.Ink-tt.ink) > 0.2 || tt.lifts > 0 && got.Lifts != tt.lifts {
			t.Errorf("%v takes %+v, want %v mm of ink and %d lifts", tt.sets, got, tt.ink, tt.lifts)
		}
	}
}

func TestAHoneycombSharesItsEdges(t *testing.T) {
	sets := []string{"rule=B2/S34H", "camera.region=[-3, -3, 10, 10]"}
	_, one := plotted(t, slab, append(sets, "seed.cells=o!")...)
	_, three := plotted(t, slab, append(sets, "seed.cells=2o$bo!")...)
	if got := 6 * three.Ink / one.Ink; math.Abs(got-15) > 0.1 || three.Lifts != 2 {
		t.Errorf("three hexagons have %v edges in %d strokes, want 15 in 2", got, three.Lifts)
	}
}

func TestNoStrokeIsInTheMargin(t *testing.T) {
	const soup = `seed: {soup: {size: 40x40, seed: 2}}
time: {generation: 3}
canvas: {size: 80x70mm, margin: 10mm, dpi: 254}
camera: {keys: {generation: 0, center: [0, 0], width: 14, rotate: 25}}
style: {pens: [red, blue], hatch: true, grid: true}
outputs: a.svg
`
	for _, set := range []string{
		"style.shape=square", "style.shape=blob", "style.shape=contour", "rule=B2/S34H",
		"layers=[{offset: [7mm, 0mm]}]",
	} {
		r, effort := plotted(t, soup, set)
		svg := r.bytes("a.svg")
		strokes := corners(svg)
		clearance := math.Inf(1)
		for _, stroke := range strokes {
			for _, p := range stroke {
				clearance = min(clearance, real(p), imag(p), 80-real(p), 70-imag(p))
			}
		}
		// The pens are 0.4 mm wide.
		if math.Abs(clearance-10.2) > 0.01 || len(strokes) != effort.Lifts || strings.Contains(string(svg), "clip") {
			t.Errorf("%s: %d strokes come within %v mm of the edge, and take %+v", set, len(strokes), clearance, effort)
		}
	}
}

func TestEachPenHatchesSixtyDegreesFurtherRound(t *testing.T) {
	r := render(t, smallSoup+"style: {pens: [red, lime, blue], shape: circle, hatch: {angle: 10}}", "outputs=a.svg",
		"canvas.size=A6")
	for i, layer := range strings.Split(string(r.bytes("a.svg")), "inkscape:label")[1:] {
		angles := map[string]bool{}
		for _, stroke := range corners([]byte(layer)) {
			if way := stroke[1] - stroke[0]; len(stroke) == 2 && math.Hypot(real(way), imag(way)) > 1 {
				angles[fmt.Sprintf("%.0f", math.Mod(math.Atan2(imag(way), real(way))*180/math.Pi+360, 180))] = true
			}
		}
		if want := strconv.Itoa(10 + 60*i); len(angles) != 1 || !angles[want] {
			t.Errorf("pen %d hatches at %v, want %s", i+1, angles, want)
		}
	}
}

func TestHatchingIsTheSameInEveryFormat(t *testing.T) {
	const style = "style: {pens: [black, '#040404'], pen_width: 7, hatch: {spacing: 16}}" // either may be on top
	sets := []string{"style.shape=blob", "style.shape=contour", "layers=[{}, {offset: [5, 0], opacity: 0.5}]"}
	for _, set := range sets {
		r := render(t, smallSoup+style, set, "outputs=[a.png, a.svg, a.pdf]", "canvas.size=700x560")
		Tool(t, "rsvg-convert", "-b", "white", "-o", r.path("svg.png"), r.path("a.svg"))
		Tool(t, "pdftoppm", "-r", "96", "-png", "-singlefile", r.path("a.pdf"), r.path("pdf"))
		inner := image.Rect(8, 8, 692, 552) // pixels are cut at the edge, and strokes stop short of it
		for _, name := range []string{"svg.png", "pdf.png"} {
			got, want := r.png(name), r.png("a.png")
			for i := range 700 * 560 {
				x, y := i%700, i/700
				plain := image.Pt(x, y).In(inner) && isAmongItsOwnColour(want, x, y)
				if plain && Apart(got.At(x, y), want.At(x, y)) > 12 {
					t.Fatalf("%s: %s has %v at %d, %d; want %v", set, name, got.At(x, y), x, y, want.At(x, y))
				}
			}
		}
	}
}

func TestHatchingCanBeAnimated(t *testing.T) {
	const text = smallSoup + "style: {pens: [black]}"
	const held = "time={generation: 4, length: 3s, fps: 1}"
	r := render(t, text, held, "outputs='%04d.png'",
		"animate={style.hatch: {0s: {spacing: 4, angle: 0}, 2s: {spacing: 8, angle: 40}}}")
	halfway := render(t, text, held, "outputs='%04d.png'", "style.hatch={spacing: 6, angle: 20}")
	samePicture(t, "the middle frame", r.frame(1), 0, halfway.frame(1).At)
	if string(r.bytes("0000.png")) == string(r.bytes("0001.png")) {
		t.Error("the hatching does not change")
	}
}
