package overlay

import (
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/timeline"
)

// item is an overlay in one of its places on a page, as it is at the moment that is being drawn.
type item struct {
	Overlay
	number  int // among its slot's overlays
	windows timeline.Windows
	clocks  []*timeline.Clock
	hidden  bool
}

// newItems returns one for each place that an overlay takes.
func (l *Layout) newItems(number int, o Overlay) (items []*item) {
	places := o.Places
	if places == nil {
		places = []Place{o.Place}
	}
	windows := o.During.Windows(l.contents.Clock)
	for _, place := range places {
		o.Place = place
		items = append(items, &item{Overlay: o, number: number, windows: windows, clocks: l.contents.Clocks})
	}
	return items
}

// moves reports whether the overlay has other places too.
func (it *item) moves() bool { return len(it.Places) > 1 }

// meets reports whether two items may be seen together.
func (it *item) meets(other *item) bool {
	if it.moves() && other.moves() && it.number == other.number {
		return false
	}
	return it.During == nil || other.During == nil || it.windows.Meet(other.windows, it.clocks)
}

// update brings the item to an instant, at which its slot has some overlays. Those are nil if none is animated.
func (it *item) update(clock *timeline.Clock, at timeline.Instant, overlays []Overlay) {
	elsewhere := false
	if overlays != nil {
		now := overlays[it.number]
		elsewhere = it.moves() && now.Place != it.Place
		now.Place, now.Places = it.Place, it.Places
		it.Overlay = now
	}
	it.hidden = elsewhere || it.Faded >= 1 || !it.During.Holds(clock, at)
}

// show calls a function that draws some of the item, if that shows, and makes what it adds fade as one.
func (it *item) show(on *drawingList, draw func()) {
	if it.hidden {
		return
	}
	before := len(*on)
	draw()
	if it.Faded > 0 {
		surface.Fade((*on)[before:], it.Faded)
	}
}

// PlacesOf returns those that an overlay takes, given how it is at various times.
func PlacesOf(versions []Overlay) (places []Place) {
	for _, o := range versions {
		if !slices.Contains(places, o.Place) {
			places = append(places, o.Place)
		}
	}
	return places
}
