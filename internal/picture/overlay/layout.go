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
	leastUnit, leastText = 14, 10 // pixels
	// A slot's text is made small enough for it to be this many units wide.
	slotUnits = 12
	// In units:
	pageMargin, slotSpace, sharedPageText = 0.8, 0.9, 0.8
)

// Layout says where everything on a page goes. Only one goroutine may use it at a time.
type Layout struct {
	page         Contents
	unit, scale  float64
	theme        theme
	peaks        replay.Tally
	sharesLegend bool
	heading      shelf
	footer       shelf
	slots        []*slotLayout
}

// Unit returns the size of ordinary text, in pixels, that suits a page.
func Unit(size image.Point) float64 {
	return max(math.Sqrt(float64(size.X)*float64(size.Y))/27, leastUnit)
}

// NewLayout returns the layout of a page whose ordinary text has some size, for a picture that is drawn
// at some share of the full size. [Layout.Arrange] must be called before anything is drawn.
func NewLayout(page Contents, unit, scale float64) *Layout {
	page.Slots = slices.Clone(page.Slots)
	l := &Layout{page: page, unit: unit * scale, scale: scale, peaks: peaks(page.Slots), theme: newTheme(page.Background, page.Slots[0].Look)}
	first := &page.Slots[0]
	l.suitCaptions()
	if page.Heading != "" {
		l.heading.add(l.title(page.Heading, page.Font, l.unit))
	}
	for i := range first.Overlays {
		if o := &first.Overlays[i]; o.Place == Heading {
			l.heading.add(l.block(o, first, l.manner(o, l.unit, l.theme)))
		}
	}
	if page.Number != "" {
		m := l.manner(&Overlay{Color: l.theme.soft}, 0.7*l.unit, l.theme)
		l.heading.add(&block{content: &caption{manner: m, text: Template{{Words: page.Number}}, align: 0.5}, Overlay: &Overlay{}})
	}
	l.shareLegend()
	return l
}

// suitCaptions gives a place to each caption that has none.
func (l *Layout) suitCaptions() {
	place := TopLeft
	if l.page.Grows || !l.Bare() {
		place = Above
	}
	for i := range l.page.Slots {
		overlays := slices.Clone(l.page.Slots[i].Overlays)
		for j := range overlays {
			if overlays[j].Place == Suited {
				overlays[j].Place = place
			}
		}
		l.page.Slots[i].Overlays = overlays
	}
}

func isFooter(o Overlay) bool { return o.Kind == Legend && o.Place == Below }

// shareLegend puts one legend at the foot of the page, if all the slots can use the same one.
func (l *Layout) shareLegend() {
	var entries []Entry
	var o *Overlay
	for _, slot := range l.page.Slots {
		i := slices.IndexFunc(slot.Overlays, isFooter)
		if i < 0 || len(l.page.Slots) == 1 {
			return
		}
		o = &slot.Overlays[i]
		key := slot.key(o)
		if entries = merged(entries, key); entries == nil || key[0].Words != entries[0].Words {
			return
		}
	}
	l.sharesLegend = true
	l.footer.add(&block{content: &legend{manner: l.manner(o, l.unit, l.theme), entries: entries}, Overlay: o})
}

// Bare reports whether the page is one stage with nothing around it.
func (l *Layout) Bare() bool {
	first := &l.page.Slots[0]
	return len(l.page.Slots) == 1 && first.Title == "" && l.page.Heading+l.page.Number == "" &&
		!slices.ContainsFunc(first.Overlays, func(o Overlay) bool { return o.Kind == Axes || o.Place >= Above && o.Place != Suited })
}

func (l *Layout) grid() (columns, rows float64) {
	return float64(l.page.Columns), math.Ceil(float64(len(l.page.Slots)) / float64(l.page.Columns))
}

func (l *Layout) margin() float64 {
	if l.page.Margin || l.Bare() {
		return 0
	}
	return math.Round(pageMargin * l.unit)
}

// space returns the room between slots that share a width.
func (l *Layout) space(width float64) float64 {
	columns, _ := l.grid()
	return math.Round(min(slotSpace*l.unit, width/columns/10))
}

// measure lays out the slots for a page of some width, and returns a column's width, what every slot
// needs around its stage, and the height of all that is not a stage.
func (l *Layout) measure(width float64) (column float64, in insets, height float64) {
	columns, rows := l.grid()
	column = (width - (columns-1)*l.space(width)) / columns
	unit := min(l.unit, max(column/slotUnits, leastText*l.scale))
	if l.slots = nil; len(l.page.Slots) > 1 {
		unit = min(unit, sharedPageText*l.unit)
	}
	for i := range l.page.Slots {
		s := l.newSlot(&l.page.Slots[i], unit)
		own := s.insets(column)
		in = insets{max(in.above, own.above), max(in.below, own.below), pt(max(in.gutters.X, own.gutters.X), max(in.gutters.Y, own.gutters.Y))}
		l.slots = append(l.slots, s)
	}
	height = l.heading.fit(width, l.gap()) + l.footer.fit(width, 2*l.gap()) + (rows-1)*l.space(width)
	return column, in, height + rows*(in.above+in.gutters.Y+in.below)
}

