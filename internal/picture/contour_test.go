package picture_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
)

const whiteContour = "style: {shape: contour, palette: white, background: black, %s}\n"

// largestDifference compares a picture with a part of another, which starts at a corner.
func largestDifference(part, whole image.Image, corner image.Point) (largest float64) {
	for y := range part.Bounds().Dy() {
		for x := range part.Bounds().Dx() {
			a, b := colorAt(part, x, y), colorAt(whole, corner.X+x, corner.Y+y)
			largest = max(largest, math.Abs(float64(a.R)-float64(b.R)), math.Abs(float64(a.B)-float64(b.B)))
		}
	}
	return largest
}

func TestAContourFeelsCellsOutsideItsView(t *testing.T) {
	const keys = `seed: {soup: {size: 80x80, density: 0.3, seed: 1}}
time: {from: 0, to: 8}
camera: {keys: [{generation: 0, center: [0, 0], width: %d}]}
canvas: {size: %dx%[2]d}
style: {shape: contour, smooth: 3, color_by: %s}`
	for _, kind := range []string{"age", "born", "neighbors"} {
		last := func(cells int) image.Image {
			p := planOf(t, fmt.Sprintf(keys, cells, 8*cells, kind))
			return drawer(t, p)(p.Frames - 1)
		}
		if got := largestDifference(last(20), last(60), image.Pt(160, 160)); got > 3 {
			t.Errorf("by %s, a close view differs from the middle of a wide one by %v", kind, got)
		}
	}
}

func TestALoneCellIsRoundInEveryView(t *testing.T) {
	const keys = `seed: {cells: "o!", at: [%d, %[1]d]}
rule: %s
time: {to: 0}
camera: {keys: [{generation: 0, center: [%[1]d.5, %[1]d.5], width: 12, rotate: %[3]d}]}
canvas: {size: 240x240}
`
	for _, rule := range []string{"Life", "B2/S34H"} {
		for _, at := range []int{0, 1, 1 << 40} {
			for _, angle := range []int{0, 30} {
				p := planOf(t, fmt.Sprintf(keys, at, rule, angle)+fmt.Sprintf(whiteContour, "smooth: 2"))
				drawn := drawer(t, p)(0)
				for degrees := 0.0; degrees < 360; degrees += 15 {
					sin, cos := math.Sincos(degrees * math.Pi / 180)
					light := func(distance float64) uint8 {
						return colorAt(drawn, int(120+distance*cos), int(120+distance*sin)).G
					}
					if near, far := light(19), light(32); near != 0xff || far != 0 {
						t.Fatalf("%s at %d, turned by %d: toward %v° it is %d and then %d", rule, at, angle, degrees,
							near, far)
					}
				}
			}
		}
	}
}

func TestAContourGlidesBetweenGenerations(t *testing.T) {
	p := planOf(t,
		"seed: blinker\ntime: {to: 2, speed: 1, fps: 20}\ncanvas: {cell: 20}\n"+fmt.Sprintf(whiteContour, ""))
	draw := drawer(t, p)
	width := func(frame int) (pixels int) {
		drawn := draw(frame)
		for x := range drawn.Bounds().Dx() {
			pixels += int(colorAt(drawn, x, drawn.Bounds().Dy()/2).G >> 7)
		}
		return pixels
	}
	if lying, standing := width(0), width(20); lying-standing < 12 {
		t.Fatalf("the blinker is %d pixels wide, and then %d", lying, standing)
	}
	for frame := range 20 {
		if step := width(frame) - width(frame+1); step < 0 || step > 4 {
			t.Errorf("after frame %d it narrows by %d pixels", frame, step)
		}
	}
}

func TestAContourIsCutStraightAtTheEndOfTheWorld(t *testing.T) {
	const keys = `seed: {soup: {size: 10x10, density: 1}}
world: {size: 10x10, edges: dead}
time: {to: 0}
canvas: {size: 140x140, margin: 20px}
`
	drawn := drawer(t, planOf(t, keys+fmt.Sprintf(whiteContour, "relief: 1")))(0)
	for i := range 140 * 140 {
		want := color.NRGBA{A: 0xff}
		if image.Pt(i%140, i/140).In(image.Rect(20, 20, 120, 120)) {
			want = color.NRGBA{0xff, 0xff, 0xff, 0xff}
		}
		if got := colorAt(drawn, i%140, i/140); got != want {
			t.Fatalf("pixel %d, %d is %v, want %v", i%140, i/140, got, want)
		}
	}
}

func TestStepsGiveCellsThatManyColours(t *testing.T) {
	const keys = `seed: {soup: {size: 40x40, density: 0.4, seed: 1}}
time: {to: 40}
style: {palette: [black, white], background: red, trail: 0, color_by: born, %s}`
	colorsOf := map[string]int{"steps: 1": 1, "steps: 3": 3, "steps: 4, repeat: 2.5, shift: 0.1": 4}
	for keysOfSteps, want := range colorsOf {
		p := planOf(t, fmt.Sprintf(keys, keysOfSteps))
		drawn, seen := drawer(t, p)(p.Frames-1), map[color.NRGBA]bool{}
		for i := range drawn.Bounds().Dx() * drawn.Bounds().Dy() {
			seen[colorAt(drawn, i%drawn.Bounds().Dx(), i/drawn.Bounds().Dx())] = true
		}
		if got := len(seen) - 1; got != want {
			t.Errorf("%s: cells have %d colours, want %d", keysOfSteps, got, want)
		}
	}
}
