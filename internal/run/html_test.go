package run_test

import (
	"encoding/base64"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

func TestAWebPageShowsThePixelsOfThePNGsInAnyOrder(t *testing.T) {
	const text = `seed: [pulsar, {pattern: r-pentomino, at: [20, 0]}]
time: {to: 59}
canvas: {cell: 5}
style: {grid: true}
outputs: [a.html, f%d.png]`
	for _, shape := range []string{"square", "circle"} {
		r := render(t, text, "style.shape="+shape)
		if wholes := strings.Count(string(r.bytes("a.html")), " data-whole>"); wholes < 3 || wholes > 30 {
			t.Errorf("%d of 60 pictures are whole", wholes)
		}
		tab := browsertest.Open(t, "file://"+r.path("a.html"))
		for _, frame := range []int{5, 6, 9, 8, 47, 23, 24, 59} {
			tab.Set("#seek", fmt.Sprint(frame))
			tab.Expect("generation.textContent", fmt.Sprint(frame))
			_, encoded, _ := strings.Cut(browsertest.Value[string](tab, "picture.toDataURL()"), ",")
			shown := Must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))))
			samePicture(t, fmt.Sprint(shape, " frame ", frame), shown, 0, r.png(fmt.Sprintf("f%d.png", frame)).At)
		}
	}
}

func TestAWebPagePlaysOfflineByKeyboardAndMouse(t *testing.T) {
	r := render(t, fmt.Sprintf(`title: '%s'
seed: blinker
time: {to: 399, speed: 10, pauses: [{generation: 1, for: 1s}]}
camera: {region: [-2, -2, 5, 5]}
canvas: {cell: 10}
style: {palette: [red], background: black, trail: 0}
music: {key: C major}
outputs: a.html`, awkward))
	tab := browsertest.Open(t, "file://"+r.path("a.html"))
	const generation = "generation.textContent"
	const leftCell = `picture.getContext("2d").getImageData(15, 25, 1, 1).data[0]`
	tab.Expect("document.title", awkward)
	for _, step := range []struct{ keys, generation, red string }{
		{"", "0", "255"},
		{kb.ArrowRight, "1", "0"},
		{kb.ArrowRight, "2", "255"},
		{kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft, "0", "255"},
		{kb.End, "399", "0"},
	} {
		tab.Press(step.keys)
		tab.Expect(generation, step.generation)
		tab.Expect(leftCell, step.red)
	}
	tab.Click("#back")
	tab.Expect(generation, "398")
	tab.Set("#seek", "30")
	tab.Expect(generation, "20")

	browsertest.Value[bool](tab, `HTMLMediaElement.prototype.play = (play => function () {
		window.heard = this;
		return play.call(this);
	})(HTMLMediaElement.prototype.play), true`)
	tab.Press("+ ")
	tab.Expect("[play.ariaLabel, speed.value, heard.playbackRate, Math.round(heard.duration), heard.paused]",
		"Pause,2,2,41,false")
	tab.Expect("seek.valueAsNumber > 35 && Math.abs(heard.currentTime * 10 - seek.valueAsNumber) < 2", "true")
	tab.Click("#play")
	tab.Press("m")
	tab.Expect("[play.ariaLabel, heard.paused, heard.muted]", "Play,true,true")

	tab.Photograph("film-wide", 960, 600)
	tab.Photograph("film-narrow", 360, 400)
	for _, address := range tab.Requests()[1:] {
		if !strings.HasPrefix(address, "blob:") && !strings.HasPrefix(address, "data:") {
			t.Errorf("the page asked for %s", address)
		}
	}
}
