package web

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"fmt"
	"image/color"
	"io"
	"math/big"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Header is what a player needs to know before it shows a frame.
type Header struct {
	Title  string  `json:"title"`
	Alt    string  `json:"-"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Frames int     `json:"frames"`
	FPS    float64 `json:"fps"`

	Chapters []Chapter `json:"chapters,omitempty"`
}

// Chapter is a part of a film that lasts from a frame until the next chapter's.
type Chapter struct {
	Title string `json:"title"`
	Frame int    `json:"frame"`
}

// Film streams one HTML file that plays some pictures, and their sound.
type Film struct{ w *bufio.Writer }

// NewFilm starts a page that goes with the pictures' background and their other colours.
func NewFilm(w io.Writer, header Header, background color.NRGBA, colors color.Palette) (*Film, error) {
	ground := Ground(background, colors)
	transparent := background.A == 0
	f := &Film{bufio.NewWriter(w)}
	return f, pages().ExecuteTemplate(f.w, "film start", map[string]any{
		"Header":      header,
		"Scheme":      schemeOn(ground),
		"Ground":      ground,
		"Transparent": transparent,
		"Outlined":    transparent && !showsAnywhere(colors),
	})
}

// schemeOn returns the color-scheme of a page with some background.
func schemeOn(ground color.NRGBA) string {
	if light.Pale(ground) {
		return "light"
	}
	return "dark"
}

// data writes an element that holds some bytes, and that a browser does not run.
func (f *Film) data(attributes string, write func(io.Writer) error) error {
	_, startErr := fmt.Fprintf(f.w, `<script type="text/plain" %s>`, attributes)
	encoder := base64.NewEncoder(base64.StdEncoding, f.w)
	err := cmp.Or(startErr, write(encoder), encoder.Close())
	_, endErr := f.w.WriteString("</script>\n")
	return cmp.Or(err, endErr)
}

// Sound adds the WAV file that a function writes.
func (f *Film) Sound(write func(io.Writer) error) error { return f.data(`id="sound"`, write) }

// Picture adds a PNG that shows from a frame until the next picture's. Unless it is whole, it is drawn over the
// one before.
func (f *Film) Picture(frame int, generation *big.Int, whole bool, png []byte) error {
	attributes := fmt.Sprintf(`data-frame="%d" data-generation="%v"`, frame, generation)
	if whole {
		attributes += " data-whole"
	}
	return f.data(attributes, func(w io.Writer) error {
		_, err := w.Write(png)
		return err
	})
}

// Close ends the page.
func (f *Film) Close() error {
	return cmp.Or(pages().ExecuteTemplate(f.w, "film end", nil), f.w.Flush())
}
