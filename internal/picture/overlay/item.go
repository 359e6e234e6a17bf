package overlay

import "github.com/lifereel/lifereel/internal/timeline"

// item is an overlay in its place on a page.
type item struct {
	Overlay
	windows timeline.Windows
	clocks  []*timeline.Clock
	hidden  bool // at the moment that is being drawn
}

// newItem returns that of an overlay.
func (l *Layout) newItem(o Overlay) *item {
	return &item{Overlay: o, windows: o.During.Windows(l.contents.Clock), clocks: l.contents.Clocks}
}

// meets reports whether two items are ever seen together.
func (it *item) meets(other *item) bool {
	return it.During == nil || other.During == nil || it.windows.Meet(other.windows, it.clocks)
}

// update brings the item to a moment.
func (it *item) update(clock *timeline.Clock, m *Moment) { it.hidden = !it.During.Holds(clock, m.At) }
