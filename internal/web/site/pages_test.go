package site_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/image/font/gofont/goregular"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
)

func TestTheOpeningCommentIsTheDescription(t *testing.T) {
	for _, tt := range []struct{ name, opening, want string }{
		{"two lines", "# One line,\n#   and another.\n", "One line, and another."},
		{"an editor's line", "# yaml-language-server: $schema=x\n\n# In C#\n", "In C#"},
		{"a document mark", "---\n# Mine\n", "Mine"},
		{"a later comment", "# Mine\n\n# The format\n", "Mine"},
		{"two paragraphs", "# Mine\n#\n# Notes\n", "Mine"},
		{"none", "title: T\n# The format\n", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			index := Must(build(t, t.TempDir(), save(t.TempDir(), "a.yaml", tt.opening+stillScene)))
			if !strings.Contains(string(Must(os.ReadFile(index))), "</h3>\n<p>"+tt.want+"</p>") {
				t.Errorf("the front page lacks the description %q", tt.want)
			}
		})
	}
}

func TestASceneComesWithThePatternsAndImagesThatItReads(t *testing.T) {
	const glider, dot = "x = 3, y = 3\nbo$2bo$3o!", "x = 1, y = 1\no!"
	var picture bytes.Buffer
	Must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	scenes, dir := t.TempDir(), t.TempDir()
	save(scenes, "dot.rle", dot)
	save(scenes, "own/cells/ship.rle", glider)
	save(scenes, "own/thumbnail.png", picture.String())
	save(scenes, "own/type.ttf", string(goregular.TTF))
	source := save(scenes, "own/my piece.yaml", `
version: 1
seed: [cells/ship.rle, {file: ../dot.rle, at: [9, 0]}, {image: thumbnail.png, at: [0, 9]}]
style: {font: type.ttf}
outputs: [a.png]
`)
	bare := save(scenes, "bare.rle", glider)
	rebuild(t, dir, source, bare)
	rebuild(t, dir, source, bare)
	expectTree(t, filepath.Join(dir, "my piece"), "cells cells/ship.rle dot.rle files files/a.png index.html"+
		" inputs-1 inputs-1/thumbnail.png my piece.yaml piece.png thumbnail.png")
	for name, want := range map[string]string{
		"my piece/cells/ship.rle":         glider,
		"my piece/dot.rle":                dot,
		"my piece/inputs-1/thumbnail.png": picture.String(),
	} {
		if got := string(Must(os.ReadFile(filepath.Join(dir, name)))); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	rebuild(t, t.TempDir(), filepath.Join(dir, "bare/bare.yaml")) // the scene on offer renders where it is

	tab := browsertest.Open(t, "file://"+filepath.Join(dir, "my piece/index.html"))
	tab.Expect(`[...document.querySelectorAll("[download]")].map(a => a.getAttribute("href"))`,
		"files/a.png,my%20piece.yaml,cells/ship.rle,dot.rle,inputs-1/thumbnail.png")
	tab.Expect(`[...document.querySelectorAll("ol code")].map(code => code.textContent)`,
		"my piece.yaml,cells/ship.rle,dot.rle,thumbnail.png,type.ttf,lifereel render 'my piece.yaml'")

	tab.Click("#copy")
	tab.Expect("copied.textContent", "Copied.")
	browsertest.Value[bool](tab,
		`document.body.appendChild(Object.assign(document.createElement("textarea"), {id: "box"})).focus(), true`)
	tab.Paste()
	tab.Expect("box.value", string(Must(os.ReadFile(source))))

	// A page that is served without TLS has no clipboard.
	browsertest.Value[bool](tab, `box.remove(), delete Navigator.prototype.clipboard`)
	tab.Click("#copy")
	tab.Expect(`getSelection().containsNode(scene.firstChild) && /Ctrl\+C/.test(copied.textContent)`, "true")
	tab.Photograph("inputs-narrow", 360, 1200)
}

func TestTheFrontPageLinksToItsParts(t *testing.T) {
	own := save(t.TempDir(), "own.yaml", stillScene)
	tab := browsertest.Open(t, "file://"+Must(build(t, t.TempDir(), "four-rules", "pulsar-print", own, "four-rules")))
	tab.Expect(`[...document.querySelectorAll("nav a")].map(a => {
		const heading = document.querySelector(a.hash);
		return [a.textContent, heading.textContent, heading.parentNode.querySelectorAll("li").length];
	})`, "For artists,For artists,1,For teachers,For teachers,2")
	tab.Photograph("parts-narrow", 360, 800)
}

func TestATransparentPieceShowsInTheGallery(t *testing.T) {
	const black = "version: 1\nseed: block\ntime: {to: 1}\nstyle: {palette: [black], background: transparent}\n"
	scenes, dir := t.TempDir(), t.TempDir()
	still := save(scenes, "still.yaml", black+"outputs: [a.png]")
	film := save(scenes, "film.yaml", strings.Replace(black, "black", "white", 1)+"outputs: [a.apng]")
	tab := browsertest.Open(t, "file://"+Must(build(t, dir, still, film)))
	const grounds = `[...document.querySelectorAll("img, iframe")].map(e => getComputedStyle(e).backgroundColor)`
	const white, dark = "rgb(255, 255, 255)", "rgb(17, 18, 22)"
	tab.Expect(grounds, white+","+dark)
	for piece, want := range map[string]string{"still": white, "film": dark} {
		tab.Do(chromedp.Navigate("file://" + filepath.Join(dir, piece, "index.html")))
		tab.Expect(grounds, want)
	}
}
