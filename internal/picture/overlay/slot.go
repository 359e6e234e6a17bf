package overlay

import (
	"cmp"
	"image"
	"image/color"

	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// slotState is a slot, and what changes in it from moment to moment.
type slotState struct {
	*Slot
	items   []*item
	look    *paint.Look
	onCells *theme
}

// slotLayout is where the overlays of one slot go.
type slotLayout struct {
	*slotState
	layout       *Layout
	unit         float64
	above, below stack
	titleRule    surface.Box // under a title that stands over several slots
	floatingArea surface.Box
	floating     []*block
	axes         []*axes
	marks        []*mark
}

// defaultSizes has the size of each kind's text, in units.
var defaultSizes = [...]float64{
	Caption: 1, Mark: 1, Counts: 1, Axes: 0.55, Legend: 0.8, Plot: 0.62, Notes: 1, Focus: 1, Inset: 7, Image: 2.5,
}

func (l *Layout) newSlot(slot *slotState, unit float64) *slotLayout {
	s := &slotLayout{slotState: slot, layout: l, unit: unit}
	if slot.Title != "" {
		s.above.add(l.title(slot.Title, slot.Font, unit))
	}
	for _, o := range s.items {
		switch {
		case o.Kind == Axes:
			s.axes = append(s.axes, &axes{l.appearance(o, unit, l.theme), o, slot.Reach})
		case o.Kind == Mark:
			s.marks = append(s.marks, &mark{appearance: l.appearance(o, unit, s.onCells), item: o})
		case o.Kind == Counts || o.Kind == Notes || o.Kind == Focus: // drawn on the cells
		case o.Place == Heading || l.sharedLegend != nil && isFooter(o): // the page has its box
		case o.Place == Above:
			s.above.add(l.block(o, slot, l.appearance(o, unit, l.theme)))
		case o.Place == Below:
			s.below.add(l.block(o, slot, l.appearance(o, unit, l.theme)))
		default:
			s.floating = append(s.floating, l.block(o, slot, l.appearance(o, unit, s.onCells)))
		}
	}
	return s
}

func (l *Layout) appearance(o *item, unit float64, t *theme) appearance {
	builtIn := surface.Regular()
	if o.Kind == Mark || o.Kind == Counts || o.Kind == Focus {
		builtIn = surface.Bold()
	}
	if o.Kind == Mark && l.contents.CellsFirst {
		unit *= 0.7
	}
	size := cmp.Or(o.Size*l.scale, max(defaultSizes[o.Kind]*unit, leastText*l.scale))
	return appearance{lettering{cmp.Or(o.Font, l.contents.Font, builtIn), size}, t, &o.Color}
}

func (l *Layout) title(words string, font *surface.Font, size float64) *block {
	a := appearance{lettering: lettering{cmp.Or(font, surface.Bold()), size}, theme: l.theme, color: new(color.NRGBA)}
	return centredWords(words, a)
}

// centredWords returns a caption that never changes and always shows.
func centredWords(words string, a appearance) *block {
	return &block{content: &caption{appearance: a, text: Template{{Words: words}}, align: 0.5}, item: &item{}}
}

func (l *Layout) block(o *item, slot *slotState, a appearance) *block {
	floats := o.Place.floats()
	align := 0.5
	if floats {
		align, _ = o.Place.shares()
	}
	switch o.Kind {
	case Legend:
		return &block{content: l.legendOf(slot, o, a), item: o}
	case Inset:
		return &block{content: newInset(a, &o.Overlay, slot.Look.Honeycomb), item: o}
	case Image:
		return &block{content: newPicture(a, o.Picture), item: o}
	case Plot:
		return &block{content: newPlot(a, &o.Overlay, slot.Slot, l.peaks), item: o}
	}
	c := &caption{appearance: a, text: o.Text, widest: slot.Widest, align: align, floats: floats}
	return &block{content: c, item: o}
}

// insets is the room that a slot needs around its viewport.
type insets struct {
	above, below float64
	gutters      surface.Point // for axes
}

// atLeast returns the insets with enough room for some others too.
func (in insets) atLeast(other insets) insets {
	return insets{
		above:   max(in.above, other.above),
		below:   max(in.below, other.below),
		gutters: pt(max(in.gutters.X, other.gutters.X), max(in.gutters.Y, other.gutters.Y)),
	}
}

func (s *slotLayout) gap() float64 { return 0.35 * s.unit }

func (s *slotLayout) insets(width float64) insets {
	in := insets{above: s.above.fit(width, s.gap()), below: s.below.fit(width, s.gap())}
	for _, a := range s.axes {
		in = in.atLeast(insets{gutters: a.gutters()})
	}
	return in
}

// settle places the overlays around a viewport, between the sides of a column.
func (s *slotLayout) settle(viewport, column surface.Box, in insets) {
	column.Top = viewport.Top - in.gutters.Y - s.above.fit(column.Width(), s.gap())
	s.above.settle(column, viewport, s.gap())
	column.Top = viewport.Bottom + s.gap()
	s.below.fit(column.Width(), s.gap())
	s.below.settle(column, viewport, s.gap())
	s.floatingArea = viewport.Inset(min(0.8*s.unit, viewport.Width()/8, viewport.Height()/8))
	settleFloating(s.floating, s.floatingArea, s.unit)
}

// spreadTitle centres the settled title over its viewport and others, which end some pixels further right.
func (s *slotLayout) spreadTitle(viewport surface.Box, further float64) {
	s.titleRule = surface.Box{}
	if s.Title == "" || further == 0 {
		return
	}
	title := s.above.rows[0][0].content.(*caption)
	title.settle(title.box.Moved(pt(further/2, 0)))
	top := title.box.Bottom + s.gap()/3
	thickness := max(s.unit/16, 1)
	rule := surface.Box{Left: viewport.Left, Top: top, Right: viewport.Right + further, Bottom: top + thickness}
	s.titleRule = onPixels(rule)
}

func (s *slotLayout) draw(on *drawingList, m *Moment) {
	s.drawEdge(on, m.Frame.View)
	s.drawOnCells(on, m)
	for _, a := range s.axes {
		a.show(on, func() { a.draw(on, m.Frame.View) })
	}
	if s.titleRule.Width() > 0 {
		on.boxes(s.layout.theme.soft, s.titleRule)
	}
	s.above.draw(on, m)
	s.below.draw(on, m)
	s.drawMarksAndFloating(on, m)
}

// drawEdge shows where the cells end, if nothing else does.
func (s *slotLayout) drawEdge(on *drawingList, v *paint.View) {
	if s.layout.Bare() || s.look.Grid.A != 0 || s.look.Pens {
		return
	}
	edge := surface.BoxOf(v.Box)
	// A rule's own background fills the box, and a second edge within that would only be clutter.
	filled := s.look.Colors.Ramp().Distinct && s.look.Background() != s.layout.background
	if !v.Limit.Empty() && !v.Region.Empty() && !v.Moving && !filled {
		edge = v.Bounds()
	}
	on.border(s.layout.theme.faint, edge, s.unit/30, image.Rectangle{})
}

// drawOnCells draws what belongs to single cells: differences, counts, a focus and notes.
func (s *slotLayout) drawOnCells(on *drawingList, m *Moment) {
	if s.Compared != nil {
		on.add(m.Frame.Mark(m.Missing, s.onCells.dim))
		on.add(m.Frame.Mark(m.Extra, s.onCells.accent))
	}
	for _, o := range s.items {
		switch o.Kind {
		case Counts:
			o.show(on, func() { s.layout.appearance(o, s.unit, s.onCells).drawCounts(on, m, &o.Overlay) })
		case Focus:
			o.show(on, func() { s.layout.appearance(o, s.unit, s.onCells).drawFocus(on, m, &o.Overlay) })
		case Notes:
			o.show(on, func() { s.layout.appearance(o, s.unit, s.onCells).drawNotes(on, &o.Overlay, m) })
		}
	}
}

// drawMarksAndFloating draws the marks' boxes, then the floating blocks, and then the labels.
func (s *slotLayout) drawMarksAndFloating(on *drawingList, m *Moment) {
	for _, k := range s.marks {
		k.show(on, func() { k.drawBox(on, m.Frame.View) })
	}
	for _, b := range s.floating {
		b.show(on, func() { b.draw(on, m) })
	}
	for _, k := range s.marks {
		k.show(on, func() { k.drawLabel(on, m) })
	}
}
