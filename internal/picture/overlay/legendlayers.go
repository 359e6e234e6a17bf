package overlay

import (
	"cmp"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// In ems:
const (
	groupsAcross = 2.6
	groupsDown   = 0.4
)

// layersLegend explains each layer under its title: side by side in a stack, and in a column where it floats.
type layersLegend struct {
	appearance
	titles lettering
	floats bool
	groups []*legendGroup
	size   surface.Point
	box    surface.Box
}

// legendGroup is the entries of one layer.
type legendGroup struct {
	content
	title   string
	hidden  bool
	heading paragraph
	within  surface.Point // the size of the content
	box     surface.Box   // from the legend's corner
}

func (l *Layout) newLayersLegend(o *item, a appearance, entries []Entry) *layersLegend {
	all := &layersLegend{appearance: a, floats: o.Place.floats()}
	all.titles = lettering{cmp.Or(o.Font, l.contents.Font, surface.Bold()), a.size}
	for _, e := range entries {
		if slices.ContainsFunc(all.groups, func(g *legendGroup) bool { return g.title == e.Layer }) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(entries), func(other Entry) bool { return other.Layer != e.Layer })
		group := &legendGroup{content: l.newPlainLegend(o, a, own, false), title: e.Layer, hidden: e.Hidden}
		all.groups = append(all.groups, group)
	}
	return all
}

func (l *layersLegend) fit(width float64) surface.Point {
	var rows [][]*legendGroup
	var at surface.Point
	l.size = surface.Point{}
	for _, g := range l.groups {
		g.heading = l.titles.wrap(g.title, width)
		g.within = g.fit(width)
		size := pt(max(g.heading.extent().X, g.within.X), g.heading.extent().Y+g.within.Y)
		if rows == nil {
			rows = append(rows, nil)
		} else if l.floats || at.X+size.X > width {
			rows = append(rows, nil)
			at = pt(0, l.size.Y+groupsDown*l.titles.size)
		}
		g.box = surface.Box{Right: size.X, Bottom: size.Y}.Moved(at)
		rows[len(rows)-1] = append(rows[len(rows)-1], g)
		l.size = pt(max(l.size.X, g.box.Right), max(l.size.Y, g.box.Bottom))
		at.X = g.box.Right + groupsAcross*l.titles.size
	}
	for _, row := range rows {
		spare := l.size.X - row[len(row)-1].box.Right
		for _, g := range row {
			g.box = g.box.Moved(pt(l.align()*spare, 0))
		}
	}
	return l.size
}

func (l *layersLegend) align() float64 {
	if l.floats {
		return 0
	}
	return 0.5
}

func (l *layersLegend) settle(box surface.Box) {
	l.box = box
	for _, g := range l.groups {
		g.settle(placed(g.within, l.boxOf(g), l.align(), 1))
	}
}

func (l *layersLegend) boxOf(g *legendGroup) surface.Box {
	return g.box.Moved(pt(l.box.Left, l.box.Top))
}

func (l *layersLegend) draw(s *drawingList, m *Moment) {
	if l.floats {
		l.backing(s, l.box)
	}
	for _, g := range l.groups {
		if !g.hidden {
			s.texts(l.colorOr(l.ink), g.heading.in(l.boxOf(g), l.align())...)
			g.draw(s, m)
		}
	}
}
