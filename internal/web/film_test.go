package web_test

import (
	"image"
	"image/color"
	"image/png"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/lifetest/browsertest"
	"github.com/lifereel/lifereel/internal/web"
)

func TestChaptersAreMarkedAndWorkByMouseAndKeyboard(t *testing.T) {
	const awkward = `</script><b>"A" & gun</b>`
	header := web.Header{Width: 16, Height: 9, Frames: 101, FPS: 10, Chapters: []web.Chapter{
		{Title: "A glider", Frame: 10},
		{Title: awkward, Frame: 50},
		{Title: strings.Repeat("HighLife ", 20), Frame: 75},
	}}
	path := filepath.Join(t.TempDir(), "film.html")
	file := Must(os.Create(path))
	film := Must(web.NewFilm(file, header, color.NRGBA{0x1a, 0x07, 0x10, 0xff}, color.Palette{color.White}))
	var picture strings.Builder
	Must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 9))))
	Must(0, film.Picture(0, new(big.Int), true, []byte(picture.String())))
	Must(0, film.Close())
	Must(0, file.Close())

	tab := browsertest.Open(t, "file://"+path)
	const position = `[seek.value, document.querySelector("[aria-current]")?.textContent]`
	tab.Expect("[...marks.children].map(mark => mark.style.left)", "10%,50%,75%")
	tab.Expect(position, "0,")
	tab.Click("#chapters :nth-child(2)")
	tab.Expect(position, "50,"+awkward)
	tab.Photograph("chapters-wide", 960, 400)
	tab.Press("][[")
	tab.Expect(position, "10,A glider")
	tab.Do(chromedp.Focus(chromedp.CSS("#chapters :first-child")))
	tab.Press(kb.Tab + kb.Enter)
	tab.Expect(position, "50,"+awkward)
	tab.Set("#seek", "49")
	tab.Expect(position, "49,A glider")
	tab.Photograph("chapters-narrow", 360, 400)
}
