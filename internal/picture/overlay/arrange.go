package overlay

import (
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

func (l *Layout) grid() (columns, rows float64) {
	return float64(l.contents.Columns), math.Ceil(float64(len(l.contents.Slots)) / float64(l.contents.Columns))
}

func (l *Layout) margin() float64 {
	if l.contents.Margin || l.Bare() {
		return 0
	}
	return math.Round(pageMargin * l.unit)
}

// space returns the room between slots that share a width.
func (l *Layout) space(width float64) float64 {
	columns, _ := l.grid()
	return math.Round(min(slotSpace*l.unit, width/columns/10))
}

// fitSlots lays out the slots for a page of some width, and returns a column's width, what every slot
// needs around its viewport, and the height of all that is not a viewport.
func (l *Layout) fitSlots(width float64) (column float64, in insets, height float64) {
	columns, rows := l.grid()
	column = (width - (columns-1)*l.space(width)) / columns
	unit := min(l.unit, max(column/slotUnits, leastText*l.scale))
	if len(l.contents.Slots) > 1 {
		unit = min(unit, sharedPageText*l.unit)
	}
	l.slots = nil
	for _, state := range l.states {
		s := l.newSlot(state, unit)
		in = in.atLeast(s.insets(column))
		l.slots = append(l.slots, s)
	}
	height = l.heading.fit(width, l.gap()) + l.footer.fit(width, 2*l.gap()) + (rows-1)*l.space(width)
	return column, in, height + rows*(in.above+in.gutters.Y+in.below)
}

func (l *Layout) gap() float64 { return 0.3 * l.unit }

// Around returns the size of a page on which every viewport has at least some size.
func (l *Layout) Around(viewport image.Point) image.Point {
	if l.Bare() {
		return viewport
	}
	columns, rows := l.grid()
	_, in, _ := l.fitSlots(math.MaxInt32)
	column := float64(viewport.X) + in.gutters.X
	if in.above+in.below > 0 {
		column = max(column, 0.75*slotUnits*l.unit)
	}
	width := max(math.Ceil(columns*column+(columns-1)*math.Round(slotSpace*l.unit)), math.Ceil(slotUnits*l.unit))
	_, _, height := l.fitSlots(width)
	return image.Pt(int(width+2*l.margin()), int(math.Ceil(height+rows*float64(viewport.Y)+2*l.margin())))
}

// Room returns the most that a viewport can take on a page. It is negative if the rest does not fit.
func (l *Layout) Room(page image.Rectangle) image.Point {
	box := surface.BoxOf(page).Inset(l.margin())
	column, in, others := l.fitSlots(box.Width())
	return l.room(column, in, box.Height()-others)
}

// room returns the most that a viewport can take of a column, when the viewports of all the rows share a height.
func (l *Layout) room(column float64, in insets, height float64) image.Point {
	_, rows := l.grid()
	return image.Pt(surface.Floor(column-in.gutters.X), surface.Floor(height/rows+1e-6))
}

// Arrange lays the page out in a box, and returns the viewport of each slot, or nil if there is no room
// for them. fit returns how much of its room a viewport takes.
func (l *Layout) Arrange(page image.Rectangle, fit func(room image.Point) image.Point) (viewports []image.Rectangle) {
	box := surface.BoxOf(page).Inset(l.margin())
	columns, rows := l.grid()
	column, in, others := l.fitSlots(box.Width())
	room := l.room(column, in, box.Height()-others)
	if room.X < 1 || room.Y < 1 {
		return nil
	}
	size := fit(room)
	space := l.space(box.Width())
	// Spare height first parts the rows a little more, and the rest goes above and below them all.
	spare := box.Height() - others - rows*float64(size.Y)
	parting := min(spare/(rows+1), 1.5*l.unit)
	rowPitch := in.above + in.gutters.Y + float64(size.Y) + in.below + space + parting
	top := box.Top + l.heading.fit(box.Width(), l.gap()) + (spare-(rows-1)*parting)/2
	l.heading.settle(box, box, l.gap())
	column = l.narrowed(column, column-in.gutters.X-float64(size.X))
	firstLeft := box.Centre().X - (columns*column+(columns-1)*space)/2
	for i, s := range l.slots {
		row := i / l.contents.Columns
		left := firstLeft + float64(i%l.contents.Columns)*(column+space)
		x := left + (column+in.gutters.X-float64(size.X))/2
		y := top + float64(row)*rowPitch + in.above + in.gutters.Y
		viewport := image.Rectangle{Max: size}.Add(image.Pt(surface.Floor(x), surface.Floor(y)))
		s.settle(surface.BoxOf(viewport), surface.Box{Left: left, Right: left + column}, in)
		s.spreadTitle(surface.BoxOf(viewport), float64(l.laterInRow(i))*(column+space))
		viewports = append(viewports, viewport)
	}
	box.Top = top + rows*rowPitch - space - parting + 2*l.gap()
	l.footer.settle(box, box, 0)
	return viewports
}

// laterInRow counts the later generations of a slot that follow it in its row.
func (l *Layout) laterInRow(slot int) (count int) {
	for next := slot + 1; next%l.contents.Columns != 0 && next < len(l.slots) && l.slots[next].Later; next++ {
		count++
	}
	return count
}

// narrowed returns the width of a column of which some is spare. Columns that are far wider than their viewports
// close up halfway, unless their stacks need the width.
func (l *Layout) narrowed(column, spare float64) float64 {
	narrow := column - max(spare-2*l.unit, 0)/2
	needsWidth := func(s *slotLayout) bool { return s.insets(narrow) != s.insets(column) }
	if l.contents.Columns > 1 && !slices.ContainsFunc(l.slots, needsWidth) {
		return narrow
	}
	return column
}
