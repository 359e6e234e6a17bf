package surface

import (
	"bufio"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
)

// svgWriter's buffer keeps the first error, for the final Flush to return.
type svgWriter struct {
	out      *bufio.Writer
	unit     float64 // SVG units to a pixel
	outlines map[pose]relativePath
	clips    map[image.Rectangle]bool
	plotter  bool
}

// relativePath is an outline's first point, and path data for the rest that works from anywhere.
type relativePath struct {
	start Point
	data  []byte
}

// WriteSVG writes one picture, in millimetres if the paper has a real size. If any layer has a name
// the file is for a plotter: each is an Inkscape layer, and nothing in it is filled.
//
// Text is drawn as outlines, so that it looks the same everywhere, under real text that is not painted.
func WriteSVG(w io.Writer, paper Paper, layers []Layer) error {
	s := &svgWriter{out: bufio.NewWriter(w), unit: 1, outlines: map[pose]relativePath{}, clips: map[image.Rectangle]bool{}}
	size, suffix := Pt(float64(paper.Size.X), float64(paper.Size.Y)), ""
	if paper.DPI > 0 {
		size, suffix, s.unit = paper.realSize(), "mm", paper.realSize().X/size.X
	}
	width, height := appendNumber(nil, size.X), appendNumber(nil, size.Y)
	s.plotter = len(layers) > 0 && layers[0].Name != ""
	s.printf(`<?xml version="1.0" encoding="UTF-8"?>`+"\n"+`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="%s%s" height="%s%[2]s" viewBox="0 0 %[1]s %[3]s"`, width, suffix, height)
	switch {
	case paper.Background.A == 0:
		s.printf(">\n")
	case s.plotter:
		s.printf(` style="background-color:%s">`+"\n", hex(paper.Background))
	default:
		s.printf(">\n"+`<rect width="%s" height="%s" fill="%s"/>`+"\n", width, height, hex(paper.Background))
	}
	if paper.Title != "" {
		s.element("<title>", paper.Title, "</title>\n")
	}
	for i, layer := range layers {
		if s.plotter {
			s.element(fmt.Sprintf(`<g id="layer%d" inkscape:groupmode="layer" inkscape:label="`, i+1), layer.Name, `" fill="none">`+"\n")
		}
		for i := range layer.Figures {
			s.figure(&layer.Figures[i])
		}
		if s.plotter {
			s.printf("</g>\n")
		}
	}
	s.printf("</svg>\n")
	return s.out.Flush()
}

func (s *svgWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format, args...) }

// element writes a user's text between two pieces of markup.
func (s *svgWriter) element(before, text, after string) {
	_, _ = s.out.WriteString(before)
	_ = xml.EscapeText(s.out, []byte(text))
	_, _ = s.out.WriteString(after)
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (s *svgWriter) number(pixels float64) []byte { return appendNumber(nil, pixels*s.unit) }

func (s *svgWriter) box(b Box) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, s.number(b.Left), s.number(b.Top), s.number(b.Width()), s.number(b.Height()))
}

func (s *svgWriter) figure(f *Figure) {
	clip := ""
	if !f.Clip.Empty() && !s.plotter {
		id := fmt.Sprintf("clip-%d-%d-%d-%d", f.Clip.Min.X, f.Clip.Min.Y, f.Clip.Max.X, f.Clip.Max.Y)
		if clip = ` clip-path="url(#` + id + `)"`; !s.clips[f.Clip] {
			s.clips[f.Clip] = true
			s.printf(`<clipPath id="%s"><rect %s/></clipPath>`+"\n", id, s.box(BoxOf(f.Clip)))
		}
	}
	if f.Image != nil {
		s.printf(`<image %s%s preserveAspectRatio="none" xlink:href="data:image/png;base64,`, s.box(f.ImageBox), clip)
		encoder := base64.NewEncoder(base64.StdEncoding, s.out)
		_ = png.Encode(encoder, f.Image)
		_ = encoder.Close()
		s.printf("\"/>\n")
	}
	s.path(f.Color, boxShapes(f.Boxes), 0, clip)
	s.path(f.Color, f.Shapes, f.Stroke, clip)
	for _, t := range f.Texts {
		s.path(f.Color, t.Shapes(), 0, "")
		if !s.plotter {
			s.element(fmt.Sprintf(`<text x="%s" y="%s" font-family="sans-serif" font-size="%s" textLength="%s" fill-opacity="0">`,
				s.number(t.At.X), s.number(t.At.Y), s.number(t.Size), s.number(t.Font.Width(t.Words)*t.Size)), t.Words, "</text>\n")
		}
	}
}

func boxShapes(boxes []Box) []Shape {
	var outline Path
	for _, b := range boxes {
		outline = outline.Polygon(b.Corners()...)
	}
	if outline == nil {
		return nil
	}
	return []Shape{Placed(outline)}
}

// path writes shapes as one path, since touching shapes that are filled one by one show hairlines.
func (s *svgWriter) path(c color.NRGBA, shapes []Shape, stroke float64, clip string) {
	// XML readers refuse an attribute of more than about ten million bytes.
	const longest = 4 << 20
	if s.plotter && stroke == 0 {
		stroke = 1
	}
	for len(shapes) > 0 {
		if s.printf("<path%s", clip); c.A != 0xff {
			s.printf(` opacity="%.3f"`, float64(c.A)/255)
		}
		if stroke > 0 {
			s.printf(` fill="none" stroke="%s" stroke-width="%s" stroke-linecap="round" stroke-linejoin="round" d="`, hex(c), s.number(stroke))
		} else {
			s.printf(` fill="%s" d="`, hex(c))
		}
		for length := 0; len(shapes) > 0 && length < longest; shapes = shapes[1:] {
			outline := s.relative(shapes[0])
			data := appendPoints(append(s.out.AvailableBuffer(), 'M'), shapes[0].At.Times(s.unit).Plus(outline.start))
			written, _ := s.out.Write(append(data, outline.data...))
			length += written
		}
		s.printf("\"/>\n")
	}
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
			known.data, start = appendPoints(append(known.data, 'm'), to.Minus(here)), to
		case line:
			known.data = appendPoints(append(known.data, 'l'), to.Minus(here))
		case curve:
			known.data = appendPoints(append(known.data, 'c'), segment.points[1].Minus(here), segment.points[2].Minus(here), to.Minus(here))
		case closed:
			known.data, to = append(known.data, 'z'), start
		}
		here = to
	}
	s.outlines[shape.pose()] = known
	return known
}
