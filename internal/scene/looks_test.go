package scene_test

import (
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
	warnings := load(t, "seed: {pattern: glider, color: red}\nstyle: {color_by: age}").Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0], "color_by: origin") {
		t.Errorf("got %q", warnings)
	}
}
