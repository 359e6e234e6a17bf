package overlay

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

const (
	leastUnit = 14 // pixels
	leastText = 10 // pixels
	// A slot's text is made small enough for it to be this many units wide.
	slotUnits = 12
	// In units:
	pageMargin     = 0.8
	slotSpace      = 0.9
	sharedPageText = 0.8
)

// Layout says where everything on a page goes. Only one goroutine may use it at a time.
type Layout struct {
	contents     Contents
	unit, scale  float64
	theme        theme
	peaks        replay.Tally
	items        [][]*item // of each slot
	sharesLegend bool
	heading      stack
	footer       stack
	slots        []*slotLayout
}

// Unit returns the size of ordinary text, in pixels, that suits a page.
func Unit(size image.Point) float64 {
	return max(math.Sqrt(float64(size.X)*float64(size.Y))/27, leastUnit)
}

// NewLayout returns the layout of a page whose ordinary text has some size, for a picture that is drawn
// at some share of the full size. [Layout.Arrange] must be called before anything is drawn.
func NewLayout(contents Contents, unit, scale float64) *Layout {
	l := &Layout{
		contents: contents,
		unit:     unit * scale,
		scale:    scale,
		peaks:    peaks(contents.Slots),
		theme:    newTheme(contents.Background, contents.Slots[0].Look),
	}
	l.listItems()
	l.addHeading()
	l.shareLegend()
	return l
}

// addHeading stacks the page's title, the overlays that go under it, and its number.
func (l *Layout) addHeading() {
	if l.contents.Heading != "" {
		l.heading.add(l.title(l.contents.Heading, l.contents.Font, l.unit))
	}
	first := &l.contents.Slots[0]
	for _, o := range l.items[0] {
		if o.Place == Heading {
			l.heading.add(l.block(o, first, l.appearance(o, l.unit, l.theme)))
		}
	}
	if l.contents.Number != "" {
		a := l.appearance(&item{Overlay: Overlay{Color: l.theme.soft}}, 0.7*l.unit, l.theme)
		l.heading.add(centredWords(l.contents.Number, a))
	}
}

// listItems makes those of every slot, and gives a place to each caption that has none.
func (l *Layout) listItems() {
	for _, slot := range l.contents.Slots {
		var items []*item
		for _, o := range slot.Overlays {
			items = append(items, l.newItem(o))
		}
		l.items = append(l.items, items)
	}
	suited := TopLeft
	if l.contents.Grows || !l.Bare() {
		suited = Above
	}
	for _, it := range slices.Concat(l.items...) {
		if it.Place == Suited {
			it.Place = suited
		}
	}
}

func isFooter(o *item) bool { return o.Kind == Legend && o.Place == Below }

// shareLegend puts one legend at the foot of the page, if all the slots can use the same one.
func (l *Layout) shareLegend() {
	var entries []Entry
	var o *item
	for number, slot := range l.contents.Slots {
		i := slices.IndexFunc(l.items[number], isFooter)
		if i < 0 || len(l.contents.Slots) == 1 {
			return
		}
		o = l.items[number][i]
		key := slot.key(&o.Overlay)
		entries = merged(entries, key)
		if entries == nil || key[0].Words != entries[0].Words {
			return
		}
	}
	l.sharesLegend = true
	l.footer.add(&block{content: l.newLegend(o, l.appearance(o, l.unit, l.theme), entries), item: o})
}

// Bare reports whether the page is one viewport with nothing around it.
func (l *Layout) Bare() bool {
	first := &l.contents.Slots[0]
	return len(l.contents.Slots) == 1 && first.Title == "" && l.contents.Heading+l.contents.Number == "" &&
		!slices.ContainsFunc(l.items[0], takesRoom)
}

// takesRoom reports whether an overlay goes outside the viewport.
func takesRoom(o *item) bool {
	return o.Kind == Axes || o.Place >= Above && o.Place != Suited
}

// Colors returns those that drawings may have, other than the cells' own.
func (l *Layout) Colors() (colors []color.NRGBA) {
	add := func(more ...color.NRGBA) {
		for _, c := range more {
			if c.A > 0 && !slices.Contains(colors, c) {
				colors = append(colors, c)
			}
		}
	}
	if !l.Bare() {
		add(l.theme.ink, l.theme.soft, l.theme.faint)
	}
	for _, s := range l.slots {
		if s.Compared != nil {
			add(s.onCells.accent, s.onCells.dim)
		}
		for _, o := range s.items {
			t := s.onCells
			if o.Place >= Above {
				t = l.theme
			}
			add(o.Color)
			add(t.colorsOf(o.Overlay)...)
			if o.Kind == Legend {
				add(stateColors(s.Key)...)
			}
		}
	}
	return colors
}

// colorsOf returns the colours that an overlay takes from a theme.
func (t theme) colorsOf(o Overlay) []color.NRGBA {
	switch o.Kind {
	case Mark:
		return []color.NRGBA{t.accent}
	case Notes:
		return []color.NRGBA{t.accent, t.soft}
	case Counts:
		return []color.NRGBA{nearBlack, white, t.soft}
	case Plot:
		colors := []color.NRGBA{t.soft, t.faint}
		for _, figure := range o.Series {
			colors = append(colors, t.curveColor(&o, figure))
		}
		return colors
	}
	return []color.NRGBA{t.ink}
}

// Drawings returns all that is drawn over the cells, given what each slot shows.
func (l *Layout) Drawings(moments []Moment) []surface.Drawing {
	var s drawingList
	for i, items := range l.items {
		for _, it := range items {
			it.update(l.contents.Clock, &moments[i])
		}
	}
	l.heading.draw(&s, &moments[0])
	for i, slot := range l.slots {
		slot.draw(&s, &moments[i])
	}
	l.footer.draw(&s, &moments[0])
	return s
}
