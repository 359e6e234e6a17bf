package run_test

import (
	"image/color"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// Two cells of yellow and two of cyan, of which one each overlap.
const twoInks = `
time: {generation: 0}
canvas: {cell: 1}
camera: {region: [0, 0, 4, 1]}
style: {background: white}
layers:
  - {title: yellow, seed: {cells: "2o!", at: [0, 0]}, style.palette: ["#ff0"]}
  - {title: cyan, seed: {cells: "2o!", at: [0, 0]}, style.palette: ["#0ff"], blend: multiply, offset: [1, 0]}
outputs: [a.png, "{layer}.png", {file: "plate-{layer}.png", plate: true}]`

func TestInksOverprintAndEachHasAPlateInRegister(t *testing.T) {
	yellow, cyan, green := color.NRGBA{255, 255, 0, 255}, color.NRGBA{0, 255, 255, 255}, color.NRGBA{0, 255, 0, 255}
	r := render(t, twoInks)
	for name, want := range map[string][]color.Color{
		"a.png":            {yellow, green, cyan, color.White},
		"yellow.png":       {yellow, yellow, color.White, color.White},
		"cyan.png":         {color.White, cyan, cyan, color.White},
		"plate-yellow.png": {color.Black, color.Black, color.White, color.White},
		"plate-cyan.png":   {color.Black, color.Black, color.White, color.White},
	} {
		samePicture(t, name, r.png(name), 0, func(x, _ int) color.Color { return want[x] })
	}
	if len(r.jobs) != 1 || len(r.job.Sources()) != 1 {
		t.Errorf("it took %d passes, the first over %d runs", len(r.jobs), len(r.job.Sources()))
	}
}

func TestAnAutomaticCameraHoldsEveryLayerEvenInAPictureOfOne(t *testing.T) {
	const scene = "time: {to: 1}\nlayers: [{seed: block}, {seed: {pattern: block, at: [30, 0]}}]\n"
	for _, job := range Must(plan(t, scene+"outputs: [a.gif, '{layer}.gif']", 1)).jobs {
		if region, _ := job.LastView(); region.X.Int64() > -1 || region.X.Int64()+region.Width.Int64() < 32 {
			t.Errorf("%s shows %v", job.Outputs[0].Path, region)
		}
	}
}

func TestKeyedValuesBlendBetweenTheirKeysAndHoldOutsideThem(t *testing.T) {
	const scene = eachFrame + "seed: block\ntime: {generation: 0, length: 1s, fps: 5}\ncanvas: {cell: 10}\n"
	r := render(t, scene+"animate: {style.gap: {0.2s: 0, 0.6s: 0.4}, style.palette: {0.2s: [white], 0.6s: [black]}}\n"+
		"style: {background: teal}")
	// Half-way from white to black in OkLab is a lightness of 0.5, which is an eighth of the light.
	for frame, style := range []string{
		"gap: 0, palette: [white]", "gap: 0, palette: [white]", "gap: 0.2, palette: ['#636363']",
		"gap: 0.4, palette: [black]", "gap: 0.4, palette: [black]",
	} {
		fixed := render(t, scene+"style: {background: teal, "+style+"}")
		samePicture(t, style, r.frame(frame), 0, fixed.frame(0).At)
	}
}

func TestADrivenValueGoesFromTheFiguresLeastToItsMost(t *testing.T) {
	// A beacon has 8 cells, and then 6.
	got := render(t, eachFrame+`
seed: {cells: "2o$2o$2b2o$2b2o!"}
time: {to: 3, speed: 2, fps: 2}
canvas: {cell: 1}
animate: {style.background: {figure: population, range: [black, white]}}`).greys()
	if !slices.Equal(got, []uint8{255, 0, 255, 0}) {
		t.Errorf("the backgrounds are %v", got)
	}
}

func TestATimeCountsFromTheStartOfWhatItIsWrittenIn(t *testing.T) {
	const scene = eachFrame + "seed: {cells: '!'}\ncanvas: {size: 4x4}\ntime: {length: 1s, fps: 2}\n"
	const dawn = "animate: {style.background: {0s: black, 0.5s: white, 1.5s: black, ease: cut}}"
	for text, want := range map[string][]uint8{
		dawn + "\nshots: [{}, {}]":                            {0, 255, 255, 0},
		"shots: [{" + dawn + "}, {" + dawn + "}]":             {0, 255, 0, 255},
		dawn + "\nshots: [{}, {style.background: '#808080'}]": {0, 255, 128, 128},
	} {
		if got := render(t, scene+text).greys(); !slices.Equal(got, want) {
			t.Errorf("%s: the backgrounds are %v", text, got)
		}
	}
}
