package scene_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func TestMistakesInLooks(t *testing.T) {
	inFolder(t, "bars.png", greyBars())
	const glider, bars = "seed: glider\nstyle: ", "seed: {image: bars.png}\nstyle: "
	for text, want := range map[string]string{
		glider + "{smooth: 2}":                                         "contour",
		glider + "{shape: contour, gap: 0.2}":                          "no cells to leave a gap",
		glider + "{shape: contour, color_by: fate}":                    "fate",
		glider + "{shape: contour, light: 20}":                         "style.relief",
		glider + "{shape: contour, smooth: 21}":                        "20",
		glider + "{steps: 200, repeat: 6}":                             "1000",
		glider + "{hatch: true}":                                       "style.pens",
		glider + "{pens: red, hatch: {spacing: 0.5px}}":                "at least one pixel apart",
		glider + "{color_by: image}":                                   "the seed has no image",
		glider + "{size_by: image}":                                    "the seed has no image",
		glider + "{color_by: origin, spacetime: true}":                 "style.spacetime",
		bars + "{color_by: image, steps: 3}":                           "these cells have the colours of the seed",
		"seed: {image: bars.png, advance: 2}\nstyle: {size_by: image}": "use time.from instead",
		"seed: [glider, {pattern: block, mode: erase, color: red}]":    "mode: erase",
	} {
		_, err := tryLoad("version: 2\n" + text)
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestAColourThatNeverShowsGetsAWarning(t *testing.T) {
	inFolder(t)
	warnings := load(t, "seed: {pattern: glider, color: red}\nstyle: {color_by: age}").Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0], "color_by: origin") {
		t.Errorf("got %q", warnings)
	}
}

func TestPalettesFromFiles(t *testing.T) {
	const gimp = "GIMP Palette\n255 0 0 red\n0 255 0\n0 0 255\n"
	inFolder(t, "a.gpl", gimp, "a.hex", "ff0000\n00ff00\n0000ff", "bars.PNG", greyBars(), "bad.hex", "ff0000\nred")
	for written, same := range map[string]string{
		"palette: {file: a.gpl}":            "palette: [red, lime, blue]",
		"palette: {file: a.hex, colors: 2}": "palette: [red, blue]",
		"palette: {file: bars.PNG}":         "palette: [black, '#555', '#aaa', white]",
		"pens: {file: a.gpl}":               "pens: [red, lime, blue]",
		"trail_palette: {file: a.gpl}":      "trail_palette: [red, lime, blue]",
	} {
		got := load(t, "seed: glider\nstyle: {"+written+"}").FirstLayer().Style.Colors.Ramp()
		want := load(t, "seed: glider\nstyle: {"+same+"}").FirstLayer().Style.Colors.Ramp()
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, want %v", written, got, want)
		}
	}
	for written, want := range map[string]string{
		"a.gpl":           "write {file: a.gpl}",
		"{file: b.gpl}":   `did you mean "a.gpl"`,
		"{file: bad.hex}": "bad.hex:2:1",
		"{colors: 2}":     "file is missing",
	} {
		_, err := tryLoad("version: 2\nseed: glider\nstyle: {palette: " + written + "}")
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", written, mistake.Report(err), want)
		}
	}
}
