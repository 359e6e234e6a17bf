package surface

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/lifereel/lifereel/internal/picture/text"
)

// shapedLines keeps what a font has shaped, which takes far longer than drawing it.
type shapedLines struct {
	face func() *text.Face

	lock     sync.Mutex
	lines    map[string]*text.Line
	outlines map[text.GlyphKey]Path
}

// newShapedLines parses a font only when that is needed. If the shaper cannot, the regular one stands in.
func newShapedLines(data []byte) *shapedLines {
	s := &shapedLines{lines: map[string]*text.Line{}, outlines: map[text.GlyphKey]Path{}}
	s.face = sync.OnceValue(func() *text.Face {
		face, err := text.Parse(data)
		if err != nil {
			face, _ = text.Parse(gomedium.TTF) // which is sound
		}
		return face
	})
	return s
}

// shape returns a line, or nil if it is only the font's own characters, one after another.
func (f *Font) shape(words string) *text.Line {
	const mostKept = 4096
	isMissing := func(r rune) bool { return !unicode.IsSpace(r) && f.glyph(r).missing }
	if text.Plain(words) && !strings.ContainsFunc(words, isMissing) {
		return nil
	}
	s := f.shaped
	s.lock.Lock()
	defer s.lock.Unlock()
	if len(s.lines) >= mostKept {
		clear(s.lines)
	}
	if s.lines[words] == nil {
		s.lines[words] = new(s.face().Shape(words))
	}
	return s.lines[words]
}

func (s *shapedLines) shapes(line *text.Line, at Point, size float64) (shapes []Shape) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, g := range line.Glyphs {
		outline, known := s.outlines[g.Key]
		if !known {
			outline = traced(g.Key)
			s.outlines[g.Key] = outline
		}
		if len(outline) > 0 {
			shapes = append(shapes, Shape{Outline: outline, At: at.Plus(Pt(g.X, g.Y).Times(size)), Scale: size})
		}
	}
	return shapes
}

func traced(key text.GlyphKey) Path {
	var pen glyphPen
	key.Trace(&pen)
	if pen.damaged {
		return nil
	}
	return pen.outline
}
