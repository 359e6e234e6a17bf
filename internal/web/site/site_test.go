package site_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/lifereel/lifereel/gallery"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web/site"
)

func build(t *testing.T, dir string, sources ...string) (string, error) {
	options := plan.Options{Draft: true, Warn: func(message string) { t.Error(message) }}
	return site.Build(t.Context(), sources, scene.Request{OutDir: dir}, run.Options{Options: options})
}

func TestEveryLinkOfAGalleryLeadsToAFile(t *testing.T) {
	const own = `# yaml-language-server: $schema=x
# <b>Mine</b> & yours
version: 1
title: </title><script>x()</script>
seed: blinker
music:
outputs: [a b#1.gif, 'tunes/50%.mid', f/%d.png]
`
	source := filepath.Join(t.TempDir(), "é #1.yaml")
	Must(0, os.WriteFile(source, []byte(own), 0o666))
	index := Must(build(t, t.TempDir(), source, "four-rules", "four-rules"))
	tab := browsertest.Open(t, "file://"+index)
	tab.Expect(`[...document.images].map(i => i.naturalWidth > 0)`, "true,true,true")
	tab.Expect(`document.querySelector(".cards p").textContent`, "<b>Mine</b> & yours")
	tab.Photograph("index-narrow", 360, 800)
	const links = `[...document.querySelectorAll("a, img, iframe")].map(e => e.href || e.src)`
	var names []string
	const cards = `[...document.querySelectorAll(".cards a")].map(a => a.href)`
	for _, page := range browsertest.Value[[]string](tab, cards) {
		tab.Do(chromedp.Navigate(page))
		for _, link := range browsertest.Value[[]string](tab, links) {
			path := Must(url.Parse(link)).Path
			names = append(names, filepath.Base(path))
			if Must(os.Stat(path)).Size() == 0 {
				t.Errorf("%s is empty", link)
			}
		}
		tab.Photograph("piece-narrow", 360, 800)
	}
	const rules = " index.html piece.png four-rules.png four-rules.pdf four-rules.yaml"
	if got := strings.Join(names, " "); got != "index.html piece.html a b#1.gif 50%.mid é #1.yaml"+rules+rules {
		t.Errorf("the pages link to %s", got)
	}
	tab.Click("nav a")
	tab.Click(".cards a")
	tab.Expect(`document.title + document.querySelector("pre")?.textContent`, "</title><script>x()</script>"+own)
}

func TestAGalleryReplacesOnlyAGallery(t *testing.T) {
	dir := t.TempDir()
	Must(build(t, dir, "block"))
	Must(build(t, dir, "block"))
	for _, page := range []string{"block/index.html", "index.html"} {
		path := save(dir, page, "mine")
		_, err := build(t, dir, "block")
		if err == nil || string(Must(os.ReadFile(path))) != "mine" {
			t.Errorf("%s: %v", page, err)
		}
	}
}

func TestAHeavyOutputIsOnlyNamedIfItsSceneIsBuiltIn(t *testing.T) {
	example, _ := gallery.Named("gun-tower")
	own := save(t.TempDir(), "own.yaml", example.Source)
	dir := t.TempDir()
	Must(build(t, dir, "gun-tower", own))
	for folder, isOffered := range map[string]bool{"gun-tower": false, "own": true} {
		page := string(Must(os.ReadFile(filepath.Join(dir, folder, "index.html"))))
		files := Must(filepath.Glob(filepath.Join(dir, folder, "files", "*.stl")))
		isLinked := strings.Contains(page, `.stl" download`)
		isNamed := strings.Contains(page, ".stl</code>")
		if len(files) > 0 != isOffered || isLinked != isOffered || isNamed == isOffered {
			t.Errorf("%s has %v; linked: %v, named: %v", folder, files, isLinked, isNamed)
		}
	}
}

func TestAnInteractivePageIsShownInPlaceOfARecording(t *testing.T) {
	dir := t.TempDir()
	Must(build(t, dir, "sandbox"))
	page := string(Must(os.ReadFile(filepath.Join(dir, "sandbox", "index.html"))))
	recordings := Must(filepath.Glob(filepath.Join(dir, "sandbox", "piece.*")))
	if !strings.Contains(page, `<iframe class="interactive" src="files/sandbox.html"`) || recordings != nil {
		t.Errorf("it has %v, and the page is %s", recordings, page)
	}
}

func TestACardHasTheBackgroundOfTheShotThatItShows(t *testing.T) {
	const film = `version: 2
seed: blinker
canvas: {size: 60x60}
time: {to: 1, speed: 1}
shots: [{style: {background: black}}, {style: {background: "#123456"}}]
outputs: [film.gif]
`
	source := filepath.Join(t.TempDir(), "film.yaml")
	Must(0, os.WriteFile(source, []byte(film), 0o666))
	index := string(Must(os.ReadFile(Must(build(t, t.TempDir(), source)))))
	if !strings.Contains(index, "--ground: #123456ff") {
		t.Errorf("the index is %s", index)
	}
}
