package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"reflect"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

var (
	red    = color.NRGBA{0xff, 0, 0, 0xff}
	green  = color.NRGBA{0, 0xff, 0, 0xff}
	blue   = color.NRGBA{0, 0, 0xff, 0xff}
	yellow = color.NRGBA{0xff, 0xff, 0, 0xff}
	black  = color.NRGBA{0, 0, 0, 0xff}
)

// besidePicture moves to a folder that has in.png, whose pixels are given row by row.
func besidePicture(t *testing.T, width int, pixels ...color.NRGBA) {
	t.Chdir(t.TempDir())
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, pixel := range pixels {
		picture.SetNRGBA(i%width, i/width, pixel)
	}
	var file bytes.Buffer
	Must(0, png.Encode(&file, picture))
	Must(0, os.WriteFile("in.png", file.Bytes(), 0o600))
}

// checkCells compares the middles of the cells of a picture, row by row.
func checkCells(t *testing.T, name string, drawn image.Image, side int, want ...color.NRGBA) {
	t.Helper()
	width := drawn.Bounds().Dx() / side
	for i := range want {
		if got := colorAt(drawn, i%width*side+side/2, i/width*side+side/2); got != want[i] {
			t.Errorf("%s: cell %d is %v, want %v", name, i, got, want[i])
		}
	}
}

func TestAnImagesColoursTurnWithItsCells(t *testing.T) {
	besidePicture(t, 2, red, green, blue, yellow)
	const keys = `seed: {image: in.png, threshold: 1, at: [70, -9], %s}
time: {to: 1}
camera: {region: [70, -9, 2, 2]}
canvas: {cell: 10}
style: {color_by: %s, shape: circle}`
	for moves, want := range map[string][]color.NRGBA{
		"":                    {red, green, blue, yellow},
		"flip: x":             {green, red, yellow, blue},
		"flip: y":             {blue, yellow, red, green},
		"rotate: 90":          {blue, red, yellow, green},
		"flip: x, rotate: 90": {yellow, green, blue, red},
	} {
		for _, kind := range []string{"origin", "image"} {
			checkCells(t, kind+" "+moves, drawer(t, planOf(t, fmt.Sprintf(keys, moves, kind)))(0), 10, want...)
		}
	}
}

func TestAGliderTakesTheImagesColourOrKeepsItsOwn(t *testing.T) {
	besidePicture(t, 2, red, green)
	const keys = `seed:
  - {image: in.png, threshold: 0, width: 8, at: [0, 0]}
  - {cells: "bo$2bo$3o!", at: [0, 0], color: blue}
time: {from: 80, to: 80}
camera: {region: [20, 22, 3, 1]}
canvas: {cell: 4}
style: {color_by: %s}`
	for kind, want := range map[string]color.NRGBA{"origin": blue, "image": green} {
		checkCells(t, kind, drawer(t, planOf(t, fmt.Sprintf(keys, kind)))(0), 4, want, want, want)
	}
}

func TestPartsWithoutAColourShareThePalette(t *testing.T) {
	const keys = `seed: [{cells: o!, at: [0, 0]}, {cells: o!, at: [1, 0], color: yellow}, {cells: o!, at: [2, 0]}]
time: {to: 0}
camera: {region: [0, 0, 3, 1]}
canvas: {cell: 4}
style: {palette: [red, blue]}`
	checkCells(t, "three parts", drawer(t, planOf(t, keys))(0), 4, red, yellow, blue)
}

func TestAHalftonesDotsHaveTheAreaOfTheirInk(t *testing.T) {
	grey := func(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 0xff} }
	besidePicture(t, 3, black, grey(64), grey(191))
	const keys = `seed: {image: in.png, at: [0, 0], %s}
time: {to: 0}
camera: {region: [0, 0, 3, 1]}
canvas: {cell: 40}
style: {size_by: image, palette: white, background: black, gap: 0}`
	for more, want := range map[string][]float64{
		"threshold: 1": {1, 0.75, 0.25}, "threshold: 0, invert: true": {0, 0.25, 0.75},
	} {
		drawn := drawer(t, planOf(t, fmt.Sprintf(keys, more)))(0)
		for i, area := range want {
			if got := meanLight(drawn, image.Rect(40*i, 0, 40*i+40, 40)); got < area-0.01 || got > area+0.01 {
				t.Errorf("%s: dot %d covers %.3f, want %.3f", more, i, got, area)
			}
		}
	}
}

func TestOriginSpansAChainInAnyOrderOfFrames(t *testing.T) {
	besidePicture(t, 2, red, green, blue, yellow)
	const scene = `time: {speed: 10, fps: 10}
camera: {region: [-12, -12, 24, 24]}
canvas: {cell: 2}
style: {trail: 3}
`
	const first, second = "{image: in.png, width: 12, dither: true}", "{pattern: acorn, color: white, at: [-9, 5]"
	chain := planOf(t, scene+`seed: `+first+`
shots:
  - {time.to: 4}
  - {continue: true, style.color_by: origin, time.to: 9}
  - {continue: true, style.color_by: origin, seed: `+second+`}, time.to: 19}`)
	whole := planOf(t, scene+"seed: ["+first+", "+second+", generation: 10}]\nshots: [{time.to: 19}]")
	inOrder, plain := drawer(t, chain), drawer(t, whole)
	for frame := 5; frame < 20; frame++ {
		want := plain(frame)
		if !reflect.DeepEqual(inOrder(frame), want) || !reflect.DeepEqual(drawer(t, chain)(frame), want) {
			t.Errorf("frame %d of the chain is not that of one shot", frame)
		}
	}
}

func TestCellsSmallerThanPixelsKeepTheirColours(t *testing.T) {
	besidePicture(t, 2, red, blue)
	const keys = `seed: {image: in.png, threshold: 1, width: 128, at: [0, 0]}
time: {to: 0}
camera: {region: [0, 0, 128, 64]}
canvas: {size: 32x16, margin: 0}
style: {color_by: origin}`
	checkCells(t, "small cells", drawer(t, planOf(t, keys))(0), 16, red, blue)
}
