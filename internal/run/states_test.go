package run_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

// wire has an electron that runs right along five cells, one a generation.
const wire = `rule: WireWorld
seed: {cells: "BA3C!", at: [0, 0]}
time: {to: 3}
`

// sickRow has a cell that infects the next to each side, and then recovers.
const sickRow = `rule:
  states: {well: "#f4f1ea", ill: "#d1495b", "=over": "#00798c"}
  changes: [{from: well, to: ill, near: {ill: 1..8}}, {from: ill, to: "=over"}]
world: {size: 7x1, edges: dead}
seed: {cells: "o!", state: ill, at: [0, 0]}
time: {to: 2}
`

var (
	wireEmpty, wireHead = color.NRGBA{48, 48, 48, 255}, color.NRGBA{0, 128, 255, 255}
	wireTail, wireMetal = color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 128, 0, 255}
)

// manyStates returns a scene of one row, with a cell in each state of a rule under which nothing changes.
func manyStates(count int, describe func(state int) string) string {
	var states, parts []string
	for state := range count {
		states = append(states, describe(state))
		parts = append(parts, fmt.Sprintf(`{cells: "o!", state: %d, at: [%d, 0]}`, state, state))
	}
	const format = "rule: {states: [%s], changes: [{from: 1, to: 2, near: {1: 8}}]}\nseed: [%s]\n" +
		"time: {to: 1}\ncamera: {region: [0, 0, %d, 1]}\n"
	text := fmt.Sprintf(format, strings.Join(states, ", "), strings.Join(parts[1:], ", "), count)
	if strings.Contains(states[0], ":") {
		text = strings.NewReplacer("states: [", "states: {", "], changes", "}, changes").Replace(text)
	}
	return text
}

func TestARulesOwnColoursAreExactWithEveryLook(t *testing.T) {
	want := []color.NRGBA{wireMetal, wireTail, wireHead, wireMetal, wireMetal, wireEmpty}
	for _, style := range []string{
		"{}", "{shape: circle}", "{shape: blob}", "{glow: 0.01}", "{tween: true}", "{trail: 2}",
	} {
		r := render(t, wire+"canvas: {cell: 12}\ncamera: {region: [0, 0, 6, 1]}\noutputs: [a.png, a.gif, a.svg]",
			"style="+style, "time.to=1")
		frames, _ := r.gif("a.gif")
		for x, c := range want {
			still, last := r.png("a.png").At(12*x+6, 6), frames[len(frames)-1].At(12*x+6, 6)
			glows := strings.Contains(style, "glow") && c == wireEmpty
			if !glows && (Apart(still, c) > 0 || Apart(last, c) > 0 && !strings.Contains(style, "tween")) {
				t.Errorf("%s: cell %d is %v, and %v in the GIF; want %v", style, x, still, last, c)
			}
		}
		if !strings.Contains(string(r.bytes("a.svg")), "#0080ff") {
			t.Errorf("%s: the SVG has no head", style)
		}
	}
}

func TestEachOf256StatesKeepsItsColour(t *testing.T) {
	text := manyStates(256, func(state int) string {
		return fmt.Sprintf(`s%d: "#%02x40%02x"`, state, state, 255-state)
	})
	r := render(t, text+"canvas: {cell: 2}\noutputs: [a.png, a.gif]")
	frames, _ := r.gif("a.gif")
	for _, picture := range []image.Image{r.png("a.png"), frames[0]} {
		samePicture(t, "the row", picture, 0, func(x, _ int) color.Color {
			return color.NRGBA{uint8(x / 2), 0x40, uint8(255 - x/2), 0xff}
		})
	}
}

func TestStatesWithoutColoursAreToldApart(t *testing.T) {
	for count, least := range map[int]int{8: 60, 29: 35, 256: 15} {
		text := manyStates(count, func(state int) string { return fmt.Sprint("s", state) })
		picture := render(t, text+"canvas: {cell: 1}\noutputs: a.png").png("a.png")
		for x := range count {
			for other := range x {
				if Apart(picture.At(x, 0), picture.At(other, 0)) < least {
					t.Fatalf("of %d states, %d is %v and %d is %v",
						count, x, picture.At(x, 0), other, picture.At(other, 0))
				}
			}
		}
	}
}

func TestCellsSmallerThanPixelsKeepTheirStatesColours(t *testing.T) {
	block := strings.Repeat("512A512C$", 512)
	// The views have fewer than 2^24 cells; and more, with pixels smaller and larger than a tile.
	for _, side := range []int{1024, 8192, 32768} {
		const format = "rule: WireWorld\nseed: {cells: \"%s!\", at: [0, 0]}\ntime: {generation: 0}\n" +
			"canvas: {size: 256x256}\ncamera: {region: [0, 0, %d, %[2]d]}\noutputs: a.png"
		picture := render(t, fmt.Sprintf(format, block, side)).png("a.png")
		for x, want := range map[int]color.NRGBA{256: wireHead, 768: wireMetal} {
			if got := picture.At(x*256/side, 256*256/side); Apart(got, want) > 1 {
				t.Errorf("in a view of %d cells, column %d is %v, want %v", side, x, got, want)
			}
		}
	}
}

func TestStyleOverridesARulesColours(t *testing.T) {
	const text = wire + "canvas: {cell: 1}\ncamera: {region: [0, 0, 6, 1]}\noutputs: a.png"
	r := render(t, text, "time.to=0", "style={palette: [red, lime, blue], background: black}")
	want := []color.NRGBA{
		{0, 255, 0, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}, {A: 255},
	}
	samePicture(t, "a palette", r.png("a.png"), 0, func(x, _ int) color.Color { return want[x] })
	if r.warned("background") ||
		!render(t, text, "style.background=white").warned(`"tail" has the colour of the back`) {
		t.Error("only a white background hides a state")
	}
}

