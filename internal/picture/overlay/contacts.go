package overlay

import (
	"cmp"
	"image"
	"math"
	"strconv"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// PlainPage is the background of a contact sheet and of a chart, whose inks follow.
var (
	PlainPage            = white
	plainSoft, plainLine = rgb(0x565a63), rgb(0xd9dbe0)
)

// Contact is one picture of a contact sheet.
type Contact struct {
	Picture *image.NRGBA
	Number  int
	Label   string
}

// ContactSheet sets some pictures in rows under a title, which may be empty, and returns the size of the page.
func ContactSheet(title string, contacts []Contact, font *surface.Font) (image.Point, []surface.Drawing) {
	const leastWidth = 96
	tile := pt(leastWidth, 1)
	for _, c := range contacts {
		tile = pt(max(tile.X, float64(c.Picture.Rect.Dx())), max(tile.Y, float64(c.Picture.Rect.Dy())))
	}
	letters := lettering{cmp.Or(font, surface.Regular()), max(tile.X/24, leastText)}
	bold := lettering{cmp.Or(font, surface.Bold()), letters.size}
	gap := math.Round(1.6 * letters.size)
	indent := bold.width(strconv.Itoa(contacts[len(contacts)-1].Number)) + letters.size/2
	labels := 0.0
	for _, c := range contacts {
		labels = max(labels, letters.wrap(c.Label, tile.X-indent).extent().Y)
	}
	pitch := tile.Plus(pt(gap, math.Round(gap+labels+letters.size/3)))
	columns := contactColumns(len(contacts), pitch)
	page := surface.Box{Right: gap + float64(columns)*pitch.X}
	top := gap
	var s drawingList
	if title != "" {
		heading := bold.scaled(max(page.Width()/55/bold.size, 1.3)).wrap(title, page.Width()-2*gap)
		s.texts(nearBlack, heading.in(page.Inset(gap), 0)...)
		top += math.Round(heading.extent().Y + gap/2)
	}
	for i, c := range contacts {
		corner := pt(gap+float64(i%columns)*pitch.X, top+float64(i/columns)*pitch.Y)
		slot := surface.Box{Right: tile.X, Bottom: tile.Y}.Moved(corner)
		box := onPixels(placed(pt(float64(c.Picture.Rect.Dx()), float64(c.Picture.Rect.Dy())), slot, 0.5, 0.5))
		s = append(s, surface.Drawing{Image: c.Picture, ImageBox: box})
		s.border(plainLine, slot, 1, image.Rectangle{})
		below := slot.Moved(pt(0, tile.Y+letters.size/3))
		s.texts(nearBlack, bold.wrap(strconv.Itoa(c.Number), indent).in(below, 0)...)
		s.texts(plainSoft, letters.wrap(c.Label, tile.X-indent).in(below.Moved(pt(indent, 0)), 0)...)
	}
	rows := (len(contacts) + columns - 1) / columns
	return image.Pt(int(page.Right), int(top+float64(rows)*pitch.Y)), s
}

// contactColumns returns as many as make a page a little wider than tall, with few gaps in its last row.
func contactColumns(count int, pitch surface.Point) (best int) {
	const wideness = 1.3
	least := math.Inf(1)
	for columns := 1; columns <= count; columns++ {
		rows := (count + columns - 1) / columns
		shape := float64(columns) * pitch.X / (float64(rows) * pitch.Y) / wideness
		if cost := max(shape, 1/shape) + 3*float64(rows*columns-count)/float64(count); cost < least {
			best, least = columns, cost
		}
	}
	return best
}
