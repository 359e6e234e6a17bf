package picture_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// pagesOfFrames returns the page of each of a plan's frames.
func pagesOfFrames(t *testing.T, p *plan.Plan) (all []paint.Page) {
	t.Helper()
	var runs []*replay.Cursor
	for _, source := range p.Sources() {
		runs = append(runs, replay.NewCursor(source, life.Options{}))
	}
	pages := picture.NewPages(runs, picture.Options{})
	for frame := range p.Frames {
		all = append(all, Must(pages.Page(t.Context(), picture.FrameCue(p, frame))))
	}
	return all
}

func textsOn(page paint.Page) (texts []surface.Text) {
	for _, d := range page.Drawings {
		texts = append(texts, d.Texts...)
	}
	return texts
}

// wordsOn returns those of a page, and then in brackets those of the page beneath it.
func wordsOn(page paint.Page) string {
	var lines []string
	for _, text := range textsOn(page) {
		lines = append(lines, text.Words)
	}
	if page.Beneath != nil {
		lines = append(lines, "("+wordsOn(*page.Beneath)+")")
	}
	return strings.Join(lines, ",")
}

func TestOverlaysComeAndGoAtTheirMoments(t *testing.T) {
	for _, tt := range []struct{ name, keys, want string }{
		{
			"in a pause", `time: {to: 1, speed: 1, fps: 1, pauses: [{generation: 0, for: 3s}]}
overlays: [{text: a, during: [[0s, 1s], [2s, 3s]]}, {text: b, during: [3s, 1]}]`,
			"a||a|b|b",
		},
		{
			"across shots", `time: {fps: 1, generation: 0, length: 2s}
overlays: [{text: a, during: [1s, 3s]}]
shots: [{}, {}, {overlays: [{text: b, during: [1s, 2s]}]}]`,
			"|a|a|||b",
		},
		{
			"beneath a fade", `time: {fps: 1, speed: 1, length: 2s}
overlays: [{text: a, during: [0s, 2s]}, {text: b, during: [2s, 4s]}, {text: c, during: 1}]
shots: [{}, {fade: 2s, continue: true}]`,
			"a|a,c|b,(a,c)|b,(a,c)",
		},
	} {
		var got []string
		for _, page := range pagesOfFrames(t, planOf(t, "seed: blinker\ncanvas: {size: 320x240}\n"+tt.keys)) {
			got = append(got, wordsOn(page))
		}
		if strings.Join(got, "|") != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, strings.Join(got, "|"), tt.want)
		}
	}
}

func TestCaptionsThatTakeTurnsShareARowAndAreDrawnOnce(t *testing.T) {
	p := planOf(t, `seed: blinker
time: {to: 1, speed: 1/2, fps: 5}
overlays: [{text: a, during: [0s, 1s]}, {text: a, during: [1s, 2s]}, {text: a, during: 1}]`)
	pages := pagesOfFrames(t, p)
	for frame, page := range pages {
		if !slices.Equal(textsOn(page), textsOn(pages[0])) {
			t.Errorf("frame %d has %v, and the first %v", frame, textsOn(page), textsOn(pages[0]))
		}
	}
	var cues []output.Span
	for cue := range picture.Cues(p, func(frames output.Span) bool { return frames.Length() > 0 }) {
		cues = append(cues, cue.Frames)
	}
	if got, want := fmt.Sprint(cues), "[{0 5} {5 10} {10 20}]"; got != want {
		t.Errorf("the cues are %s, want %s", got, want)
	}
}

func TestAChainHasTheOverlaysAndTheCameraOfOneRun(t *testing.T) {
	const keys = `seed: r-pentomino
canvas: {size: 320x240}
overlays:
  - {text: "{generation}: {population}", during: [0s, 1.5s]}
  - {text: late, during: [7, 11]}
  - {text: last, during: [2.5s, 3s]}
  - {label: "{births}", arrow: [1, 1], during: [1s, 9]}
  - {plot: [population, deaths]}
  - {axes: true}
`
	for _, camera := range []string{"", "camera: {keys: [{at: 0.5s, width: 9}, {at: 9, width: 30}]}\n"} {
		whole := planOf(t, keys+camera+"time: {speed: 4, fps: 8, length: 3s}")
		const shots = "shots: [{}, {continue: true}, {continue: true}]"
		chain := planOf(t, keys+camera+"time: {speed: 4, fps: 8, length: 1s}\n"+shots)
		got := pagesOfFrames(t, chain)
		for frame, want := range pagesOfFrames(t, whole) {
			if !slices.Equal(textsOn(got[frame]), textsOn(want)) {
				t.Fatalf("%sframe %d has %s, want %s", camera, frame, wordsOn(got[frame]), wordsOn(want))
			}
			if a, b := got[frame].Frames[0].View, want.Frames[0].View; a.CellSize() != b.CellSize() {
				t.Fatalf("%sframe %d has cells of %v pixels, want %v", camera, frame, a.CellSize(), b.CellSize())
			}
		}
	}
}

func TestAPlotMayHaveAStateThatALaterShotsRuleLacks(t *testing.T) {
	pages := pagesOfFrames(t, planOf(t, `seed: block
rule: 3/3/6
time: {length: 1s, speed: 2}
shots: [{overlays: [{plot: 5}]}, {continue: true, rule: Life}]`))
	if got := wordsOn(pages[1]); !strings.Contains(got, "state 5 0") {
		t.Errorf("the plot has %s", got)
	}
}
