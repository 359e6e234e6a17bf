package surface

import (
	"errors"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is a typeface. It may be shared between goroutines.
type Font struct {
	data      []byte
	parsed    *sfnt.Font
	glyphs    sync.Map // rune to *glyph
	capHeight float64
}

// glyph is measured in ems.
type glyph struct {
	index   sfnt.GlyphIndex
	outline Path
	advance float64
	missing bool
}

// The embedded fonts cover Latin, Greek and Cyrillic.
var (
	Regular = builtInFont(gomedium.TTF)
	Bold    = builtInFont(gobold.TTF)
)

// builtInFont returns a function that parses a font when it is first needed.
func builtInFont(data []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		f, _ := ParseFont(data) // the built-in fonts are sound
		return f
	})
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection.
func ParseFont(data []byte) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	if collection.NumFonts() == 0 {
		return nil, errors.New("it holds no font")
	}
	parsed, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f := &Font{data: data, parsed: parsed, capHeight: 0.7}
	if h := f.glyph('H'); !h.missing && len(h.outline) > 0 && h.outline.Bounds().Top < -0.1 {
		f.capHeight = -h.outline.Bounds().Top
	}
	return f, nil
}

// CapHeight returns the height of a capital letter, in ems.
func (f *Font) CapHeight() float64 { return f.capHeight }

func (f *Font) glyph(r rune) *glyph {
	known, ok := f.glyphs.Load(r)
	if !ok {
		known, _ = f.glyphs.LoadOrStore(r, f.load(r))
	}
	return known.(*glyph)
}

func (f *Font) load(r rune) *glyph {
	const (
		em = 2048
		// A glyph that reaches further than this, in ems, is a damaged one.
		farthest = 8
	)
	var buffer sfnt.Buffer
	index, _ := f.parsed.GlyphIndex(&buffer, r)
	advance, _ := f.parsed.GlyphAdvance(&buffer, index, fixed.I(em), font.HintingNone)
	segments, err := f.parsed.LoadGlyph(&buffer, index, fixed.I(em), nil)
	g := &glyph{index: index, advance: float64(advance) / (64 * em), missing: index == 0 || err != nil}
	var last Point
	for _, s := range segments {
		var p [3]Point
		for i, arg := range s.Args {
			p[i] = Pt(float64(arg.X), float64(arg.Y)).Times(1.0 / (64 * em))
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline = g.outline.Move(p[0])
			last = p[0]
		case sfnt.SegmentOpLineTo:
			g.outline = g.outline.Line(p[0])
			last = p[0]
		case sfnt.SegmentOpQuadTo:
			control := func(end Point) Point { return end.Plus(p[0].Times(2)).Times(1.0 / 3) }
			g.outline = g.outline.Curve(control(last), control(p[1]), p[1])
			last = p[1]
		case sfnt.SegmentOpCubeTo:
			g.outline = g.outline.Curve(p[0], p[1], p[2])
			last = p[2]
		}
		if max(p[0].Length(), p[1].Length(), p[2].Length(), g.advance) > farthest {
			return &glyph{missing: true}
		}
	}
	return g
}

// Missing returns the characters of some text that the font cannot draw, each once.
func (f *Font) Missing(text string) string {
	var missing string
	for _, r := range text {
		if !unicode.IsSpace(r) && f.glyph(r).missing && !strings.ContainsRune(missing, r) {
			missing += string(r)
		}
	}
	return missing
}

// Width returns the length of one line, in ems.
func (f *Font) Width(words string) (width float64) {
	for _, r := range words {
		width += f.glyph(r).advance
	}
	return width
}

// Shapes returns the outlines of the text's letters.
func (t Text) Shapes() []Shape {
	var shapes []Shape
	for _, r := range t.Words {
		g := t.Font.glyph(r)
		if len(g.outline) > 0 {
			shapes = append(shapes, Shape{Outline: g.outline, At: t.At, Scale: t.Size})
		}
		t.At.X += g.advance * t.Size
	}
	return shapes
}
