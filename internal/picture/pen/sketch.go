// Package pen turns drawings into strokes for a plotter.
//
// A [Sketch] gathers the lines of some drawings, cut to their clips. [Sketch.Plot] keeps each line once, joins the
// lines into as few strokes as there can be, and orders those for short travel. A [Hatch] fills shapes with lines,
// and [Measure] says what a plot will take. Everything is in pixels.
package pen

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// MaxLines is the most straight lines and curves that a sketch can have, before they are joined.
const MaxLines = 4_000_000

// TooManyLines returns the error of a drawing that has more than [MaxLines].
func TooManyLines() error {
	return mistake.Newf("the pens have more than %d lines to draw", MaxLines).
		Try("show fewer cells, space any hatching more widely, or write a .png")
}

// Sketch is the lines of some pens, which are numbered from 0. The zero Sketch is empty.
type Sketch struct {
	lines   []line
	inks    []ink
	numbers map[ink]int32 // among inks
	full    bool
}

// ink is how some of a pen's lines look. Only lines of one ink are joined.
type ink struct {
	pen          int
	color        color.NRGBA
	width, faded float64
}

type line struct {
	surface.Edge
	pen, ink int32
}

// compareRanks orders lines so that the greatest is the one that would lie on top.
func compareRanks(a, b *line) int {
	return cmp.Or(cmp.Compare(a.pen, b.pen), cmp.Compare(a.ink, b.ink))
}

// Reserve makes room for the shapes of some drawings, or finds at once that they have too many lines.
func (s *Sketch) Reserve(drawings []surface.Drawing) error {
	count := len(s.lines)
	for _, d := range drawings {
		for _, shape := range d.Shapes {
			for range shape.Edges() {
				count++
			}
			if count > MaxLines {
				return TooManyLines()
			}
		}
	}
	s.lines = slices.Grow(s.lines, count-len(s.lines))
	return nil
}

// outlineWidth is that of the lines around what would have been filled.
const outlineWidth = 1

// Add gives a pen the lines of a drawing, which is moved by an offset and then cut to its clip. What is filled becomes
// its outline, except that a thin box becomes one line. An image is left out.
func (s *Sketch) Add(pen int, d *surface.Drawing, offset surface.Point) {
	if d.Color.A == 0 || d.Faded >= 1 {
		return
	}
	add := func(shapes []surface.Shape, width float64, clipped bool) {
		if len(shapes) == 0 {
			return
		}
		number := s.numberOf(ink{pen, d.Color, width, d.Faded})
		keep := func(e surface.Edge) { s.keep(line{e, int32(pen), number}) }
		for _, shape := range shapes {
			shape.At = shape.At.Plus(offset)
			for e := range shape.Edges() {
				if clipped {
					Cut(e, surface.BoxOf(d.Clip), keep)
				} else {
					keep(e)
				}
			}
		}
	}
	for _, box := range d.Boxes {
		path, width := linesOfBox(box)
		add([]surface.Shape{surface.Placed(path)}, width, !d.Clip.Empty())
	}
	add(d.Shapes, cmp.Or(d.Stroke, outlineWidth), !d.Clip.Empty())
	for _, text := range d.Texts {
		add(text.Shapes(), outlineWidth, false)
	}
}

// linesOfBox returns the line down the middle of a thin box, whose round ends reach the box's, or else its outline.
func linesOfBox(b surface.Box) (path surface.Path, width float64) {
	width = min(b.Width(), b.Height())
	if width <= 0 {
		return nil, outlineWidth
	}
	if max(b.Width(), b.Height()) < 2*width {
		return path.Polygon(b.Corners()...), outlineWidth
	}
	corners := b.Inset(width / 2).Corners()
	return path.Polyline(corners[0], corners[2]), width
}

func (s *Sketch) numberOf(k ink) int32 {
	number, known := s.numbers[k]
	if !known {
		if s.numbers == nil {
			s.numbers = map[ink]int32{}
		}
		number = int32(len(s.inks))
		s.numbers[k] = number
		s.inks = append(s.inks, k)
	}
	return number
}

func (s *Sketch) keep(l line) {
	s.full = len(s.lines) == MaxLines
	if !s.full {
		s.lines = append(s.lines, l)
	}
}

// Plot returns the drawings of each of so many pens, in which every shape is one stroke, in the order in which to
// draw them. A line that pens share goes to the last of them. It empties the sketch.
func (s *Sketch) Plot(pens int) ([][]surface.Drawing, error) {
	if s.full {
		return nil, TooManyLines()
	}
	lines, inks := distinct(s.lines), s.inks
	*s = Sketch{}
	strokes := make([][]stroke, pens)
	for _, own := range byInk(lines, len(inks)) {
		if len(own) > 0 {
			pen := own[0].pen
			strokes[pen] = append(strokes[pen], join(own)...)
		}
	}
	drawings := make([][]surface.Drawing, pens)
	for pen := range drawings {
		drawings[pen] = drawingsOf(order(strokes[pen]), inks)
	}
	return drawings, nil
}

// byInk returns the lines of each ink.
func byInk(lines []line, inks int) [][]*line {
	groups := make([][]*line, inks)
	for i := range lines {
		l := &lines[i]
		groups[l.ink] = append(groups[l.ink], l)
	}
	return groups
}

// mostEdges keeps a stroke short enough for an attribute of an SVG.
const mostEdges = 80_000

// drawingsOf returns a drawing for each run of strokes in one ink.
func drawingsOf(strokes []stroke, inks []ink) (drawings []surface.Drawing) {
	for i, s := range strokes {
		if i == 0 || s.ink != strokes[i-1].ink {
			k := inks[s.ink]
			drawings = append(drawings, surface.Drawing{Color: k.color, Stroke: k.width, Faded: k.faded})
		}
		d := &drawings[len(drawings)-1]
		for edges := range slices.Chunk(s.edges, mostEdges) {
			d.Shapes = append(d.Shapes, surface.Placed(pathOf(edges, s.closed && len(s.edges) <= mostEdges)))
		}
		strokes[i].edges = nil
	}
	return drawings
}

func pathOf(edges []surface.Edge, closed bool) surface.Path {
	path := make(surface.Path, 0, len(edges)+2).Move(edges[0].From)
	if last := len(edges) - 1; closed && !edges[last].Curved {
		edges = edges[:last] // closing draws it
	}
	for _, e := range edges {
		path = path.Along(e)
	}
	if closed {
		return path.Close()
	}
	return path
}
