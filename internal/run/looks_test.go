package run_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

var update = flag.Bool("update", false, "rewrite the golden pictures")

const smallSoup = `seed: {soup: {size: 10x8, seed: 5}}
world: {size: 10x8}
time: {generation: 4}
canvas: {size: 160x128}
outputs: [a.png]
`

var looks = map[string]string{
	"square":      "style: {}",
	"circle":      "style: {shape: circle}",
	"rounded":     "style: {shape: rounded}",
	"diamond":     "style: {shape: diamond}",
	"hexagon":     "style: {shape: hexagon}",
	"blob":        "style: {shape: blob, palette: riso}",
	"honeycomb":   "rule: B2/S34H\nstyle: {gap: 0}",
	"glow":        "style: {shape: circle, glow: 0.6, palette: neon}",
	"grid":        "style: {grid: true, palette: lecture, gap: 0}",
	"transparent": "style: {shape: circle, background: transparent}",
	"pens":        "style: {shape: blob, pens: [crimson, navy], pen_width: 2}",
	"state":       "rule: 345/2/4\nstyle: {color_by: state}",
	"neighbors":   "style: {color_by: neighbors}",
	"fate":        "style: {color_by: fate, background: white}",
	"heat":        "style: {color_by: heat}",
	"born":        "style: {color_by: born}",
	"spacetime":   "style: {spacetime: true}",
	"turned":      "camera: {keys: {generation: 0, center: [0, 0], width: 12, rotate: 30}}\nstyle: {gap: 0}",
}

func TestGoldenPictures(t *testing.T) {
	for name, text := range looks {
		t.Run(name, func(t *testing.T) {
			r := render(t, smallSoup+text)
			golden := filepath.Join("testdata", name+".png")
			if *update {
				Must(0, os.WriteFile(golden, r.bytes("a.png"), 0o666))
			}
			defer func() {
				if t.Failed() {
					got := filepath.Join(t.ArtifactDir(), name+".png")
					t.Log("run with -artifacts to keep", got, os.WriteFile(got, r.bytes("a.png"), 0o666))
				}
			}()
			want := Must(png.Decode(bytes.NewReader(Must(os.ReadFile(golden)))))
			samePicture(t, golden, r.png("a.png"), 3, want.At)
		})
	}
}

func TestPNGAndSVGAndPDFShowTheSamePicture(t *testing.T) {
	Heavy(t)
	for name, text := range looks {
		t.Run(name, func(t *testing.T) {
			penWidth := "null"
			if name == "pens" {
				penWidth = "5"
			}
			r := render(t, smallSoup+text, "outputs=[a.png, a.svg, a.pdf]", "canvas.size=400x320",
				"style.background=#d0d8e0", "style.pen_width="+penWidth)
			Tool(t, "rsvg-convert", "-b", "#d0d8e0", "-o", r.path("svg.png"), r.path("a.svg"))
			Tool(t, "pdftoppm", "-r", "96", "-png", "-singlefile", r.path("a.pdf"), r.path("pdf"))
			want := r.png("a.png")
			sameAwayFromEdges(t, "the SVG", r.png("svg.png"), want)
			sameAwayFromEdges(t, "the PDF", r.png("pdf.png"), want)
		})
	}
}

// sameAwayFromEdges compares only pixels among their own colour, since each program smooths edges in its own way.
func sameAwayFromEdges(t *testing.T, what string, got, want image.Image) {
	t.Helper()
	size := want.Bounds().Size()
	compared := 0
	for y := range size.Y {
		for x := range size.X {
			if !isAmongItsOwnColour(want, x, y) {
				continue
			}
			compared++
			if Apart(got.At(x, y), want.At(x, y)) > 12 {
				t.Fatalf("%s has %v at %d, %d; want %v", what, got.At(x, y), x, y, want.At(x, y))
			}
		}
	}
	if got.Bounds() != want.Bounds() || compared < size.X*size.Y/3 {
		t.Errorf("%s is %v, and %d pixels were compared", what, got.Bounds(), compared)
	}
}

func isAmongItsOwnColour(picture image.Image, x, y int) bool {
	for i := range 25 {
		if Apart(picture.At(x+i%5-2, y+i/5-2), picture.At(x, y)) > 6 {
			return false
		}
	}
	return true
}

func TestVectorCellsHaveNoHairlines(t *testing.T) {
	r := render(t, `seed: {soup: {size: 13x11, density: 0.6}}
world: {size: 13x11}
rule: B12345678/S012345678
time: {generation: 3}
canvas: {size: 13x11cm}
style: {palette: ["#000", "#200"], background: white, gap: 0, span: 3}
outputs: [a.svg, a.pdf]`)
	Tool(t, "rsvg-convert", "-w", "97", "-o", r.path("svg.png"), r.path("a.svg"))
	Tool(t, "pdftoppm", "-r", "19", "-png", "-singlefile", r.path("a.pdf"), r.path("pdf"))
	for _, name := range []string{"svg.png", "pdf.png"} {
		picture := r.png(name)
		pale := 0
		inside := picture.Bounds().Inset(2)
		for i := range inside.Dx() * inside.Dy() {
			if Apart(picture.At(2+i%inside.Dx(), 2+i/inside.Dx()), color.Black) > 48 {
				pale++
			}
		}
		if pale > inside.Dx()*inside.Dy()/100 {
			t.Errorf("the background shows through %d pixels of %s", pale, name)
		}
	}
}

