package run_test

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

// middleOf returns the point in the middle of an element.
func middleOf(tab *browsertest.Tab, id string) (x, y float64) {
	middle := browsertest.Value[[2]float64](tab,
		"(box => [box.x + box.width / 2, box.y + box.height / 2])("+id+".getBoundingClientRect())")
	return middle[0], middle[1]
}

// writePage saves a page beside some outputs, and returns its address.
func (r *rendered) writePage(name, body string) string {
	Must(0, os.WriteFile(r.path(name), []byte("<!doctype html>"+body), 0o666))
	return "file://" + r.path(name)
}

// contrastIn returns the contrast ratio, as WCAG defines it, of the lightest and darkest pixels of an area.
func contrastIn(screen image.Image, area image.Rectangle) float64 {
	darkest, lightest := 1.0, 0.0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := Linear(screen.At(x, y))
			luminance := 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2]
			darkest, lightest = min(darkest, luminance), max(lightest, luminance)
		}
	}
	return (lightest + 0.05) / (darkest + 0.05)
}

func TestATransparentPieceAndItsControlsShowOnAnyPage(t *testing.T) {
	r := render(t, `seed: block
time: {to: 3}
camera: {region: [-3, -3, 6, 6]}
canvas: {cell: 50}
style: {palette: [white], background: transparent, trail: 0}
outputs: [white.html, {file: black.html, set: {style.palette: [black]}}]`)
	tab := browsertest.Open(t, "about:blank")
	cells := image.Rect(100, 100, 260, 220)
	playButton := image.Rect(66, 368, 86, 386)
	for _, piece := range []string{"white", "black"} {
		tab.Do(chromedp.EmulateViewport(360, 400), chromedp.Navigate("file://"+r.path(piece+".html")))
		tab.Expect("generation.textContent", "0")
		tab.Photograph(piece+"-alone", 360, 400)
		if ratio := contrastIn(tab.Screen(), cells); ratio < 4.5 {
			t.Errorf("%s cells alone have a contrast of %.1f", piece, ratio)
		}
		for name, page := range map[string]color.Gray{"white": {0xff}, "black": {0}} {
			// The frame holds the film itself, since one file may not look into another.
			tab.Do(chromedp.Navigate(r.writePage("host.html", fmt.Sprintf(
				`<body style="margin: 0; background: %s"><iframe id="frame" width="360" height="400"
				style="display: block; border: 0" srcdoc="%s"></iframe>`,
				name, html.EscapeString(string(r.bytes(piece+".html")))))))
			tab.Expect("frame.contentWindow.generation?.textContent", "0")
			tab.Photograph(piece+"-on-"+name, 360, 400)
			screen := tab.Screen()
			if Apart(screen.At(40, 40), page) > 0 {
				t.Errorf("%s on %s: the page shows as %v", piece, name, screen.At(40, 40))
			}
			if ratio := contrastIn(screen, cells); ratio < 2 {
				t.Errorf("%s on %s: the cells have a contrast of %.1f", piece, name, ratio)
			}
			if ratio := contrastIn(screen, playButton); ratio < 4.5 {
				t.Errorf("%s on %s: the play button has a contrast of %.1f", piece, name, ratio)
			}
		}
	}
}

func TestTheWholeGenerationShowsAtAnyWidth(t *testing.T) {
	const fits = `[...document.querySelectorAll(".controls > *, .position > *")].every(e =>
		e.scrollWidth <= e.clientWidth + 1 && e.getBoundingClientRect().right <= innerWidth)`
	tab := browsertest.Open(t, "about:blank")
	for _, tt := range []struct{ from, to, want string }{
		{"99998", "100000", "100000"},
		{"18446744073709551615", "18446744073709551616", "18446744073709551616"},
		{"1267650600228229401496703205375", "1267650600228229401496703205376", "≈1.26765×10³⁰"},
	} {
		r := render(t, "seed: blinker\nmusic:\ntime: {from: "+tt.from+", to: "+tt.to+"}\noutputs: a.html")
		tab.Do(chromedp.EmulateViewport(1280, 400), chromedp.Navigate("file://"+r.path("a.html")))
		tab.Expect("generation.title", "Generation "+tt.from)
		slider := browsertest.Value[string](tab, "String(seek.clientWidth)")
		tab.Press(kb.End)
		tab.Expect("[generation.textContent, generation.title, seek.clientWidth]",
			tt.want+",Generation "+tt.to+","+slider)
		for _, width := range []int64{320, 360, 600, 1280} {
			tab.Photograph(fmt.Sprint("generation-", len(tt.to), "-", width), width, 400)
			tab.Expect(fits, "true")
		}
	}
}

