package surface

import (
	"cmp"
	"fmt"
	"slices"
)

// longestPath is about the most bytes in one path. XML readers refuse an attribute of ten million.
const longestPath = 4 << 20

// relativePath is an outline's first point, and path data for the rest that works from anywhere.
type relativePath struct {
	start Point
	data  []byte
}

// shapes writes a drawing's shapes in as few paths as it can, since shapes that touch show a hairline
// unless they are filled together.
func (s *svgWriter) shapes(d *Drawing, clip string) {
	if len(d.Shapes) == 0 {
		return
	}
	shared := clip
	if d.Color.A != 0xff {
		shared += fmt.Sprintf(` opacity="%.3f"`, float64(d.Color.A)/255)
	}
	if s.fitting(d.Shapes) == len(d.Shapes) {
		s.path(shared+s.paint(d), d.Shapes)
		return
	}
	// The opacity is the group's, so that it is the same where paths overlap.
	s.endLine("<g" + shared + ">")
	for _, part := range s.divide(d) {
		s.path(s.paint(d), part)
	}
	s.endLine("</g>")
}

// fitting returns how many shapes, from the first, go in one path.
func (s *svgWriter) fitting(shapes []Shape) int {
	const moveBytes = len("M1234.567 1234.567 ")
	length := 0
	for i, shape := range shapes {
		if length > longestPath {
			return i
		}
		length += moveBytes + len(s.relative(shape).data)
	}
	return len(shapes)
}

// divide shares a drawing's shapes among paths. If they touch, the paths are bands from the top down, and
// each starts with the last row of the one before, so that any two neighbours are in some path together.
func (s *svgWriter) divide(d *Drawing) (parts [][]Shape) {
	rest := d.Shapes
	if d.TouchingPitch > 0 {
		rest = slices.Clone(rest)
		slices.SortFunc(rest, func(a, b Shape) int {
			return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X))
		})
	}
	reach := 1.5 * d.TouchingPitch // just beyond a diagonal neighbour
	for {
		end := s.fitting(rest)
		parts = append(parts, rest[:end])
		if end == len(rest) {
			return parts
		}
		next := end
		for reach > 0 && next > (end+1)/2 && rest[end].At.Y-rest[next-1].At.Y < reach {
			next--
		}
		rest = rest[next:]
	}
}

// paint returns the attributes that fill or stroke a drawing's shapes.
func (s *svgWriter) paint(d *Drawing) string {
	if d.Stroke == 0 && !s.plotter {
		return fmt.Sprintf(` fill="%s"`, hex(d.Color))
	}
	return fmt.Sprintf(` fill="none" stroke="%s" stroke-width="%s" stroke-linecap="round" stroke-linejoin="round"`,
		hex(d.Color), s.number(cmp.Or(d.Stroke, 1)))
}

func (s *svgWriter) path(attributes string, shapes []Shape) {
	s.printf(`<path%s d="`, attributes)
	var data []byte
	for _, shape := range shapes {
		outline := s.relative(shape)
		data = appendPoints(append(data[:0], 'M'), shape.At.Times(s.unit).Plus(outline.start))
		data = append(data, outline.data...)
		if _, err := s.out.Write(data); err != nil {
			return
		}
	}
	s.endLine(`"/>`)
}

func (s *svgWriter) relative(shape Shape) relativePath {
	known, ok := s.outlines[shape.pose()]
	if ok {
		return known
	}
	// Rounding comes first, so that errors do not add up along the outline.
	path := shape.posed().Mapped(func(p Point) Point { return Pt(thousandths(p.X*s.unit), thousandths(p.Y*s.unit)) })
	known.start = path[0].points[0]
	here, start := known.start, known.start
	for _, segment := range path[1:] {
		to := segment.points[0]
		switch segment.verb {
		case move:
			known.data = appendPoints(append(known.data, 'm'), to.Minus(here))
			start = to
		case line:
			known.data = appendPoints(append(known.data, 'l'), to.Minus(here))
		case curve:
			first, second := segment.points[1], segment.points[2]
			known.data = appendPoints(append(known.data, 'c'), first.Minus(here), second.Minus(here), to.Minus(here))
		case closed:
			known.data = append(known.data, 'z')
			to = start
		}
		here = to
	}
	s.outlines[shape.pose()] = known
	return known
}
