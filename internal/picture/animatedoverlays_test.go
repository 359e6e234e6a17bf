package picture_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/scene"
)

const heldBlinker = "seed: blinker\ncanvas: {size: 400x300}\ntime: {generation: 0, length: 5s, fps: 1}\n"

// drawingWith returns the one that has some words.
func drawingWith(page paint.Page, words string) (surface.Drawing, bool) {
	for _, d := range page.Drawings {
		if slices.ContainsFunc(d.Texts, func(t surface.Text) bool { return strings.HasPrefix(t.Words, words) }) {
			return d, true
		}
	}
	return surface.Drawing{}, false
}

func TestAnOverlayFadesAndMovesWhileTheCellsStay(t *testing.T) {
	p := planOf(t, heldBlinker+`overlays: [{text: a}]
animate:
  overlays.0.opacity: {0s: 0, 4s: 1}
  overlays.0.color: {0s: red, 4s: blue}
  overlays.0.place: {0s: above, 2s: center, 3s: below}`)
	pages := pagesOfFrames(t, p)
	if _, shows := drawingWith(pages[0], "a"); shows || !p.Book.Varied {
		t.Errorf("at opacity 0 it shows: %t; the book is varied: %t", shows, p.Book.Varied)
	}
	box := pages[0].Frames[0].View.Box
	for frame, side := range map[int]int{1: -1, 2: 0, 3: 1, 4: 1} {
		d, _ := drawingWith(pages[frame], "a")
		y := int(d.Texts[0].At.Y)
		if got := y - min(max(y, box.Min.Y), box.Max.Y); min(max(got, -1), 1) != side {
			t.Errorf("frame %d has its text at %d, and its cells in %v", frame, y, box)
		}
		if d.Faded != 1-float64(frame)/4 || pages[frame].Frames[0].View.Box != box || wordsOn(pages[frame]) != "a" {
			t.Errorf("frame %d has %q, faded by %v", frame, wordsOn(pages[frame]), d.Faded)
		}
	}
	if d, _ := drawingWith(pages[4], "a"); d.Color != (color.NRGBA{B: 0xff, A: 0xff}) {
		t.Errorf("it ends in %v, want blue", d.Color)
	}
}

func TestALabelGlidesBetweenCells(t *testing.T) {
	pages := pagesOfFrames(t, planOf(t, heldBlinker+`overlays: [{label: a}]
animate: {overlays.0.at: {0s: [-4, 0], 4s: [4, 0]}}`))
	x := func(frame int) int { return surface.Round(textsOn(pages[frame])[0].At.X - textsOn(pages[0])[0].At.X) }
	if cell := pages[0].Frames[0].View.CellSize(); x(1) != surface.Round(2*cell) || x(4) != surface.Round(8*cell) {
		t.Errorf("it moves by %d and then %d pixels, with cells of %v", x(1), x(4), cell)
	}
}

func TestTextStaysReadableFromDarkToPale(t *testing.T) {
	pages := pagesOfFrames(t, planOf(t, `seed: blinker
canvas: {size: 400x400}
time: {length: 2s, fps: 8}
overlays: [{text: a}, {label: b, at: [0, 0]}, {plot: [births, deaths]}, {legend: true}, {axes: true}]
animate: {style.background: {0s: black, 2s: white}}`))
	for frame, page := range pages {
		for _, d := range page.Drawings {
			if contrast := light.Contrast(d.Color, page.Background); len(d.Texts) > 0 && contrast < 3 {
				t.Errorf("frame %d has %q at a contrast of %.1f", frame, d.Texts[0].Words, contrast)
			}
		}
	}
}

func TestLegendsAndPlotsHaveTheColoursOfTheInstant(t *testing.T) {
	red, blue := color.NRGBA{R: 0xff, A: 0xff}, color.NRGBA{B: 0xff, A: 0xff}
	has := func(page paint.Page, c color.NRGBA) bool {
		return slices.ContainsFunc(page.Drawings, func(d surface.Drawing) bool { return d.Color == c })
	}
	for _, keys := range []string{"overlays: [{legend: true}]", "rule: WireWorld\noverlays: [{plot: 1}]"} {
		pages := pagesOfFrames(t, planOf(t, heldBlinker+keys+`
style: {background: white, trail: 0}
animate: {style.palette: {0s: [red, red, red], 4s: [blue, blue, blue]}}`))
		if !has(pages[0], red) || has(pages[0], blue) || !has(pages[4], blue) || has(pages[4], red) {
			t.Errorf("%s does not go from red to blue", keys)
		}
	}
	pages := pagesOfFrames(t, planOf(t, heldBlinker+`overlays: [{legend: true}]
style: {trail: 0}
animate: {style.color_by: {0s: age, 2s: fate}}`))
	got := wordsOn(pages[1]) + "|" + wordsOn(pages[2])
	if want := "young to old|born,survives,dies lonely,dies crowded"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALayerAloneKeepsTheLayoutOfTheWhole(t *testing.T) {
	const keys = "version: 2\n" + heldBlinker + `style: {background: white, trail: 0}
overlays: [{legend: true}, {neighbors: true}]
layers:
  - {title: pale, style.palette: [yellow]}
  - {style: {palette: [navy, black]}, blend: multiply}
`
	pageOf := func(output string) paint.Page {
		text := strings.NewReader(keys + "outputs: " + output)
		request := scene.Request{Source: "-", Stdin: text, OutDir: t.TempDir()}
		piece := Must(scene.Load(t.Context(), request)).First()
		return pagesOfFrames(t, Must(plan.New(t.Context(), piece, plan.Options{})))[0]
	}
	whole, alone := pageOf("[a.gif]"), pageOf("['{layer}.gif']")
	if got := wordsOn(whole); !strings.HasSuffix(got, "pale,alive,layer 2,young to old") {
		t.Errorf("the whole has %s", got)
	}
	if got := wordsOn(alone); !strings.HasSuffix(got, "pale,alive") {
		t.Errorf("the first layer has %s", got)
	}
	for _, page := range []paint.Page{alone, pageOf("[{file: '{layer}.gif', plate: true}]")} {
		if got, want := page.Frames[0].View.Box, whole.Frames[0].View.Box; got != want {
			t.Errorf("a layer's cells are in %v, and the whole's in %v", got, want)
		}
	}
	isWhite := func(d surface.Drawing) bool { return len(d.Texts) == 3 && d.Color.R == 0xff }
	if !slices.ContainsFunc(whole.Drawings, isWhite) || slices.ContainsFunc(alone.Drawings, isWhite) {
		t.Error("the counts of the three cells should be white only where the dark layer lies over them")
	}
}