func TestThePictureAgreesWithItsControlsAndItsSound(t *testing.T) {
	r := render(t, "seed: blinker\ntime: {to: 999, speed: 25}\ncanvas: {cell: 4}\nmusic:\noutputs: a.html")
	tab := browsertest.Open(t, "file://"+r.path("a.html"))
	// A playing film moves on by at least one generation in this time.
	const holds = `(before => new Promise(later => setTimeout(later, 200))
		.then(() => generation.textContent === before))(generation.textContent)`

	tab.Set("#seek", "30")
	tab.Set("#speed", "2")
	// A page with this listener is loaded again after Back, as one that the browser has let go of is.
	browsertest.Value[bool](tab, `addEventListener("unload", () => {}), true`)
	tab.Do(chromedp.Navigate(r.writePage("other.html", "<p>Elsewhere")), chromedp.NavigateBack())
	tab.Expect("[document.readyState, generation.textContent, seek.value, speed.value]", "complete,0,0,1")

	tab.Do(chromedp.Focus(chromedp.CSS("#speed")))
	tab.Press(kb.PageDown + kb.PageDown + kb.ArrowRight + kb.PageUp)
	tab.Expect("[generation.textContent, speed.value]", "2,1")
	tab.Press(kb.ArrowDown)
	tab.Expect("speed.value", "2")

	browsertest.Value[bool](tab, `HTMLMediaElement.prototype.play = (play => function () {
		window.heard = this; return play.call(this) })(HTMLMediaElement.prototype.play), true`)
	tab.Click("#picture")
	tab.Expect("[play.ariaLabel, heard.paused, seek.valueAsNumber > 2]", "Pause,false,true")

	x, y := middleOf(tab, "seek")
	tab.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	tab.Expect("[Math.abs(generation.textContent - 500) < 3, heard.paused]", "true,true")
	tab.Expect(holds, "true")
	tab.Do(chromedp.MouseEvent(chromedp.MouseReleased, x, 10, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	tab.Expect("[play.ariaLabel, heard.paused, generation.textContent > 505]", "Pause,false,true")

	browsertest.Value[bool](tab, "heard.pause(), true")
	tab.Expect("[play.ariaLabel, Math.abs(generation.textContent - heard.currentTime * 25) <= 1]", "Play,true")
	tab.Expect(holds, "true")
	browsertest.Value[bool](tab, "heard.play(), true")
	tab.Expect("play.ariaLabel", "Pause")
	tab.Expect(holds, "false")
	tab.Click("#picture")
	tab.Expect("[play.ariaLabel, heard.paused]", "Play,true")
}

func TestTheManualsFrameFitsAPhone(t *testing.T) {
	manual := Must(os.ReadFile(filepath.Join(Root(), "docs", "teachers.md")))
	frame := regexp.MustCompile(`<iframe.*</iframe>`).Find(manual)
	r := render(t, "seed: gosper-gun\ntime: {to: 1}\ncanvas: {size: 640x360}\noutputs: gun.html")
	tab := browsertest.Open(t, r.writePage("course.html", string(frame)))
	const width = `document.querySelector("iframe").offsetWidth`
	tab.Photograph("course-wide", 1280, 800)
	tab.Expect(width, "800")
	tab.Photograph("course-narrow", 360, 640)
	tab.Expect(width, "344") // the page's margins are 8 pixels
}
