package surface

import "fmt"

// svgBlends has the style of each blend. A reader that does not know plus-lighter falls back on screen.
var svgBlends = map[Blend]string{
	Multiply: ` style="mix-blend-mode:multiply"`,
	Screen:   ` style="mix-blend-mode:screen"`,
	Add:      ` style="mix-blend-mode:screen;mix-blend-mode:plus-lighter"`,
}

func (s *svgWriter) layers(layers []Layer) {
	for i := range layers {
		if l := &layers[i]; l.Replaces == nil {
			s.layer(l, svgBlends[l.Blend])
		} else {
			s.crossfade(l)
		}
	}
}

// crossfade adds a layer to what it replaces, each at its share.
func (s *svgWriter) crossfade(l *Layer) {
	s.group(` style="isolation:isolate"`, func() {
		s.layer(&Layer{Layers: l.Replaces, Faded: 1 - l.Faded}, "")
		s.layer(l, ` style="mix-blend-mode:plus-lighter"`)
	})
}

func (s *svgWriter) layer(l *Layer, style string) {
	outer := s.plotter
	s.plotter = outer || l.Pen
	s.group(s.label(l)+style+opacityOf(l.Faded)+s.clip(l.Clip), func() {
		s.group(s.translation(l.Offset), func() {
			if l.Background.A > 0 && !s.plotter {
				s.printf(`<rect %s fill="%s"`, s.box(s.paper), hex(l.Background))
				s.endLine("/>")
			}
			s.drawings(l.Drawings)
			s.layers(l.Layers)
		})
	})
	s.plotter = outer
}

func (s *svgWriter) drawings(drawings []Drawing) {
	for group, faded := range groups(drawings) {
		s.group(opacityOf(faded), func() {
			for i := range group {
				s.drawing(&group[i])
			}
		})
	}
}

// group puts what is written in a group, unless that would have no attributes.
func (s *svgWriter) group(attributes string, write func()) {
	if attributes == "" {
		write()
		return
	}
	s.endLine("<g" + attributes + ">")
	write()
	s.endLine("</g>")
}

// label returns the attributes that make a layer with a name one of Inkscape's.
func (s *svgWriter) label(l *Layer) string {
	if l.Name == "" {
		return ""
	}
	s.named++
	label := fmt.Sprintf(` id="layer%d" inkscape:groupmode="layer" inkscape:label="%s"`, s.named, escaped(l.Name))
	if l.Pen {
		label += ` fill="none"`
	}
	return label
}

func (s *svgWriter) translation(offset Point) string {
	if offset == (Point{}) {
		return ""
	}
	return fmt.Sprintf(` transform="translate(%s %s)"`, s.number(offset.X), s.number(offset.Y))
}

func opacityOf(faded float64) string {
	if faded <= 0 {
		return ""
	}
	return fmt.Sprintf(` opacity="%s"`, appendNumber(nil, max(1-faded, 0)))
}