func (l *Layout) gap() float64 { return 0.3 * l.unit }

// Around returns the size of a page on which every stage has at least some size.
func (l *Layout) Around(stage image.Point) image.Point {
	if l.Bare() {
		return stage
	}
	columns, rows := l.grid()
	_, in, _ := l.measure(math.MaxInt32)
	column := float64(stage.X) + in.gutters.X
	if in.above+in.below > 0 {
		column = max(column, 0.75*slotUnits*l.unit)
	}
	width := max(math.Ceil(columns*column+(columns-1)*math.Round(slotSpace*l.unit)), math.Ceil(slotUnits*l.unit))
	_, _, height := l.measure(width)
	return image.Pt(int(width+2*l.margin()), int(math.Ceil(height+rows*float64(stage.Y)+2*l.margin())))
}

// Room returns the most that a stage can take on a page. It is negative if the rest does not fit.
func (l *Layout) Room(page image.Rectangle) image.Point {
	box := surface.BoxOf(page).Inset(l.margin())
	column, in, others := l.measure(box.Width())
	return l.room(column, in, box.Height()-others)
}

// room returns the most that a stage can take of a column, when the stages of all the rows share a height.
func (l *Layout) room(column float64, in insets, height float64) image.Point {
	_, rows := l.grid()
	return image.Pt(surface.Floor(column-in.gutters.X), surface.Floor(height/rows+1e-6))
}

// Arrange lays the page out in a box, and returns the stage of each slot, or nil if there is no room
// for them. fit returns how much of its room a stage takes.
func (l *Layout) Arrange(page image.Rectangle, fit func(room image.Point) image.Point) (stages []image.Rectangle) {
	box := surface.BoxOf(page).Inset(l.margin())
	columns, rows := l.grid()
	column, in, others := l.measure(box.Width())
	room := l.room(column, in, box.Height()-others)
	if room.X < 1 || room.Y < 1 {
		return nil
	}
	size, space := fit(room), l.space(box.Width())
	// Spare height first parts the rows a little more, and the rest goes above and below them all.
	spare := box.Height() - others - rows*float64(size.Y)
	parting := min(spare/(rows+1), 1.5*l.unit)
	rowPitch := in.above + in.gutters.Y + float64(size.Y) + in.below + space + parting
	top := box.Top + l.heading.fit(box.Width(), l.gap()) + (spare-(rows-1)*parting)/2
	l.heading.settle(box, box, l.gap())
	// Columns that are far wider than their stages close up halfway, unless their shelves need the width.
	narrow := column - max(column-in.gutters.X-float64(size.X)-2*l.unit, 0)/2
	if columns > 1 && !slices.ContainsFunc(l.slots, func(s *slotLayout) bool { return s.insets(narrow) != s.insets(column) }) {
		column = narrow
	}
	for i, s := range l.slots {
		row := i / l.page.Columns
		left := box.Centre().X - (columns*column+(columns-1)*space)/2 + float64(i%l.page.Columns)*(column+space)
		corner := image.Pt(surface.Floor(left+(column+in.gutters.X-float64(size.X))/2), surface.Floor(top+float64(row)*rowPitch+in.above+in.gutters.Y))
		stages = append(stages, image.Rectangle{Min: corner, Max: corner.Add(size)})
		s.settle(surface.BoxOf(stages[i]), surface.Box{Left: left, Right: left + column}, in)
	}
	box.Top = top + rows*rowPitch - space - parting + 2*l.gap()
	l.footer.settle(box, box, 0)
	return stages
}

// Colors returns those that figures may have, other than the cells' own.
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
		if s.Compares {
			add(s.onStage.accent, s.onStage.dim)
		}
		for _, o := range s.Overlays {
			t := s.onStage
			if add(o.Color); o.Place >= Above {
				t = l.theme
			}
			switch o.Kind {
			case Mark:
				add(t.accent)
			case Notes:
				add(t.accent, t.soft)
			case Counts:
				add(nearBlack, white, t.soft)
			case Plot:
				add(t.soft, t.faint)
				for _, measure := range o.Series {
					add(t.series[measure])
				}
			case Caption, Legend, Axes:
				add(t.ink)
			}
		}
	}
	return colors
}

// Drawings returns all that is drawn over the cells, given what each slot shows.
func (l *Layout) Drawings(moments []Moment) []surface.Drawing {
	var s sketch
	l.heading.draw(&s, &moments[0])
	for i, slot := range l.slots {
		slot.draw(&s, &moments[i])
	}
	l.footer.draw(&s, &moments[0])
	return s
}
