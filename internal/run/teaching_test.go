package run_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// svgText is one line of text, as an XML parser finds it.
type svgText struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Words string  `xml:",chardata"`
}

func (r *rendered) texts(name string) (texts []svgText) {
	decoder := xml.NewDecoder(bytes.NewReader(r.bytes(name)))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			var text svgText
			Must(0, decoder.DecodeElement(&text, &start))
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *rendered) words(name string) (words []string) {
	for _, text := range r.texts(name) {
		words = append(words, text.Words)
	}
	return words
}

func TestPrintedCountsAreThoseOfTheNaiveStepper(t *testing.T) {
	moore := []image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
	vonNeumann := []image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
	const text = `seed: {soup: {size: 10x8, seed: 3}}
world: {size: 10x8}
time: {to: 3}
canvas: {size: 400x320}
overlays: [{neighbors: all}]
outputs: f%d.svg`
	for rule, neighbours := range map[string][]image.Point{"B3/S23": moore, "B13/S012V": vonNeumann} {
		r := render(t, text, "rule="+rule)
		cells := r.seed().Shift(5, 4)
		for generation := range 4 {
			want, got := map[image.Point]string{}, map[image.Point]string{}
			next := Cells{}
			for i := range 80 {
				cell := image.Pt(i%10, i/10)
				count := 0
				for _, offset := range neighbours {
					count += int(cells[cell.Add(offset).Mod(image.Rect(0, 0, 10, 8))])
				}
				want[cell] = strconv.Itoa(count)
				if digits := strings.Split(rule, "/")[cells[cell]]; strings.Contains(digits, want[cell]) {
					next[cell] = 1
				}
			}
			for _, text := range r.texts(fmt.Sprintf("f%d.svg", generation)) {
				got[image.Pt(int(text.X/40), int(text.Y/40))] = text.Words
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s, generation %d:\n%s", rule, generation, diff)
			}
			cells = next
		}
	}
}