func TestHeatCountsChangesAndSpacetimeShowsTheCommonestState(t *testing.T) {
	// The lone cell of wire never changes, and the others change three times.
	heat := render(t, wire+"canvas: {cell: 1}\ncamera: {region: [0, 0, 8, 1]}\noutputs: a.png", "time.to=5",
		`seed.cells=BA3C2.C!`, "style={color_by: heat, palette: [blue, red]}").png("a.png")
	if Apart(heat.At(7, 0), color.NRGBA{0, 0, 255, 255}) > 0 || Apart(heat.At(3, 0), color.NRGBA{255, 0, 0, 255}) > 0 {
		t.Errorf("the idle wire is %v, and the busy one %v", heat.At(7, 0), heat.At(3, 0))
	}
	row := render(t, wire+"canvas: {cell: 1}\ncamera: {region: [0, 0, 1, 1]}\noutputs: a.png", "time.to=0",
		`seed.cells=A$C$C!`, "style.spacetime=true").png("a.png")
	if Apart(row.At(0, 0), wireMetal) > 0 {
		t.Errorf("a column of a head and two wires is %v", row.At(0, 0))
	}
}

func TestALegendNamesTheStatesThatMatter(t *testing.T) {
	const shown = "canvas: {size: 720p}\noverlays: [{legend: true}]\noutputs: a.svg\n"
	numbered := func(state int) string { return fmt.Sprint("s", state) }
	tests := []struct {
		name, text string
		sets       []string
		has, lacks []string
	}{
		{"the background too", sickRow, nil, []string{">well<", ">ill<", ">=over<"}, nil},
		{
			"only those seen", manyStates(29, numbered), []string{"seed={cells: AE!}"},
			[]string{">s1<", ">s5<"}, []string{">s2<"},
		},
		{"too many", manyStates(256, numbered), nil, []string{">s30<", ">225 more<"}, []string{">s31<"}},
	}
	for _, tt := range tests {
		svg := string(render(t, tt.text+shown, tt.sets...).bytes("a.svg"))
		for _, words := range slices.Concat(tt.has, tt.lacks) {
			if strings.Contains(svg, words) != slices.Contains(tt.has, words) {
				t.Errorf("%s: the legend is wrong about %s", tt.name, words)
			}
		}
	}
	const ant = "rule: LangtonsAnt_RL\nseed: {cells: B!}\ntime: {to: 9}\n"
	if svg := string(render(t, ant+shown).bytes("a.svg")); strings.Count(svg, ">ant<") != 1 {
		t.Errorf("the ant's eight states have %d entries", strings.Count(svg, ">ant<"))
	}
}

func TestStatesAreFiguresInCaptionsAndPlots(t *testing.T) {
	svg := string(render(t, sickRow+`canvas: {size: 720p}
overlays: [{text: "{ILL} ill, {well} well, {state 2} over, {2}"}, {plot: [ill, well]}]
outputs: a.svg`).bytes("a.svg"))
	for _, want := range []string{">2 ill, 2 well, 3 over, {2}<", ">ill 2<", ">well 2<", `stroke="#d1495b"`} {
		if !strings.Contains(svg, want) {
			t.Errorf("the picture lacks %s", want)
		}
	}
	if strings.Contains(svg, `stroke="#f4f1ea"`) {
		t.Error("a curve has the colour of the page")
	}
}

func TestATableHasAColumnForEachStateOfAnyPanel(t *testing.T) {
	r := render(t, sickRow+`panels:
  - {title: a}
  - {title: b, rule: WireWorld, world: infinite, seed: {cells: "BA3C!", at: [0, 0]}}
  - {title: c, rule: Life, world: infinite, seed: {pattern: block, at: [0, 0]}}
outputs: a.csv`, "time.to=1")
	const want = `panel,generation,population,births,deaths,x,y,width,height,well,ill,'=over,empty,head,tail,wire
a,0,1,1,0,0,0,1,1,6,1,0,,,,
a,1,3,2,0,-1,0,3,1,4,2,1,,,,
b,0,5,5,0,0,0,5,1,,,,,1,1,3
b,1,5,0,0,0,0,5,1,,,,,1,1,3
c,0,4,4,0,0,0,2,2,,,,,,,
c,1,4,0,0,0,0,2,2,,,,,,,
`
	if got := string(r.bytes("a.csv")); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatMeansNothingUnderAnAutomatonIsRefused(t *testing.T) {
	for set, want := range map[string]string{
		"style.color_by=fate":                 "no fates",
		"style.color_by=neighbors":            "no one count",
		"style.curve=log":                     "colour of its own",
		"overlays=[{neighbors: true}]":        "no one count",
		"overlays=[{plot: empty}]":            "endless world",
		`overlays=[{text: "{empty}"}]`:        "endless world",
		`overlays=[{text: "{haed}"}]`:         "did you mean {head}",
		"overlays=[{plot: haed}]":             `did you mean "head"`,
		"overlays=[{plot: 4}]":                "no state",
		"music.tracks=[{state: 0}]":           "endless world",
		"music.tracks=[{state: spark}]":       "unknown state",
		"music.tracks=[{cc: {filter: haed}}]": `did you mean "head"`,
	} {
		if _, err := scene.Load(t.Context(), requestFor(wire, t.TempDir(), set)); !errorSays(err, want) {
			t.Errorf("%s: got %v, want %q", set, err, want)
		}
	}
}
