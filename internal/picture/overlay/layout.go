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
	background   color.NRGBA
	theme        *theme
	peaks        replay.Tally
	states       []*slotState
	sharedLegend *item // the last slot's, if one legend serves them all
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
		theme:    newTheme(contents.Background, &contents.Slots[0], contents.Changing),
	}
	l.listSlots()
	l.addHeading()
	l.shareLegend()
	return l
}

// addHeading stacks the page's title, the overlays that go under it, and its number.
func (l *Layout) addHeading() {
	if l.contents.Heading != "" {
		l.heading.add(l.title(l.contents.Heading, l.contents.Font, l.unit))
	}
	first := l.states[0]
	for _, o := range first.items {
		if o.Place == Heading {
			l.heading.add(l.block(o, first, l.appearance(o, l.unit, l.theme)))
		}
	}
	if l.contents.Number != "" {
		a := l.appearance(&item{}, 0.7*l.unit, l.theme)
		a.color = &l.theme.soft
		l.heading.add(centredWords(l.contents.Number, a))
	}
}

// listSlots makes the state of each, and gives a place to each caption that has none.
func (l *Layout) listSlots() {
	for i := range l.contents.Slots {
		slot := &l.contents.Slots[i]
		s := &slotState{Slot: slot, look: slot.Look}
		s.onCells = newTheme(slot.Look.Background(), slot, l.contents.Changing)
		for number, o := range slot.Overlays {
			s.items = append(s.items, l.newItems(number, o)...)
		}
		l.states = append(l.states, s)
	}
	suited := TopLeft
	if l.contents.Grows || !l.Bare() {
		suited = Above
	}
	for _, s := range l.states {
		for _, it := range s.items {
			if it.Place == Suited {
				it.Place = suited
			}
		}
	}
}

func isFooter(o *item) bool { return o.Kind == Legend && o.Place == Below }

// shareLegend puts one legend at the foot of the page, if all the slots can use the same one.
func (l *Layout) shareLegend() {
	var entries []Entry
	var o *item
	for _, slot := range l.states {
		i := slices.IndexFunc(slot.items, isFooter)
		if i < 0 || len(l.states) == 1 || slot.Keys != nil {
			return
		}
		o = slot.items[i]
		key := slot.key(slot.Key, o)
		entries = merged(entries, key)
		if entries == nil || key[0].Words != entries[0].Words {
			return
		}
	}
	o = new(*o)
	l.sharedLegend = o
	l.footer.add(&block{content: l.newLegend(o, l.appearance(o, l.unit, l.theme), entries), item: o})
}

// Bare reports whether the page is one viewport with nothing around it.
func (l *Layout) Bare() bool {
	first := &l.contents.Slots[0]
	return len(l.contents.Slots) == 1 && first.Title == "" && l.contents.Heading+l.contents.Number == "" &&
		!slices.ContainsFunc(l.states[0].items, takesRoom)
}

// takesRoom reports whether an overlay goes outside the viewport.
func takesRoom(o *item) bool {
	return o.Kind == Axes || !o.Place.floats() && o.Place != Suited
}

// update brings all that may change to some moments. It leaves nothing of the moments before.
func (l *Layout) update(background color.NRGBA, moments []Moment) {
	l.background = background
	if l.contents.Changing {
		l.theme.suit(background, moments[0].Frame.Look)
	}
	for i, s := range l.states {
		m := &moments[i]
		if l.contents.Changing {
			s.look = m.Frame.Look
			s.onCells.suit(s.look.Background(), s.look)
		}
		for _, it := range s.items {
			it.update(l.contents.Clock, m.At, m.Overlays)
		}
	}
	if l.sharedLegend != nil {
		l.sharedLegend.update(l.contents.Clock, moments[0].At, moments[len(moments)-1].Overlays)
	}
}

// Drawings returns all that is drawn over the cells, given the page's background and what each slot shows.
func (l *Layout) Drawings(background color.NRGBA, moments []Moment) []surface.Drawing {
	l.update(background, moments)
	var s drawingList
	l.heading.draw(&s, &moments[0])
	for i, slot := range l.slots {
		slot.draw(&s, &moments[i])
	}
	l.footer.draw(&s, &moments[0])
	return s
}
