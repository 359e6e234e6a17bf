package overlay

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Chart is the mean and the spread of some numbers, for each value of something else. It keeps only their sums.
type Chart struct {
	Title, Across, Up string
	Font              *surface.Font // nil for the built-in ones

	groups []*group
	named  map[string]*group
}

// group is the numbers that share a place across.
type group struct {
	name              string
	x                 float64
	count, mean       float64
	squares           float64 // of their differences from the mean
	smallest, largest float64
}

func (g *group) deviation() float64 { return math.Sqrt(g.squares / max(g.count-1, 1)) }

// Add takes one run. If every x is a number, they are set along a scale, and otherwise in the order that they came.
func (c *Chart) Add(x string, y float64) {
	g := c.named[x]
	if g == nil {
		g = &group{name: x, smallest: y, largest: y}
		if c.named == nil {
			c.named = map[string]*group{}
		}
		c.named[x] = g
		c.groups = append(c.groups, g)
	}
	g.count++
	before := y - g.mean
	g.mean += before / g.count
	g.squares += before * (y - g.mean)
	g.smallest, g.largest = min(g.smallest, y), max(g.largest, y)
}

// Empty reports whether the chart has no run.
func (c *Chart) Empty() bool { return c.groups == nil }

// key says what runs up and, if any place has several runs, what stands for them.
func (c *Chart) key() string {
	if !slices.ContainsFunc(c.groups, func(g *group) bool { return g.count > 1 }) {
		return c.Up
	}
	return c.Up + ". Dots: the mean. Shading: one standard deviation. Lines: from least to most."
}

// tick is a labelled place on a scale.
type tick struct {
	value float64
	words string
}

// scale is an axis.
type scale struct {
	least, most float64
	ticks       []tick
}

func (s scale) share(value float64) float64 { return (value - s.least) / (s.most - s.least) }

// roundScale returns one with round ends that holds two values.
func roundScale(least, most float64, ticks int) (s scale) {
	if !(most > least) {
		most = least + max(math.Abs(least), 1)
	}
	rough := (most - least) / float64(ticks)
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	multiples := []float64{1, 2, 5, 10, 20}
	step := power * multiples[slices.IndexFunc(multiples, func(m float64) bool { return m*power >= rough })]
	first, last := math.Floor(least/step+1e-9), math.Ceil(most/step-1e-9)
	decimals := max(-int(math.Floor(math.Log10(step)+1e-9)), 0)
	for i := range int(last-first) + 1 {
		value := (first + float64(i)) * step
		s.ticks = append(s.ticks, tick{value, strconv.FormatFloat(value+0, 'f', decimals, 64)})
	}
	s.least, s.most = first*step, last*step
	return s
}

// scales places the groups across, and reports whether they are numbers.
func (c *Chart) scales() (across, up scale, numeric bool) {
	numeric = true
	lowest, highest := 0.0, 0.0
	for _, g := range c.groups {
		var err error
		g.x, err = strconv.ParseFloat(g.name, 64)
		numeric = numeric && err == nil && math.Abs(g.x) < 1e15
		lowest, highest = min(lowest, g.smallest), max(highest, g.largest, g.mean+g.deviation())
	}
	up = roundScale(lowest, highest, 6)
	if numeric && !c.Empty() {
		slices.SortStableFunc(c.groups, func(a, b *group) int { return cmp.Compare(a.x, b.x) })
		return roundScale(c.groups[0].x, c.groups[len(c.groups)-1].x, 10), up, true
	}
	across = scale{least: -0.5, most: float64(max(len(c.groups), 1)) - 0.5}
	for i, g := range c.groups {
		g.x = float64(i)
		across.ticks = append(across.ticks, tick{g.x, g.name})
	}
	return across, up, false
}

// Drawings returns the chart on a [PlainPage] of some size.
func (c *Chart) Drawings(size image.Point) []surface.Drawing {
	across, up, numeric := c.scales()
	unit := Unit(size)
	letters := lettering{cmp.Or(c.Font, surface.Regular()), 0.55 * unit}
	area := surface.BoxOf(image.Rectangle{Max: size}).Inset(unit)
	var s drawingList
	if c.Title != "" {
		heading := lettering{cmp.Or(c.Font, surface.Bold()), unit}.wrap(c.Title, area.Width())
		s.texts(nearBlack, heading.in(area, 0)...)
		area.Top += heading.extent().Y + 0.3*unit
	}
	key := letters.wrap(c.key(), area.Width())
	s.texts(plainSoft, key.in(area, 0)...)
	area.Top += 2.4 * letters.size
	area.Bottom -= 3 * letters.size
	area.Left += letters.width(up.ticks[len(up.ticks)-1].words) + letters.size/2
	place := func(x, y float64) surface.Point {
		return pt(area.Left+across.share(x)*area.Width(), area.Bottom-max(up.share(y), 0)*area.Height())
	}
	for _, t := range up.ticks {
		at := place(across.least, t.value)
		s.boxes(plainLine, onPixels(surface.Box{Left: area.Left, Top: at.Y, Right: area.Right, Bottom: at.Y + 1}))
		s.texts(plainSoft, letters.set(t.words, at.Minus(pt(letters.size/2, 0)), 1))
	}
	room := area.Width() / float64(max(len(across.ticks), 1))
	for _, t := range across.ticks {
		at := place(t.value, up.least).Plus(pt(0, letters.size))
		s.texts(plainSoft, letters.scaled(min(0.9*room/letters.width(t.words), 1)).set(t.words, at, 0.5))
	}
	s.texts(plainSoft, letters.set(c.Across, pt(area.Centre().X, area.Bottom+2.6*letters.size), 0.5))
	c.drawGroups(&s, place, numeric, unit)
	return s
}

func (c *Chart) drawGroups(s *drawingList, place func(x, y float64) surface.Point, joined bool, unit float64) {
	ink, band, whisker := rgb(0x123f8c), rgb(0xcfdcf3), rgb(0x7f9bcf)
	var means, above, below []surface.Point
	var dots []surface.Shape
	var bars, whiskers []surface.Box
	span := func(g *group, from, to, width float64) surface.Box {
		return surface.Hull(place(g.x, from).Minus(pt(width/2, 0)), place(g.x, to).Plus(pt(width/2, 0)))
	}
	for _, g := range c.groups {
		means = append(means, place(g.x, g.mean))
		above = append(above, place(g.x, g.mean+g.deviation()))
		below = append(below, place(g.x, g.mean-g.deviation()))
		dots = append(dots, surface.Shape{Outline: disc, At: place(g.x, g.mean), Scale: unit / 4})
		bars = append(bars, span(g, g.mean-g.deviation(), g.mean+g.deviation(), unit/2))
		whiskers = append(whiskers, span(g, g.smallest, g.largest, unit/24))
	}
	if !joined || len(means) < 2 {
		s.boxes(band, bars...)
	} else {
		slices.Reverse(below)
		outline := surface.Path{}.Polygon(slices.Concat(above, below)...)
		s.add(surface.Drawing{Color: band, Shapes: []surface.Shape{surface.Placed(outline)}})
		line := surface.Placed(surface.Path{}.Polyline(means...))
		s.add(surface.Drawing{Color: ink, Stroke: unit / 12, Long: true, Shapes: []surface.Shape{line}})
	}
	s.boxes(whisker, whiskers...)
	s.add(surface.Drawing{Color: ink, Shapes: dots})
}