func TestCaptionsAndTablesHaveTheNaiveFigures(t *testing.T) {
	r := render(t, `seed: r-pentomino
time: {to: 12}
overlays: [{text: "{generation} {population} {births} {deaths} {rule}"}]
panels: [{title: "=A1, \"x\""}, {rule: HighLife}]
outputs: [f%d.svg, a.csv]`)
	want := [][]string{{"panel", "generation", "population", "births", "deaths", "x", "y", "width", "height"}}
	for _, panel := range []struct {
		name, notation string
		rule           Rule
	}{
		{`'=A1, "x"`, "B3/S23", Life()},
		{"2", "B36/S23", Totalistic("36", "23")},
	} {
		var before Cells
		for generation, cells := range panel.rule.Run(r.seed(), 12) {
			births := 0
			for cell := range cells {
				births += 1 - int(before[cell])
			}
			deaths := len(before) + births - len(cells)
			before = cells
			box := cells.Bounds()
			row := fmt.Sprint(generation, len(cells), births, deaths, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
			figures := strings.Fields(row)
			if len(cells) == 0 {
				figures[4], figures[5] = "", ""
			}
			want = append(want, append([]string{panel.name}, figures...))
			caption := strings.Join(figures[:4], " ") + " " + panel.notation
			if words := r.words(fmt.Sprintf("f%d.svg", generation)); !slices.Contains(words, caption) {
				t.Errorf("%q lacks %q", words, caption)
			}
		}
	}
	if diff := cmp.Diff(want, Must(csv.NewReader(bytes.NewReader(r.bytes("a.csv"))).ReadAll())); diff != "" {
		t.Error(diff)
	}
}

const awkward = `=<b>&amp; "(a\)" </script> {x} Ωж é`

func TestUsersTextStaysText(t *testing.T) {
	r := render(t, fmt.Sprintf(`seed: block
title: '%s'
canvas: {size: 1600x400}
overlays: [{text: '{title}'}, {label: '%[1]s', at: [0, 0]}]
outputs: [a.svg, a.pdf]`, awkward))
	if got := r.words("a.svg"); !slices.Equal(got, []string{awkward, awkward}) || len(r.warnings) > 0 {
		t.Errorf("the SVG has %q, with warnings %q", got, r.warnings)
	}
	if got := Tool(t, "pdftotext", r.path("a.pdf"), "-"); strings.Count(got, awkward) != 2 {
		t.Errorf("the PDF has %q", got)
	}
}

func TestAPDFCanHaveAPageForEachGeneration(t *testing.T) {
	r := render(t, `seed: glider
time: {from: 3, to: 6, speed: 2, fps: 30, direction: bounce, pauses: [{generation: 4, for: 1s}]}
overlays: [{text: "Step {generation}"}, {text: only five, during: 5}]
outputs: [{file: a.pdf, pages: true}, a.gif]`)
	var pages []string
	for page := range strings.SplitSeq(Tool(t, "pdftotext", r.path("a.pdf"), "-"), "\f") {
		pages = append(pages, strings.Join(strings.Fields(page), " "))
	}
	if want := []string{"Step 3", "Step 4", "Step 5 only five", "Step 6", ""}; !slices.Equal(pages, want) {
		t.Errorf("the pages are %q, want %q", pages, want)
	}
}

// inkRuns counts the separate stretches of some colour along a row.
func inkRuns(picture image.Image, y int, is func(r, g, b uint32) bool) (runs int) {
	wasInside := false
	for x := range picture.Bounds().Dx() {
		r, g, b, _ := picture.At(x, y).RGBA()
		isInside := is(r>>8, g>>8, b>>8)
		if isInside && !wasInside {
			runs++
		}
		wasInside = isInside
	}
	return runs
}

func TestASheetShowsItsGenerationsAndBlanksGiveNothingAway(t *testing.T) {
	r := render(t, `seed: blinker
camera: {region: [-2, -2, 5, 5]}
canvas: {size: 900x300}
style: {palette: [red], background: white, trail: 0, gap: 0.3}
sheet: {generations: [0, 1, 2], columns: 3}
outputs:
  - all.png
  - {file: blank.png, set: {sheet.blank: 0}}
  - {file: blank.svg, set: {sheet.blank: 1..2, overlays: [{text: "{generation}: {population}"}]}}`)
	red := func(r, g, b uint32) bool { return r == 255 && g == 0 && b == 0 }
	all := inkRuns(r.png("all.png"), 150, red)
	blank := inkRuns(r.png("blank.png"), 150, red)
	if all != 3+1+3 || blank != 1+3 {
		t.Errorf("the middle row has %d cells, and %d with a blank", all, blank)
	}
	if got := r.words("blank.svg"); !slices.Equal(got, []string{"0: 3", "1: ?", "2: ?"}) {
		t.Errorf("the captions are %q", got)
	}
}

func TestComparedPanelsMarkOnlyTheCellsThatDiffer(t *testing.T) {
	r := render(t, `seed: {cells: "5o!", at: [0, 0]}
time: {generation: 0}
camera: {region: [-1, -1, 9, 3]}
canvas: {size: 800x200}
style: {palette: [black], background: white, gap: 0.3}
panels: [{}, {seed: {cells: "4ob2o!", at: [0, 0]}, compare: true}]
sheet: {columns: 2}
outputs: a.png`)
	picture := r.png("a.png")
	same := inkRuns(picture, 100, func(r, g, b uint32) bool { return r+g+b == 0 })
	extra := inkRuns(picture, 100, func(r, g, _ uint32) bool { return r > 200 && g < 60 })
	missing := inkRuns(picture, 100, func(r, g, _ uint32) bool { return r > 230 && g > 120 && g < 200 })
	if same != 5+4 || extra != 2 || missing != 1 {
		t.Errorf("%d cells are plain, %d extra and %d missing", same, extra, missing)
	}
}

func TestPlotsShareAScaleAndDrawThemselves(t *testing.T) {
	r := render(t, `time: {to: 100, speed: 50, fps: 1}
canvas: {size: 1280x720}
overlays: [{plot: population, color: lime}]
panels: [{seed: block}, {seed: r-pentomino}]
outputs: [a.svg, f%d.png]`)
	// The R-pentomino has 121 cells at generation 100, and the block's plot reaches as high.
	words := strings.Join(r.words("a.svg"), "|")
	hasFigures := strings.Contains(words, "population 121") && strings.Contains(words, "population 4|")
	if strings.Count(words, "|150|") != 2 || !hasFigures {
		t.Errorf("the plots say %s", words)
	}
	var lengths []int
	for frame := range 3 {
		picture := r.png(fmt.Sprintf("f%d.png", frame))
		longest := 0
		for y := range 720 {
			length := 0
			for x := range 640 {
				if r, g, b, _ := picture.At(x, y).RGBA(); r == 0 && g == 0xffff && b == 0 {
					length++
				}
			}
			longest = max(longest, length)
		}
		lengths = append(lengths, longest)
	}
	if half := lengths[2] / 2; lengths[0] > half/2 || lengths[1] < half-10 || lengths[1] > half+10 {
		t.Errorf("the block's level curve is %v pixels long at generations 0, 50 and 100", lengths)
	}
}

func TestOverlaysInOnePlaceKeepClearOfEachOther(t *testing.T) {
	r := render(t, `seed: block
canvas: {size: 720p}
camera: {region: [0, 0, 64, 36]}
overlays: [{text: one}, {text: two, place: top-left}, {label: three, at: [2, 2]}, {label: four, at: [2, 2]}]
outputs: a.svg`)
	texts := r.texts("a.svg")
	for i, a := range texts {
		for _, b := range texts[:i] {
			if max(a.Y-b.Y, b.Y-a.Y) < 40 && max(a.X-b.X, b.X-a.X) < 85 {
				t.Errorf("%+v and %+v overlap", a, b)
			}
		}
	}
	if len(texts) != 4 {
		t.Errorf("there are %d texts", len(texts))
	}
}

func TestOverlaysThatCannotBeSeenAreWarnedOf(t *testing.T) {
	const text = "seed: block\ntime: {to: 3}\ncanvas: {cell: 5}\ncamera: {region: [-20, -20, 40, 40]}\n"
	for overlay, want := range map[string]string{
		`{text: "a \U00016FE4"}`:       "(U+16FE4)",
		"{label: far, at: [900, 0]}":   "overlay 1 is out of view",
		"{text: late, during: [8, 9]}": "overlay 1 never shows",
		"{neighbors: true}":            "less than 10 pixels",
	} {
		r := Must(plan(t, text+"overlays: ["+overlay+"]", 1))
		if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], want) {
			t.Errorf("%s: %q", overlay, r.warnings)
		}
	}
}

func TestACellLightsInTheFrameNearestItsNote(t *testing.T) {
	r := render(t, `seed: {cells: "o!", at: [0, 0]}
rule: B/S0
time: {length: 4 bars, speed: 2/beat, tempo: 100, fps: 30}
camera: {region: [-1, -1, 3, 3]}
canvas: {cell: 16}
style: {palette: [blue]}
music: {swing: 0.62, tracks: [{play: alive, rhythm: ".x.", duration: 1/16}]}
overlays: [{notes: true, color: red}]
outputs: [f%d.png, a.mid]`)
	var want, got []int
	for _, note := range ReadMIDI(r.bytes("a.mid")).Tracks[1].Notes {
		want = append(want, int(float64(note.Start)/960*0.6*30+0.5))
	}
	var before uint32
	for frame := range r.job.Frames {
		red, _, _, _ := r.png(fmt.Sprintf("f%d.png", frame)).At(24, 24).RGBA()
		if red > before {
			got = append(got, frame)
		}
		before = red
	}
	if len(want) != 11 || !slices.Equal(got, want) {
		t.Errorf("the cell lights at frames %v, want %v", got, want)
	}
}
