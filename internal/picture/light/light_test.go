package light_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/lifereel/lifereel/internal/picture/light"
)

func grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }

var black, white = light.Of(grey(0)), light.Of(grey(255))

func TestEveryLevelSurvivesLinearLight(t *testing.T) {
	for level := range 256 {
		for _, alpha := range []uint8{1, 128, 255} {
			want := color.NRGBA{uint8(level), uint8(255 - level), 7, alpha}
			if got := light.Of(want).NRGBA(); got != want {
				t.Errorf("%v comes back as %v", want, got)
			}
		}
	}
}

func TestMixes(t *testing.T) {
	// In sRGB half the light is level 188, and a quarter of it is 137.
	tests := []struct {
		name string
		got  light.Color
		want color.NRGBA
	}{
		{"halfway", black.Toward(white, 0.5), grey(188)},
		{"half covered", white.Times(0.5).Over(black), grey(188)},
		{"wholly covered", black.Over(white), grey(0)},
		{"halfway to the eye", light.Even(black, white, 0.5), grey(137)},
		{"brighter than white", white.Plus(white), grey(255)},
		{"nothing", white.Times(0), color.NRGBA{}},
	}
	for _, tt := range tests {
		if got := tt.got.NRGBA(); got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestContrastWithWhiteIsWCAGs(t *testing.T) {
	ratios := map[color.NRGBA]float64{
		grey(0): 21, grey(0x76): 4.54, grey(255): 1, {R: 255, A: 255}: 4, {B: 255, A: 255}: 8.59,
	}
	for c, want := range ratios {
		if got := light.Contrast(c, grey(255)); math.Abs(float64(got)-want) > 0.01 {
			t.Errorf("%v has the ratio %v, want %v", c, got, want)
		}
	}
}

func TestLightAndTransparentColoursArePale(t *testing.T) {
	for c, want := range map[color.NRGBA]bool{grey(200): true, grey(60): false, {}: true} {
		if got := light.Pale(c); got != want {
			t.Errorf("Pale(%v) = %v", c, got)
		}
	}
}
