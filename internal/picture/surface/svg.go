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
	"strings"
)

// svgWriter's buffer keeps the first error, for the final Flush to return.
type svgWriter struct {
	out      *bufio.Writer
	unspaced *byteCounter // since the last run of spaces
	unit     float64      // SVG units to a pixel
	outlines map[pose]relativePath
	clips    map[image.Rectangle]bool
	paper    Box
	named    int  // layers so far
	plotter  bool // what is being written is for a pen
}

type byteCounter int

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
}

// WriteSVG writes one picture, in millimetres if the paper has a real size. A layer with a name is one
// of Inkscape's. If the first is a pen's, the file is for a plotter, and nothing in it is filled.
//
// Text is drawn as outlines, so that it looks the same everywhere, under real text that is not painted.
func WriteSVG(w io.Writer, paper Paper, layers []Layer) error {
	paper, layers = paper.underLayers(layers)
	s := &svgWriter{
		unspaced: new(byteCounter),
		unit:     1,
		outlines: map[pose]relativePath{},
		clips:    map[image.Rectangle]bool{},
		plotter:  len(layers) > 0 && layers[0].Pen,
		paper:    Box{Right: float64(paper.Size.X), Bottom: float64(paper.Size.Y)},
	}
	s.out = bufio.NewWriter(io.MultiWriter(w, s.unspaced))
	s.begin(paper)
	s.layers(layers)
	s.printf("</svg>\n")
	return s.out.Flush()
}

// begin writes all that comes before the drawings, and sets the unit.
func (s *svgWriter) begin(paper Paper) {
	size := Pt(float64(paper.Size.X), float64(paper.Size.Y))
	suffix := ""
	if paper.DPI > 0 {
		s.unit = paper.realSize().X / size.X
		size = paper.realSize()
		suffix = "mm"
	}
	width, height := appendNumber(nil, size.X), appendNumber(nil, size.Y)
	s.endLine(`<?xml version="1.0" encoding="UTF-8"?>`)
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`)
	s.printf(` xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"`)
	s.printf(` width="%s%s" height="%s%[2]s" viewBox="0 0 %[1]s %[3]s"`, width, suffix, height)
	switch {
	case paper.Background.A == 0:
	case s.plotter:
		s.printf(` style="background-color:%s"`, hex(paper.Background))
	default:
		s.endLine(">")
		s.printf(`<rect width="%s" height="%s" fill="%s"/`, width, height, hex(paper.Background))
	}
	s.endLine(">")
	if paper.Title != "" {
		s.endLine("<title>" + escaped(paper.Title) + "</title>")
	}
	if paper.Description != "" {
		s.endLine("<desc>" + escaped(paper.Description) + "</desc>")
	}
}

func (s *svgWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format, args...) }

// escaped returns a user's text in a form in which nothing can be taken for markup.
func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text))
	return safe.String()
}

// endLine writes the end of a tag, and every megabyte a line of spaces.
//
// libxml2 2.9, which librsvg reads with, gives up once it holds 10 MB. It lets go of what it has read only
// if one of its 4,000-byte reads ends outside a tag. Among long paths that is rare; in the spaces it is certain.
func (s *svgWriter) endLine(markup string) {
	const interval, spaces = 1 << 20, 8192
	s.printf("%s\n", markup)
	if *s.unspaced > interval {
		s.printf("%*s\n", spaces, "")
		*s.unspaced = 0
	}
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (s *svgWriter) number(pixels float64) []byte { return appendNumber(nil, pixels*s.unit) }

func (s *svgWriter) box(b Box) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`,
		s.number(b.Left), s.number(b.Top), s.number(b.Width()), s.number(b.Height()))
}

func (s *svgWriter) drawing(d *Drawing) {
	clip := s.clip(d.Clip)
	if d.Image != nil {
		// Without optimizeQuality, a reader is free to show each sample as a square.
		s.printf(`<image %s%s preserveAspectRatio="none" image-rendering="optimizeQuality"`, s.box(d.ImageBox), clip)
		s.printf(` xlink:href="data:image/png;base64,`)
		encoder := base64.NewEncoder(base64.StdEncoding, s.out)
		_ = png.Encode(encoder, d.Image)
		_ = encoder.Close()
		s.endLine(`"/>`)
	}
	s.shapes(&Drawing{Color: d.Color, Shapes: boxShapes(d.Boxes)}, clip)
	s.shapes(d, clip)
	for _, t := range d.Texts {
		s.shapes(&Drawing{Color: d.Color, Shapes: t.Shapes()}, "")
		if !s.plotter {
			s.unpaintedText(t)
		}
	}
}

// clip returns the attribute that hides what is outside an area, which it defines the first time.
func (s *svgWriter) clip(area image.Rectangle) string {
	if area.Empty() || s.plotter {
		return ""
	}
	id := fmt.Sprintf("clip-%d-%d-%d-%d", area.Min.X, area.Min.Y, area.Max.X, area.Max.Y)
	if !s.clips[area] {
		s.clips[area] = true
		s.printf(`<clipPath id="%s"><rect %s/>`, id, s.box(BoxOf(area)))
		s.endLine("</clipPath>")
	}
	return ` clip-path="url(#` + id + `)"`
}

func (s *svgWriter) unpaintedText(t Text) {
	s.printf(`<text x="%s" y="%s" font-family="sans-serif" font-size="%s" textLength="%s" fill-opacity="0">`,
		s.number(t.At.X), s.number(t.At.Y), s.number(t.Size), s.number(t.Font.Width(t.Words)*t.Size))
	s.endLine(escaped(t.Words) + "</text>")
}
