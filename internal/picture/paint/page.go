package paint

import (
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Page is one picture: frames, which overlap only as the layers of a slot, and drawings on top. It never changes.
type Page struct {
	Frames   []Frame
	Drawings []surface.Drawing
	// Background lies around the frames. The zero colour means the book's, so in a book whose background is
	// transparent every page's must be too.
	Background color.NRGBA
	// Beneath, if it is set, is a page that this one dissolves in over. This one shows by Opacity, from 0 to 1.
	// Both must then give their backgrounds.
	Beneath *Page
	Opacity float64
}

// showing returns the pages of a dissolve that can be seen, from the lowest up, each with its background and with
// nothing beneath it. The lowest is opaque.
func (p Page) showing(bookBackground color.NRGBA) (pages []Page) {
	for next := &p; next != nil; next = next.Beneath {
		page := *next
		page.Beneath = nil
		if page.Background.A == 0 {
			page.Background = bookBackground
		}
		if next.Beneath == nil || page.Opacity >= 1 {
			page.Opacity = 1
			pages = append(pages, page)
			break
		}
		if page.Opacity > 0 {
			pages = append(pages, page)
		}
	}
	slices.Reverse(pages)
	return pages
}
