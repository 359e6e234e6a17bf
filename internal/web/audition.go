package web

import (
	"bufio"
	"cmp"
	"fmt"
	"image/color"
	"io"
)

// Audition streams one HTML file with a card for each of some films, any of which plays when it is chosen.
type Audition struct{ film Film }

// NewAudition starts a page that goes with the films' background.
func NewAudition(w io.Writer, title, alt string, background color.NRGBA) (*Audition, error) {
	a := &Audition{Film{bufio.NewWriter(w)}}
	ground := Ground(background, nil)
	return a, pages().ExecuteTemplate(a.film.w, "audition start", map[string]any{
		"Title": title, "Alt": alt, "Scheme": schemeOn(ground), "Ground": ground,
	})
}

// Add takes a card, and functions that write its PNG and the page of its film.
func (a *Audition) Add(number int, label string, poster, film func(io.Writer) error) error {
	return cmp.Or(
		pages().ExecuteTemplate(a.film.w, "audition card", map[string]any{"Number": number, "Label": label}),
		a.film.data(fmt.Sprintf(`id="poster-%d"`, number), poster),
		a.film.data(fmt.Sprintf(`id="film-%d"`, number), film),
	)
}

// Close ends the page.
func (a *Audition) Close() error {
	return cmp.Or(pages().ExecuteTemplate(a.film.w, "audition end", nil), a.film.w.Flush())
}
