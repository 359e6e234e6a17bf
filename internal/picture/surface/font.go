package surface

import (
	"errors"
	"strings"
	"sync"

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
	shaped    *shapedLines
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
	f := &Font{data: data, parsed: parsed, capHeight: 0.7, shaped: newShapedLines(data)}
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
	const em, widest = 2048, 8
	var buffer sfnt.Buffer
	index, _ := f.parsed.GlyphIndex(&buffer, r)
	advance, _ := f.parsed.GlyphAdvance(&buffer, index, fixed.I(em), font.HintingNone)
	segments, err := f.parsed.LoadGlyph(&buffer, index, fixed.I(em), nil)
	var pen glyphPen
	for _, s := range segments {
		var points [][2]float64
		for _, arg := range s.Args[:max(s.Op, 1)] { // a line, a quadratic and a cubic are numbered by their points
			points = append(points, [2]float64{float64(arg.X) / (64 * em), float64(arg.Y) / (64 * em)})
		}
		if s.Op == sfnt.SegmentOpMoveTo {
			pen.Move(points[0])
		} else {
			pen.Draw(points...)
		}
	}
	if pen.damaged || advance > fixed.I(widest*em) {
		return &glyph{missing: true}
	}
	return &glyph{index, pen.outline, float64(advance) / (64 * em), index == 0 || err != nil}
}

// Missing returns the characters of some text that no font can draw, and those that only the system's can, each once.
func (f *Font) Missing(words string) (missing, borrowed string) {
	if line := f.shape(strings.Join(strings.Fields(words), " ")); line != nil {
		return line.Missing, line.Borrowed
	}
	return "", ""
}

// Width returns the length of one line, in ems.
func (f *Font) Width(words string) (width float64) {
	if line := f.shape(words); line != nil {
		return line.Width
	}
	for _, r := range words {
		width += f.glyph(r).advance
	}
	return width
}

// Shapes returns the outlines of the text's letters.
func (t Text) Shapes() []Shape {
	if line := t.Font.shape(t.Words); line != nil {
		return t.Font.shaped.shapes(line, t.At, t.Size)
	}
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
