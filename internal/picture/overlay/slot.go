package overlay

import (
	"cmp"
	"image"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

// slotLayout is where the overlays of one slot go.
type slotLayout struct {
	*Slot
	layout       *Layout
	unit         float64
	onStage      theme
	above, below shelf
	floating     []*block
	axes         []*axes
	marks        []*mark
}

// defaultSizes has the size of each kind's text, in units.
var defaultSizes = [...]float64{Caption: 1, Mark: 1, Counts: 1, Axes: 0.55, Legend: 0.8, Plot: 0.62, Notes: 1}

func (l *Layout) newSlot(slot *Slot, unit float64) *slotLayout {
	s := &slotLayout{Slot: slot, layout: l, unit: unit, onStage: newTheme(slot.Look.Background(), slot.Look)}
	if slot.Title != "" {
		s.above.add(l.title(slot.Title, slot.Font, unit))
	}
	for i := range slot.Overlays {
		switch o := &slot.Overlays[i]; {
		case o.Kind == Axes:
			s.axes = append(s.axes, &axes{l.manner(o, unit, l.theme), o, slot.Reach})
		case o.Kind == Mark:
			s.marks = append(s.marks, &mark{manner: l.manner(o, unit, s.onStage), Overlay: o})
		case o.Kind == Counts || o.Kind == Notes || o.Place == Heading || l.sharesLegend && isFooter(*o):
		case o.Place == Above:
			s.above.add(l.block(o, slot, l.manner(o, unit, l.theme)))
		case o.Place == Below:
			s.below.add(l.block(o, slot, l.manner(o, unit, l.theme)))
		default:
			s.floating = append(s.floating, l.block(o, slot, l.manner(o, unit, s.onStage)))
		}
	}
	return s
}

func (l *Layout) manner(o *Overlay, unit float64, t theme) manner {
	builtIn := surface.Regular()
	if o.Kind == Mark || o.Kind == Counts {
		builtIn = surface.Bold()
	}
	size := cmp.Or(o.Size*l.scale, max(defaultSizes[o.Kind]*unit, leastText*l.scale))
	return manner{lettering{cmp.Or(o.Font, l.page.Font, builtIn), size}, t, o.Color}
}

func (l *Layout) title(words string, font *surface.Font, size float64) *block {
	m := manner{lettering: lettering{cmp.Or(font, surface.Bold()), size}, theme: l.theme}
	return &block{content: &caption{manner: m, text: Template{{Words: words}}, align: 0.5}, Overlay: &Overlay{}}
}

func (l *Layout) block(o *Overlay, slot *Slot, m manner) *block {
	floats, align := o.Place < Above, 0.5
	if floats {
		align, _ = o.Place.shares()
	}
	switch o.Kind {
	case Legend:
		return &block{content: &legend{manner: m, entries: slot.key(o), floats: floats}, Overlay: o}
	case Plot:
		return &block{content: newPlot(m, o, slot, l.peaks), Overlay: o}
	}
	return &block{content: &caption{manner: m, text: o.Text, widest: slot.Widest, align: align, floats: floats}, Overlay: o}
}

// insets is the room that a slot needs around its stage.
type insets struct {
	above, below float64
	gutters      surface.Point // for axes
}

func (s *slotLayout) gap() float64 { return 0.35 * s.unit }

func (s *slotLayout) insets(width float64) insets {
	in := insets{above: s.above.fit(width, s.gap()), below: s.below.fit(width, s.gap())}
	for _, a := range s.axes {
		in.gutters = pt(max(in.gutters.X, a.gutters().X), max(in.gutters.Y, a.gutters().Y))
	}
	return in
}

// settle places the overlays around a stage, between the sides of a column.
func (s *slotLayout) settle(stage, column surface.Box, in insets) {
	column.Top = stage.Top - in.gutters.Y - s.above.fit(column.Width(), s.gap())
	s.above.settle(column, stage, s.gap())
	column.Top = stage.Bottom + s.gap()
	s.below.fit(column.Width(), s.gap())
	s.below.settle(column, stage, s.gap())
	float(s.floating, stage.Inset(min(0.8*s.unit, stage.Width()/8, stage.Height()/8)), s.unit)
}

func (s *slotLayout) draw(on *sketch, m *Moment) {
	v, now := m.Frame.View, m.Tally[replay.Generation]
	if !s.layout.Bare() && s.Look.Grid.A == 0 && !s.Look.Pens {
		edge := surface.BoxOf(v.Box)
		if !v.Limit.Empty() && !v.Region.Empty() && !v.Moving {
			edge = v.Bounds()
		}
		on.border(s.layout.theme.faint, edge, s.unit/30, image.Rectangle{})
	}
	if s.Compares {
		on.add(m.Frame.Mark(m.Missing, s.onStage.dim))
		on.add(m.Frame.Mark(m.Extra, s.onStage.accent))
	}
	for i := range s.Overlays {
		switch o := &s.Overlays[i]; {
		case !o.shows(now):
		case o.Kind == Counts:
			s.layout.manner(o, s.unit, s.onStage).drawCounts(on, m, o)
		case o.Kind == Notes:
			s.layout.manner(o, s.unit, s.onStage).drawNotes(on, m)
		}
	}
	for _, a := range s.axes {
		if a.shows(now) {
			a.draw(on, v)
		}
	}
	s.above.draw(on, m)
	s.below.draw(on, m)
	var taken, subjects []surface.Box
	for _, k := range s.marks {
		if k.shows(now) {
			k.drawBox(on, v)
			subjects = append(subjects, k.subject(v))
		}
	}
	for _, b := range s.floating {
		if b.shows(now) {
			b.draw(on, m)
			taken = append(taken, b.box.Inset(0.35*s.unit)) // plates may touch, since they are of one colour
		}
	}
	for _, k := range s.marks {
		if k.shows(now) {
			taken = k.drawLabel(on, m, taken, subjects)
		}
	}
}
