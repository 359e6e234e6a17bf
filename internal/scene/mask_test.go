package scene_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"math"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
)

func pngOf(picture image.Image) string {
	var file bytes.Buffer
	Must(0, png.Encode(&file, picture))
	return file.String()
}

// greyBars is four pixels in a row: black, dark grey, light grey and white.
func greyBars() string {
	return pngOf(&image.Gray{Pix: []uint8{0, 85, 170, 255}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)})
}

const fullWorld = "seed: {soup: {size: 61x30, density: 1}}\nworld:\n  size: 61x30\n  "

func TestAWorldsMaskHasTheCellsOfTheSameSeed(t *testing.T) {
	inFolder(t, "flag.png", pngOf(flagPicture()), "bars.png", greyBars())
	for _, keys := range []string{
		"{text: Hi}", `{text: "a\nbc", height: 7, rotate: 90}`, "{image: bars.png}", "{image: bars.png, invert: true}",
		"{image: bars.png, threshold: 0.8}", "{image: bars.png, width: 40, dither: true}",
		"{image: flag.png, width: 3, flip: x, rotate: 90}", "{image: flag.png, width: 3, flip: y, at: [-9, 4]}",
		"{image: flag.png, height: 4, rotate: 270}", "{image: flag.png, width: 9, rotate: 180}",
	} {
		Same(t, keys, seedOf(t, fullWorld+"mask: "+keys), CellsOf(seedOf(t, "seed: "+keys)))
	}
	shrunk := CellsOf(seedOf(t, "seed: {image: flag.png, height: 30}"))
	Same(t, "too large", seedOf(t, fullWorld+"mask: {image: flag.png}"), shrunk)
	around := seedOf(t, fullWorld).Erase(seedOf(t, "seed: {text: Hi}"))
	Same(t, "inverted text", seedOf(t, fullWorld+"mask: {text: Hi, invert: true}"), CellsOf(around))
}

func TestLargeTextIsHeavierAsAWorldsMask(t *testing.T) {
	inFolder(t)
	mask := seedOf(t, fullWorld+"mask: {text: Hi, height: 20}")
	seed := seedOf(t, "seed: {text: Hi, height: 20}")
	if !seed.Erase(mask).Empty() || mask.Erase(seed).Empty() || CellsOf(mask).Bounds() != CellsOf(seed).Bounds() {
		t.Error("the mask should hold the seed's cells and more, in the same box")
	}
}

func TestASoupsDensityFollowsItsMask(t *testing.T) {
	inFolder(t, "bars.png", greyBars())
	soup := func(keys string) Cells {
		return CellsOf(seedOf(t, "seed: {at: [0, 0], soup: {size: 400x100, density: 0.6"+keys+"}}"))
	}
	plain := soup("")
	for keys, want := range map[string][4]float64{
		"":                 {0.6, 0.4, 0.2, 0},
		", invert: true":   {0, 0.2, 0.4, 0.6},
		", threshold: 0.5": {0.6, 0.6, 0, 0},
		", width: 200":     {0, 0.25, 0.05, 0},
	} {
		var got [4]float64
		for p := range soup(", mask: {image: bars.png" + keys + "}") {
			got[p.X/100] += 1.0 / 10_000
			if plain[p] == 0 {
				t.Fatalf("with %q, cell %v is not in the plain soup", keys, p)
			}
		}
		for i := range got {
			if math.Abs(got[i]-want[i]) > 0.04*math.Sqrt(want[i]) {
				t.Errorf("with %q, the densities are %.3f, want %v", keys, got, want)
			}
		}
	}
	if box := soup(", mask: {text: H}").Bounds(); box != image.Rect(0, 0, 400, 100) {
		t.Errorf("stretched text covers %v", box)
	}
	mirrored := soup(", symmetry: D2, mask: {image: bars.png, rotate: 90}")
	if !maps.Equal(mirrored, mirrored.Map(func(p image.Point) image.Point { return image.Pt(399-p.X, p.Y) })) {
		t.Error("a mask that is symmetric broke the soup's symmetry")
	}
}

func TestCellsThawInTheirOrder(t *testing.T) {
	inFolder(t, "bars.png", greyBars())
	// Under this rule a cell dies as soon as it can. Each picture is of generations 1, 2 and so on.
	for _, tt := range []struct{ size, thaw, frozen string }{
		{"4x1", "from: left, over: 3", ".ooo ..oo ...o ."},
		{"4x1", "from: right, over: 6", "ooo ooo oo oo o o ."},
		{"1x3", "from: top, over: 2", "/o/o //o ."},
		{"1x3", "from: bottom, over: 1", "o ."},
		{"3x3", "from: centre, over: 5", "ooo/o.o/ooo o.o//o.o o.o//o.o o.o//o.o o.o//o.o ."},
		{"5x5", "from: edges, over: 3", "/.ooo/.ooo/.ooo /.ooo/.ooo/.ooo //..o ."},
		{"4x1", "from: {image: bars.png, flip: x}, over: 3", "ooo oo o ."},
	} {
		text := "rule: B/S\nseed: {soup: {size: " + tt.size + ", density: 1}}\nworld: {size: " + tt.size
		source := load(t, text+", thaw: {"+tt.thaw+"}}").FirstLayer().Source
		corner := CellsOf(source.Seed).Bounds().Min
		for i, picture := range strings.Fields(tt.frozen) {
			want := Draw(picture).Shift(corner.X, corner.Y)
			Same(t, tt.thaw+": "+picture, Evolve(t, source.Rule, source.Seed, int64(i+1)), want)
		}
	}
}

func TestAPartAdvancesWhateverTheThaw(t *testing.T) {
	inFolder(t)
	const text = "rule: Life:T9,9\nseed: {cells: 3o!, advance: 1}\nworld: {thaw: {from: left, over: 99}}"
	Same(t, "blinker", seedOf(t, text), Draw("o/o/o").Shift(0, -1))
}

func TestMistakesInMasksAndThaws(t *testing.T) {
	inFolder(t, "bars.png", greyBars())
	for world, want := range map[string]string{
		"{mask: {text: Hi}}":                               "give the world a size",
		"{thaw: {from: left, over: 9}}":                    "cannot cover the infinite plane",
		"{size: 9000x9, mask: {text: Hi}}":                 "up to 8192 cells a side",
		"{edges: dead, mask: {text: Hi}}":                  "size is missing",
		"{size: 9x9, mask: bars.png}":                      "write it as {image: logo.png}",
		"{size: 9x9, mask: {height: 5}}":                   "no image or text",
		"{size: 9x9, mask: {text: Hi, image: bars.png}}":   "cannot both be given",
		"{size: 9x9, mask: {text: Hi, dither: true}}":      "dither does nothing without image",
		"{size: 9x9, mask: {image: bar.png}}":              `did you mean "bars.png"`,
		"{size: 9x9, thaw: {from: lfet, over: 9}}":         `did you mean "left"`,
		"{size: 9x9, thaw: {from: left}}":                  "over is missing",
		"{size: 9x9, thaw: {from: {text: 日本}, over: 100}}": "the font cannot draw",
	} {
		_, err := tryLoad("version: 2\nseed: glider\nworld: " + world)
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", world, err, want)
		}
	}
	warnings := load(t, "seed: glider\nworld: {size: 9x9, mask: {text: Hello}}").Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0], "cut off") {
		t.Errorf("text that is too large warns %q", warnings)
	}
}
