package palette_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/palette"
)

func TestColorFunctions(t *testing.T) {
	orange := color.NRGBA{255, 136, 0, 255}
	for text, want := range map[string]color.NRGBA{
		"hsl(32 100 50)":           orange,
		"hwb(120 20 20)":           {0x33, 0xcc, 0x33, 255},
		"lab(29.57 68.29 -112.03)": {0, 0, 255, 255},
		// CSS has none of these, but their meaning is plain.
		"hsl(32, 100, 50)":        orange,
		"hsl(32, 1, 0.5)":         orange,
		"hsv(32 1 1)":             orange,
		"hsv(0 100 40)":           {102, 0, 0, 255},
		"rgb(255,\u00a0136,\t0 )": orange,
	} {
		if got, err := palette.ParseColor(text); err != nil || got != want {
			t.Errorf("ParseColor(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"color(display-p3 1 0 0)", "hsl(32 100)", "lab(5deg 0 0)", "rgb(calc(1 + 1) 0 0)"} {
		if _, err := palette.ParseColor(text); err == nil || !strings.Contains(err.Error(), "three numbers") {
			t.Errorf("ParseColor(%q): %v; want a refusal that says what works", text, err)
		}
	}
}

func TestColorFunctionsAreAsInABrowser(t *testing.T) {
	Heavy(t)
	const (
		hues   = "32 -100 400deg 150grad 2rad 0.7turn none"
		shares = "0 0.5 1 20 45% 100 -10% none"
	)
	var texts []string
	for name, parts := range map[string][3]string{
		"rgb":   {"0 12.6 40% 300 none", "136 -5 100%", "1 1e2"},
		"hsl":   {hues, shares, shares + " 130"},
		"hwb":   {hues, shares + " 130", shares + " 130"},
		"lab":   {"0 5 29.57 60% 100 130 -4 none", "68.29 -30% 4 none", "-112.03 45% 0"},
		"lch":   {"0 5 52 80% 130 none", "0 30 40% 140 -9 none", hues},
		"oklab": {"0 0.4 70% 1 1.3 -1 none", "0.1 -30% none", "-0.12 45% 0"},
		"oklch": {"0 0.45 75% 1 75 none", "0 0.08 40% 0.35 -1 none", hues},
	} {
		for a := range strings.FieldsSeq(parts[0]) {
			for b := range strings.FieldsSeq(parts[1]) {
				for c := range strings.FieldsSeq(parts[2]) {
					texts = append(texts, fmt.Sprintf("%s(%s %s %s)", name, a, b, c))
				}
			}
		}
	}
	tab := browsertest.Open(t, "about:blank")
	painted := browsertest.Value[[][3]int](tab, string(Must(json.Marshal(texts)))+`.map(text => {
		const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
		pen.fillStyle = text;
		pen.fillRect(0, 0, 1, 1);
		return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
	})`)
	for i, text := range texts {
		want := color.NRGBA{uint8(painted[i][0]), uint8(painted[i][1]), uint8(painted[i][2]), 255}
		if got, err := palette.ParseColor(text); err != nil || Apart(got, want) > 1 {
			t.Errorf("ParseColor(%q) = %v, %v; Chromium paints %v", text, got, err, want)
		}
	}
}
