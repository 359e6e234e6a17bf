package palette_test

import (
	"fmt"
	"image/color"
	"log"
	"math"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/palette"
)

func TestParseColor(t *testing.T) {
	orange := color.NRGBA{255, 136, 0, 255}
	for text, want := range map[string]color.NRGBA{
		"#f80": orange, " #FF8800 ": orange, "rgb(255, 136, 0)": orange, "hsl(32 100% 50%)": orange,
		"RebeccaPurple": {102, 51, 153, 255}, "#ff880080": {255, 136, 0, 128}, "rgb(300 -4 0)": {255, 0, 0, 255},
	} {
		if got, err := palette.ParseColor(text); err != nil || got != want {
			t.Errorf("ParseColor(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"bad": "unknown colour", "123": "unknown colour", "rgb(nan,0,0)": "unknown colour", "#12": "unknown colour",
		"ff8800": `"#ff8800"`, "tomatoe": `did you mean "tomato"`,
	} {
		if _, err := palette.ParseColor(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseColor(%q): %v; want an error with %q", text, err, want)
		}
	}
}

// worstError returns how far a table's live and fading colours are from the definition.
func worstError(r palette.Ramp) (live, fading int) {
	table := Must(r.Table())
	shades := table.Shades()
	for age := 0; age <= r.Span+1; age += 1 + r.Span/50 {
		position := float64(min(age, r.Span)) / float64(r.Span)
		if r.Curve == palette.Log {
			position = math.Log(float64(1+min(age, r.Span))) / math.Log(float64(1+r.Span))
		}
		shown := shades[table.Index(age, 0)].Color
		live = max(live, Apart(shown, Along(r.Colors, position)))
		for dead := 1; dead <= r.Trail+1; dead++ {
			want := Mix(shown, r.Background, float64(dead)/float64(r.Trail+1))
			fading = max(fading, Apart(shades[table.Index(age, dead)].Color, want))
		}
	}
	return live, fading
}

func TestTablesFollowTheDefinition(t *testing.T) {
	for _, p := range palette.All() {
		for _, curve := range []palette.Curve{palette.Linear, palette.Log} {
			r := palette.Ramp{Colors: p.Colors, Background: p.Background, Span: 30, Curve: curve, Trail: 7}
			if live, fading := worstError(r); max(live, fading) > 1 {
				t.Errorf("%s is out by %d and %d levels", p.Name, live, fading)
			}
			if r.At(0) != p.Colors[0] || r.At(1) != p.Colors[len(p.Colors)-1] {
				t.Errorf("%s does not keep its ends exactly", p.Name)
			}
		}
	}
}

func TestTooManyColoursCoarsenTheFade(t *testing.T) {
	p, _ := palette.Named("ocean")
	for _, tt := range []struct{ span, trail, live, fading int }{
		{32, 8, 1, 25}, {100, 20, 1, 30}, {3, 1000, 1, 6}, {253, 0, 1, 1}, {1000, 0, 2, 2}, {1000, 1000, 2, 60},
	} {
		r := palette.Ramp{Colors: p.Colors, Background: p.Background, Span: tt.span, Trail: tt.trail}
		live, fading := worstError(r)
		if n := len(Must(r.Table()).Shades()); n > 255 || live > tt.live || fading > tt.fading {
			t.Errorf("%+v: %d colours, out by %d and %d levels", tt, n, live, fading)
		}
	}
}

// The matrices of Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
var visions = map[string][3][3]float64{
	"normal":       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func lightness(vision string, c color.NRGBA) float64 {
	v := Transform(visions[vision], Linear(c))
	return math.Cbrt(0.2126*v[0] + 0.7152*v[1] + 0.0722*v[2])
}

func TestPalettesKeepTheirPromises(t *testing.T) {
	paper, safe := 0, 0
	for _, p := range palette.All() {
		if p.Paper != (lightness("normal", p.Background) > 0.9) {
			t.Errorf("%s: Paper is %v on %v", p.Name, p.Paper, p.Background)
		}
		if p.Paper {
			paper++
		}
		if p.ColorBlindSafe {
			safe++
		}
		for vision := range visions {
			if vision != "normal" && !p.ColorBlindSafe {
				continue
			}
			direction := math.Copysign(1, lightness(vision, p.Colors[1])-lightness(vision, p.Colors[0]))
			for i, c := range p.Colors {
				if math.Abs(lightness(vision, c)-lightness(vision, p.Background)) < 0.2 {
					t.Errorf("%s: colour %d is too like the background with %s", p.Name, i, vision)
				}
				if !p.ColorBlindSafe || i == 0 {
					continue
				}
				if direction*(lightness(vision, c)-lightness(vision, p.Colors[i-1])) < 0.07 {

					t.Errorf("%s: colour %d is too like the one before with %s", p.Name, i, vision)
				}
			}
		}
	}
	if len(palette.All()) < 12 || paper < 3 || safe < 3 {
		t.Errorf("%d palettes, %d for paper, %d colour-blind safe", len(palette.All()), paper, safe)
	}
}

func TestOwnColoursGetABackgroundThatShowsThem(t *testing.T) {
	if !palette.Of(color.NRGBA{A: 255}).Paper || palette.Of(color.NRGBA{255, 220, 0, 255}).Paper {
		t.Error("black should be on white, and yellow on black")
	}
}

func Example() {
	p, _ := palette.Named("silver")
	table, err := palette.Ramp{Colors: p.Colors, Background: p.Background, Span: 4, Trail: 1}.Table()
	if err != nil {
		log.Fatal(err)
	}
	shades := table.Shades()
	fmt.Println("newborn", shades[table.Index(0, 0)].Color)
	fmt.Println("old", shades[table.Index(99, 0)].Color)
	fmt.Println("long dead", shades[table.Index(99, 2)].Color)
	// Output:
	// newborn {255 255 255 255}
	// old {116 120 127 255}
	// long dead {0 0 0 255}
}