func TestAPrintHasItsRealSize(t *testing.T) {
	const text = `seed: pulsar
canvas: {size: A5, dpi: 50, bleed: 3mm, margin: 1cm}
style: {glow: 0.3}
outputs: [a.png, a.svg, a.pdf]`
	r := render(t, text)
	for _, check := range []struct{ got, want string }{
		{Tool(t, "pngcheck", "-v", r.path("a.png")), `(?s)303 x 425 .*sRGB.*\(50 dpi\)`},
		{
			Tool(t, "pdfinfo", "-box", r.path("a.pdf")),
			`BleedBox: +0.00 +0.00 +436.54 +612.28\nTrimBox: +8.50 +8.50 +428.03 +603.78`,
		},
		{string(r.bytes("a.svg")), `width="154mm" height="216mm"`},
	} {
		if !regexp.MustCompile(check.want).MatchString(check.got) {
			t.Errorf("no %s in %.900s", check.want, check.got)
		}
	}
	for range 4 {
		if !bytes.Equal(render(t, text).bytes("a.pdf"), r.bytes("a.pdf")) {
			t.Fatal("the PDF differs from one render to the next")
		}
	}
}

func TestALargePNGIsTheSameInBands(t *testing.T) {
	Heavy(t)
	for _, style := range []string{"{}", "{shape: circle, glow: 0.4, grid: true}"} {
		r := render(t, smallSoup+"style: "+style, "canvas.size=4200x4000", "outputs=[a.png, a.apng]")
		banded, whole := r.png("a.png"), r.png("a.apng")
		if !bytes.Equal(pixelsOf(banded), pixelsOf(whole)) {
			t.Errorf("%s differs", style)
		}
	}
}

func pixelsOf(picture image.Image) []byte {
	if paletted, ok := picture.(*image.Paletted); ok {
		return paletted.Pix
	}
	return picture.(*image.RGBA).Pix
}

func TestPensAreLayersOfStrokes(t *testing.T) {
	r := render(t, smallSoup+"style: {pens: [red, lime, blue], shape: circle}", "outputs=a.svg", "canvas.size=A4")
	svg := string(r.bytes("a.svg"))
	history := Life().Torus(10, 8).Run(r.seed(), 4)
	var want [3]int
	for p := range history[4] {
		age, _, _ := AgeIn(history, p)
		want[min(age, 2)]++
	}
	layers := strings.Split(svg, `inkscape:groupmode="layer"`)[1:]
	pens := []string{"#ff0000", "#00ff00", "#0000ff"}
	for i, layer := range layers {
		circles := strings.Count(layer, "M")
		if circles != want[i] || !strings.Contains(layer, `stroke="`+pens[i]) {
			t.Errorf("layer %d has %d circles, want %d in %s", i+1, circles, want[i], pens[i])
		}
	}
	if len(layers) != 3 || strings.Contains(svg, `fill="#`) {
		t.Errorf("there are %d layers, or a fill", len(layers))
	}
}

func TestLongExposures(t *testing.T) {
	const text = `seed: {soup: {size: 20x14, seed: 5}}
world: {size: 20x14}
time: {to: 40}
canvas: {cell: 1}
style: {palette: [black, white], background: red}
outputs: a.png`
	byHeat := render(t, text, "style.color_by=heat")
	byBirth := render(t, text, "style.color_by=born")
	heat, born := map[image.Point]int{}, map[image.Point]int{}
	for generation, cells := range Life().Torus(20, 14).Run(byHeat.seed(), 40) {
		for p := range cells {
			heat[p]++
			if heat[p] == 1 {
				born[p] = generation
			}
		}
	}
	heats := slices.Sorted(maps.Values(heat))
	greys := []color.NRGBA{{A: 255}, {255, 255, 255, 255}}
	colour := func(position func(image.Point) float64) func(x, y int) color.Color {
		return func(x, y int) color.Color {
			if p := image.Pt(x-10, y-7); heat[p] > 0 {
				return Along(greys, position(p))
			}
			return color.NRGBA{R: 255, A: 255}
		}
	}
	samePicture(t, "heat", byHeat.png("a.png"), 2, colour(func(p image.Point) float64 {
		return float64(slices.Index(heats, heat[p])) / float64(slices.Index(heats, heats[len(heats)-1]))
	}))
	samePicture(t, "born", byBirth.png("a.png"), 2, colour(func(p image.Point) float64 {
		return float64(born[p]) / 40
	}))
}

func TestSpacetimeHasARowForEachGeneration(t *testing.T) {
	r := render(t, `seed: glider
time: {to: 11}
canvas: {cell: 1}
camera: {region: [-2, 0, 8, 12]}
style: {palette: white, background: black, trail: 0, spacetime: true}
outputs: a.png`)
	lit := map[image.Point]bool{}
	for generation, cells := range Life().Run(r.seed(), 11) {
		for p := range cells {
			lit[image.Pt(p.X+2, generation)] = true
		}
	}
	samePicture(t, "spacetime", r.png("a.png"), 0, func(x, y int) color.Color {
		if lit[image.Pt(x, y)] {
			return color.White
		}
		return color.Black
	})
}
