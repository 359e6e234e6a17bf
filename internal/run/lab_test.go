package run_test

import (
	"context"
	"fmt"
	"html"
	"image"
	"maps"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

const labOutput = "\noutputs: [{file: lab.html, interactive: true, presets: [glider]}]"

func openLab(tab *browsertest.Tab, r *rendered) {
	tab.Do(chromedp.Navigate("file://" + r.path("lab.html")))
	tab.Expect("window.running !== undefined", "true")
}

// cellsOfLab returns those of the page, once it has taken some more steps.
func cellsOfLab(tab *browsertest.Tab, steps int) Cells {
	cells := Cells{}
	for _, cell := range browsertest.Value[[][3]int](tab, fmt.Sprintf(`{
		for (let i = 0; i < %d; i++) document.getElementById("step").click();
		const {cells, stride, tables} = running.world;
		[...cells].flatMap((state, i) =>
			state ? [[i %% stride - 1 + tables.left, Math.floor(i / stride) - 1 + tables.top, state]] : []);
	}`, steps)) {
		cells[image.Pt(cell[0], cell[1])] = uint8(cell[2])
	}
	return cells
}

func TestAnInteractivePageHasTheCellsOfRender(t *testing.T) {
	tab := browsertest.Open(t, "about:blank")
	for rule, edges := range map[string]string{
		"Life": "wrap", "B36/S23": "klein", "345/2/4": "dead", "WireWorld": "wrap", "forest-fire": "dead",
		"epidemic": "wrap", "B2-a/S12": "cross", "B2/S34H": "wrap", "Immigration": "sphere",
	} {
		r := render(t,
			fmt.Sprintf("seed: {soup: {size: 24x24}}\nrule: %s\nworld: {size: 24x24, edges: %s}\ntime: {to: 1}",
				rule, edges)+labOutput)
		openLab(tab, r)
		run := replay.NewCursor(r.job.Shots[0].Lead().Source, life.Options{})
		last := 0
		for _, generation := range []int{0, 1, 2, 7, 40} {
			Same(t, fmt.Sprint(rule, " at ", generation), Must(run.At(t.Context(), bigint.Of(generation))),
				cellsOfLab(tab, generation-last))
			last = generation
		}
	}
}

const gunAndEater = `title: "</title><script>alert(1)</script> & co"
seed:
  - {pattern: gosper-gun, at: [0, 0]}
  - {cells: "2o$obo$2bo$2b2o!", at: [34, 20], switch: "<b>Eater"}
world: {size: 120x90, edges: dead}
camera: {region: [-4, -4, 60, 40]}
style: {palette: lecture, grid: true}
time: {to: 1}` + labOutput

func TestASwitchStopsAStreamAtAnyPhase(t *testing.T) {
	r := render(t, gunAndEater, "version=2")
	tab := browsertest.Open(t, "about:blank")
	openLab(tab, r)
	tab.Expect(`document.title + switches.textContent`, "</title><script>alert(1)</script> & co<b>Eater")
	isPast := func(p image.Point, _ uint8) bool { return p.X < 42 || p.X > 52 }
	for phase := range 30 {
		tab.Click("#switches button")
		open := cellsOfLab(tab, 91)
		tab.Click("#switches button")
		shut := cellsOfLab(tab, 90)
		maps.DeleteFunc(open, isPast)
		maps.DeleteFunc(shut, isPast)
		if phase > 0 && len(open) == 0 || len(shut) > 0 {
			t.Fatalf("at phase %d, %d cells pass when the way is open, and %d when it is shut", phase, len(open),
				len(shut))
		}
	}
	tab.Photograph("lab", 1000, 700)
	if size := len(r.bytes("lab.html")); size > 150_000 || len(tab.Requests()) > 1 {
		t.Errorf("the page has %d bytes, and asked for %v", size, tab.Requests())
	}
}

func TestAnInteractivePageWorksByTouchByKeyboardAndInAFrame(t *testing.T) {
	r := render(t, gunAndEater, "version=2")
	tab := browsertest.Open(t, "about:blank")
	tab.Do(chromedp.EmulateViewport(360, 640, chromedp.EmulateTouch))
	openLab(tab, r)
	tab.Click("summary")
	tab.Photograph("lab-phone", 360, 640)
	tab.Click("#clear")
	x, y := middleOf(tab, "picture")
	touch(tab, input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x + 1, Y: y + 1})
	touch(tab, input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + 25, Y: y + 1})
	touch(tab, input.DispatchTouchEventTypeTouchEnd)
	if drawn := cellsOfLab(tab, 0); !maps.Equal(drawn, Draw("ooooo").Shift(26, 16)) {
		t.Errorf("a finger drew %v", drawn)
	}
	tab.Click("#clear")
	tab.Expect("picture.focus()", "undefined")
	tab.Press(kb.Enter + kb.ArrowDown + kb.Enter + kb.ArrowDown + kb.Enter + "n")
	if stepped := cellsOfLab(tab, 0); !maps.Equal(stepped, Draw("ooo").Shift(25, 17)) {
		t.Errorf("the keys made %v", stepped)
	}
	tab.Click("#survival button:nth-of-type(3)")
	tab.Expect("rule.textContent", "B3/S3")
	if cells := cellsOfLab(tab, 1); len(cells) != 2 {
		t.Errorf("under B3/S3 a blinker leaves %v", cells)
	}
	page := html.EscapeString(string(r.bytes("lab.html")))
	tab.Do(chromedp.Navigate(r.writePage("host.html", `<iframe id="frame" srcdoc="`+page+`"></iframe>`)))
	tab.Expect("frame.contentWindow.population?.textContent", "43")
}

func TestWhatAnInteractivePageCannotRunSaysWhy(t *testing.T) {
	const world = "world: {size: 40x40}\n"
	for text, want := range map[string]string{
		world + "rule: R2,C0,M1,S3..5,B3..4,NM": "range 1",
		world + "rule: lenia":                   "values and not states",
		world + "rule: B03/S23":                 "B0",
		world + "rule: {states: [a, b, c, d, e, f], changes: [{from: b, to: c}]}": "too large",
		world + "panels: [{}, {}]": "one world",
		"":                         "needs a world",
	} {
		_, err := scene.Load(t.Context(), requestFor("seed: glider\n"+text+labOutput, t.TempDir()))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func touch(tab *browsertest.Tab, kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		_, err := chromedp.Call(ctx, input.DispatchTouchEvent, event)
		return err
	}))
}
